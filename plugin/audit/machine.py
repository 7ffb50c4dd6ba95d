# SPDX-License-Identifier: GPL-3.0-or-later
"""The processor's state, its operands and its conditions, and a record of what a run touched."""
import copy
import functools
from dataclasses import dataclass, field
from typing import Callable

from . import Undecided
from .code import NAMES, RSP, Address, Code, Immediate, Operand, Register, Vector
from .inputs import STACK, Inputs
from .memory import CONSTANTS, Byte, Cells, Memory, UnknownAddress
from .values import Term, clip

Flag = Callable[[], Term]  # Most flags are never read, so each is worked out on demand.
ARGUMENTS = {"rdi": "arg1", "rsi": "arg2", "rdx": "arg3", "rcx": "arg4", "r8": "arg5", "r9": "arg6"}
RED_ZONE = 128
CANARY = Address([], 0x28, 8, True)
RETURN_ADDRESS = "return address"
OPPOSITES = {"ae": "b", "ne": "e", "a": "be", "ns": "s", "no": "o", "ge": "l", "g": "le"}


def undefined_flag() -> Term:
    raise Undecided("it reads a flag that has no defined value")


@dataclass
class State:
    address: int
    registers: list[Term]
    lanes: dict[tuple[int, int], Term] = field(default_factory=dict)  # 64 bits of a vector each.
    flags: dict[str, Flag] = field(default_factory=lambda: dict.fromkeys("CZSO", undefined_flag))
    cells: Cells = field(default_factory=dict)
    depth: int = 0  # Of calls.
    guard: Term = 1  # The bit that says whether this path is taken, unless it aborted.
    # Registers not read since they were written: the size written, and whether on every path.
    unread: dict[str, tuple[int, bool]] = field(default_factory=dict)
    tested: str = ""  # The register that the flags describe.

    def fork(self) -> "State":
        return State(**{name: value if name == "guard" else copy.copy(value)
                        for name, value in vars(self).items()})


class Machine:
    def __init__(self, code: Code, inputs: Inputs, entry: int) -> None:
        self.code, self.inputs, self.logic = code, inputs, inputs.logic
        self.memory = Memory(code.image, inputs)
        self.state = State(entry, [inputs.get(ARGUMENTS.get(name, name)) for name in NAMES])
        self.memory.store(self.state.cells, STACK, 0, 8, inputs.get(RETURN_ADDRESS))
        self.current = entry
        self.lowest = 0  # No stack cell lies below this.
        # Each of these maps to the instruction that did it.
        self.reads: dict[Byte, int] = {}
        self.writes: dict[Byte, int] = {}
        self.alignments: dict[tuple[str, int, int], int] = {}  # Region, modulus and offset.
        self.decisions: dict[Term, int] = {}  # Bits that chose a branch or an address.
        self.stores: list[tuple[Byte, Term, int]] = []  # With the guard and the instruction.

    def address(self, operand: Address) -> Term:
        """Not yet reduced modulo 2^64."""
        if operand.thread_local:
            raise Undecided("thread-local storage is not supported")
        return sum((self.read(register) * scale for scale, register in operand.registers),
                   start=operand.displacement)

    def stack_offset(self) -> int:
        place = self.inputs.base_and_offset(self.state.registers[RSP])
        if not place or place[0] != STACK:
            raise UnknownAddress(self.state.registers[RSP])
        return place[1]

    def forget_stack_below(self, limit: int) -> None:
        for offset in range(self.lowest, limit):
            self.state.cells.pop((STACK, offset), None)

    def access(self, address: Term, size: int, log: dict[Byte, int]) -> list[tuple[Term, Byte]]:
        places = self.memory.locate(address, size)
        for bit, (region, offset) in places:
            self.decisions.setdefault(bit, self.current)
            if region == STACK and offset < self.stack_offset() - RED_ZONE:
                raise Undecided("it uses the stack below the red zone")
            if region == STACK and offset + size <= 0:
                self.lowest = min(self.lowest, offset // 8 * 8)
            elif region != CONSTANTS:
                log.update(((region, offset + index), self.current) for index in range(size))
        return places

    def load(self, address: Term, size: int) -> Term:
        found = [(bit, self.memory.load(self.state.cells, *place, size))
                 for bit, place in self.access(address, size, self.reads)]
        result = found.pop()[1]
        for bit, value in found:
            result = self.logic.select(bit, value, result)
        return result

    def store(self, address: Term, size: int, value: Term) -> None:
        cells = self.state.cells
        for bit, place in self.access(address, size, self.writes):
            self.stores += [(place, self.state.guard, self.current)] * (place in self.writes)
            new = value if bit == 1 else self.logic.select(
                bit, value, self.memory.load(cells, *place, size))
            self.memory.store(cells, *place, size, new)

    def require_alignment(self, address: Term, size: int) -> None:
        if (rest := self.logic.remainder(address, size.bit_length() - 1)) != 0:
            for _, (region, offset) in self.memory.locate(address, size):
                if isinstance(rest, int) or region in (STACK, CONSTANTS):
                    raise Undecided(f"its address may not be a multiple of {size}")
                self.alignments[region, size, offset % size] = self.current

    def read(self, operand: Operand, size: int = 0) -> Term:
        """An immediate is sign-extended to `size` bytes."""
        if isinstance(operand, Immediate):
            return operand.value % (1 << 8 * (size or operand.size))
        if isinstance(operand, Register):
            self.state.unread.pop(NAMES[operand.number], None)
            value = self.state.registers[operand.number]
            return value if operand.size == 8 else self.logic.field(value, operand.shift,
                                                                    8 * operand.size)
        if isinstance(operand, Vector) or operand.size > 8:
            raise Undecided("this form of the instruction is not known")
        if operand == CANARY:
            return self.inputs.get("canary")
        return self.load(self.address(operand), operand.size)

    def write(self, operand: Operand, value: Term) -> None:
        """The value must fit the operand."""
        if isinstance(operand, Address) and operand.size <= 8:
            self.store(self.address(operand), operand.size, value)
        elif isinstance(operand, Register):
            if operand.size < 4:
                old = self.state.registers[operand.number]
                replaced = self.logic.field(old, operand.shift, 8 * operand.size)
                value = clip(old + (value - replaced) * (1 << operand.shift), 0, (1 << 64) - 1)
            self.state.registers[operand.number] = value
            self.state.unread[NAMES[operand.number]] = operand.size, True
            if self.state.tested == NAMES[operand.number]:
                self.state.tested = ""
            if operand.number == RSP and (place := self.inputs.base_and_offset(value)):
                self.forget_stack_below(place[1] - RED_ZONE)  # A signal may overwrite it.
        else:
            raise Undecided("this form of the instruction is not known")

    def lane(self, state: State, number: int, index: int) -> Term:
        value = state.lanes.get((number, index))
        return self.inputs.get(f"ymm{number}.{index}") if value is None else value

    def set_flags(self, result: Term, bits: int, carry: Flag, overflow: Flag) -> None:
        self.state.flags = {"C": carry, "O": overflow, "Z": lambda: self.logic.is_zero(result),
                            "S": lambda: self.logic.divide(result, bits - 1)[0]}

    def condition(self, name: str) -> Term:
        if name in OPPOSITES:
            return 1 - self.condition(OPPOSITES[name])
        if name in ("be", "le"):
            return self.logic.bitwise("or", self.condition(name[0]), self.condition("e"))
        if name == "l":
            return self.logic.bitwise("xor", self.condition("s"), self.condition("o"))
        if name not in ("b", "e", "s", "o"):
            raise Undecided("this condition is not known")
        return self.state.flags[{"b": "C", "e": "Z"}.get(name, name.upper())]()

    def merge(self, bit: Term, other: State) -> None:
        """Makes the state take on the other one where the bit is clear."""
        state, select = self.state, functools.partial(self.logic.select, bit)
        if (state.address, state.depth) != (other.address, other.depth):
            raise Undecided("the two sides of a branch do not meet again")

        def merge_flag(one: Flag, another: Flag) -> Flag:
            merged: Flag = functools.cache(lambda: select(one(), another()))
            return one if one is another else merged

        state.registers = list(map(select, state.registers, other.registers))
        state.lanes = {lane: select(self.lane(state, *lane), self.lane(other, *lane))
                       for lane in state.lanes.keys() | other.lanes.keys()}
        state.flags = {name: merge_flag(state.flags[name], other.flags[name]) for name in "CZSO"}
        state.unread = {name: (size, always and state.unread.get(name) == other.unread.get(name))
                        for name, (size, always) in (state.unread | other.unread).items()}
        self.memory.merge(bit, state.cells, other.cells)
