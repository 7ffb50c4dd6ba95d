# SPDX-License-Identifier: GPL-3.0-or-later
"""Decodes an image's instructions, and answers questions about its control flow."""
import re
from typing import Any, NamedTuple, Union

import capstone
from capstone import x86

from . import Undecided
from .image import Image

NAMES = "rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15".split()
RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI = range(8)
STOPS = {"abort", "__assert_fail", "__stack_chk_fail", "__chk_fail"}
RETURNED = -1


class Register(NamedTuple):
    number: int
    size: int = 8
    shift: int = 0


class Vector(NamedTuple):
    number: int
    size: int


class Immediate(NamedTuple):
    value: int
    size: int


class Address(NamedTuple):
    registers: list[tuple[int, Register]]  # Each with its scale.
    displacement: int
    size: int
    thread_local: bool = False


Operand = Union[Register, Vector, Immediate, Address]


class Instruction(NamedTuple):
    name: str
    operands: list[Operand]
    end: int
    text: str


def register_table() -> dict[str, Register | Vector]:
    table: dict[str, Register | Vector] = {}
    for number, name in enumerate(NAMES):
        stem = name[1:]
        narrow = ([name + "d", name + "w", name + "b"] if number >= 8 else
                  ["e" + stem, stem, stem.rstrip("x") + "l"])
        table |= {n: Register(number, size) for n, size in zip([name, *narrow], (8, 4, 2, 1))}
        table |= {f"xmm{number}": Vector(number, 16), f"ymm{number}": Vector(number, 32)}
    return table | {letter + "h": Register(number, 1, 8) for number, letter in enumerate("acdb")}


REGISTERS = register_table()
PREFIXES, EVEX = bytes.fromhex("26 2e 36 3e 64 65 66 67 f0 f2 f3"), b"\x62"
WIDE_VECTOR_FORMS = "vpermq", "vpermpd", "vpinsrq", "vpextrq"
ENCODING = re.compile(b"([" + re.escape(PREFIXES) + b"]*)([\x40-\x4f]*)(.)", re.DOTALL)


def has_usual_prefixes(code: bytes, name: str, operands: list[Operand]) -> bool:
    """Capstone passes over some prefixes that the processor obeys or rejects."""
    match = ENCODING.match(code)
    if not match or len(match[2]) > 1 or match[3] in PREFIXES + EVEX:
        return False
    prefixes, rex = match[1].translate(None, b"\x2e\x3e"), match[2]
    if any(isinstance(operand, Address) and operand.thread_local for operand in operands):
        prefixes = prefixes.replace(b"\x64", b"")
    if name == "nop":
        return not prefixes.strip(b"\x66") and re.match(rb"[\x40\x48]?\x90|.?\x0f\x1f",
                                                        code[len(match[1]):]) is not None
    if match[3] in b"\xc4\xc5":
        wide = match[3] == b"\xc4" and code[match.end() + 1] >= 0x80  # VEX.W
        return not prefixes and not rex and (
            name[0] != "v" or name == "vmovq" or wide == (name in WIDE_VECTOR_FORMS))
    if name in ("adox", "endbr64", "movdqu") or name.startswith("rep"):
        return prefixes == b"\xf3"
    if any(isinstance(operand, Vector) for operand in operands) or name == "adcx":
        return prefixes in {"movq": (b"\x66", b"\xf3"), "movsd": (b"\xf2",), "movddup": (b"\xf2",)
                            }.get(name, (b"" if name.endswith("ps") else b"\x66",))
    if operands and operands[0].size == 2 and not re.match("j|call|push|pop|ret", name):
        return prefixes == b"\x66" and rex < b"\x48"
    return not prefixes or name == "ret" and prefixes == b"\xf3"


class Code:
    def __init__(self, image: Image) -> None:
        self.image = image
        self.decoder = capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64)
        self.decoder.detail = True
        self.instructions: dict[int, Instruction] = {}
        self.joins: dict[int, int] = {}

    def operand(self, found: Any, operand: Any) -> Operand:
        if operand.type == x86.X86_OP_REG:
            return REGISTERS[found.reg_name(operand.reg)]
        if operand.type == x86.X86_OP_IMM:
            return Immediate(operand.imm, operand.size)
        place, registers = operand.mem, []
        for scale, number in (1, place.base), (place.scale, place.index):
            if number not in (0, x86.X86_REG_RIP, x86.X86_REG_RIZ):
                registers.append((scale, Register(NAMES.index(found.reg_name(number)))))
        origin = found.address + found.size if place.base == x86.X86_REG_RIP else 0
        thread_local = place.segment == x86.X86_REG_FS
        return Address(registers, origin + place.disp, operand.size, thread_local)

    def at(self, address: int) -> Instruction:
        if address not in self.instructions:
            section = self.image.section_at(address)
            start = address - section.start
            window = bytes(section.data[start:start + 15])
            found = next(self.decoder.disasm(window, address, 1), None)
            if section.kind != "code" or found is None:
                raise Undecided(f"there is no valid instruction at {self.image.describe(address)}")
            name = re.sub("^notrack |^repz (?=ret)", "", found.mnemonic).replace(" ", "_")
            code = self.image.read(address, found.size)
            try:
                operands = [self.operand(found, operand) for operand in found.operands]
            except (KeyError, ValueError):
                name, operands = "unknown", []
            self.instructions[address] = Instruction(
                name if has_usual_prefixes(code, name, operands) else "unknown", operands,
                address + found.size, f"{found.mnemonic} {found.op_str}".strip())
        return self.instructions[address]

    def describe(self, address: int) -> str:
        return f"`{self.at(address).text}` at {self.image.describe(address)} in {self.image.path}"

    def successors(self, address: int) -> list[int]:
        """Within one call. A jump through a table is taken to return."""
        section = self.image.section_at(address)
        if section.kind == "external":
            return [] if section.name in STOPS else [RETURNED]
        name, operands, end, _ = self.at(address)
        targets = [operand.value for operand in operands if isinstance(operand, Immediate)]
        if name == "ud2" or name == "call" and targets and not self.successors(targets[0]):
            return []
        if name in ("ret", "jmp"):
            return targets if targets and name == "jmp" else [RETURNED]
        return [end] + targets if name.startswith("j") else [end]

    def join(self, branch: int) -> int:
        """The first instruction on every way from a branch to the return. Only speed needs it."""
        def successors(address: int) -> list[int]:
            try:
                return self.successors(address)
            except Undecided:  # Such as what follows a call that throws. Running it would tell.
                return []

        if branch not in self.joins:
            parents, queue = {branch: branch}, [branch]
            for address in queue:
                for successor in successors(address):
                    if successor not in parents:
                        parents[successor] = address
                        queue.append(successor)
            path = [RETURNED]
            while path[-1] != branch:
                path.append(parents.get(path[-1], branch))
            remaining = {address: steps for steps, address in enumerate(path)}
            nearest, seen = remaining[branch] - 1, set(path)
            while len(path) - 1 > nearest:
                queue = [path.pop()]
                for address in queue:
                    for successor in successors(address):
                        nearest = min(nearest, remaining.get(successor, nearest))
                        if successor not in seen:
                            seen.add(successor)
                            queue.append(successor)
            self.joins[branch] = path[nearest]
        return self.joins[branch]

    def fingerprint(self, entry: int) -> list[object]:
        """Equal in two objects only if the function, and all that it can reach, is the same."""
        order, queue = {entry: 0}, [entry]

        def reference(address: int) -> object:
            section = self.image.section_at(address)
            if section.kind == "code":
                if order.setdefault(address, len(order)) == len(queue):
                    queue.append(address)
                return order[address]
            if section.name == ".got":
                return "got", reference(int.from_bytes(self.image.read(address, 8), "little"))
            if section.kind != "constant":
                name, offset = self.image.variable(address, 1)
                return name, offset, self.image.initial_value(name)
            if any(0 <= field - section.start < section.size for field in self.image.relocated):
                raise Undecided("the constants hold addresses")
            return address - section.start, self.image.read(section.start, section.size)

        listing: list[object] = []
        for address in queue:
            name, operands, end, text = self.at(address)
            fields = self.image.relocated.intersection(range(address, end))
            numbers = [operand.value if isinstance(operand, Immediate) else operand.displacement
                       for operand in operands if isinstance(operand, (Immediate, Address))]
            if re.search(r"(j\w+|call|loop\w*|xbegin) 0x", text) or "rip" in text or fields:
                if len(fields) > 1 or not numbers:
                    raise Undecided("an address cannot be followed")
                shape = re.sub(r"([-+] )?0x\w+", "", text, 1)
                listing += [shape, numbers[1:], reference(numbers[0])]
            else:
                listing.append(self.image.read(address, end - address))
            if re.search("jmp (?!0x|.*rip)", text):
                raise Undecided("a jump cannot be followed")
            if end in self.successors(address):
                listing.append(reference(end))
        return listing
