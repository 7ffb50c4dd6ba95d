"""Wipes of a local array that is never read again, in the ways that GCC must not remove.
The harness plants a secret in the array, and looks for it in the dead frame."""

from attributes import with_attribute, with_option
from body import Body, Number
from constraints import instruction, statement


def by_helper(body: Body, number: Number) -> None:
    name = body.helper_name()
    element, scale = body.choose.any_of((("word", 1), ("unsigned char", 8)))
    definition = [f"static void {name}({element} *start, size_t count) {{",
                  "    for (size_t i = 0; i < count; i++)", "        start[i] = 0;", "}"]
    option = body.choose.weighted({"O1": 4, "O0": 2, "Og": 1, "no-tree-dse": 2, "": 2})
    if option:
        # The helper's summary would let GCC drop the whole call.
        body.define(with_option(body.choose, "optimize", f"{option},no-ipa-modref", definition))
    else:
        body.define(with_attribute("noipa", definition))
    body.say(f"{name}(({element} *){number.name}, {scale * number.size});")


def by_volatile_stores(body: Body, number: Number) -> None:
    element, scale = body.choose.weighted({("word", 1): 3, ("unsigned char", 8): 1})
    body.repeat(0, scale * number.size,
                lambda i: body.say(f"((volatile {element} *){number.name})[{i}] = 0;"))


def before_barrier(body: Body, number: Number) -> None:
    if body.choose.one_in(2):
        body.repeat(0, number.size, lambda i: body.say(f"{number[i]} = 0;"))
    else:
        body.say(f"__builtin_memset({number.name}, 0, {8 * number.size});")
    if body.choose.one_in(2):
        body.say(statement([], [], [f'"m"(*(word (*)[{number.size}]){number.name})'], [], True))
    else:
        body.say(statement([], [], [f'"r"(&{number[0]})'], ["memory"], body.choose.one_in(2)))


def by_assembly(body: Body, number: Number) -> None:
    name, constraint = body.choose.any_of((("movq", "=m"), ("movq", "+m"), ("andq", "+m")))
    body.repeat(0, number.size, lambda i: body.say(statement(
        [instruction(name, "%0", "$0")], [f'"{constraint}"({number[i]})'], [], ["cc"], True)))


def through_pointer(body: Body, number: Number) -> None:
    name = body.helper_name()
    body.define([f"static void *(*const volatile {name})(void *, int, size_t) = memset;"])
    body.say(f"{name}({number.name}, 0, {8 * number.size});")


def by_library(body: Body, number: Number) -> None:
    body.say(f"explicit_bzero({number.name}, {8 * number.size});")


def wipe(body: Body, number: Number) -> None:
    body.say(f"opaque_plant_secret({number.name}, {number.size});")
    body.choose.weighted({by_helper: 8, by_volatile_stores: 2, before_barrier: 3, by_assembly: 2,
                          through_pointer: 1, by_library: 1})(body, number)


def wipe_any_local(body: Body) -> None:
    """Its words are read first, so it counts as used. No later statement may name it."""
    number = body.choose.any_of([n for n in body.numbers[::-1] if n.is_local] or [body.array(2)])
    body.unused = [value for value in body.unused if value != number]
    body.numbers = [other for other in body.numbers if other.name != number.name]
    wipe(body, number)
