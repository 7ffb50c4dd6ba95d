# SPDX-License-Identifier: GPL-3.0-or-later
"""Integers that depend on the inputs, their sums, and proofs of their bounds.

Arithmetic here is exact: nothing wraps. What a Value records holds for every input, on whichever
path it was computed. Samples only suggest what to prove, and show differences.
"""
from __future__ import annotations

import heapq
import itertools
import math
from typing import Iterable, Sequence, Union

# An integer combination of atoms, which are numbered unknown integers. Atom ONE is the number 1.
Form = dict[int, int]
ONE = 0
ages = itertools.count(1)


class Value:
    """Either (the sum of the weighted `parts` + offset) / divisor, or `operator` on `operands`."""

    parts: Sequence[tuple[int, Value]] = ()
    offset = 0
    divisor = 1
    operator = ""
    operands: Sequence[Term] = ()
    choice: tuple[Value, Term, Term] | None = None  # A bit, the value if it is set, and if not.
    residue: Term | None = None  # Congruent modulo 2^64 and of smaller range: -1 for all ones.

    def __init__(self, form: Form, samples: Iterable[int], low: int, high: int,
                 sources: frozenset[str]) -> None:
        self.form, self.samples, self.sources = form, tuple(samples), sources
        self.low, self.high = low, high
        self.age = next(ages)

    def __add__(self, other: Term) -> Term:
        return combine([(1, self), (1, other)])

    def __sub__(self, other: Term) -> Term:
        return combine([(1, self), (-1, other)])

    def __rsub__(self, other: Term) -> Term:
        return combine([(-1, self), (1, other)])

    def __mul__(self, factor: int) -> Term:
        return combine([(factor, self)])

    __radd__ = __add__
    __rmul__ = __mul__


Term = Union[int, Value]


def interval(x: Term) -> tuple[int, int]:
    return (x, x) if isinstance(x, int) else (x.low, x.high)


def samples_of(x: Term) -> Iterable[int]:
    return itertools.repeat(x) if isinstance(x, int) else x.samples


def sample_at(x: Term, index: int) -> int:
    return x if isinstance(x, int) else x.samples[index]


def sources_of(*terms: Term) -> frozenset[str]:
    return frozenset().union(*(x.sources for x in terms if isinstance(x, Value)))


def clip(x: Term, low: int, high: int) -> Term:
    """Records bounds that the caller knows to hold."""
    if isinstance(x, Value):
        x.low, x.high = max(x.low, low), min(x.high, high)
    return x


def add_forms(terms: Iterable[tuple[int, Form]]) -> Form:
    total: Form = {}
    for weight, form in terms:
        for atom, coefficient in form.items():
            total[atom] = total.get(atom, 0) + weight * coefficient
    return {atom: coefficient for atom, coefficient in total.items() if coefficient}


def centred(form: Form, modulus: int) -> Form:
    """The congruent form with the smallest coefficients."""
    half = modulus // 2
    return {atom: (c + half) % modulus - half for atom, c in form.items() if c % modulus}


def stride(form: Form) -> int:
    """Any two values of the form differ by a multiple of this."""
    return math.gcd(*(coefficient for atom, coefficient in form.items() if atom != ONE))


def combine(terms: Sequence[tuple[int, Term]]) -> Term:
    offset = sum(weight * x for weight, x in terms if isinstance(x, int))
    parts = [(weight, x) for weight, x in terms if weight and isinstance(x, Value)]
    if len(parts) == 1 and parts[0][0] == 1 and not offset:
        return parts[0][1]
    form = add_forms([(weight, x.form) for weight, x in parts] + [(offset, {ONE: 1})])
    if form.keys() <= {ONE}:
        return form.get(ONE, 0)
    samples: Iterable[int] = itertools.repeat(offset)
    low = high = offset
    for weight, x in parts:
        samples = [total + weight * sample for total, sample in zip(samples, x.samples)]
        low += weight * (x.low if weight > 0 else x.high)
        high += weight * (x.high if weight > 0 else x.low)
    result = Value(form, samples, low, high, sources_of(*(x for _, x in parts)))
    result.parts, result.offset = parts, offset
    if any(x.residue is not None for _, x in parts):
        result.residue = offset + combine(
            [(weight, x if x.residue is None else x.residue) for weight, x in parts])
    return result


def divide_exactly(x: Term, divisor: int) -> Term:
    if isinstance(x, int) or divisor == 1:
        return x // divisor if isinstance(x, int) else x
    if any(coefficient % divisor for coefficient in x.form.values()):
        raise ArithmeticError("a division is not exact")
    result = Value({atom: coefficient // divisor for atom, coefficient in x.form.items()},
                   [sample // divisor for sample in x.samples],
                   -(-x.low // divisor), x.high // divisor, x.sources)
    result.parts, result.divisor = [(1, x)], divisor
    return result


SCALE = 1 << 8192  # Weights are fixed-point numbers.
MAX_SUBSTITUTIONS = 20000


def within(x: Term, low: int, high: int) -> bool:
    """Tries to prove low <= x <= high.

    Replaces the newest value by its parts, again and again, and adds up the intervals of what is
    left. A carry is (addends - sum) / 2^64, so the sums between two additions cancel, and what
    remains is the whole number that the carry chain computes.
    """
    if isinstance(x, int):
        return low <= x <= high
    if not low <= min(x.samples) <= max(x.samples) <= high:
        return False
    weights: dict[Value, int] = {}
    newest: list[tuple[int, Value]] = []
    least = most = 0

    def reweigh(value: Value, weight: int) -> None:
        nonlocal least, most
        if value not in weights and value.parts:
            heapq.heappush(newest, (-value.age, value))
        for sign, w in (-1, weights.get(value, 0)), (1, weight):
            least += sign * w * (value.low if w > 0 else value.high)
            most += sign * w * (value.high if w > 0 else value.low)
        weights[value] = weight

    reweigh(x, SCALE)
    for _ in range(MAX_SUBSTITUTIONS):
        clip(x, -(-least // SCALE), most // SCALE)
        if low <= x.low and x.high <= high or not newest:
            break
        value = heapq.heappop(newest)[1]
        share, rest = divmod(weights[value], value.divisor)
        if share and not rest:
            reweigh(value, 0)
            least += share * value.offset
            most += share * value.offset
            for weight, part in value.parts:
                reweigh(part, weights.get(part, 0) + share * weight)
    return low <= x.low and x.high <= high
