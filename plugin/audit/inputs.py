# SPDX-License-Identifier: GPL-3.0-or-later
"""The state in which both functions are called: one unknown for each register and word."""
import itertools
import random
from dataclasses import dataclass, field

from .logic import WORD, Logic
from .values import ONE, Term, Value, centred

STACK = "rsp"
UNDEFINED = "undefined"
POINTER_RANGE = 1 << 12, 1 << 56
STACK_RANGE = 1 << 24, 1 << 56
MAX_OFFSET = 1 << 24
EDGES = [0, 1, 2, WORD - 1, WORD - 2, 1 << 63, (1 << 63) - 1, 1 << 32, (1 << 32) - 1]


@dataclass
class Case:
    """One kind of call. Inputs have names such as arg3, arg1[0] and counter[0]."""

    pointers: list[str]
    numbers: dict[str, int] = field(default_factory=dict)
    overlaps: dict[str, tuple[str, int]] = field(default_factory=dict)  # Pointer and offset.
    phases: dict[str, tuple[int, int]] = field(default_factory=dict)  # Modulus and remainder.

    def phase(self, pointer: str) -> tuple[int, int]:
        return self.phases.get(pointer, (16, 8) if pointer == STACK else (1, 0))

    def __str__(self) -> str:
        facts = [f"{name}={other}" + (f"{offset:+}" if offset else "")
                 for name, (other, offset) in self.overlaps.items()] or ["apart"]
        facts += ["{}%{}={}".format(name, *phase) for name, phase in self.phases.items()]
        return ", ".join(facts + [f"{name}={number}" for name, number in self.numbers.items()])


def sample_word(generator: random.Random, index: int) -> int:
    """Random words almost never make a carry run on, so most samples are rich in edge values."""
    if index in (1, 2):
        return WORD - 1 if index == 1 else 0
    if generator.random() >= (0, 0.5, 0.8, 1)[index % 4]:
        return generator.getrandbits(64)
    runs = ((1 << generator.randrange(65)) - (1 << generator.randrange(64))) % WORD
    return generator.choice(([WORD - 1] * 4 + [WORD - 2, 0], [0, 1, WORD - 1], EDGES + [runs] * 3,
                             EDGES + [WORD - 1] * 10)[index // 4 % 4])


class Inputs:
    def __init__(self, logic: Logic, case: Case, count: int, hints: list[dict[str, int]]) -> None:
        self.logic, self.case, self.count, self.hints = logic, case, count, hints
        self.values: dict[str, Value] = {}
        self.names: dict[int, str] = {}  # By atom.
        self.serials = itertools.count()
        self.stack = self.get(STACK)

    def unknown(self, name: str, source: str, low: int = 0, high: int = WORD - 1) -> Value:
        if name not in self.values:
            generator = random.Random(name)
            samples = [generator.randrange(low, high >> 12, 8) if low else sample_word(generator, i)
                       for i in range(self.count)]
            samples += [hint.get(name, samples[0]) for hint in self.hints]
            self.values[name] = value = self.logic.opaque("input", [], samples, low, high)
            value.sources = frozenset([source])
            self.names[max(value.form)] = name
            self.logic.intern(value)
        return self.values[name]

    def get(self, name: str) -> Term:
        if name in self.case.numbers:
            return self.case.numbers[name]
        if name in self.case.overlaps:
            other, offset = self.case.overlaps[name]
            return self.logic.remainder(self.get(other) + offset, 64)
        if name in self.case.pointers or name == STACK:
            modulus, phase = self.case.phase(name)
            low, high = STACK_RANGE if name == STACK else POINTER_RANGE
            return self.unknown(name, name, low // modulus, high // modulus) * modulus + phase
        return self.unknown(name, name[:name.rfind("[") + 1] + "]" if "[" in name else name)

    def undefined(self) -> Value:
        return self.unknown(f"{UNDEFINED} {next(self.serials)}", UNDEFINED)

    def base_and_offset(self, address: Term) -> tuple[str, int] | None:
        """The input at a fixed distance from the address, if there is one."""
        form = centred(self.logic.form(address), WORD)
        offset = form.pop(ONE, 0)
        if len(form) == 1 and abs(offset) < MAX_OFFSET:
            ((atom, scale),) = form.items()
            name = self.names.get(atom, "")
            modulus, phase = self.case.phase(name)
            if name and scale == modulus:
                return name, offset - phase
        return None
