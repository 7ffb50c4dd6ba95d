"""Nests of plain rows, with loads and stores between them that may forbid joining the rows."""

from collections.abc import Callable

from body import Body
from rows import reach, walk
from scalars import expression


def place_near(body: Body, start: str, length: str) -> str:
    """A word of r at either end of a row."""
    end = body.choose.weighted({start: 2, f"{start} + {length}": 3})
    return f"r[{end} + {body.choose.weighted({0: 10, 1: 3, 2: 1, 9: 0.5})}]"


def between_rows(body: Body, place: str, carry: str, top: str) -> None:
    add = body.spelling("add")
    body.say(body.choose.weighted({
        f"{place} = {carry};": 8, f"{place} += {carry};": 2, f"{top} ^= {place} + {carry};": 1,
        f"{top} &= 1; {place} = {add}({place}, {carry}, &{top});": 4, f"{place} = 0;": 1,
        f"{top} = {carry};": 1, f"{place} = {top}, {top} += {expression(body, 1)};": 1}))


def joinable_row(body: Body, i: str, top: str, start: str, length: str) -> None:
    choose, mac = body.choose, body.spelling("mac")
    if choose.one_in(8):
        between_rows(body, place_near(body, start, length), body.pick_word(), top)
    factor = choose.weighted({f"b[{i}]": 5, f"a[{i}]": 2, f"r[{start}] * {body.pick_word()}": 4,
                              place_near(body, start, length): 1, top: 0.3})
    factor = factor if factor.startswith("b[") and choose.one_in(3) else body.variable(factor)
    carry = body.variable(choose.weighted({"0": 12, body.pick_word(): 1, f"r[{start}]": 1, top: 0.3}))
    other, extra = body.variable(body.pick_word()), body.variable()
    kind = choose.weighted({"addmul": 10, "shifted": 2, "mul": 1, "fused": 2, "third": 1})

    def step(at: Callable[[str], str]) -> None:
        addend = {"addmul": at("r"), "shifted": f"(&{at('r')})[1]", "mul": "0", "third": at("b"),
                  "fused": f"{mac}({at('b')}, {other}, {at('r')}, &{extra})"}[kind]
        body.say(f"{at('r')} = {mac}({at('a')}, {factor}, {addend}, &{carry});")

    first = choose.any_of(("0", f"{i} + 1")) if i in length else "0"
    walk(body, {"r": f"r + {start}", "a": f"a + {first}", "b": "b"}, step, length)
    for value in (carry, extra)[:1 + (kind == "fused")] * choose.weighted({1: 10, 0: 1, 2: 2}):
        between_rows(body, place_near(body, start, length), value, top)


def written_out_row(body: Body, i: str, top: str, start: str) -> None:
    choose, mac, limbs = body.choose, body.spelling("mac"), body.choose.any_of((6, 7, 8, 12))
    factor = body.variable(choose.weighted({f"b[{i}]": 2, f"r[{start}] * {body.pick_word()}": 2, top: 1}))
    carry, shift = body.variable(), choose.weighted({0: 4, 1: 1})
    for j in range(limbs):
        addend = f"r[{start} + {j + shift}]"
        body.say(f"r[{start} + {j}] = {mac}(a[{j}], {factor}, {addend}, &{carry});")
    between_rows(body, f"r[{start} + {limbs}]", carry, top)
    reach(body, "r", 2, limbs + 2)
    reach(body, "a", 0, limbs)


def nest(body: Body) -> None:
    choose = body.choose
    kind = choose.weighted({"size_t": 5, "int": 2, "unsigned": 1, "long": 1})
    i, top = body.variable(str(choose.weighted({0: 4, 1: 1})), kind), body.variable(body.pick_word())
    start = choose.weighted({i: 6, "0": 2, f"2 * {i} + 1": 3, f"2 * {i}": 1})
    lengths = (f"(n - {i} - 1)", f"(n - {i})") if "2 *" in start else ("n", "n", "(n - 1)")
    test = choose.weighted({f"{i} < ({kind})n": 8, f"{i} + 1 < ({kind})n": 2, f"{i} < ({kind})(n / 2)": 1})
    with body.block(f"for (; {test}; {i}++)"):
        if choose.one_in(10):
            body.say(f"if ({i} {choose.any_of(('==', '>'))} {choose.any_of(('7', '11', 'n - 3'))}) break;")
        for _ in range(choose.weighted({1: 4, 2: 1})):
            if choose.one_in(6):
                written_out_row(body, i, top, start)
            else:
                joinable_row(body, i, top, start, choose.any_of(lengths))
    reach(body, "r", 2, 12)
    for pointer in "ab":
        reach(body, pointer, 1, 1)
    body.offer(top)
    if choose.one_in(3):
        body.offer(f"(word){i}")
