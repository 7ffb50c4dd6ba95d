"""Rows of run-time length on arrays that are local to a block, which the compiler may duplicate.
Arrays whose lives seem not to overlap may share a stack slot."""

from body import ARGUMENTS, PARAMETERS, Body
from rows import reach


def row(body: Body, mac: str, target: str, source: str, total: str, adds: bool) -> None:
    factor = body.choose.any_of((body.pick_word(), total))
    carry, i = body.variable(), body.fresh("i")
    with body.block(f"for (size_t {i} = 0; {i} < n; {i}++)"):
        addend = f"{target}[{i}]" if adds else "0"
        body.say(f"{target}[{i}] = {mac}({source}[{i}], {factor}, {addend}, &{carry});")
    body.say(f"{total} += {carry};")


def scope(body: Body, total: str, outer: list[str], conditions: list[str]) -> None:
    """Its array is filled before any inner scope, and read after it."""
    mac = "mac_wide" if not body.choose.one_in(4) else body.spelling("mac")
    array = body.fresh("t")
    body.say(f"word {array}[{body.choose.weighted({'LONGEST_N': 4, '64': 4, 'n + 1': 1})}];")
    row(body, mac, array, body.choose.any_of(["a", "b", "r", *outer]), total, False)
    if not outer and not body.choose.one_in(8):
        condition = body.choose.any_of(conditions)
        with body.block(condition and f"if ({condition})"):
            scope(body, total, [array], conditions)
    row(body, mac, body.choose.any_of(["r", "r", *outer]), array, total, not body.choose.one_in(4))


def scoped_rows(body: Body) -> None:
    total = body.variable(body.pick_word())
    form = body.choose.weighted({"unrolled": 6, "loop": 1, "inlined": 2})
    with body.block(body.choose.weighted({"if (n > 0 && n <= LONGEST_N)": 3, "if (n)": 3, "": 1})):
        if form == "inlined":
            name = body.helper_name()
            with body.other_function("return 1;") as inner:
                scope(inner, "total", [], ["k", "!k", ""])
            body.define([f"static inline word {name}({PARAMETERS}, word total, int k) {{",
                         *inner.lines, "    return total;", "}"])
            body.say(*(f"{total} = {name}({ARGUMENTS}, {total}, {k});" for k in range(2)))
        else:
            k = body.fresh("i")
            if form == "unrolled":
                body.say("#pragma GCC unroll 2")
            with body.block(f"for (int {k} = 0; {k} < 2; {k}++)"):
                scope(body, total, [], [k, k, f"!{k}", "", "maybe"])
    for pointer in "rab":
        reach(body, pointer, 1)
    body.offer(total)
