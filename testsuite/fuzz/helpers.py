"""Calls of functions that have attributes or options of their own."""

import arithmetic
import rows
import scalars
from attributes import TARGETS, decorated, with_option
from body import ARGUMENTS, PARAMETERS, Body, Number


def any_work(inner: Body) -> str:
    """Writes a statement, and returns a word that depends on all its results."""
    kind = inner.choose.weighted({"scalar": 4, "multiply": 2, "other": 2, "row": 1})
    if kind == "scalar":
        inner.choose.weighted(scalars.STATEMENTS)(inner)
    elif kind == "row":
        rows.row(inner)
    elif kind == "multiply":
        inner.offer(inner.choose.weighted(arithmetic.MULTIPLIES)(inner))
    else:
        inner.offer(inner.choose.weighted(arithmetic.OTHERS)(inner))
    digest = inner.variable()
    for value in inner.unused:
        for word in [value] if isinstance(value, str) else map(value.__getitem__, range(value.size)):
            inner.say(f"{digest} = {digest} * 3 + {word};")
    return digest


def ordinary(body: Body) -> None:
    name = body.helper_name()
    with body.other_function("return 1;") as inner:
        inner.say(f"return {any_work(inner)};")
    storage = body.choose.any_of(("static", "static inline", ""))
    body.define(decorated(body.choose, [f"{storage} word {name}({PARAMETERS}) {{".strip(),
                                        *inner.lines, "}"], TARGETS))
    body.offer(body.variable(f"{name}({ARGUMENTS})"))


def call_with_option(body: Body, option: str, parameters: str, lines: list[str],
                     arguments: str) -> None:
    name = body.helper_name()
    storage = body.choose.any_of(("static", "static inline"))
    definition = [f"{storage} word {name}({parameters}) {{", *(f"    {line}" for line in lines), "}"]
    body.define(with_option(body.choose, "optimize", option, definition))
    body.offer(body.variable(f"{name}({arguments})"))


def overrun(body: Body) -> None:
    """A loop that runs from one member of a struct into the next. No caller may share the option:
    GCC would inline the loop, and then see that the second member is never named."""
    record, first, rest = body.helper_name(), 1 + body.choose.below(3), 2 + body.choose.below(4)
    body.define([f"struct {record} {{ word first[{first}], rest[{rest}]; }} {record};"])
    for member, size in (("first", first), ("rest", rest)):
        body.copy(Number(f"{record}.{member}", size), body.pick_number(size))
    counter = body.choose.any_of(("int", "size_t", "unsigned", "long"))
    step = body.choose.any_of(("sum += X", "sum ^= X", "sum = sum * 3 + X", "sum += X *= 3"))
    call_with_option(body, "no-aggressive-loop-optimizations", f"{counter} count", [
        "word sum = 0;", f"for ({counter} i = 0; i < count; i++)",
        f"    {step.replace('X', f'{record}.first[i]')};", "return sum;"], f"n % {first + rest + 1}")


def overflow(body: Body) -> None:
    kind = body.choose.any_of(("int64_t", "int32_t"))
    test = body.choose.any_of(("x + 1 > x", "x + y < x", "x * 2 / 2", "x - y > 0", "x < 0 && -x < 0"))
    call_with_option(body, "wrapv", f"{kind} x, {kind} y", [f"return {test};"],
                     f"{body.pick_word()}, {body.pick_word()}")


def pointer_overflow(body: Body) -> None:
    call_with_option(body, "wrapv-pointer", "const char *start, size_t length",
                     ["return start + length < start;"], f"(const char *)a, {body.pick_word()}")


def pun(body: Body) -> None:
    """The store through the other type is undone, so the caller need not know of it."""
    kind = body.choose.any_of(("uint32_t", "uint16_t", "long long"))
    body.pointer("r", 1)
    call_with_option(body, "no-strict-aliasing", f"word *whole, {kind} *part, word x", [
        "word old = *whole;", "*whole = x;", "*part += 1;", "x = *whole;", "*whole = old;",
        "return x;"], f"r, ({kind} *)opaque_same(r), {body.pick_word()}")


# All but the first are defined only under the helper's own option.
STATEMENTS = {ordinary: 6, overrun: 4, overflow: 1.5, pun: 1, pointer_overflow: 0.5}
