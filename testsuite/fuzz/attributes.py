"""Attributes and pragmas on a function's definition."""

from choices import Choices

OPTIMIZE = ("O1", "O2", "O3", "Os", "O0", "Og", "wrapv", "trapv", "no-strict-aliasing",
            "unroll-loops", "no-tree-vectorize", "no-tree-dse", "no-omit-frame-pointer",
            "no-ivopts", "no-delete-null-pointer-checks", "fast-math")
ADDED_TARGETS = ("bmi2", "bmi2,adx", "avx2", "popcnt")
TARGETS = (*ADDED_TARGETS, "no-adx", "no-bmi2", "arch=haswell", "tune=znver2")
HARMLESS = ("noinline", "noipa", "noclone", "used", "hot", "aligned(64)", "no_stack_protector",
            'no_sanitize("undefined")', 'no_sanitize("address")', "no_instrument_function",
            'zero_call_used_regs("all-gpr")', 'section(".text.own")', "unused",
            "patchable_function_entry(2)", 'deprecated("old")')


def with_attribute(attribute: str, definition: list[str]) -> list[str]:
    return [f"__attribute__(({attribute}))", *definition]


def with_option(choose: Choices, kind: str, option: str, definition: list[str]) -> list[str]:
    """`kind` is optimize or target."""
    if choose.one_in(3):
        return ["#pragma GCC push_options", f'#pragma GCC {kind}("{option}")', *definition,
                "#pragma GCC pop_options"]
    return with_attribute(f'{kind}("{option}")', definition)


def decorated(choose: Choices, definition: list[str], targets: tuple[str, ...]) -> list[str]:
    """In a way that changes the meaning of no defined code."""
    kind = choose.weighted({"attribute": 4, "optimize": 4, "target": 2})
    if kind == "attribute" or choose.one_in(5):
        definition = with_attribute(choose.any_of(HARMLESS), definition)
    if kind == "attribute":
        return definition
    return with_option(choose, kind, choose.any_of(targets if kind == "target" else OPTIMIZE),
                       definition)
