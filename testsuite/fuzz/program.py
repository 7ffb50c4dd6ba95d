"""Whole random programs: a function, and a caller that unpacks a `struct call` for it."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import arithmetic
import helpers
import rows
import scalars
from attributes import ADDED_TARGETS, decorated, with_attribute
from body import Body, Number
from callers import write_caller
from choices import Choices, Record
from destructors import may_throw, scoped_object
from effects import effect
from nests import nest
from scopes import scoped_rows
from wipes import wipe_any_local

# The records of the signature, of the ending, of the caller, and of each statement.
Recipe = tuple[Record, ...]
FIRST_STATEMENT = 3

# How each type is returned from words X and Y, and taken apart by the caller from its result.
RETURNS = {
    "void": ("return;", ()),
    "word": ("return X;", ("result",)),
    "wide": ("return (wide)X << 64 | Y;", ("result", "result >> 64")),
    "struct triple": ("return (struct triple){{X, Y, 3}};", [f"result.limb[{i}]" for i in range(3)]),
    "int8_t": ("return (int8_t)X;", ("result",)),
    "bool": ("return X < Y;", ("result",)),
    "double": ("return (uint32_t)X;", ("(int64_t)result",)),  # An unsigned conversion branches.
}


@dataclass(frozen=True)
class Program:
    recipe: Recipe
    is_cxx: bool
    text: str  # `@` stands for its number in a file.
    entry: str
    macs: frozenset[tuple[str, str]]


def multiply(body: Body) -> None:
    body.offer(body.choose.weighted(arithmetic.MULTIPLIES)(body))


def controlled_multiply(body: Body) -> None:
    """Under a condition, or in a loop that feeds it its own result."""
    result = body.array(min(body.size(), 4))
    body.copy(result, body.pick_number(result.size))
    body.offer(result)
    i = body.fresh("i")
    head = body.choose.any_of((f"if ({scalars.condition(body)})", "if (n & 1)", "if (maybe)",
                               f"for (size_t {i} = 0; {i} < (n & 3); {i}++)"))
    with body.block(head):
        product = body.choose.weighted(arithmetic.MULTIPLIES)(body)
        body.repeat(0, product.size, lambda k: body.say(
            f"{result[f'{k} % {result.size}']} += {product[k]};"))
        if head == "if (maybe)":
            body.say(f"{result[0]} ^= *maybe;")
    if head.startswith("if") and body.choose.one_in(2):
        with body.block("else"):
            scalars.change_limb(body)
    if result not in body.unused:
        body.unused.append(result)


def other_arithmetic(body: Body) -> None:
    body.offer(body.choose.weighted(arithmetic.OTHERS)(body))


def disturbance(body: Body) -> None:
    body.choose.weighted(scalars.STATEMENTS)(body)


def run_time_loop(body: Body) -> None:
    body.choose.weighted(rows.STATEMENTS)(body)


def helper_call(body: Body) -> None:
    body.choose.weighted(helpers.STATEMENTS)(body)


# With their weights as the statements around the main one.
KINDS: dict[Callable[[Body], None], float] = {
    disturbance: 24, multiply: 0.7, other_arithmetic: 5, run_time_loop: 0.4,
    controlled_multiply: 0.2, helper_call: 3, effect: 2.5, wipe_any_local: 2, scoped_object: 1.5,
    scoped_rows: 0, nest: 0}


def write_results(body: Body) -> None:
    """Stores whatever no statement has used, so that it is not dead."""
    place = body.extents["r"].fixed if body.choose.one_in(2) else 0
    for value in list(body.unused):
        if isinstance(value, str):
            body.say(f"r[{place}] = {value};")
            place += 1
        elif value.is_local:
            body.copy(Number(f"(r + {place})", value.size), value)
            place += value.size
    body.pointer("r", place)


def write_program(parts: Sequence[Choices], is_cxx: bool) -> Program:
    signature, ending, calling, *statements = parts
    returns = signature.weighted({"void": 12, "word": 5, "wide": 1, "struct triple": 1,
                                  "int8_t": 0.5, "bool": 0.5, "double": 0.3})
    returning, unpacking = RETURNS[returns]
    restrict = signature.weighted({"": 3, "__restrict ": 1})
    parameters = [(f"word *{restrict}r", "call->r"), ("const word *a", "call->a"),
                  ("const word *b", "call->b"), ("size_t n", "call->n"),
                  ("const word *maybe", "call->maybe")]
    body = Body(signature, returning.replace("X", "1UL").replace("Y", "2UL"), is_cxx=is_cxx)
    for i in range(signature.weighted({0: 6, 1: 4, 2: 2, 4: 1, 10: 1})):
        kind = signature.weighted({"word": 12, "uint32_t": 1, "int32_t": 1, "int8_t": 1, "wide": 1})
        parameters.insert(0 if signature.one_in(3) else len(parameters),
                          (f"{kind} s{i}", f"call->argument[{i}]"))
        body.words.append(f"(word)s{i}")
    prefix = signature.weighted({
        "MARK": 20, "MARK static": 6, "MARK __attribute__((ms_abi))": 2, "MARK static inline": 1,
        "MARK static inline __attribute__((always_inline))": 1,
        "MARK __attribute__((force_align_arg_pointer))": 0.3, "MARK __attribute__((cold))": 0.3})
    dots = ", ..." * (signature.one_in(40) and "inline" not in prefix)
    # The unwinder does not restore the registers that only Microsoft's convention saves.
    body.can_throw = is_cxx and "ms_abi" not in prefix

    for body.choose in statements:
        write = body.choose.any_of(list(KINDS))
        body.unrolls = body.choose.one_in(2)
        write(body)
    body.choose = ending
    x, y = (body.variable(body.pick_word()) if returns != "void" else "" for _ in range(2))
    if ending.one_in(4):
        may_throw(body)
    write_results(body)
    body.say(returning.replace("X", x).replace("Y", y))

    definition = [f"{prefix} {returns} NAME(f@)({', '.join(name for name, _ in parameters)}{dots}) {{",
                  *body.lines, "}"]
    # Only a direct call sets off these two attributes.
    forbids = "" if "inline" in prefix else signature.weighted({"": 24, "warning": 1, "error": 0.3})
    if forbids:
        definition = with_attribute(f'{forbids}("called directly")', definition)
    if "inline" not in prefix and signature.one_in(10):
        definition = decorated(signature, definition, ADDED_TARGETS)

    caller, callee = Body(calling), "NAME(f@)"
    if forbids or (calling.one_in(20) and "inline" not in prefix):
        callee = caller.variable(f"&{callee}", f"__typeof__(&{callee}) volatile")
    invocation = [f"{f'{returns} result = ' * bool(unpacking)}"
                  f"{callee}({', '.join(argument for _, argument in parameters)});",
                  *(f"call->result[{i}] = (word)({part});" for i, part in enumerate(unpacking))]
    text = "\n".join([*body.definitions, *definition, "",
                      *write_caller(caller, invocation, "inline" in prefix, body.throws), ""])
    extents = ", ".join(f"{{{e.fixed}, {e.per_n}, {e.beyond}}}" for e in body.extents.values())
    return Program(tuple(tuple(part.made) for part in parts), is_cxx, text,
                   f"{{call@, {extents}, {int(not restrict)}}}", frozenset(body.macs))


def replay(recipe: Recipe, is_cxx: bool) -> Program:
    return write_program([Choices(record) for record in recipe], is_cxx)


class StartingWith(Choices):
    """Random, but for its first choice."""

    def __init__(self, first: int, source: random.Random) -> None:
        super().__init__(source)
        self.first = first

    def below(self, limit: int) -> int:
        if self.made:
            return super().below(limit)
        self.made.append(self.first)
        return self.first


def random_program(source: random.Random, loops: int, is_cxx: bool) -> Program:
    """Some arithmetic at least, among others. In `loops` percent it is a run-time loop."""
    fixed = 100 - loops
    main = source.choices((multiply, other_arithmetic, controlled_multiply, run_time_loop, scoped_rows, nest),
                          (13 * fixed, 2 * fixed, fixed, 11 * loops, 2 * loops, 3 * loops))[0]
    others = source.choices(list(KINDS), list(KINDS.values()), k=source.choice((0, 1, 1, 1, 2, 2, 4)))
    if is_cxx and source.randrange(3) == 0:
        others.insert(0, scoped_object)
    others.insert(source.randint(0, (len(others) + 1) // 2), main)
    return write_program([*(Choices(source) for _ in range(FIRST_STATEMENT)),
                          *(StartingWith(list(KINDS).index(kind), source) for kind in others)], is_cxx)


def simpler_recipes(recipe: Recipe) -> Iterator[Recipe]:
    """Those that simplify most come first."""
    for i in range(FIRST_STATEMENT, len(recipe)):
        yield recipe[:i] + recipe[i + 1:]
    for i, record in enumerate(recipe):
        yield recipe[:i] + (record[:1] * (i >= FIRST_STATEMENT),) + recipe[i + 1:]
    for i, record in enumerate(recipe):
        for j, number in enumerate(record):
            for smaller in sorted({0, number // 2} - {number}):
                yield recipe[:i] + (record[:j] + (smaller,) + record[j + 1:],) + recipe[i + 1:]


def source_file(programs: Iterable[Program]) -> str:
    """Compiled with -DNAME(x)=tested_##x or plain_##x, and with MARK defined."""
    numbered = list(enumerate(programs))
    macs = sorted({mac for _, program in numbered for mac in program.macs})
    return "\n".join([
        '#include "spellings.h"', "",
        *(f"DEFINE_MAC(mac_{mul}_{add}, {mul}, {add})" for mul, add in macs), "",
        *(program.text.replace("@", str(number)) for number, program in numbered),
        "const struct program NAME(programs)[] = {",
        *(f"    {program.entry.replace('@', str(number))}," for number, program in numbered),
        "    {0}};", ""])
