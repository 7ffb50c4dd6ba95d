"""Volatile assembly that is there for its effect, which must happen whether or not a result is used.
Each statement carries a mark, by which probes.py counts how often it runs."""

from collections.abc import Callable

from body import Body
from constraints import instruction, statement
from probes import EFFECT_MARK

# Writes the statement, given a word of memory that it may read.
Effect = Callable[[str], None]

LOW_HALVES = {"rax": "eax", "rcx": "ecx", "rdx": "edx", "rsi": "esi", "rdi": "edi",
              **{f"r{number}": f"r{number}d" for number in range(8, 13)}}


def say_marked(body: Body, lines: list[str], outputs: list[str], inputs: list[str],
               clobbers: list[str]) -> None:
    body.say(statement([*lines, EFFECT_MARK], outputs, inputs, ["cc", *clobbers], True))


def clear(body: Body, whole: str, low_half: str) -> str:
    return body.choose.any_of((
        instruction("xor", low_half, low_half), instruction("xorq", whole, whole),
        instruction("mov", low_half, "$0"), instruction("subq", whole, whole),
        instruction("andq", whole, "$0")))


def register_wipe(body: Body) -> Effect:
    names = list(dict.fromkeys(body.choose.any_of(list(LOW_HALVES))
                               for _ in range(body.choose.any_of((1, 2, 4, 9)))))
    lines = [clear(body, f"%%{name}", f"%%{LOW_HALVES[name]}") for name in names]
    clobbers = names + ["memory"] * body.choose.one_in(2)
    return lambda _: say_marked(body, lines, [], [], clobbers)


def multiply_and_wipe(body: Body) -> Effect:
    """Its products may be computed in another way, but that would not clear the register."""
    low, high, factor = body.variable(), body.variable(), body.variable(body.pick_word())
    # No other statement reads these. If one did, the zero would be a result like any other.
    name = body.choose.any_of(("r13", "r14"))
    lines = [instruction("mulq", "%3"), instruction("movq", f"%%{name}", "$0")]
    body.offer(low)
    body.offer(high)
    return lambda lvalue: say_marked(body, lines, [f'"=a"({low})', f'"=d"({high})'],
                                     [f'"0"({factor} + {low})', f'"rm"({lvalue})'], [name])


def variable_wipe(body: Body) -> Effect:
    word, line = body.variable(body.pick_word()), clear(body, "%0", "%k0")
    constraint = body.choose.any_of(("+r", "=r"))
    return lambda _: say_marked(body, [line], [f'"{constraint}"({word})'], [], [])


def read(body: Body) -> Effect:
    """As when a table is brought into the cache."""
    sink = body.variable()
    name = body.choose.any_of(("orq", "movq", "addq", "xorq", "andq", "cmpq", "subq"))
    constraint = body.choose.weighted({"m": 5, "rm": 1, "r": 2})
    outputs = [f'"+r"({sink})']

    def write(lvalue: str) -> None:
        if constraint == "r":
            line = f"{{{name} (%1), %0|{name[:-1]} %0, [%1]}}"
            say_marked(body, [line], outputs, [f'"r"(&{lvalue})'], ["memory"])
        else:
            say_marked(body, [instruction(name, "%0", "%1")], outputs,
                       [f'"{constraint}"({lvalue})'], [])

    return write


def pick_effect(body: Body) -> Effect:
    return body.choose.weighted({read: 5, register_wipe: 4, variable_wipe: 1,
                                 multiply_and_wipe: 1.5})(body)


def effect(body: Body) -> None:
    number = body.pick_number(body.choose.any_of((1, 2, 4)))
    write = pick_effect(body)
    body.repeat(0, body.choose.any_of((1, number.size)), lambda i: write(number[i]))
    if number.is_local:
        body.offer(number)
