"""The functions that programs are built around, by family.

Each is the body of `word routine(word *r, const word *a, const word *b, size_t n)`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import arithmetic
import rows
import scalars
from body import Body, Number, literal
from choices import Choices

LONGEST = 12
MOST_WORDS = 26


@dataclass(frozen=True)
class Routine:
    text: str
    words: int  # The most that it reaches behind any pointer.
    macs: frozenset[tuple[str, str]] = frozenset()

    @property
    def has_length(self) -> bool:
        return re.search(r"(?<!\\)\bn\b", self.text) is not None


def fuzzed(choose: Choices, write: Callable[[Body], None]) -> Routine:
    """Draws again until the operands fit."""
    while True:
        body = Body(choose, unrolls=choose.one_in(2))
        write(body)
        place, result = body.extents["r"].fixed, "0"
        for value in list(body.unused):
            if isinstance(value, str):
                result = value if result == "0" else f"{result} ^ {value}"
            elif value.is_local:
                body.copy(Number(f"(r + {place})", value.size), value)
                place += value.size
        body.pointer("r", place)
        body.say(f"return {result};")
        words = max(max(e.fixed, e.per_n * LONGEST + e.beyond) for e in body.extents.values())
        if words <= MOST_WORDS:
            return Routine("\n".join(body.lines), max(words, 1), frozenset(body.macs))


def fuzzed_multiply(choose: Choices) -> Routine:
    def write(body: Body) -> None:
        body.offer(choose.weighted(arithmetic.MULTIPLIES)(body))
        if choose.one_in(4):
            choose.any_of((scalars.scalar, scalars.change_limb))(body)
        if choose.one_in(3):
            body.offer(choose.weighted(arithmetic.OTHERS)(body))

    return fuzzed(choose, write)


def fuzzed_loop(choose: Choices) -> Routine:
    return fuzzed(choose, choose.any_of((rows.row, rows.row, rows.nested_rows, rows.column,
                                         rows.irregular_row)))


def written(text: str, words: int = MOST_WORDS) -> Routine:
    return Routine(text.strip("\n"), words)


def row_text(choose: Choices, to: str, factor: str, length: str = "n") -> str:
    """Adds a times the factor to `to`, by way of `carry`."""
    counter = choose.any_of(("size_t", "int", "unsigned"))
    return f"""for ({counter} i = 0; i < {length}; i++)
        {to} = mac_wide(a[i], {factor}, {to}, &carry);"""


def product_text(choose: Choices, size: int, to: str, truncated: bool = False) -> str:
    """`to` must start as zeros."""
    unroll = choose.any_of(("", f'_Pragma("GCC unroll {size}") '))
    return f"""{unroll}for (int j = 0; j < {size}; j++) {{
        word carry = 0;
        {unroll}for (int i = 0; i < {size}{' - j' * truncated}; i++)
            {to}[i + j] = mac_wide(a[i], b[j], {to}[i + j], &carry);
        {'' if truncated else f'{to}[j + {size}] = carry;'}
    }}"""


def row(choose: Choices) -> Routine:
    step = choose.any_of((
        "r[i] = mac_wide(a[i], factor, 0, &carry);",
        "r[i] = mac_wide(a[i], factor, r[i], &carry);",
        "word low = mac_wide(a[i], factor, 0, &carry);\n        carry += r[i] < low, r[i] -= low;"))
    return written(f"""
    word carry = 0, factor = b[0];
    for ({choose.any_of(("size_t", "int", "unsigned"))} i = 0; i < n; i++) {{
        {step}
    }}
    return carry;""")


def addition(choose: Choices) -> Routine:
    """With or without a multiply in the same file."""
    helper = choose.any_of(("add_wide", "add_compared", "add_overflow", "add_intrinsic", "sub_wide",
                            "sub_compared", "sub_intrinsic"))
    scaling = row_text(choose, "r[i]", "b[0]") if not choose.one_in(4) else ""
    return written(f"""
    word bit = 0, carry = 0;
    for (size_t i = 0; i < n; i++)
        r[i] = {helper}(a[i], b[i], &bit);
    {choose.any_of(("", "if (b[1] == 12345) ")) * bool(scaling)}{scaling}
    return bit + carry;""")


def nest(choose: Choices) -> Routine:
    factor = choose.any_of(("b[j]", "b[j]", "r[j] * b[0]"))
    return written(f"""
    for (size_t j = 0; j < {choose.any_of(("n", "n", "2", "3"))}; j++) {{
        word carry = 0, factor = {factor};
        {row_text(choose, "r[i + j]", "factor")}
        r[j + n] = carry;
    }}
    return 0;""")


def count(choose: Choices) -> str:
    return choose.any_of(("n", "n", "1", "2", "3", "4", "8"))


def hashing(choose: Choices) -> Routine:
    key = literal(choose.below(2**64) | 1)
    step = choose.any_of((
        f"x = mul_wide(a[2 * i] ^ {key}, a[2 * i + 1] ^ x, &y), x ^= y;",
        "sum += (wide)(a[2 * i] + b[2 * i]) * (a[2 * i + 1] + b[2 * i + 1]);",
        f"sum = sum * ((wide){key} << 64 | 0x4385df649fccf645) + a[i], r[i] = sum >> 64 ^ sum;",
        f"x += a[i] * {key}, x = (x << 31 | x >> 33) * {key}, y = (y ^ x) * {key};",
        """wide p = (wide)(x + (a[i] >> 4)) * (b[0] >> 4);
        x = ((word)p & (~0UL >> 3)) + (word)(p >> 61);""",
        """word k0 = b[0] >> 4, k1 = b[1] >> 6 << 2, folded = k1 + (k1 >> 2), carry = 0;
        x = add_wide(x, a[2 * i], &carry), y = add_wide(y, a[2 * i + 1], &carry), z += carry + 1;
        wide low = (wide)x * k0 + (wide)y * folded;
        wide high = (wide)x * k1 + (wide)y * k0 + z * folded + (word)(low >> 64);
        z = z * k0 + (word)(high >> 64), carry = 0;
        x = add_wide(low, (z >> 2) * 5, &carry), y = add_wide(high, 0, &carry);
        z = (z & 3) + carry;"""))
    return written(f"""
    word x = b[2], y = b[3], z = 0;
    wide sum = a[0];
    for (size_t i = 0; i < {count(choose)}; i++) {{
        {step}
    }}
    r[0] = x ^ (word)sum, r[1] = y ^ (word)(sum >> 64);
    return z;""")


def division(choose: Choices) -> Routine:
    """Any word serves as the reciprocal, since only the two builds must agree."""
    step = choose.any_of((
        "wide top = (wide)rest << 64 | a[i];\n        r[i] = top / divisor, rest = top % divisor;",
        "r[i] = (a[i] + rest) / 1000000007, rest = (a[i] + rest) % 1000000007;",
        """wide guess = (wide)rest * b[1] + ((wide)(rest + 1) << 64 | a[i]);
        word digit = guess >> 64;
        rest = a[i] - digit * divisor;
        word mask = -(word)(rest > (word)guess);
        digit += mask, rest += mask & divisor;
        if (__builtin_expect(rest >= divisor, 0))
            digit++, rest -= divisor;
        r[i] = digit;""",
        """r[i] = (a[i] - rest) * b[1];
        rest = (word)((wide)r[i] * divisor >> 64) + (a[i] < rest);""",
        """word digit = (wide)(a[i] ^ rest) * b[1] >> 64, carry = 0, borrow = 0;
        for (int j = 0; j < 3; j++)
            r[i + j] = sub_wide(r[i + j], mac_wide(b[2 + j], digit, 0, &carry), &borrow);
        rest = carry + borrow;"""))
    return written(f"""
    word rest = 0, divisor = b[0] | 1UL << 63;
    for (size_t i = {count(choose)}; i-- > 0;) {{
        {step}
    }}
    return rest;""")


def field_loop(choose: Choices, reduction: str) -> Routine:
    """`reduction` takes `high` and `low` to a word."""
    use = choose.any_of((
        "r[i] = TIMES(a[i], b[i]);",
        "x = TIMES(x, b[0]) + a[i];",
        "word y = TIMES(a[2 * i + 1], b[i]);\n        r[2 * i] = a[2 * i] + y, "
        "r[2 * i + 1] = a[2 * i] - y;",
        "word y = TIMES(a[i], a[i]), z = TIMES(y, a[i]);\n        r[i] = TIMES(y, z);"))
    return written(f"""
#define TIMES(u, v) ({{ word high, low = mul_wide(u, v, &high); {reduction} }})
    word x = a[0], modulus = b[12] | 1, inverse = b[13];
    for (size_t i = 0; i < {count(choose)}; i++) {{
        {use}
    }}
    return x;""")


def word_field(choose: Choices) -> Routine:
    return field_loop(choose, choose.any_of((
        "word over = (wide)(low * inverse) * modulus >> 64; high - over + (high < over ? modulus : 0);",
        "(low & ~0UL >> 3) + (high << 3 | low >> 61);",
        "low -= (word)((wide)(high << 2 | low >> 62) * inverse >> 64) * modulus; "
        "low >= modulus ? low - modulus : low;",
        "wide folded = (wide)high * 59 + low; (word)folded + 59 * (word)(folded >> 64);")))


def rare_branch(choose: Choices) -> Routine:
    return field_loop(choose, "if (__builtin_expect(__builtin_sub_overflow(low, high >> 32, &low), 0)) "
                      "low -= 0xffffffff; word part = LOW_HALF(high) * 0xffffffff; low += part; "
                      "low + LOW_HALF(-(word)(low < part));")


def unsaturated(choose: Choices) -> Routine:
    if choose.one_in(2):
        return fuzzed(choose, lambda body: body.offer(arithmetic.unsaturated(body)))
    size, bits, factor = choose.any_of(((3, 44, 20), (3, 44, 20), (4, 56, 3), (5, 51, 19)))
    other = choose.any_of("bba")
    lines = []
    for k in range(size):
        terms = (f"(wide)a[{i}] * ({other}[{(k - i) % size}]{f' * {factor}' * (i > k)})"
                 for i in range(size))
        lines.append(f"wide c{k} = {' + '.join(terms)};")
    lines += [f"c{k + 1} += (word)(c{k} >> {bits});" for k in range(size - 1)]
    lines += [f"r[{k}] = (word)c{k} & {literal(2**bits - 1)};" for k in range(size)]
    lines += [f"r[0] += (word)(c{size - 1} >> {bits}) * {factor};", "return 0;"]
    return written("\n".join("    " + line for line in lines), size)


def beside_vectors(choose: Choices) -> Routine:
    size, lanes = choose.any_of((2, 3, 4)), choose.any_of((8, 16))
    work = choose.any_of(("a[i] ^ b[i]", "a[i] + (b[i] >> 7)", "(a[i] & b[0]) | (b[i] & ~b[0])",
                          "a[i] << 13 ^ b[i] >> 5"))
    return written(f"""
    word total[{2 * size}] = {{0}}, lanes[{lanes}];
    for (int i = 0; i < {lanes}; i++)
        lanes[i] = {work};
    {product_text(choose, size, "total")}
    __builtin_memcpy(r, total, sizeof total);
    for (int i = 0; i < {lanes}; i++)
        r[{2 * size} + i] += lanes[i];
    return 0;""", 2 * size + lanes)


def product(choose: Choices) -> Routine:
    size, truncated = choose.weighted({2: 2, 3: 2, 4: 6, 6: 1}), not choose.one_in(3)
    words = size if truncated else 2 * size
    return written(f"""
    word total[{words}] = {{0}};
    {product_text(choose, size, "total", truncated)}
    for (int i = 0; i < {words}; i++)
        r[i] = total[i];
    return 0;""", words)


def montgomery_in_passes(choose: Choices) -> Routine:
    """Each row is formed, then added with compared carries: sums that GCC may reassociate."""
    size = choose.weighted({3: 2, 4: 3, 6: 2})

    def add_row(number: str, factor: str) -> str:
        return f"""{{
            word part[{size}], factor = {factor}, top = 0, bit = 0;
            for (int i = 0; i < {size}; i++)
                part[i] = mac_wide({number}[i], factor, 0, &top);
            for (int i = 0; i < {size}; i++) {{
                word first = total[i + j] + bit, second = first + part[i];
                bit = (first < bit) + (word)(second < part[i]), total[i + j] = second;
            }}
            total[j + {size}] += top + bit;
        }}"""

    return written(f"""
    word total[{2 * size}] = {{0}};
    for (int j = 0; j < {size}; j++) {{
        {add_row("a", "b[j]")}
        {add_row(f"(b + {size})", f"total[j] * b[{2 * size}]")}
    }}
    for (int i = 0; i < {size}; i++)
        r[i] = total[i + {size}];
    return 0;""", 2 * size + 1)
