"""Recorded random choices. Any list of numbers replays as some valid series of choices, and
smaller numbers mean simpler ones, so a program shrinks by way of its record."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")
Record = tuple[int, ...]
ALL_ONES = 2**64 - 1


class Choices:
    """Draws from `source` if that is a generator. A record is replayed, followed by zeros."""

    def __init__(self, source: random.Random | Record) -> None:
        self.source = source
        self.made: list[int] = []

    def _next(self, weights: Sequence[float] | None, limit: int) -> int:
        if isinstance(self.source, tuple):
            at = len(self.made)
            number = self.source[at] % limit if at < len(self.source) else 0
        elif weights:
            number = self.source.choices(range(limit), weights)[0]
        else:
            number = self.source.randrange(limit)
        self.made.append(number)
        return number

    def below(self, limit: int) -> int:
        return self._next(None, limit)

    def one_in(self, times: int) -> bool:
        return self._next((times - 1, 1), 2) == 1

    def any_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        return list(weights)[self._next(list(weights.values()), len(weights))]

    def word(self) -> int:
        """Mostly words that make carries ripple."""
        power = 1 << self.below(64)
        small = self.any_of((0, 1, 2, 18, 37, 976, 0x1000003D0))
        any_word = self.below(2**64)
        return self.any_of((ALL_ONES, 0, small + 1, ALL_ONES - small, power, power - 1,
                            2**64 - power, 0xFFFFFFFF00000001, any_word, any_word, any_word))
