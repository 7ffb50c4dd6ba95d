"""The function that unpacks a `struct call`. It may call many times, and change the dispatch hook
between the calls."""

from collections.abc import Sequence

from body import Body

# Ways to give the hook a VALUE, which is 0 or 1.
HOOK_STORES = {
    "*call->hook = VALUE;": 8,
    "use_adx = VALUE;": 1,
    "*(volatile int *)call->hook = VALUE;": 1,
    "*(unsigned char *)call->hook = VALUE;": 1,
    "{ int value = VALUE; __builtin_memcpy(call->hook, &value, sizeof value); }": 1,
    "__builtin_memset(call->hook, VALUE, 1);": 1,
    "__atomic_store_n(call->hook, VALUE, __ATOMIC_RELAXED);": 1,
    '__asm__("mov {%1, %0|%0, %1}" : "=m"(*call->hook) : "r"((int)(VALUE)));': 1,
    "set_through(call->hook, VALUE);": 2,
    "opaque_set_hook(VALUE);": 1,
}


def change_hook(body: Body, turn: str) -> None:
    value = body.choose.any_of(("0", f"{turn} & 1", f"~{turn} & 1", f"call->n >> {turn} & 1"))
    body.say(body.choose.weighted(HOOK_STORES).replace("VALUE", value))


def call_repeatedly(body: Body, invocation: Sequence[str], is_inline: bool) -> None:
    def call_once(turn: str) -> None:
        is_before = body.choose.one_in(2)
        if is_before:
            change_hook(body, turn)
        body.say(*invocation)
        if not is_before:
            change_hook(body, turn)

    if body.choose.one_in(4) and not is_inline:
        for turn in range(4):
            with body.block(""):
                call_once(str(turn))
    else:
        with body.block("for (size_t turn = 0; turn <= call->n % 3; turn++)"):
            call_once("turn")


def write_caller(body: Body, invocation: Sequence[str], is_inline: bool, catches: bool) -> list[str]:
    def call() -> None:
        if body.choose.one_in(6):
            call_repeatedly(body, invocation, is_inline)
        else:
            body.say(*invocation)

    body.say("word live = call->argument[0] ^ call->n, alive = ~call->argument[1];")
    if catches:
        with body.block("try", " catch (word thrown) { call->result[0] = thrown; }"):
            call()
    else:
        call()
    body.say("call->result[3] = live + (alive ^ call->argument[2]);")
    return ["static void call@(struct call *call) {", *body.lines, "}"]
