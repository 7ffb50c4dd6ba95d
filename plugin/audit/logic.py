# SPDX-License-Identifier: GPL-3.0-or-later
"""Choices and bitwise operations, turned into arithmetic where an identity allows it."""
import math
import operator
import re

from .algebra import Algebra
from .values import ONE, Term, Value, centred, clip, interval, samples_of, within

WORD = 1 << 64
BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
AND_WEIGHT = {"or": 1, "xor": 2}  # x | y = x + y - (x & y), and x ^ y = x + y - 2 (x & y).
MAX_MASK_RUNS = 4


def leads_to(arms: list[Term], goal: Value) -> bool:
    """A choice can turn out equal to one of its own arms, and unfolding that would never end."""
    seen = set()
    for arm in arms:
        if isinstance(arm, Value) and arm not in seen:
            seen.add(arm)
            arms += arm.choice[1:] if arm.choice else []
    return goal in seen


class Logic(Algebra):
    def __init__(self, thorough: bool) -> None:
        super().__init__(thorough)
        self.results: dict[tuple[object, ...], Term] = {}

    def both(self, p: Term, q: Term) -> Term:
        """The conjunction of two bits."""
        if isinstance(p, int) or isinstance(q, int):
            return self.multiply(p, q)
        if within(p + q, 0, 1):
            return 0
        if within(p - q, -1, 0):
            return p
        if within(p - q, 0, 1):
            return q
        if within(p + q, 1, 2):
            return clip(p + q - 1, 0, 1)
        return self.divide(p + q, 1)[0]

    def choice(self, x: Term) -> tuple[Value, Term, Term] | None:
        return self.two_valued(x) or (x.choice if isinstance(x, Value) else None)

    def arms(self, x: Term, bit: Value) -> tuple[Term, Term]:
        """What x is if the bit is set, and if not."""
        choice = self.choice(x)
        return choice[1:] if choice and self.same(choice[0], bit) else (x, x)

    def select(self, bit: Term, x: Term, y: Term) -> Term:
        """The word x if the bit is set, otherwise the word y."""
        bit = self.simplify(bit)
        if isinstance(bit, int):
            return x if bit else y
        if bit.samples[0]:
            return self.select(1 - bit, y, x)
        x, y = self.simplify(self.arms(x, bit)[0]), self.simplify(self.arms(y, bit)[1])
        if self.same(x, y):
            return x
        for taken, outer, inner in (bit, x, y), (1 - bit, y, x):
            if choice := self.choice(inner):
                for also, one, other in (choice[0], *choice[1:]), (1 - choice[0], *choice[:0:-1]):
                    if self.same(outer, one):
                        either = self.sweep(clip(taken + also - self.both(taken, also), 0, 1))
                        return self.select(either, outer, other)
        key = ("select", self.intern(bit), self.intern(x), self.intern(y))
        if key not in self.results:
            self.results[key] = result = self.new_choice(bit, x, y)
            if isinstance(result, Value) and not leads_to([x, y], result):
                result.choice = bit, x, y
        return self.results[key]

    def new_choice(self, bit: Value, x: Term, y: Term) -> Term:
        low, high = min(interval(x) + interval(y)), max(interval(x) + interval(y))
        if high <= 1:
            return self.sweep(clip(self.both(bit, x) + y - self.both(bit, y), 0, 1))
        if isinstance(step := self.simplify(x - y), int):
            return clip(y + bit * step, low, high)
        if (difference := centred(self.form(step), WORD)).keys() <= {ONE}:
            return self.remainder(y + bit * difference.get(ONE, 0), 64)
        samples = (a if c else b for c, a, b in zip(bit.samples, samples_of(x), samples_of(y)))
        return self.sweep(self.opaque("select", [bit, x, y], samples, low, high))

    def disjoint(self, x: Term, y: Term) -> bool:
        """Whether all set bits of y lie below those of x."""
        divisor = math.gcd(*self.form(x).values())
        return within(y, 0, (divisor & -divisor) - 1)

    def conjunction(self, x: Value, y: Term) -> Term | None:
        """x & y as arithmetic, if there is a way."""
        if self.disjoint(x, y) or self.disjoint(y, x):
            return 0
        if isinstance(y, int):
            runs = [run.span() for run in re.finditer("1+", f"{y:b}"[::-1])]
            if len(runs) <= MAX_MASK_RUNS:
                fields = (self.field(x, start, end - start) * (1 << start) for start, end in runs)
                return clip(sum(fields), 0, y)
        elif within(x, 0, 1) and within(y, 0, 1):
            return self.both(x, y)
        return None

    def bitwise(self, name: str, x: Term, y: Term) -> Term:
        """One of BITWISE on two words."""
        x, y = self.simplify(x), self.simplify(y)
        if isinstance(x, int):
            return BITWISE[name](x, y) if isinstance(y, int) else self.bitwise(name, y, x)
        if self.same(x, y):
            return 0 if name == "xor" else x
        high = (1 << max(x.high, interval(y)[1]).bit_length()) - 1
        if y == high and name != "and":
            return y if name == "or" else y - x
        for one, other in (x, y), (y, x):
            if name == "xor" and isinstance(one, Value) and one.operator == "xor":
                for first, second in one.operands, one.operands[::-1]:
                    if self.same(first, other):
                        return second
        if (common := self.conjunction(x, y)) is not None:
            result = common if name == "and" else x + y - common * AND_WEIGHT[name]
            return self.sweep(clip(result, 0, high))
        # Masks go first, so that they choose among earlier choices and not the other way round.
        for find in self.two_valued, self.choice:
            for one, other in (x, y), (y, x):
                if (choice := find(one)) and not {0, WORD - 1}.isdisjoint(choice[1:]):
                    arms = zip(choice[1:], self.arms(other, choice[0]))
                    return self.select(choice[0], *(self.bitwise(name, *arm) for arm in arms))
        key = (name, frozenset([self.intern(x), self.intern(y)]))
        if key not in self.results:
            samples = map(BITWISE[name], x.samples, samples_of(y))
            high = min(x.high, interval(y)[1]) if name == "and" else high
            self.results[key] = self.sweep(self.opaque(name, [x, y], samples, 0, high))
        return self.results[key]
