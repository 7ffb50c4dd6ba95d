# SPDX-License-Identifier: GPL-3.0-or-later
"""Remainders, quotients and products, and the equalities among them.

Two values are equal if their forms are. A remainder modulo m is x - m * k for a new atom k, unless
a known value in [0, m) is congruent to x in every coefficient. Reusing that value makes the carries
of a column add up to the same form, in whatever order its addends came.
"""
import itertools
import math
from typing import Iterable

from . import solver
from .values import (ONE, Form, Term, Value, add_forms, centred, clip, combine, divide_exactly,
                     interval, sources_of, stride, within)

Polynomial = list[tuple[int, tuple[int, ...]]]  # Coefficients, each with the atoms it multiplies.
MAX_EXPANDED_TERMS = 3
MAX_CANDIDATES = 3


def unwrapped(x: Term, depth: int) -> Term:
    """Congruent modulo 2^64: the nearest remainders in a sum give way to what they came from."""
    if isinstance(x, int) or not depth:
        return x
    if x.operator == "mod" and x.operands[1] == 1 << 64:
        return unwrapped(x.operands[0], depth - 1)
    if x.parts and x.divisor == 1:
        return x.offset + combine([(weight, unwrapped(part, depth - bool(part.parts)))
                                   for weight, part in x.parts])
    return x


def is_low_half(x: Value) -> bool:
    return x.operator == "mod" and x.operands[1] == 1 << 32


class Algebra:
    def __init__(self, thorough: bool) -> None:
        self.thorough = thorough
        self.atoms = itertools.count(ONE + 1)
        self.solved: dict[int, Form] = {}  # Atoms that equations have eliminated.
        self.known: dict[tuple[int, ...], list[Value]] = {}  # By samples.
        self.monomials: dict[tuple[int, ...], int] = {(): ONE}
        self.factors: dict[int, tuple[int, ...]] = {ONE: ()}
        self.aliases: dict[Value, int] = {}

    def opaque(self, operator: str, operands: list[Term], samples: Iterable[int], low: int,
               high: int, form: Form | None = None) -> Value:
        value = Value({next(self.atoms): 1} if form is None else form, samples, low, high,
                      sources_of(*operands))
        value.operator, value.operands = operator, operands
        return value

    def reduce(self, form: Form) -> Form:
        while not self.solved.keys().isdisjoint(form):
            form = add_forms((c, self.solved.get(atom, {atom: 1})) for atom, c in form.items())
        return form

    def form(self, x: Term) -> Form:
        if isinstance(x, int):
            return {ONE: x} if x else {}
        x.form = self.reduce(x.form)
        return x.form

    def same(self, x: Term, y: Term) -> bool:
        return x is y or self.form(x) == self.form(y)

    def congruent(self, x: Term, y: Term, modulus: int) -> bool:
        return centred(self.form(x), modulus) == centred(self.form(y), modulus)

    def equate(self, x: Term, y: Term) -> None:
        """Learns x = y, which the caller has proved, by eliminating the newest atom it can."""
        zero = add_forms([(1, self.form(x)), (-1, self.form(y))])
        unit = math.gcd(*zero.values())
        pivot = max((atom for atom, c in zero.items() if abs(c) == unit), default=ONE)
        if pivot != ONE:
            divisor = -zero.pop(pivot)
            self.solved[pivot] = {atom: c // divisor for atom, c in zero.items()}

    def simplify(self, x: Term) -> Term:
        if isinstance(x, Value) and x.low == x.high:
            self.equate(x, x.low)
            return x.low
        form = self.form(x)
        return form.get(ONE, 0) if form.keys() <= {ONE} else x

    def candidates(self, samples: Iterable[int]) -> list[Value]:
        return self.known.get(tuple(samples), [])[::-1]

    def intern(self, x: Term) -> Term:
        """The one object that stands for all values of this form."""
        if isinstance(x, int):
            return x
        alike = self.known.setdefault(x.samples, [])
        for other in alike:
            if self.same(x, other):
                return clip(other, x.low, x.high)
        alike.append(x)
        return x

    def prove_equal(self, x: Term, y: Term) -> bool:
        if not self.same(x, y):
            if not (within(x - y, 0, 0) or self.thorough and solver.is_zero_nearby(x - y)):
                return False
            self.equate(x, y)
        return True

    def sweep(self, x: Term) -> Term:
        """Tries to prove a new value equal to a constant, or to known ones with its samples."""
        x = self.simplify(x)
        if isinstance(x, int):
            return x
        constant = len(set(x.samples)) == 1
        if constant and self.prove_equal(x, x.samples[0]):
            return x.samples[0]
        if self.thorough or not constant:
            others: list[Term] = [*self.candidates(x.samples)]
            if x.high - x.low == 1:
                others = [x.low + bit for bit in self.candidates(s - x.low for s in x.samples)]
                others += [x.high - bit for bit in self.candidates(x.high - s for s in x.samples)]
            if not any(self.same(x, other) for other in others):
                for other in others[:MAX_CANDIDATES]:
                    if self.prove_equal(x, other):
                        return clip(other, x.low, x.high)
        return self.remember(x)

    def two_valued(self, x: Term) -> tuple[Value, int, int] | None:
        """A bit, the value of x if it is set, and if not. The bit is clear in the first sample."""
        x = self.simplify(x)
        if isinstance(x, int):
            return None
        step, least, most = stride(x.form), min(x.samples), max(x.samples)
        for low in least, most - step:
            # Both values must be in range, since callers compute with each.
            if (most - least <= step and within(x, low - step + 1, low + 2 * step - 1)
                    and x.low <= low <= x.high - step):
                clear = x.samples[0]
                other = 2 * low + step - clear
                distance = x - clear if other > clear else clear - x
                bit = self.intern(clip(divide_exactly(distance, step), 0, 1))
                assert isinstance(bit, Value)
                return bit, other, clear
        return None

    def remainder(self, x: Term, bits: int) -> Term:
        """x modulo 2^bits."""
        modulus = 1 << bits
        if isinstance(x, int) or isinstance(x := self.simplify(x), int):
            return x % modulus
        if stride(x.form) % modulus == 0:
            return x.form.get(ONE, 0) % modulus
        base = x.samples[0] // modulus * modulus
        if within(x, base, base + modulus - 1):
            result = x - base
        else:
            result = self.wrapped_remainder(x, bits)
            if isinstance(result, Value) and bits == 64 and x.high - x.low < modulus // 2:
                result.residue = x if x.residue is None else x.residue
        if isinstance(result, Value):
            for other in self.candidates(result.samples):
                if self.congruent(result, other, modulus) and within(other, 0, modulus - 1):
                    self.equate(result, other)
            return self.sweep(result) if self.thorough else self.remember(result)
        return result

    def remember(self, x: Value) -> Value:
        self.intern(x - x.low if x.high - x.low == 1 else x)
        return x

    def wrapped_remainder(self, x: Value, bits: int) -> Term:
        modulus = 1 << bits
        if x.residue is not None and bits <= 64:
            low, high = interval(x.residue)
            if high - low < min(modulus, x.high - x.low):
                return self.remainder(x.residue, bits)
        if pair := self.two_valued(x):
            bit, if_set, if_clear = pair
            return bit * (if_set % modulus - if_clear % modulus) + if_clear % modulus
        scale = math.gcd(stride(self.form(x)), modulus)
        if scale > 1:
            fixed = x.form.get(ONE, 0) % scale
            rest = self.remainder(divide_exactly(x - fixed, scale), bits - scale.bit_length() + 1)
            return rest * scale + fixed
        samples = [sample % modulus for sample in x.samples]
        complements = [modulus - 1 - other
                       for other in self.candidates(modulus - 1 - sample for sample in samples)]
        for other in [*self.candidates(samples), *complements]:
            if self.congruent(x, other, modulus) and within(other, 0, modulus - 1):
                return other
        totals = [unwrapped(x, depth) for depth in range(3)] if self.thorough and bits == 64 else []
        for total in totals:
            if within(total, 0, modulus - 1):
                return total
        form = centred(self.form(x), modulus) | {next(self.atoms): -modulus}
        result = self.opaque("mod", [x, modulus], samples, 0, modulus - 1, form)
        # Code may work out the carry of a + b, or of a + b + c, by logic. It will equal these.
        for total in totals[:2]:
            if within(carry := divide_exactly(self.simplify(total - result), modulus), 0, 1):
                self.sweep(carry)
        return result

    def divide(self, x: Term, bits: int) -> tuple[Term, Term]:
        """The floor of x / 2^bits, and the remainder."""
        if isinstance(x, int):
            return divmod(x, 1 << bits)
        rest = self.remainder(x, bits)
        quotient = divide_exactly(self.simplify(x - rest), 1 << bits)
        return self.sweep(clip(quotient, x.low >> bits, x.high >> bits)), rest

    def field(self, x: Term, start: int, bits: int) -> Term:
        return self.remainder(self.divide(x, start)[0] if start else x, bits)

    def signed(self, x: Term, bits: int) -> Term:
        half = 1 << bits - 1
        return self.remainder(x + half, bits) - half

    def is_zero(self, word: Term) -> Term:
        return self.divide(0 - word, 64)[0] + 1

    def polynomial(self, x: Term) -> Polynomial:
        """Short forms are multiplied out. A long one gets a name, or products would explode."""
        form = self.form(x)
        if len(form) <= MAX_EXPANDED_TERMS:
            return [(c, self.factors.get(atom, (atom,))) for atom, c in form.items()]
        named = self.intern(x)
        assert isinstance(named, Value)
        return [(1, (self.aliases.setdefault(named, next(self.atoms)),))]

    def monomial(self, factors: tuple[int, ...]) -> int:
        if len(factors) == 1:
            return factors[0]
        atom = self.monomials.setdefault(tuple(sorted(factors)), next(self.atoms))
        self.factors[atom] = factors
        return atom

    def multiply(self, x: Term, y: Term) -> Term:
        x, y = self.simplify(x), self.simplify(y)
        if isinstance(x, int):
            return x * y
        if isinstance(y, int):
            return x * y
        corners = [a * b for a in interval(x) for b in interval(y)]
        if is_low_half(x) and is_low_half(y):
            # Sums of products of halves will then meet the halves of the whole product's low word.
            self.divide(self.divide(self.multiply(x.operands[0], y.operands[0]), 64)[1], 32)
        for half, other in (x, y), (y, x):
            # So that four products of halves add up to the product of the words.
            if is_low_half(half):
                whole = half.operands[0]
                upper = divide_exactly(self.simplify(whole - half), 1 << 32)
                return clip(self.multiply(whole, other) - self.multiply(upper, other) * (1 << 32),
                            min(corners), max(corners))
        terms = itertools.product(self.polynomial(x), self.polynomial(y))
        form = add_forms((c * d, {self.monomial(m + n): 1}) for (c, m), (d, n) in terms)
        samples = (a * b for a, b in zip(x.samples, y.samples))
        return self.intern(self.opaque("mul", [x, y], samples, min(corners), max(corners), form))
