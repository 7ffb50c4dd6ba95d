"""Loops whose length is the argument n."""

from collections.abc import Callable

from body import Body
from constraints import accumulator, barrier
from effects import pick_effect
from scalars import expression

# Writes one step, given how to name the current word behind a pointer.
Step = Callable[[Callable[[str], str]], None]


def reach(body: Body, pointer: str, per_n: int, beyond: int = 0) -> None:
    extent = body.extents[pointer]
    extent.per_n, extent.beyond = max(extent.per_n, per_n), max(extent.beyond, beyond)


def walk(body: Body, pointers: dict[str, str], step: Step, length: str = "n") -> None:
    """Takes so many steps. `pointers` gives where each named pointer starts."""
    kind = body.choose.any_of(("size_t", "int", "unsigned", "long", "uint8_t", "int16_t"))
    form = body.choose.weighted({"index": 8, "count": 4, "end": 2, "negative": 1, "backwards": 1,
                                 "do": 1, "unrolled": 3})
    at = {name: body.variable(start, "word *" if name == "r" else "const word *")
          for name, start in pointers.items()}
    left, i = body.variable(length, kind), body.fresh("i")

    def bump(steps: int) -> None:
        for k in range(steps):
            step(lambda name, k=k: f"{at[name]}[{k}]")  # type: ignore[misc]
        body.say(", ".join(f"{pointer} += {steps}" for pointer in at.values()) + ";")

    if form in ("index", "negative", "backwards"):
        head = {"index": f"{kind} {i} = 0; {i} < {left}; {i}++",
                "negative": f"long {i} = -(long){length}; {i} != 0; {i}++",
                "backwards": f"{kind} {i} = {left}; {i}-- > 0;"}[form]
        with body.block(f"for ({head})"):
            step(lambda name: f"{at[name]}[{f'(long){length} + ' * (form == 'negative')}{i}]")
    elif form == "do":
        with body.block(f"if ({left}) do", f" while (--{left});"):
            bump(1)
    else:
        if form == "unrolled":
            ways = body.choose.weighted({2: 2, 4: 4, 8: 0.5})
            with body.block(f"for (; {left} >= {ways}; {left} -= {ways})"):
                bump(ways)
        test = f"{at['a']} != {pointers['a']} + {length}" if form == "end" else f"{left}--"
        with body.block(f"while ({test})"):
            bump(1)
    if body.choose.one_in(6):
        body.offer(body.variable(f"{at['a']} - ({pointers['a']}) + {left}"))


def row_step(body: Body, factor: str, carry: str) -> Step:
    kind = body.choose.weighted({"addmul": 6, "mul": 2, "submul": 3, "fused": 2})
    mac, sub = body.spelling("mac"), body.spelling("sub")
    extra, other = body.variable(), body.variable(body.pick_word())
    twist = body.choose.weighted({
        "": 20, f"{carry} = (uint32_t){carry};": 1, f"{carry} += 1;": 1, f"{factor} ^= {carry};": 1,
        f"{extra} ^= {carry};": 1, f"{extra} = {carry};": 1, f"if ({carry} == 0) break;": 1,
        f"{extra} += {expression(body, 1)};": 1})
    if kind == "fused" or extra in twist:
        body.offer(extra)

    limits = [body.variable(body.choose.any_of(("n", "n - 1", "n / 2", "n + 1", "7", "-1")), "size_t")
              for _ in range(body.choose.weighted({0: 6, 1: 2, 2: 1}))]
    tests = [(limit, body.choose.any_of((">=", ">", "==", "<")), body.choose.one_in(2),
              body.choose.one_in(2)) for limit in limits]

    def leave(at: Callable[[str], str], early: bool) -> None:
        for limit, relation, is_early, is_rare in tests:
            if is_early == early:
                test = f"(size_t)(&{at('a')} - a) {relation} {limit}"
                if limit != limits[-1]:
                    test = f"({test}) | ((size_t)(&{at('a')} - a) == {limits[-1]})"
                if is_rare:
                    test = f"__builtin_expect_with_probability({test}, 0, 0.9999)"
                body.say(f"if ({test}) {{ {carry} ^= {limit}; break; }}")

    def step(at: Callable[[str], str]) -> None:
        leave(at, True)
        if kind == "submul":
            with body.block(""):
                low, borrow = body.variable(f"{mac}({at('a')}, {factor}, 0, &{carry})"), body.variable()
                body.say(f"{at('r')} = {sub}({at('r')}, {low}, &{borrow});", f"{carry} += {borrow};")
        else:
            addend = {"mul": "0", "addmul": at("r"),
                      "fused": f"{mac}({at('b')}, {other}, {at('r')}, &{extra})"}[kind]
            body.say(f"{at('r')} = {mac}({at('a')}, {factor}, {addend}, &{carry});")
        if twist:
            body.say(twist)
        leave(at, False)

    return step


def assembly_step(body: Body, factor: str, carry: str) -> Step:
    """With a statement of assembly that adds, hides a word, or is there for its effect."""
    mac = body.spelling("mac") if body.choose.one_in(3) else "mac_wide"
    role = body.choose.weighted({"adds": 5, "hides": 4, "effect": 1.5})
    addend, named = body.choose.weighted({"r": 3, "b": 1}), body.choose.any_of("aabr")
    adds = body.choose.one_in(3)
    accumulate, hide = accumulator(body), barrier(body)
    effect = pick_effect(body) if role == "effect" else None

    def step(at: Callable[[str], str]) -> None:
        if role == "adds":
            low = body.variable(f"{mac}({at('a')}, {factor}, 0, &{carry})")
            accumulate(at("r"), low, at(addend), carry)
            return
        if effect:
            effect(at(named))
        else:
            hide(at(named), named == "r")
        body.say(f"{at('r')} = {mac}({at('a')}, {factor}, {at(addend) if adds else 0}, &{carry});")

    return step


def row(body: Body, make_step: Callable[[Body, str, str], Step] = row_step) -> None:
    factor = body.variable(body.pick_word())
    carry = body.variable(body.pick_word() if body.choose.one_in(3) else "0")
    walk(body, {name: name for name in "rab"}, make_step(body, factor, carry))
    for pointer in "rab":
        reach(body, pointer, 1)
    if not body.choose.one_in(8):
        body.offer(carry)


def assembly_row(body: Body) -> None:
    row(body, assembly_step)


def nested_rows(body: Body) -> None:
    factor, carry, i = body.variable(), body.variable(), body.fresh("i")
    step = row_step(body, factor, carry)
    source = body.choose.any_of((f"b[{i}]", f"r[{i}] * {body.pick_word()}"))
    with body.block(f"for (size_t {i} = 0; {i} < n; {i}++)"):
        body.say(f"{factor} = {source}, {carry} = 0;")
        walk(body, {"r": f"r + {i}", "a": "a", "b": "b"}, step)
        body.say(f"r[{i} + n] {body.choose.any_of(('=', '+='))} {carry};")
    for pointer, per_n in (("r", 2), ("a", 1), ("b", 1)):
        reach(body, pointer, per_n)


def column(body: Body) -> None:
    mul, add = body.spelling("mul"), body.spelling("add")
    low, middle, top = (body.variable(body.pick_word()) for _ in range(3))
    opposed = body.choose.one_in(2)

    def step(at: Callable[[str], str]) -> None:
        other = f"b[n - 1 - (&{at('a')} - a)]" if opposed else at("b")
        with body.block(""):
            high, carry = body.variable(), body.variable()
            body.say(f"{low} = {add}({low}, {mul}({at('a')}, {other}, &{high}), &{carry});",
                     f"{middle} = {add}({middle}, {high}, &{carry});", f"{top} += {carry};")

    walk(body, {"a": "a", "b": "b"}, step)
    for pointer in "ab":
        reach(body, pointer, 1)
    for word in (low, middle, top):
        body.offer(word)


def two_chains(body: Body) -> None:
    """The low and the high halves go their own ways, and may meet in memory."""
    mul, add = body.spelling("mul"), body.spelling("add")
    factor = body.variable(body.pick_word())
    carries = [body.variable(body.choose.any_of(("0", f"{body.pick_word()} & 1"))) for _ in range(2)]
    offsets = body.choose.weighted({(0, 1): 4, (1, 0): 3, (0, 0): 1, (0, 2): 1})
    order = body.choose.any_of(((0, 1), (0, 1), (1, 0)))
    addend = body.choose.weighted({"r": 5, "b": 1})

    def step(at: Callable[[str], str]) -> None:
        with body.block(""):
            high = body.variable()
            halves = body.variable(f"{mul}({at('a')}, {factor}, &{high})"), high
            for k in order:
                body.say(f"(&{at('r')})[{offsets[k]}] = "
                         f"{add}((&{at(addend)})[{offsets[k]}], {halves[k]}, &{carries[k]});")

    walk(body, {name: name for name in "rab"}, step)
    for pointer in "rab":
        reach(body, pointer, 1, 2)
    for carry in carries:
        body.offer(carry)


def wide_cells(body: Body) -> None:
    """Each product goes into a cell of two words, and nothing is carried."""
    factor, i = body.variable(body.pick_word()), body.fresh("i")
    other = body.choose.weighted({factor: 3, f"b[{i}]": 1})
    with body.block(f"for ({body.choose.any_of(('size_t', 'int'))} {i} = 0; {i} < n; {i}++)"):
        cell = body.variable(f"(unsigned __int128)r[2 * {i} + 1] << 64 | r[2 * {i}]", "unsigned __int128")
        body.say(f"{cell} {body.choose.any_of(('+=', '+=', '-='))} (unsigned __int128)a[{i}] * {other};",
                 f"r[2 * {i}] = (word){cell}, r[2 * {i} + 1] = (word)({cell} >> 64);")
    for pointer, per_n in (("r", 2), ("a", 1), ("b", 1)):
        reach(body, pointer, per_n)


def irregular_row(body: Body) -> None:
    """With odd strides, widths and counters, a local array, or any expression in a step."""
    kind = body.choose.any_of(("size_t", "int", "unsigned", "uint8_t", "int8_t"))
    first = body.choose.any_of((0, 1, 250 if kind != "int8_t" else -3))
    i, carry = body.variable(str(first), kind), body.variable(body.pick_word())
    factor, other = (body.variable(body.pick_word()) for _ in range(2))
    steps = f"({kind})({i} - {first})"
    target = body.array(24) if body.choose.one_in(4) else None

    def place(pointer: str) -> str:
        reach(body, pointer, 2, 2)
        index = body.choose.weighted({steps: 8, f"{steps} + 1": 2, f"2 * {steps}": 1,
                                      f"n - {steps}": 1, "1": 0.5})
        element = body.choose.weighted({"word": 12, "loose_half": 1, "int8_t": 0.5})
        return f"(({element} *){pointer})[{index}]"

    mac = body.spelling("mac")
    with body.block(f"for (; {i} != ({kind})({first} + n); {i}++)"):
        x, y = body.variable(place("a")), body.variable(place(body.choose.any_of("rb")))
        numbers, body.numbers = body.numbers, []
        body.words = [x, y, carry, other, f"(word){i}"]
        low = body.variable(f"{mac}({x}, {factor}, {y}, &{carry})")
        body.say(f"{target[steps] if target else place('r')} = {low};")
        body.say(body.choose.weighted({
            "": 3, f"{other} = {low};": 1, f"{other} = {expression(body, 1)};": 3,
            f"{carry} = {expression(body, 1)};": 1, f"{place('r')} = {carry};": 1}))
        body.numbers = numbers
    for value in (target, carry, other, f"(word){i}"):
        if value and not body.choose.one_in(4):
            body.offer(value)


STATEMENTS: dict[Callable[[Body], None], float] = {
    row: 6, irregular_row: 4, nested_rows: 2, column: 2, two_chains: 2, wide_cells: 1, assembly_row: 8}
