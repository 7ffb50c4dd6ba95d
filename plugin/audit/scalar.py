# SPDX-License-Identifier: GPL-3.0-or-later
"""What each instruction does to the general registers and the flags."""
from typing import Callable

from . import Undecided
from .code import RAX, RBP, RCX, RDI, RDX, RSI, RSP, Address, Operand, Register
from .machine import Machine, undefined_flag
from .values import Term, clip, interval, sources_of

Meaning = Callable[..., None]
MEANINGS: dict[str, Meaning] = {}
CONDITIONS = "b ae e ne be a s ns o no l ge le g".split()
MAX_BLOCK = 1 << 16


def means(names: str) -> Callable[[Meaning], Meaning]:
    def enter(meaning: Meaning) -> Meaning:
        MEANINGS.update(dict.fromkeys(names.split(), meaning))
        return meaning
    return enter


def number(m: Machine, x: Term, what: str) -> int:
    if isinstance(x := m.logic.simplify(x), int):
        return x
    raise Undecided(f"{what} depends on " + ", ".join(sorted(sources_of(x))))


@means("nop endbr64 prefetcht0 prefetcht1 prefetcht2 prefetchnta")
def nothing(m: Machine, name: str, *operands: Operand) -> None:
    pass


@means("mov movabs movzx")
def move(m: Machine, name: str, target: Operand, source: Operand) -> None:
    m.write(target, m.read(source, target.size))


@means("movsx movsxd cwde cdqe")
def sign_extend(m: Machine, name: str, *operands: Operand) -> None:
    size = 8 if name == "cdqe" else 4
    target, source = operands or (Register(RAX, size), Register(RAX, size // 2))
    value = m.logic.signed(m.read(source), 8 * source.size)
    m.write(target, m.logic.remainder(value, 8 * target.size))


@means("cdq cqo")
def spread_sign(m: Machine, name: str) -> None:
    size = 8 if name == "cqo" else 4
    sign = m.logic.divide(m.read(Register(RAX, size)), 8 * size - 1)[0]
    m.write(Register(RDX, size), m.logic.remainder(0 - sign, 8 * size))


@means("lea")
def load_address(m: Machine, name: str, target: Register, source: Address) -> None:
    m.write(target, m.logic.remainder(m.address(source), 8 * target.size))


@means("xchg")
def exchange(m: Machine, name: str, first: Operand, second: Operand) -> None:
    if isinstance(second, Address):  # Its address may use the register.
        first, second = second, first
    x, y = m.read(first), m.read(second)
    m.write(first, y)
    m.write(second, x)


@means("bswap movbe")
def swap_bytes(m: Machine, name: str, *operands: Operand) -> None:
    x, size = m.read(operands[-1]), operands[0].size
    if size < 4:
        raise Undecided("this form of the instruction is not known")
    swapped = sum(m.logic.field(x, 8 * i, 8) * 256 ** (size - 1 - i) for i in range(size))
    m.write(operands[0], swapped)


def advance(m: Machine, pointer: int, distance: int) -> None:
    m.write(Register(pointer), m.logic.remainder(m.read(Register(pointer)) + distance, 64))


def push_value(m: Machine, value: Term) -> None:
    advance(m, RSP, -8)
    m.store(m.read(Register(RSP)), 8, value)


def pop_value(m: Machine) -> Term:
    value = m.load(m.read(Register(RSP)), 8)
    advance(m, RSP, 8)
    return value


@means("push")
def push(m: Machine, name: str, source: Operand) -> None:
    push_value(m, m.read(source, 8))


@means("pop leave")
def pop(m: Machine, name: str, target: Operand = Register(RBP)) -> None:
    if name == "leave":
        m.write(Register(RSP), m.read(target))
    m.write(target, pop_value(m))


@means("add adc sub sbb cmp inc dec neg")
def add(m: Machine, name: str, target: Operand, source: Operand | None = None) -> None:
    logic, bits = m.logic, 8 * target.size
    sign = 1 if name in ("add", "adc", "inc") else -1
    x, y = m.read(target), m.read(source, target.size) if source else 1
    if name == "neg":
        x, y = 0, x
    carry_in = m.condition("b") if name in ("adc", "sbb") else 0
    total = x + y + carry_in if sign > 0 else x - y - carry_in
    carry, result = logic.divide(total, bits)

    def overflow() -> Term:
        exact = logic.signed(x, bits) + (logic.signed(y, bits) + carry_in) * sign
        excess = logic.divide(exact + (1 << bits - 1), bits)[0]
        return logic.remainder(excess, 1)

    kept = m.state.flags["C"]
    m.set_flags(result, bits, kept if name in ("inc", "dec") else lambda: carry * sign, overflow)
    if name != "cmp":
        m.write(target, result)


@means("adcx adox")
def add_on_one_flag(m: Machine, name: str, target: Register, source: Operand) -> None:
    flag = name[2].upper()
    carry, result = m.logic.divide(m.read(target) + m.read(source) + m.state.flags[flag](),
                                   8 * target.size)
    m.state.flags[flag] = lambda: carry
    m.write(target, result)


@means("clc stc cmc")
def change_carry(m: Machine, name: str) -> None:
    carry = m.condition("ae") if name == "cmc" else int(name == "stc")
    m.state.flags["C"] = lambda: carry


@means("and or xor test andn")
def bitwise(m: Machine, name: str, *operands: Operand) -> None:
    target, bits = operands[0], 8 * operands[0].size
    zeroing = name == "xor" and operands[0] == operands[1]
    x, y = (0 if zeroing else m.read(operand, target.size) for operand in operands[-2:])
    result = m.logic.bitwise(name if name in ("or", "xor") else "and",
                             (1 << bits) - 1 - x if name == "andn" else x, y)
    m.set_flags(result, bits, lambda: 0, lambda: 0)
    if name != "test":
        m.write(target, result)


@means("not")
def invert(m: Machine, name: str, target: Operand) -> None:
    m.write(target, (1 << 8 * target.size) - 1 - m.read(target))


def product(m: Machine, x: Term, y: Term) -> Term:
    for bit, word in (x, y), (y, x):
        if interval(bit) == (0, 1) and interval(word)[0] >= 0:
            return m.logic.select(bit, word, 0)
    return m.logic.multiply(x, y)


@means("mulx")
def multiply_quietly(m: Machine, name: str, high: Register, low: Register, y: Operand) -> None:
    halves = m.logic.divide(product(m, m.read(Register(RDX, y.size)), m.read(y)), 8 * y.size)
    m.write(low, halves[1])
    m.write(high, halves[0])


@means("mul imul")
def multiply(m: Machine, name: str, *operands: Operand) -> None:
    logic, size, bits = m.logic, operands[0].size, 8 * operands[0].size
    if size == 1:
        raise Undecided("this form of the instruction is not known")
    widening = len(operands) == 1
    x, y = (m.read(operand, size) for operand in (Register(RAX, size), *operands)[-2:])

    def signed_product() -> Term:
        return product(m, logic.signed(x, bits), logic.signed(y, bits))

    def overflow() -> Term:
        half = 1 << bits - 1
        excess = high if name == "mul" else logic.divide(signed_product() + half, bits)[0]
        return 1 - logic.is_zero(logic.remainder(excess, bits))

    full = signed_product() if widening and name == "imul" else product(m, x, y)
    high, low = logic.divide(full, bits)
    m.state.flags = {"C": overflow, "O": overflow, "Z": undefined_flag, "S": undefined_flag}
    m.write(Register(RAX, size) if widening else operands[0], low)
    if widening:
        m.write(Register(RDX, size), logic.remainder(high, bits))


@means("shl shr sar shlx shrx sarx shld shrd rol ror rorx")
def shift(m: Machine, name: str, target: Operand, *sources: Operand) -> None:
    logic, bits = m.logic, 8 * target.size
    count = number(m, logic.remainder(m.read(sources[-1]), 6 if bits == 64 else 5), "the count")
    if count >= bits:
        raise Undecided("the count is not below the operand's width")
    x = m.read(sources[0] if name.endswith("x") else target)
    incoming = m.read(sources[0]) if name.endswith("d") else x if name.startswith("ro") else 0
    left = name[2] == "l"
    if not count:
        m.write(target, x)
        return
    if left:
        result = logic.remainder(x * (1 << count), bits) + logic.divide(incoming, bits - count)[0]
    else:
        result = (logic.divide(logic.signed(x, bits) if name.startswith("sar") else x, count)[0]
                  + logic.remainder(incoming, count) * (1 << bits - count))
    result = logic.remainder(result, bits)
    if not name.endswith("x"):
        kept = {flag: m.state.flags[flag] for flag in "ZS" if name.startswith("ro")}
        m.set_flags(result, bits, lambda: logic.field(x, bits - count if left else count - 1, 1),
                    undefined_flag)
        m.state.flags |= kept
    m.write(target, result)


@means("bzhi")
def low_bits(m: Machine, name: str, target: Register, source: Operand, index: Register) -> None:
    count, bits = number(m, m.logic.remainder(m.read(index), 8), "the count"), 8 * target.size
    result = m.logic.remainder(m.read(source), min(count, bits))
    m.set_flags(result, bits, lambda: int(count >= bits), lambda: 0)
    m.write(target, result)


@means("bt bts btr btc")
def test_bit(m: Machine, name: str, target: Operand, index: Operand) -> None:
    if isinstance(target, Address) and isinstance(index, Register):
        raise Undecided("this form of the instruction is not known")
    position = number(m, m.read(index), "the bit's number") % (8 * target.size)
    x = m.read(target)
    bit = m.logic.field(x, position, 1)
    m.state.flags |= {"C": lambda: bit, "O": undefined_flag, "S": undefined_flag}
    if name != "bt":
        new = {"bts": 1, "btr": 0, "btc": 1 - bit}[name]
        m.write(target, clip(x + (new - bit) * (1 << position), 0, (1 << 8 * target.size) - 1))


@means(" ".join("set" + condition for condition in CONDITIONS))
def set_if(m: Machine, name: str, target: Operand) -> None:
    m.write(target, m.condition(name[3:]))


@means(" ".join("cmov" + condition for condition in CONDITIONS))
def move_if(m: Machine, name: str, target: Register, source: Operand) -> None:
    m.write(target, m.logic.select(m.condition(name[4:]), m.read(source), m.read(target)))


def pieces(size: int) -> list[tuple[int, int]]:
    if size > MAX_BLOCK:
        raise Undecided(f"a block is longer than {MAX_BLOCK} bytes")
    return [(offset, min(8, size - offset)) for offset in range(0, size, 8)]


@means(" ".join(f"{name}{size} rep_{name}{size}" for name in ("stos", "movs") for size in "bdq"))
def string(m: Machine, name: str, target: Address, source: Operand) -> None:
    """The ABI keeps the direction flag clear, and no known instruction sets it."""
    repeated = name.startswith("rep")
    count = number(m, m.read(Register(RCX)), "the count") if repeated else 1
    pieces(count * target.size)
    for _ in range(count):
        m.write(target, m.read(source))
        for pointer in [RDI, RSI] if isinstance(source, Address) else [RDI]:
            advance(m, pointer, target.size)
    if repeated:
        m.write(Register(RCX), 0)
