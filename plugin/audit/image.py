# SPDX-License-Identifier: GPL-3.0-or-later
"""Loads a relocatable ELF object at an address, as a linker and a loader would."""
import bisect
import io
from dataclasses import dataclass
from typing import Any

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from . import Undecided

ADDRESS_SPACE = 0x30000000
GAP = 4096
RELRO = ".data.rel.ro"  # Writable only for the loader.
EXTERNAL_SIZE = 1 << 16
# For each relocation: its size, whether it is relative, and whether it goes through the GOT.
RELOCATIONS = {
    1: (8, False, False),  # R_X86_64_64
    **dict.fromkeys([10, 11], (4, False, False)),  # 32 and 32S
    24: (8, True, False),  # PC64
    **dict.fromkeys([2, 4], (4, True, False)),  # PC32 and PLT32
    **dict.fromkeys([9, 41, 42], (4, True, True)),  # GOTPCREL, GOTPCRELX and REX_GOTPCRELX
}


@dataclass
class Section:
    name: str
    start: int
    size: int
    kind: str  # code, constant, variable or external
    data: bytearray


class Image:
    def __init__(self, path: str, base: int) -> None:
        self.path, self.base = path, base
        self.sections: list[Section] = []
        self.symbols: list[tuple[int, int, str]] = []  # Address, size and name.
        self.functions: dict[str, int] = {}
        self.public: set[int] = set()  # Addresses that other objects can get hold of.
        self.relocated: set[int] = set()  # Addresses of fields.
        self.unknown: set[int] = set()  # Bytes that only the linker can fill.
        try:
            with open(path, "rb") as file:
                contents = file.read(ADDRESS_SPACE)
            if contents.startswith((b"!<arch>", b"!<thin>")):
                raise ValueError("it is an archive; give the .o file, from `ar x`")
            self.elf = ELFFile(io.BytesIO(contents))
            self.load()
        except OSError as error:
            raise Undecided(f"{path}: {error.strerror}") from error
        except Exception as error:  # The reader has no one class for its complaints.
            raise Undecided(f"{path}: not a usable x86-64 ELF object: {error}") from error

    def place(self, name: str, size: int, alignment: int, kind: str, data: bytes) -> Section:
        end = self.sections[-1].start + self.sections[-1].size if self.sections else self.base
        # An odd multiple, so that code cannot count on more alignment than it asked for.
        start = (((end + GAP) // alignment + 1) | 1) * alignment
        if start + size > self.base + ADDRESS_SPACE:
            raise ValueError("it is too large")
        self.sections.append(Section(name, start, size, kind, bytearray(data)))
        return self.sections[-1]

    def load(self) -> None:
        elf = self.elf
        if (elf.elfclass, elf.little_endian, elf["e_machine"]) != (64, True, "EM_X86_64"):
            raise ValueError("it is for another machine")
        if elf["e_type"] != "ET_REL":
            raise ValueError("it is linked already; give the .o file")
        placed: dict[int, Section] = {}
        for index, section in enumerate(elf.iter_sections()):
            flags, size = section["sh_flags"], section["sh_size"]
            if flags & SH_FLAGS.SHF_ALLOC and not flags & SH_FLAGS.SHF_TLS:
                writable = flags & SH_FLAGS.SHF_WRITE and not section.name.startswith(RELRO)
                kind = ("variable" if writable else
                        "code" if flags & SH_FLAGS.SHF_EXECINSTR else "constant")
                empty = writable and section["sh_type"] == "SHT_NOBITS"
                data = b"" if empty or size > ADDRESS_SPACE else section.data()
                if len(data) != size and not empty:
                    raise ValueError(f"section {section.name} is cut short")
                placed[index] = self.place(section.name, size, section["sh_addralign"] or 1, kind,
                                           data)
        (table,) = elf.iter_sections("SHT_SYMTAB")
        if table.get_symbol_by_name("__gnu_lto_slim"):
            raise ValueError("it holds no code yet; compile without -flto")
        addresses = [self.define(symbol, placed) for symbol in table.iter_symbols()]
        got = self.place(".got", 8 * len(addresses), 8, "constant",
                         b"".join((address or 0).to_bytes(8, "little") for address in addresses))
        for section in elf.iter_sections():
            if section["sh_type"] in ("SHT_RELA", "SHT_REL") and section["sh_info"] in placed:
                for entry in section.iter_relocations():
                    self.relocate(placed[section["sh_info"]], entry,
                                  addresses[entry["r_info_sym"]], got.start)
        self.symbols.sort()

    def define(self, symbol: Any, placed: dict[int, Section]) -> int | None:
        index, kind, name = symbol["st_shndx"], symbol["st_info"]["type"], symbol.name
        if kind not in ("STT_NOTYPE", "STT_OBJECT", "STT_FUNC", "STT_SECTION"):
            return None
        if index in ("SHN_UNDEF", "SHN_COMMON") and name:
            return self.place(name, EXTERNAL_SIZE, 8, "external", b"").start
        if index not in placed:
            return None
        if symbol["st_value"] + symbol["st_size"] > placed[index].size:
            raise ValueError(f"symbol {name} lies outside its section")
        address: int = placed[index].start + symbol["st_value"]
        if name and not name.startswith(".L"):
            self.symbols.append((address, symbol["st_size"], name))
            if placed[index].kind == "code":
                self.functions[name] = address
            if symbol["st_info"]["bind"] != "STB_LOCAL":
                self.public.add(address)
        return address

    def relocate(self, section: Section, entry: Any, target: int | None, got: int) -> None:
        offset = entry["r_offset"]
        field = section.start + offset
        size, relative, indirect = RELOCATIONS.get(entry["r_info_type"], (0, False, False))
        if offset + size > len(section.data):
            raise ValueError(f"a relocation lies outside section {section.name}")
        if target is None or not size:
            self.unknown.update(range(field, field + (size or 8)))
            return
        value = (got + 8 * entry["r_info_sym"] if indirect else target) + entry["r_addend"]
        self.relocated.add(field)
        if not relative:
            self.public.add(value)
        value -= field if relative else 0
        section.data[offset:offset + size] = value.to_bytes(size, "little", signed=True)

    def section_at(self, address: int) -> Section:
        section = self.sections[bisect.bisect(self.sections, address, key=lambda s: s.start) - 1]
        if not section.start <= address < section.start + section.size:
            raise Undecided(f"address {address:#x} is outside the object")
        return section

    def read(self, address: int, size: int) -> bytes:
        section = self.section_at(address)
        if section is not self.section_at(address + size - 1):
            raise Undecided(f"a read runs past the end of {section.name}")
        if any(0 <= byte - address < size for byte in self.unknown):
            raise Undecided(f"{self.describe(address)} has a relocation that is not supported")
        start = address - section.start
        return bytes(section.data[start:start + size]).ljust(size, b"\0")

    def variable(self, address: int, size: int) -> tuple[str, int]:
        """The name that a variable has in both objects, and the offset in it."""
        section = self.section_at(address)
        if section.kind == "external":
            return section.name, address - section.start
        for start, length, name in self.symbols:
            if start <= address and address + size <= start + length:
                if sum(other == name for _, _, other in self.symbols) == 1:
                    return name, address - start
        raise Undecided(f"{self.describe(address)} is not within one named variable")

    def initial_value(self, name: str) -> bytes | None:
        return next((self.read(start, size) for start, size, other in self.symbols
                     if other == name and size), None)

    def describe(self, address: int) -> str:
        start, _, name = self.symbols[bisect.bisect(self.symbols, (address + 1,)) - 1]
        return f"{name}+{address - start:#x}" if start <= address else f"{address:#x}"
