"""Objects that do work when they go out of scope: by a destructor in C++, and by the attribute
`cleanup` in C. In C++ an exception may be the cause."""

from body import ARGUMENTS, PARAMETERS, Body, Number
from helpers import any_work
from wipes import wipe


def define_type(body: Body, name: str, size: int) -> str:
    """Returns the attribute that an object needs, if any."""
    members = f"    word limb[{size}]; {PARAMETERS.replace(',', ';')};"
    limbs = Number("limb", size, is_local=True)
    with body.other_function("return;") as inner:
        if not body.is_cxx:
            inner.say("word *limb = self->limb;", *(
                f"{parameter} = self->{argument};"
                for parameter, argument in zip(PARAMETERS.split(", "), ARGUMENTS.split(", "))))
        inner.offer(limbs)
        if body.choose.one_in(2):
            wipe(inner, limbs)
        else:
            inner.say(f"shared[1] = shared[1] * 5 + {any_work(inner)};")
    if not body.is_cxx:
        body.define([f"struct {name} {{", members, "};",
                     f"static inline void {name}(struct {name} *self) {{", *inner.lines, "}"])
        return f" __attribute__((cleanup({name})))"
    specifier = body.choose.weighted({"": 6, "__attribute__((noinline)) ": 1, "MARK ": 1})
    body.define([f"struct {name} {{", members, f"    {specifier}~{name}() {{",
                 *(f"    {line}" for line in inner.lines), "    }", "};"])
    return ""


def may_throw(body: Body) -> None:
    if body.can_throw and body.choose.one_in(2):
        condition = f"n % 4 == {body.choose.below(4)}"
        body.say(body.choose.any_of((f"throw_if({condition}, {body.pick_word()});",
                                     f"if ({condition}) throw (word){body.pick_word()};")))
        body.throws = True


def scoped_object(body: Body) -> None:
    name, variable = body.helper_name(), body.fresh("o")
    size = min(body.numbers[-1].size, 8) if body.numbers else body.size()
    attribute = define_type(body, name, size)
    body.say(f"struct {name} {variable}{attribute} = {{{{0}}, {ARGUMENTS}}};")
    limbs = Number(f"{variable}.limb", size, is_local=True)
    body.copy(limbs, body.pick_number(size))
    body.offer(limbs)
    may_throw(body)
