"""Expressions of every width and sign, and statements that get in a multiply's way."""

from body import Body
from constraints import limb_barrier

SIGNED = {"int64_t": 64, "int32_t": 32, "int16_t": 16, "int8_t": 8}
TYPES = {"word": 64, "uint32_t": 32, "uint16_t": 16, "uint8_t": 8, **SIGNED}


def condition(body: Body, depth: int = 0) -> str:
    x, y = expression(body, depth), expression(body, depth)
    kind = body.choose.any_of(("word", *TYPES))
    relation = body.choose.any_of(("<", "==", "!=", ">", "<=", ">="))
    return body.choose.any_of((
        f"({kind}){x} {relation} ({kind}){y}",
        f"({kind}){x} {relation} ({kind}){y}",
        f"({kind}){x} {relation} ({kind}){body.choose.any_of((0, 1, -1, 127, 128))}",
        f"({kind})({x} + {y}) {relation} ({kind}){x}",
        f"({kind})({x} - {y}) {relation} ({kind}){body.choose.any_of((x, 0))}",
        f"({kind})({x} & {y}) {relation} 0",
        f"({x} >> {body.choose.below(64)} & 1)",
        f"((wide){x} << 64 | {y}) {relation} (wide){y} * {x}",
        f"__builtin_{body.choose.any_of(('add', 'sub', 'mul'))}_overflow_p"
        f"(({kind}){x}, ({kind}){y}, ({kind})0)"))


def expression(body: Body, depth: int) -> str:
    """Its type is `word`."""
    if depth == 0:
        return body.pick_word()
    shape = body.choose.weighted({
        "X + Y": 4, "X - Y": 4, "X * Y": 2, "X & Y": 2, "X | Y": 2, "X ^ Y": 2, "~X": 1, "-X": 1,
        "X & ~Y": 1, "X + 4 * Y + 9": 1, "(T)X": 4, "(T)(X + Y)": 2, "(T)(X - Y)": 2,
        "(T)(X * Y)": 1, "(T)(X ^ Y)": 1, "(T)-X": 1, "X << N": 2, "X >> N": 2, "(T)X >> S": 4,
        "(T)(X << S)": 1, "X << N | X >> (64 - N)": 1, "X << N | Y >> (64 - N)": 1,
        "(uint32_t)X << 7 | (uint32_t)X >> 25": 0.5, "(X & ~0xffUL) | (uint8_t)Y": 1,
        "(X & ~0xff00UL) | (Y & 0xff00)": 0.5, "(uint8_t)(X >> 8)": 1, "X & (X - 1)": 0.5,
        "X | 1UL << N": 0.5, "(wide)X * Y >> 64": 2, "(wide)X * Y >> (N + S)": 1,
        "(signed_wide)(int64_t)X * (int64_t)Y >> (N + S)": 2, "((wide)X - Y) >> 64": 1,
        "((signed_wide)(T)X + Y) >> (N + S)": 1, "((wide)X << (N + S)) >> 64": 1,
        "C": 5, "-(word)(C)": 3, "C ? X : Y": 4, "X + (C)": 3, "X - (C)": 3, "X + Y + (C)": 1,
        "(T)(X - Y - (C))": 1, "X >> (Y & 63)": 0.5, "X / 10": 0.5, "X % (Y | 1)": 0.2,
        "__builtin_bswap64(X)": 0.3, "__builtin_clzl(X | 1)": 0.2, "hide(X)": 1, "(T)hide((T)X)": 1})
    kind = body.choose.any_of(list(TYPES))
    parts = {"T": kind, "N": str(1 + body.choose.below(63)),
             "S": str(body.choose.below(TYPES[kind]))}
    parts |= {name: expression(body, body.choose.below(depth)) for name in "XY" if name in shape}
    if "C" in shape:
        parts["C"] = condition(body, body.choose.below(depth))
    return "(word)(" + "".join(parts.get(letter, letter) for letter in shape) + ")"


def scalar(body: Body) -> None:
    body.offer(body.variable(expression(body, 1 + body.choose.below(3))))


def change_limb(body: Body) -> None:
    value = expression(body, 1 + body.choose.below(2))
    places = [n for n in body.numbers[::-1] if n.is_local] or [body.pointer("r", 2)]
    number = body.choose.any_of(places)
    operator = body.choose.any_of(("+=", "^=", "=", "-=", "&="))
    body.say(f"{number[body.choose.below(number.size)]} {operator} {value};")


def odd_access(body: Body) -> None:
    """Narrow, unaligned, volatile or at a computed index."""
    size = 2 + body.choose.below(3)
    number = body.choose.any_of([n for n in body.numbers[::-1] if n.is_local and n.size > 1] +
                                [body.pointer("r", size)])
    kind = body.choose.any_of(("uint8_t", "int8_t", "loose_quarter", "loose_half", "loose_word"))
    place = body.choose.weighted({
        f"*({kind} *)((char *){number.name} + {body.choose.below(8 * number.size - 7)})": 5,
        f"*(volatile word *)&{number[0]}": 1, number["n & 1"]: 2,
        number[f"{body.pick_word()} >> 63"]: 1, "(shared)[n & 7]": 1, "(shared)[3]": 1})
    if body.choose.one_in(2):
        body.say(f"{place} {body.choose.any_of(('=', '^='))} {body.pick_word()};")
    else:
        body.offer(body.variable(place))


def call(body: Body) -> None:
    locals_ = [number for number in body.numbers if number.is_local]
    if locals_ and body.choose.one_in(2):
        number = body.choose.any_of(locals_)
        body.say(f"opaque_stir({number.name}, {number.size});")
    else:
        body.offer(body.variable(f"opaque_mix({', '.join(body.pick_word() for _ in range(9))})"))


def rarity(body: Body) -> None:
    word = body.pick_word()
    name = body.fresh("v")
    body.say(body.choose.any_of((
        f'word {name} = {word}; __asm__ volatile("" : "+r"({name}) : : "memory");',
        f'word {name} = {word}; __asm__("" : "+m"({name}));',
        f'word {name} = {word}; __asm__("" : "+x"({name}));',
        f'word {name} = {word}; __asm__ volatile("" : : : "rsi", "r8", "r12", "r13", "cc");',
        f"word {name} = maybe ? *maybe * {word} : 5;",
        f"word {name} = (word)((double)(uint32_t){word} * 2);",
        f"word {name} = __atomic_fetch_add(shared, {word}, __ATOMIC_SEQ_CST);",
        f"word {name}_[n + 1]; {name}_[n] = {word}; opaque_stir({name}_ + n, 1); "
        f"word {name} = {name}_[n];")))
    body.offer(name)


def assembly(body: Body) -> None:
    """A few instructions on three words. None reads a flag that is undefined."""
    words = [body.variable(body.pick_word()) for _ in range(3)]
    lines = []
    has_carry = False
    for _ in range(1 + body.choose.below(5)):
        to, source = body.choose.below(3), body.choose.below(4)
        readers = ("adc", "sbb", "cmovc", "cmovnc", "setc") * (2 * has_carry)
        name = body.choose.any_of(("add", "sub", "cmp", "neg", "mov", "and", "or", "xor", "imul",
                                   "mul", "mulx", *readers))
        operands = {"neg": [f"%{to}"], "setc": [f"%b{to}"], "mul": [f"%{source}"],
                    "mulx": [f"%{to}", f"%{body.choose.below(3)}", f"%{source}"]
                    }.get(name, [f"%{to}", f"%{source}"])
        if name in ("add", "adc", "sub", "sbb", "cmp", "mov", "and", "or", "xor"):
            operands = list(body.choose.weighted({
                tuple(operands): 8, (f"%k{to}", f"%k{source % 3}"): 1,
                (f"%{to}", f"${body.choose.any_of((0, 1, -1, 0x7FFFFFFF))}"): 2}))
        suffix = "q" * (name == "mul")
        lines.append(f"{{{name}{suffix} {', '.join(reversed(operands))}|"
                     f"{name} {', '.join(operands).replace('$', '')}}}")
        has_carry |= name not in ("mov", "mulx")
    outputs = ", ".join(f'"+&{where}"({word})' for where, word in zip("adr", words))
    text = "\\n\\t".join(lines)
    body.say(f'__asm__ {"volatile" * body.choose.one_in(4)}("{text}" : {outputs} '
             f': "{body.choose.any_of(("r", "rm"))}"({body.pick_word()}) : "cc");')
    for word in words:
        body.offer(word)


def leave_early(body: Body) -> None:
    body.say(f"if ({condition(body)}) {body.early_return}")


STATEMENTS = {scalar: 8, change_limb: 5, odd_access: 3, assembly: 2, call: 2, rarity: 2,
              leave_early: 1, limb_barrier: 1}
