"""Puts a routine in a file, with a `kernel` that calls it."""

import re
from dataclasses import dataclass
from pathlib import Path

from body import literal
from choices import Choices
from routines import Routine

FUZZ = Path(__file__).resolve().parent.parent / "fuzz"
MARK = "__attribute__((dualcarry)) "

LINKAGES = {"static ": 3, "static inline ": 3, "static inline __attribute__((always_inline)) ": 2,
            "": 2, "static __attribute__((noinline)) ": 1}
OPERANDS = {"variable": 8, "small": 2, "zero limbs": 2, "constant": 1, "equal": 1}
CALLS = {"once": 4, "thrice": 2, "in a loop": 2, "in a chain": 2}


@dataclass(frozen=True)
class CallSite:
    linkage: str
    operand: str  # What the routine gets as its b.
    calls: str
    by_value: bool
    lengths: tuple[str, ...]  # Of the first, second and third call.
    marked: str  # "routine", "kernel", or nothing.


def operand_limbs(choose: Choices, kind: str, words: int) -> str:
    if kind == "small":
        return literal(choose.any_of((10, 10, 3, 1, 38, 2**32, 10**19)))
    if kind == "zero limbs":
        return ", ".join(f"b[{i}]" for i in range(choose.any_of((1, 1, 2)) if words > 2 else 1))
    return ", ".join(literal(choose.word()) for _ in range(words))


def kernel_lines(choose: Choices, routine: Routine, site: CallSite) -> list[str]:
    """The results go to the two halves of r, whose last word is left for `sum`."""
    lines = ["size_t n = b[40];", "word sum = 0;"]
    if site.operand not in ("variable", "equal"):
        storage = "const" if site.operand == "zero limbs" else choose.any_of(("const", "static const"))
        limbs = operand_limbs(choose, site.operand, routine.words)
        lines.append(f"{storage} number by = {{{{{limbs}}}}};")

    def call(to: str, source: str, index: int = 0) -> str:
        other = {"variable": "b", "equal": source}.get(site.operand, "by.limb")
        if site.by_value:
            second = "by" if other == "by.limb" else f"*(const number *)({other})"
            return f"*(number *)({to}) = routine(*(const number *)({source}), {second});"
        length = f", {site.lengths[index]}" * routine.has_length
        return f"sum += routine({to}, {source}, {other}{length});"

    loop = "for (size_t i = 0, trips = b[41]; i < trips; i++)"
    if site.calls == "once":
        lines.append(call("r", "a"))
    elif site.calls == "thrice":
        lines += [call("r", "a"), call("r + 32", "r", 1), call("r", "r + 32", 2)]
    elif site.calls == "in a loop":
        lines += [loop, "    " + call("r + 6 * i", "a + i")]
    elif routine.has_length:
        lines += [loop, "    " + call("r + 32 * (i & 1)", "i ? r + 32 * (~i & 1) : a")]
    else:
        lines += ["number x = *(const number *)a;", loop + " {", "    number next = {{0}};",
                  "    " + call("next.limb", "x.limb"), "    x = next, x.limb[0] ^= a[i];", "}",
                  "*(number *)r = x;"]
    return lines + ["r[63] = sum;"]


def routine_text(routine: Routine, site: CallSite) -> str:
    prefix = MARK * (site.marked == "routine") + site.linkage
    if not site.by_value:
        length = ", size_t n" * routine.has_length
        return f"{prefix}word routine(word *r, const word *a, const word *b{length}) {{\n{routine.text}\n}}"
    text = re.sub(r"return (.*);$", r"r[0] ^= \1;\n    return result;", routine.text)
    return (f"{prefix}number routine(number first, number second) {{\n"
            "    number result = {{0}};\n    word *r = result.limb;\n"
            f"    const word *a = first.limb, *b = second.limb;\n{text}\n}}")


def with_spellings(text: str) -> str:
    """After the fuzzer's headers, less their comments and the helpers that it does not use."""
    headers = (FUZZ / "spellings.h").read_text().replace('#include "call.h"',
                                                         (FUZZ / "call.h").read_text())
    headers = re.sub(r"/\*.*?\*/", "", headers, flags=re.DOTALL)
    words = set(re.findall(r"\w+", text))
    kept = []
    for paragraph in reversed(re.split(r"\n\s*\n", headers.strip())):
        helper = re.match(r"HELPER (\w+)\(", paragraph)
        if not helper or helper[1] in words:
            kept.append(paragraph)
            words.update(re.findall(r"\w+", paragraph))
    return "\n\n".join([*reversed(kept), text])


def source_text(choose: Choices, routine: Routine, site: CallSite) -> str:
    return with_spellings("\n".join([
        *(f"DEFINE_MAC(mac_{mul}_{add}, {mul}, {add})" for mul, add in sorted(routine.macs)),
        f"typedef struct {{ word limb[{routine.words}]; }} number;", "",
        routine_text(routine, site), "",
        f"{MARK * (site.marked == 'kernel')}void kernel(word *r, const word *a, const word *b) {{",
        *("    " + line for line in kernel_lines(choose, routine, site)), "}", ""]))
