# SPDX-License-Identifier: GPL-3.0-or-later
"""Memory as separate regions: the stack, the array behind each pointer, and each variable."""
import itertools
from typing import Iterable

from . import Undecided
from .image import Image
from .inputs import STACK, Inputs
from .values import Term, Value, clip, combine, sources_of

Byte = tuple[str, int]  # A region, and an offset in it.
Cells = dict[Byte, tuple[Term, int, int]]  # The value stored, which byte of it, and its size.
CONSTANTS = "constants of the object"
MAX_TABLE = 256


class NewPointer(Undecided):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is used as an address")
        self.name = name


class UnknownAddress(Undecided):
    def __init__(self, address: Term) -> None:
        self.sources = sources_of(address)
        super().__init__("an address depends on " + ", ".join(sorted(self.sources)))


def words(places: Iterable[Byte]) -> list[tuple[str, int, int]]:
    """Groups bytes into runs within one word: region, offset and size."""
    runs = itertools.groupby(enumerate(sorted(places)),
                             lambda item: (item[1][0], item[1][1] // 8, item[1][1] - item[0]))
    return [(*run[0][1], len(run)) for run in (list(group) for _, group in runs)]


def word_name(region: str, offset: int) -> str:
    return f"arg{6 + offset // 8}" if region == STACK else f"{region}[{offset // 8}]"


class Memory:
    def __init__(self, image: Image, inputs: Inputs) -> None:
        self.image, self.inputs, self.logic = image, inputs, inputs.logic
        self.variables: set[str] = set()

    def alternatives(self, x: Term, depth: int = 8) -> list[tuple[Term, Term]]:
        """Simpler terms, each with the bit that says when x equals it. Exactly one bit is set."""
        if isinstance(x, Value) and depth:
            if choice := self.logic.choice(x):
                return [(choice[0], choice[1]), (1 - choice[0], choice[2])]
            if x.high - x.low < MAX_TABLE:
                return [(self.logic.is_zero(self.logic.remainder(x - n, 64)), n)
                        for n in range(x.low, x.high + 1)]
            for index, (weight, part) in enumerate(x.parts if x.divisor == 1 else []):
                if found := self.alternatives(part, depth - 1):
                    rest = combine([*x.parts[:index], *x.parts[index + 1:]]) + x.offset
                    return [(bit, rest + term * weight) for bit, term in found]
        return []

    def locate(self, address: Term, size: int) -> list[tuple[Term, Byte]]:
        """The places that an address can name, each with its condition."""
        address = self.logic.simplify(address)
        if isinstance(address, int):
            address %= 1 << 64
            if self.image.section_at(address).kind in ("code", "constant"):
                return [(1, (CONSTANTS, address))]
            name, offset = self.image.variable(address, size)
            self.variables.add(name)
            return [(1, ("&" + name, offset))]
        if place := self.inputs.base_and_offset(address):
            if place[0] == STACK or place[0] in self.inputs.case.pointers:
                return [(1, place)]
            raise NewPointer(place[0])
        if found := self.alternatives(address):
            return [(self.logic.both(bit, inner), place)
                    for bit, term in found for inner, place in self.locate(term, size)]
        raise UnknownAddress(address)

    def initial(self, cells: Cells, region: str, offset: int) -> tuple[Term, int, int]:
        if region == STACK and offset < 0:
            word = self.inputs.undefined()
            for index in range(8):
                cells.setdefault((STACK, offset // 8 * 8 + index), (word, index, 8))
            return cells[STACK, offset]
        return self.inputs.get(word_name(region, offset)), offset % 8, 8

    def load(self, cells: Cells, region: str, offset: int, size: int) -> Term:
        if region == CONSTANTS:
            return int.from_bytes(self.image.read(offset, size), "little")
        found = [cells.get((region, byte)) or self.initial(cells, region, byte)
                 for byte in range(offset, offset + size)]
        total: Term = 0
        for (value, shift, length), group in itertools.groupby(
                range(size), lambda i: (found[i][0], found[i][1] - i, found[i][2])):
            run = list(group)
            if len(run) < length:
                value = self.logic.field(value, 8 * (shift + run[0]), 8 * len(run))
            total += value * (1 << 8 * run[0]) if run[0] else value
        return clip(total, 0, (1 << 8 * size) - 1)

    def store(self, cells: Cells, region: str, offset: int, size: int, value: Term) -> None:
        if region == CONSTANTS:
            raise Undecided("it writes to read-only memory")
        for index in range(size):
            cells[region, offset + index] = value, index, size

    def merge(self, bit: Term, cells: Cells, others: Cells) -> None:
        """Makes `cells` take the contents of `others` where the bit is clear."""
        for place in words({byte for byte, _ in cells.items() ^ others.items()}):
            value = self.logic.select(bit, self.load(cells, *place), self.load(others, *place))
            self.store(cells, *place, value)
