# SPDX-License-Identifier: GPL-3.0-or-later
"""The SSE and AVX instructions with which compilers move, mask and add limbs.

A vector is a list of 64-bit lanes. A meaning takes the lanes of the last two vector sources, and
the immediate, and gives the lanes of the result.
"""
from typing import Callable

from . import Undecided
from .code import Address, Immediate, Operand, Register, Vector
from .logic import WORD, Logic
from .machine import Machine
from .values import Term

Lanes = list[Term]
Meaning = Callable[[Logic, Lanes, Lanes, int], Lanes]


def each_lane(operation: Callable[[Logic, Term, Term], Term]) -> Meaning:
    return lambda logic, x, y, n: [operation(logic, a, b) for a, b in zip(x, y)]


def each_half(operation: Meaning) -> Meaning:
    return lambda logic, x, y, n: [lane for i in range(0, len(y), 2)
                                   for lane in operation(logic, x[i:i + 2], y[i:i + 2], n)]


def gather(logic: Logic, lanes: Lanes, bits: int, indices: list[int]) -> Lanes:
    """Builds lanes from the numbered pieces of others. A piece outside them is zero."""
    def piece(index: int, size: int) -> Term:
        lane, start = divmod(index * bits, 64)
        return logic.field(lanes[lane], start, size) if 0 <= lane < len(lanes) else 0

    count = 64 // bits
    groups = [indices[start:start + count] for start in range(0, len(indices), count)]
    return [piece(group[0], 64) if group == [group[0] // count * count + i for i in range(count)]
            else sum(piece(index, bits) * (1 << i * bits) for i, index in enumerate(group))
            for group in groups]


def selectors(n: int) -> list[int]:
    return [n >> shift & 3 for shift in (0, 2, 4, 6)]


def equal_pieces(bits: int) -> Meaning:
    def compare(logic: Logic, x: Term, y: Term) -> Term:
        if logic.same(x, y):
            return WORD - 1
        return sum(logic.is_zero(logic.field(logic.bitwise("xor", x, y), start, bits))
                   * ((1 << bits) - 1 << start) for start in range(0, 64, bits))

    return each_lane(compare)


GROUPS: dict[str, Meaning] = {
    "movaps movapd movdqa movups movupd movdqu": lambda logic, x, y, n: y,
    "movq movd": lambda logic, x, y, n: [y[0], 0],
    "movhlps": lambda logic, x, y, n: [y[1], x[1]],
    "pinsrq": lambda logic, x, y, n: [x[0], y[0]] if n & 1 else [y[0], x[1]],
    "pextrq": lambda logic, x, y, n: [y[n & 1]],
    "pbroadcastq broadcastsd": lambda logic, x, y, n: [y[0]] * 4,
    "inserti128 insertf128": lambda logic, x, y, n: x[:2] + y if n & 1 else y + x[2:],
    "extracti128 extractf128": lambda logic, x, y, n: y[2:] if n & 1 else y[:2],
    "permq permpd": lambda logic, x, y, n: [y[index] for index in selectors(n)],
    "perm2i128 perm2f128": lambda logic, x, y, n: [
        0 if half & 8 else (x + y)[2 * (half & 3) + i] for half in (n, n >> 4) for i in (0, 1)],
    "shufpd": lambda logic, x, y, n: [
        (y if i & 1 else x)[(i & 2) + (n >> i & 1)] for i in range(len(y))],
    "movddup": each_half(lambda logic, x, y, n: [y[0], y[0]]),
    "punpcklqdq unpcklpd movlhps": each_half(lambda logic, x, y, n: [x[0], y[0]]),
    "punpckhqdq unpckhpd": each_half(lambda logic, x, y, n: [x[1], y[1]]),
    "pshufd": each_half(lambda logic, x, y, n: gather(logic, y, 32, selectors(n))),
    "shufps": each_half(lambda logic, x, y, n: gather(logic, x, 32, selectors(n)[:2])
                        + gather(logic, y, 32, selectors(n)[2:])),
    "palignr": each_half(lambda logic, x, y, n: gather(logic, y + x, 8, [*range(n, n + 16)])),
    "psrldq": each_half(lambda logic, x, y, n: gather(logic, y, 8, [*range(n, n + 16)])),
    "pslldq": each_half(lambda logic, x, y, n: gather(logic, y, 8, [*range(-n, 16 - n)])),
    "psrlq": lambda logic, x, y, n: [logic.divide(lane, n)[0] for lane in y],
    "psllq": lambda logic, x, y, n: [logic.remainder(lane * (1 << n), 64) for lane in y],
    "pand andps andpd": each_lane(lambda logic, a, b: logic.bitwise("and", a, b)),
    "pandn andnps andnpd": each_lane(lambda logic, a, b: logic.bitwise("and", WORD - 1 - a, b)),
    "por orps orpd": each_lane(lambda logic, a, b: logic.bitwise("or", a, b)),
    "pxor xorps xorpd": each_lane(lambda logic, a, b: logic.bitwise("xor", a, b)),
    "paddq": each_lane(lambda logic, a, b: logic.remainder(a + b, 64)),
    "psubq": each_lane(lambda logic, a, b: logic.remainder(a - b, 64)),
    "pmuludq": each_lane(
        lambda logic, a, b: logic.multiply(logic.remainder(a, 32), logic.remainder(b, 32))),
    "pcmpeqb": equal_pieces(8),
    "pcmpeqd": equal_pieces(32),
    "pcmpeqq": equal_pieces(64),
    # These load one lane. Their stores have other meanings, below.
    "movhps movhpd": lambda logic, x, y, n: [x[0], y[0]],
    "movlps movlpd movsd": lambda logic, x, y, n: [y[0], x[1]],
}
MEANINGS = {name: meaning for names, meaning in GROUPS.items() for name in names.split()}
ALIGNED = "movaps", "movapd", "movdqa"
UNALIGNED = "movups", "movupd", "movdqu"


def read_lanes(m: Machine, operand: Operand) -> Lanes:
    if isinstance(operand, Vector):
        m.state.unread.pop(f"xmm{operand.number}", None)
        return [m.lane(m.state, operand.number, index) for index in range(operand.size // 8)]
    if isinstance(operand, Address) and operand.size > 8:
        return [m.load(m.address(operand) + offset, 8) for offset in range(0, operand.size, 8)]
    return [m.read(operand)]


def execute(m: Machine, mnemonic: str, operands: list[Operand]) -> None:
    if mnemonic == "vzeroupper":
        m.state.lanes |= {(number, index): 0 for number in range(16) for index in (2, 3)}
        return
    name, avx, target = mnemonic.removeprefix("v"), mnemonic.startswith("v"), operands[0]
    immediates = [operand.value % 256 for operand in operands if isinstance(operand, Immediate)]
    places = [operand for operand in operands if not isinstance(operand, Immediate)]
    if name not in MEANINGS or name in ("psrlq", "psllq") and not immediates:
        raise Undecided("this instruction is not known")
    for place in places:
        if isinstance(place, Address) and place.size > 8 and (
                name in ALIGNED or not avx and name not in UNALIGNED):
            m.require_alignment(m.address(place), place.size)
    y = read_lanes(m, places[-1])
    x = read_lanes(m, places[-2]) if len(places) > 1 and isinstance(places[-2], Vector) else y
    if isinstance(target, Address) and name[:4] in ("movh", "movl"):
        result = [y[name[3] == "h"]]
    elif name == "movsd" and isinstance(places[-1], Address):
        result = [y[0], 0]
    else:
        result = MEANINGS[name](m.logic, x, y, sum(immediates))
    if isinstance(target, Vector):
        result = result[:target.size // 8] + [0, 0] * (avx and target.size == 16)
        m.state.lanes |= {(target.number, index): lane for index, lane in enumerate(result)}
        m.state.unread[f"xmm{target.number}"] = target.size, True
    elif isinstance(target, Register) or target.size <= 8:
        m.write(target, m.logic.remainder(result[0], 8 * target.size))
    elif isinstance(target, Address):
        for index in range(target.size // 8):
            m.store(m.address(target) + 8 * index, 8, result[index])
