"""Makes visible to the harness what no result shows, by adding instructions to GCC's output.
The compiler never sees them, and they change no register, flag or word of the stack."""

import re
from collections.abc import Callable

EFFECT_MARK = "# effect"
NEW_CODE_MARK = "# dualcarry"

COUNT_EFFECT = "mov effects, %rax; lea 1(%rax), %rax; mov %rax, effects"
RECORD_HOOK = "movzbl use_adx, %eax; movb $1, adx_ran_with_hook(%rax)"

FUNCTION_LABEL = re.compile(r"^([A-Za-z_][\w.]*):$", re.MULTILINE)


def functions_in(assembly: str) -> list[tuple[str, str]]:
    """The name and the text of each."""
    pieces = FUNCTION_LABEL.split(assembly)
    return list(zip(pieces[1::2], pieces[2::2]))


def with_probes(assembly: str, obeys_hook: Callable[[str], bool]) -> str:
    dialect = ".intel_syntax noprefix" if ".intel_syntax" in assembly else ".att_syntax"

    def probe(instructions: str) -> str:
        return f".att_syntax; mov %rax, spare; {instructions}; mov spare, %rax; {dialect}"

    lines, function = [], ""
    for line in assembly.splitlines():
        if FUNCTION_LABEL.match(line):
            function = line
        elif line.strip() == EFFECT_MARK:
            lines.append(probe(COUNT_EFFECT))
        elif ".adx." in function and NEW_CODE_MARK in line and obeys_hook(function):
            lines.append(probe(RECORD_HOOK))
        lines.append(line)
    return "\n".join([*lines, ""])
