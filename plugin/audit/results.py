# SPDX-License-Identifier: GPL-3.0-or-later
"""Where a function leaves its result, if debugging information tells."""
from typing import Any

from . import Undecided
from .image import Image

Result = dict[str, int]  # The bits that count in each register.
RESULTS: dict[str, Result] = {
    "void": {}, **{str(bits): {"rax": bits} for bits in (8, 16, 32, 64)},
    "128": {"rax": 64, "rdx": 64}, "float": {"xmm0": 32}, "double": {"xmm0": 64}}
POINTERS = "DW_TAG_pointer_type", "DW_TAG_reference_type", "DW_TAG_rvalue_reference_type"
WRAPPERS = "DW_TAG_typedef", "DW_TAG_const_type", "DW_TAG_volatile_type", "DW_TAG_restrict_type"
RECORDS = "DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type"
FLOAT, INTEGERS = 4, (2, 5, 6, 7, 8)  # Encodings: bool, and signed and unsigned int and char.


def attribute(entry: Any, name: str) -> Any:
    found = entry.attributes.get("DW_AT_" + name)
    return found and found.value


def type_of(entry: Any) -> Any:
    entry = entry.get_DIE_from_attribute("DW_AT_type") if attribute(entry, "type") else None
    return type_of(entry) if entry and entry.tag in WRAPPERS else entry


def holds_only_integers(kind: Any) -> bool:
    if kind.tag in RECORDS:
        return all(holds_only_integers(type_of(member)) for member in kind.iter_children()
                   if member.tag in ("DW_TAG_member", "DW_TAG_inheritance"))
    if kind.tag == "DW_TAG_array_type":
        return not attribute(kind, "GNU_vector") and holds_only_integers(type_of(kind))
    return kind.tag in POINTERS or attribute(kind, "encoding") in INTEGERS


def result_of_type(kind: Any) -> Result | None:
    if kind is None:
        return {}
    size = 8 if kind.tag in POINTERS else attribute(kind, "byte_size")
    if attribute(kind, "encoding") == FLOAT and size <= 8:
        return {"xmm0": 8 * size}
    if not size or not holds_only_integers(kind):
        return None
    # A larger one is stored through a hidden first argument, which is returned.
    return {"rax": 64, "rdx": 8 * size - 64} if 8 < size <= 16 else {"rax": min(8 * size, 64)}


def declared_results(image: Image, name: str) -> list[Result | None]:
    """One for each declaration. None stands for a type whose registers are not worked out."""
    if not image.elf.get_section_by_name(".debug_info"):
        return []
    try:
        units = (list(unit.iter_DIEs()) for unit in image.elf.get_dwarf_info().iter_CUs())
        # An assembler and -g1 describe no types, so that every function looks void.
        return [result_of_type(type_of(entry)) for unit in units
                if any(entry.tag == "DW_TAG_base_type" for entry in unit)
                for entry in unit if entry.tag == "DW_TAG_subprogram" and
                (attribute(entry, "linkage_name") or attribute(entry, "name")) == name.encode()]
    except Exception as error:  # The reader has no one class for its complaints.
        raise Undecided(f"{image.path} has debugging information that cannot be read: "
                        "give --returns") from error
