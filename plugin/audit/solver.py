# SPDX-License-Identifier: GPL-3.0-or-later
"""Small questions for Z3. A value that a question does not define is free within its interval."""
import itertools
import operator
from typing import Any, Callable, Iterator

import z3

from .values import Term, Value, interval

EFFORT = 2_000_000  # Z3's steps. A limit on time would make verdicts depend on the machine.
CONE_SIZES = 25, 60, 200
MAX_CASES = 4
TOP_BIT = 1 << 63
OPERATORS: dict[str, Callable[..., Any]] = {
    "and": operator.and_, "or": operator.or_, "xor": operator.xor, "mul": operator.mul,
    "mod": lambda x, modulus: x & modulus - 1, "select": lambda bit, x, y: z3.If(bit == 1, x, y)}


def cone(root: Value) -> Iterator[Value]:
    """The values that the root depends on, nearest first."""
    seen, queue = {root}, [root]
    for value in queue:
        yield value
        for operand in [x for _, x in value.parts] + [*value.operands]:
            if isinstance(operand, Value) and operand not in seen:
                seen.add(operand)
                queue.append(operand)


class Relaxation:
    """Linear constraints over the rationals, which the true values satisfy. Only bits and the
    like are kept whole. It is written as text, which Z3 takes in far faster than calls."""

    def __init__(self) -> None:
        self.names: dict[Value, str] = {}
        self.lines: list[str] = []

    def declare(self, name: str, low: int, high: int) -> str:
        cases = " ".join(f"(= {name} {self.term(n)})" for n in range(low, high + 1)[:MAX_CASES])
        self.lines.append(f"(declare-const {name} Real) (assert " + (
            f"(or {cases}))" if high - low < MAX_CASES else
            f"(<= {self.term(low)} {name} {self.term(high)}))"))
        return name

    def term(self, x: Term) -> str:
        if isinstance(x, int):
            return str(x) if x >= 0 else f"(- {-x})"
        if x not in self.names:
            self.names[x] = self.declare(f"v{x.age}", x.low, x.high)
        return self.names[x]

    def define(self, value: Value) -> None:
        name, operands = self.term(value), [self.term(x) for x in value.operands]
        if value.parts:
            parts = " ".join(f"(* {self.term(weight)} {self.term(x)})" for weight, x in value.parts)
            fact = f"(= (* {value.divisor} {name}) (+ {parts} {self.term(value.offset)}))"
        elif value.operator == "mod":
            floors = (bound // int(operands[1]) for bound in interval(value.operands[0]))
            floor = self.declare(name + "k", *floors)
            fact = f"(= {operands[0]} (+ {name} (* {operands[1]} {floor})))"
        elif value.operator == "select":
            fact = f"(= {name} (ite (= {operands[0]} 1) {operands[1]} {operands[2]}))"
        elif value.operator in ("and", "or", "xor"):
            top, *tops = (f"(>= {x} {TOP_BIT})" for x in [name, *operands])
            gaps = " ".join(f"(or (>= {x} {TOP_BIT}) (<= {x} {TOP_BIT - 1}))"
                            for x in [name, *operands])
            fact = f"(and {gaps} (= {top} ({value.operator} {' '.join(tops)})))"
        else:
            return
        self.lines.append(f"(assert {fact})")


def is_zero_nearby(x: Term) -> bool:
    """Tries to prove x = 0 from the nearest definitions alone."""
    if isinstance(x, int):
        return x == 0
    question, values = Relaxation(), cone(x)
    question.lines.append("(assert (or (>= {0} 1) (<= {0} (- 1))))".format(question.term(x)))
    for size in CONE_SIZES:
        for value in itertools.islice(values, size):
            question.define(value)
        solver = z3.SimpleSolver()
        solver.set("rlimit", EFFORT)
        solver.from_string("\n".join(question.lines))
        if (answer := solver.check()) != z3.sat:
            break
    return bool(answer == z3.unsat)


def width(x: Term) -> int:
    return max(bound.bit_length() for bound in interval(x)) + 1


def find_nonzero(x: Value, fixed: dict[Value, int]) -> dict[Value, int] | bool:
    """Inputs that make x nonzero, or else whether there may be any. No bit vector here wraps."""
    solver = z3.SolverFor("QF_BV")
    solver.set("rlimit", EFFORT)
    vectors: dict[Value, Any] = {}

    def vector(x: Term, bits: int) -> Any:
        if isinstance(x, int):
            return z3.BitVecVal(x, bits)
        return z3.Extract(bits - 1, 0, z3.SignExt(bits, vectors[x]))

    for value in sorted(cone(x), key=lambda value: value.age):
        bits = max(map(width, [value, *value.operands])) + value.divisor.bit_length()
        if value.parts:
            total = sum(weight * vector(part, bits) for weight, part in value.parts)
            result = (total + value.offset) / value.divisor
        elif value.operator == "input":
            result = vector(fixed[value], bits) if value in fixed else z3.BitVec(value.age, bits)
            solver.add(value.low <= result, result <= value.high)
        else:
            result = OPERATORS[value.operator](*(vector(x, bits) for x in value.operands))
        vectors[value] = z3.Extract(width(value) - 1, 0, result)
    if (answer := solver.check(vectors[x] != 0)) != z3.sat:
        return bool(answer != z3.unsat)
    return {value: solver.model().eval(bits, True).as_signed_long()
            for value, bits in vectors.items() if value.operator == "input"}
