"""Statements of multiprecision arithmetic on numbers of a fixed size. Each returns its result."""

from body import Body, Index, Number, literal, plus
from constraints import accumulator


def add_rows(body: Body, total: Number, x: Number, y: Number, first: int) -> None:
    """Row i starts at x[i + first], or at x[0] if `first` is 0."""
    mac, carry = body.spelling("mac"), body.variable()
    slip = body.slip(carry)
    accumulate = accumulator(body) if body.choose.one_in(12) else None

    def row(i: Index) -> None:
        def step(j: Index) -> None:
            place = total[plus(i, j)]
            if accumulate:
                accumulate(place, body.variable(f"{mac}({x[j]}, {y[i]}, 0, &{carry})"), place, carry)
            else:
                body.say(f"{place} = {mac}({x[j]}, {y[i]}, {place}, &{carry});")
            slip(i, j)

        body.say(f"{carry} = 0;")
        body.repeat(plus(i, first) if first else 0, x.size, step)
        body.say(f"{total[plus(i, x.size)]} = {carry};")

    body.repeat(0, y.size, row)


def factors(body: Body) -> tuple[Number, Number]:
    x = body.pick_number(body.size())
    return x, body.pick_number(body.size() if body.choose.one_in(3) else x.size, "b")


def product_by_rows(body: Body) -> Number:
    x, y = factors(body)
    total = body.array(x.size + y.size)
    if body.choose.one_in(5):
        body.copy(total, body.pick_number(x.size))
    add_rows(body, total, x, y, 0)
    return Number(total.name, x.size, True) if body.choose.one_in(8) else total


def product_in_place(body: Body) -> Number:
    x, y = factors(body)
    total = body.pointer("r", x.size + y.size)
    if not body.choose.one_in(3):
        body.repeat(0, x.size, lambda i: body.say(f"{total[i]} = 0;"))
    add_rows(body, total, x, y, 0)
    return total


def product_by_columns(body: Body) -> Number:
    x, y = factors(body)
    total = body.array(x.size + y.size)
    mul, add = body.spelling("mul"), body.spelling("add")
    low, middle, top, part, high, carry = (body.variable() for _ in range(6))
    slip = body.slip(carry)
    for column in range(total.size):

        def step(i: Index, column: int = column) -> None:
            body.say(f"{part} = {mul}({x[i]}, {y[f'{column} - {i}']}, &{high});", f"{carry} = 0;",
                     f"{low} = {add}({low}, {part}, &{carry});",
                     f"{middle} = {add}({middle}, {high}, &{carry});")
            slip(column, i)
            body.say(f"{top} += {carry};")

        body.repeat(max(0, column - y.size + 1), min(column + 1, x.size), step)
        body.say(f"{total[column]} = {low}, {low} = {middle}, {middle} = {top}, {top} = 0;")
    return total


def square(body: Body) -> Number:
    x = body.pick_number(body.size())
    total = body.array(2 * x.size)
    add_rows(body, total, x, x, 1)
    mul, add = body.spelling("mul"), body.spelling("add")
    low, high, carry, bit = (body.variable() for _ in range(4))

    def double(i: Index) -> None:
        body.say(f"{low} = {total[i]}, {total[i]} = {low} << 1 | {bit}, {bit} = {low} >> 63;")

    def add_diagonal(i: Index) -> None:
        body.say(f"{low} = {mul}({x[i]}, {x[i]}, &{high});")
        for place, part in ((total[f"2 * {i}"], low), (total[f"2 * {i} + 1"], high)):
            body.say(f"{place} = {add}({place}, {part}, &{carry});")

    body.repeat(0, total.size, double)
    body.repeat(0, x.size, add_diagonal)
    return total


def chain(body: Body, family: str, x: Number, y: Number) -> tuple[Number, str]:
    """x plus or minus y, and the carry."""
    result, helper = body.array(x.size), body.spelling(family)
    carry = body.variable(f"{body.pick_word()} & 1" if body.choose.one_in(8) else "0")
    slip = body.slip(carry)

    def step(i: Index) -> None:
        body.say(f"{result[i]} = {helper}({x[i]}, {y.padded(i)}, &{carry});")
        slip(i)

    body.repeat(0, x.size, step)
    return result, carry


def last_size(body: Body, most: int = 8) -> int:
    return body.numbers[-1].size if body.numbers and body.numbers[-1].size <= most else body.size()


def sum_or_difference(body: Body) -> Number:
    size = last_size(body, 12)
    x = body.pick_number(size)
    result, carry = chain(body, body.choose.any_of(("add", "sub")), x, body.pick_number(size, "b"))
    if body.choose.one_in(2):
        body.offer(carry)
    return result


def subtract_if_not_below(body: Body, total: Number, modulus: Number) -> Number:
    difference, borrow = chain(body, "sub", total, modulus)
    kept, result = (Number(t.name, modulus.size, True) for t in (total, difference))
    if body.choose.one_in(5):
        with body.block(f"if ({borrow})"):
            body.copy(result, kept)
    else:
        choose = body.spelling("choose")
        body.repeat(0, result.size, lambda i: body.say(
            f"{result[i]} = {choose}({borrow}, {kept[i]}, {result[i]});"))
    return result


def pick_modulus(body: Body, size: int) -> tuple[Number, str]:
    """With a word that is usually minus its inverse."""
    if body.choose.one_in(3):
        return body.pick_number(size, "b"), body.variable(body.pick_word())
    limbs = [body.choose.word() for _ in range(size)]
    limbs[0] |= 1
    inverse = body.choose.word() if body.choose.one_in(12) else -pow(limbs[0], -1, 2**64) % 2**64
    return body.constant(limbs), literal(inverse)


def montgomery(body: Body) -> Number:
    size = max(2, body.size() - body.choose.below(2))
    x, y = body.pick_number(size), body.pick_number(size, "b")
    return montgomery_of(body, x, y, *pick_modulus(body, size))


def montgomery_of(body: Body, x: Number, y: Number, modulus: Number, inverse: str) -> Number:
    size = x.size
    total = body.array(size + 1)
    mac, add = body.spelling("mac"), body.spelling("add")
    carry, top, quotient = (body.variable() for _ in range(3))
    slip = body.slip(carry)
    has_spare_bit = body.choose.one_in(4)

    def row(i: Index) -> None:
        def reduce(j: Index) -> None:
            body.say(f"{total[plus(j, -1)]} = {mac}({quotient}, {modulus[j]}, {total[j]}, &{carry});")
            slip(i, j)

        body.say(f"{top} = 0;")
        body.repeat(0, size, lambda j: body.say(
            f"{total[j]} = {mac}({x[j]}, {y[i]}, {total[j]}, &{top});"))
        body.say(f"{quotient} = {total[0]} * {inverse}, {carry} = 0;",
                 f"{mac}({quotient}, {modulus[0]}, {total[0]}, &{carry});")
        body.repeat(1, size, reduce)
        if has_spare_bit:
            body.say(f"{total[size - 1]} = {top} + {carry};")
        else:
            body.say(f"{total[size - 1]} = {add}({top}, {carry}, &{total[size]});")

    body.repeat(0, size, row)
    return total if body.choose.one_in(4) else subtract_if_not_below(body, total, modulus)


def fold(body: Body) -> Number:
    """The upper half times a constant goes into the lower."""
    size = body.numbers[-1].size // 2 if body.numbers else 2
    size = min(max(size, 1), 6)
    x, result = body.pick_number(2 * size), body.array(size + 1)
    mac, factor = body.spelling("mac"), literal(body.choose.word())
    body.repeat(0, size, lambda i: body.say(
        f"{result[i]} = {mac}({x[plus(i, size)]}, {factor}, {x[i]}, &{result[size]});"))
    if body.choose.one_in(2):
        return subtract_if_not_below(body, result, pick_modulus(body, size)[0])
    return result


def unsaturated(body: Body) -> Number:
    size = min(body.size(), 5)
    x, y = body.pick_number(size), body.pick_number(size, "b")
    bits = body.choose.any_of((51, 52, 58, 62, 63, 32, 26))
    is_signed = body.choose.one_in(4)
    limb = "(signed_wide)(int64_t)" if is_signed else "(wide)"
    factor = body.choose.any_of((19, 1, 2, 0x1000003D1))
    result, total = body.array(size), body.variable(kind="wide")
    for column in range(size):
        for i in range(size):
            other = y[(column - i) % size] + (f" * {factor}" if i > column else "")
            body.say(f"{total} += (wide)({limb}{x[i]} * {limb}({other}));")
        shifted = f"{'(signed_wide)' * is_signed}{total} >> {bits}"
        body.say(f"{result[column]} = (word){total} & {literal(2**bits - 1)};",
                 f"{total} = {'(word)' * body.choose.one_in(3)}({shifted});")
    body.say(f"{result[0]} += (word){total} * {factor};")
    return result


def shift(body: Body) -> Number:
    x = body.pick_number(min(body.numbers[-1].size, 12) if body.numbers else 2)
    result, count = body.array(x.size), 1 + body.choose.below(63)
    body.repeat(0, x.size, lambda i: body.say(
        f"{result[i]} = {x[i]} >> {count} | (word){x.padded(plus(i, 1))} << {64 - count};"))
    return result


def masked_chain(body: Body, family: str, x: Number, y: Number, bit: str) -> tuple[Number, str]:
    """x plus or minus y, if the bit is set."""
    masked, mask = body.array(x.size), body.variable(f"-(word)({bit})")
    body.repeat(0, x.size, lambda i: body.say(f"{masked[i]} = {y[i]} & {mask};"))
    return chain(body, family, x, masked)


def modular_step(body: Body, x: Number, y: Number, modulus: Number) -> Number:
    kind = body.choose.weighted({"add": 4, "subtract": 4, "halve": 1})
    if kind == "subtract":
        difference, borrow = chain(body, "sub", x, y)
        return masked_chain(body, "add", difference, modulus, borrow)[0]
    total, carry = chain(body, "add", x, y) if kind == "add" else masked_chain(
        body, "add", x, modulus, f"{x[0]} & 1")
    wider = body.array(x.size + 1)
    body.copy(wider, total)
    body.say(f"{wider[x.size]} = {carry};")
    if kind == "add":
        return subtract_if_not_below(body, wider, modulus)
    body.repeat(0, x.size, lambda i: body.say(
        f"{total[i]} = {wider[i]} >> 1 | {wider[plus(i, 1)]} << 63;"))
    return total


def modular_sum(body: Body) -> Number:
    size = last_size(body)
    return modular_step(body, body.pick_number(size), body.pick_number(size, "b"),
                        pick_modulus(body, size)[0])


def chain_into_result(body: Body) -> Number:
    """Each digit is stored before the next words are loaded, and may overwrite them."""
    size = last_size(body)
    x, y, result = body.pick_number(size), body.pick_number(size, "b"), body.pointer("r", size)
    helper, carry = body.spelling(body.choose.any_of(("add", "sub"))), body.variable()
    mask = body.variable(f"-({body.pick_word()} & 1)" if body.choose.one_in(3) else "~0UL")
    body.repeat(0, size, lambda i: body.say(f"{result[i]} = {helper}({x[i]}, {y[i]} & {mask}, &{carry});"))
    body.offer(carry)
    return result


def conditional_swap(body: Body) -> Number:
    size = last_size(body)
    x, y = body.pick_number(size), body.pick_number(size, "b")
    result, choose = body.array(2 * size), body.spelling("choose")
    bit = chain(body, "sub", x, y)[1] if body.choose.one_in(2) else body.variable(f"{body.pick_word()} & 1")
    body.repeat(0, size, lambda i: body.say(f"{result[i]} = {choose}({bit}, {x[i]}, {y[i]});",
                                            f"{result[plus(i, size)]} = {choose}({bit}, {y[i]}, {x[i]});"))
    return result


def formula(body: Body) -> Number:
    """A few products and modular sums, on each other's results."""
    size = 2 + body.choose.below(3)
    modulus, inverse = pick_modulus(body, size)
    known = [body.pick_number(size), body.pick_number(size, "b")]
    for step in range(3 + body.choose.below(4)):
        x, y = known[-1 - body.choose.below(2)], body.choose.any_of(known)
        result = montgomery_of(body, x, y, modulus, inverse) if step % 2 == 0 else modular_step(body, x, y, modulus)
        known.append(Number(result.name, size, True))
    return modular_step(body, known[-1], known[-2], modulus)


MULTIPLIES = {product_by_rows: 12, product_by_columns: 4, montgomery: 5, square: 3,
              product_in_place: 2, unsaturated: 1.5, formula: 1.5}
OTHERS = {sum_or_difference: 6, fold: 4, shift: 1, modular_sum: 5, chain_into_result: 3,
          conditional_swap: 1}
