"""Assembly whose operands are words of memory, under any constraints that its text allows.

No input is read after a word that it may overlap has been written, so the result is the same
wherever the compiler puts each operand."""

from collections.abc import Callable

from body import Body

# Writes `target = low + addend`, or a difference, and adds what is carried to `carry`.
Accumulate = Callable[[str, str, str, str], None]


def instruction(name: str, *operands: str) -> str:
    """In both dialects. The operands are in Intel's order, and AT&T's spelling."""
    bare = ", ".join(operands).replace("$", "").replace("%%", "")
    return f"{{{name} {', '.join(reversed(operands))}|{name.removesuffix('q')} {bare}}}"


def statement(lines: list[str], outputs: list[str], inputs: list[str], clobbers: list[str],
              is_volatile: bool) -> str:
    text = "\\n\\t".join(lines)
    lists = (outputs, inputs, [f'"{name}"' for name in clobbers])
    return f'__asm__{" volatile" * is_volatile}("{text}" : {" : ".join(map(", ".join, lists))});'


def as_output(lvalue: str) -> str:
    """For an operand that is declared to change but never does, and may be on a read-only page."""
    return f"*(word *)&{lvalue}"


def accumulator(body: Body) -> Accumulate:
    choose = body.choose
    operation = choose.weighted({"addq": 4, "subq": 1})
    start = choose.weighted({"matched": 4, "moved": 3, "updated": 3})
    place = choose.weighted({"r": 8, "rm": 1, "g": 1} | ({} if start == "matched" else {"m": 3}))
    is_swapped = start == "updated" or choose.one_in(4)
    # An instruction has one operand in memory at most, and only mov takes any constant.
    source = "r" if place != "r" else choose.weighted({
        "m": 6, "rm": 2, "r": 1, "o": 0.5, "g" if is_swapped else "rme": 2, "+m": 1.5})
    if start == "updated":
        source = choose.any_of(("r", "re", "rm" if place == "r" else "r"))
    reads_first = choose.one_in(8)
    is_early = (start == "moved" or choose.one_in(2)) and place != "m"
    is_volatile = choose.one_in(5)

    def accumulate(target: str, low: str, addend: str, carry: str) -> None:
        outputs = [f'[sum] "{"+" if start == "updated" else "="}{"&" * is_early}{place}"({target})',
                   f'[carry] "+{"&" * reads_first}r"({carry})']
        inputs, lines = [], []
        if reads_first:
            inputs.append(f'[extra] "m"({addend})')
            lines.append(instruction("xorq", "%[carry]", "%[extra]"))
        first, second = ("%[addend]", "%[low]") if is_swapped else ("%[low]", "%[addend]")
        if start == "updated":
            if addend != target:
                body.say(f"{target} = {addend};")
            inputs.append(f'[low] "{source}"({low})')
        else:
            is_matched = start == "matched"
            inputs.append(f'[low] "{"0" if is_matched and not is_swapped else "r"}"({low})')
            if is_matched and is_swapped:
                inputs.append(f'"0"({addend})')
            elif source == "+m" and addend != target:
                outputs.append(f'[addend] "+m"({as_output(addend)})')
            else:
                inputs.append(f'[addend] "{source.lstrip("+")}"({addend})')
            if not is_matched:
                lines.append(instruction("movq", "%[sum]", first))
        lines += [instruction(operation, "%[sum]", second), instruction("adcq", "%[carry]", "$0")]
        body.say(statement(lines, outputs, inputs, ["cc"], is_volatile))

    return accumulate


def barrier(body: Body) -> Callable[[str, bool], None]:
    """Writes an empty statement on a word. It may pass through a register only if it is writable."""
    anywhere = body.choose.any_of(("+m", "+r", "+rm", "+g", "+&r"))
    in_place = body.choose.weighted({"+m": 4, "+o": 1})
    is_volatile = body.choose.one_in(6)

    def write(lvalue: str, is_writable: bool) -> None:
        operand = f'"{anywhere if is_writable else in_place}"({as_output(lvalue)})'
        body.say(statement([], [operand], [], [], is_volatile))

    return write


def limb_barrier(body: Body) -> None:
    number = body.choose.any_of([*body.numbers[::-1], body.pointer(body.choose.any_of("abr"), 2)])
    barrier(body)(number[body.choose.below(number.size)], number.is_local or number.name == "r")
