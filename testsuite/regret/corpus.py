"""The programs to time: drawn from families, or given as files."""

import itertools
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import routines
from call_sites import CALLS, LINKAGES, OPERANDS, CallSite, source_text
from choices import Choices

AUTO = "-fplugin-arg-dualcarry-auto"
ADX = ("-mbmi2", "-madx")
SHORT_LENGTHS = (1, 2, 3)


@dataclass(frozen=True)
class Program:
    name: str
    family: str
    text: str
    flags: tuple[str, ...]
    plugin_flags: tuple[str, ...]
    lengths: tuple[int, ...]  # The values of b[40] to time; 0 alone if it does not read that.
    description: str

    @property
    def sides(self) -> tuple[str, ...]:
        return ("adx",) if "-madx" in self.flags else ("adx", "baseline")


@dataclass(frozen=True)
class Family:
    routine: Callable[[Choices], routines.Routine]
    share: int
    constant_lengths: float = 0.25  # How often.
    operands: tuple[str, ...] = tuple(OPERANDS)
    calls: tuple[str, ...] = tuple(CALLS)
    tunings: tuple[str, ...] = ()


FAMILIES = {
    "fuzz-multiply": Family(routines.fuzzed_multiply, 11),
    "fuzz-loop": Family(routines.fuzzed_loop, 5),
    "row": Family(routines.row, 2),
    "addition": Family(routines.addition, 3),
    "nest": Family(routines.nest, 3),
    "hash": Family(routines.hashing, 4),
    "division": Family(routines.division, 3),
    "word-field": Family(routines.word_field, 3),
    "unsaturated": Family(routines.unsaturated, 2),
    "vectors": Family(routines.beside_vectors, 2),
    "constant-lengths": Family(lambda choose: choose.any_of((routines.nest, routines.row))(choose),
                               3, constant_lengths=1, calls=("thrice",)),
    "constant-operand": Family(routines.product, 4, operands=("small", "zero limbs")),
    "rare-branch": Family(routines.rare_branch, 2, operands=("variable",)),
    "reassociated": Family(routines.montgomery_in_passes, 1, operands=("variable",), calls=("once",),
                           tunings=("znver2", "znver2", "znver3", "skylake")),
    "short-rows": Family(routines.row, 2, constant_lengths=0, calls=("in a loop", "in a chain")),
}

# Each family is spread evenly, so that a short run has them all.
ROTA = [name for _, name in sorted((turn / family.share, name) for name, family in FAMILIES.items()
                                   for turn in range(family.share))]


def drawn_program(seed: int, index: int) -> Program:
    """The same for a seed and an index, however many others are drawn."""
    source = random.Random(f"{seed} {index}")
    choose = Choices(source)
    name = ROTA[index % len(ROTA)]
    family = FAMILIES[name]
    routine = family.routine(choose)
    is_constant = source.random() < family.constant_lengths
    site = CallSite(
        linkage=choose.weighted(LINKAGES),
        operand=choose.weighted({kind: OPERANDS[kind] for kind in family.operands}),
        calls=choose.weighted({kind: CALLS[kind] for kind in family.calls}),
        by_value=not routine.has_length and routine.words <= 12 and choose.one_in(3),
        lengths=tuple(choose.any_of("123446") if is_constant else "n" for _ in range(3)),
        marked=choose.weighted({"": 6, "routine": 3, "kernel": 1}))
    flags = [choose.any_of(("-O2", "-O3")), *choose.any_of((ADX, ()))]
    if family.tunings:
        flags.append(f"-mtune={choose.any_of(family.tunings)}")
    lengths: tuple[int, ...] = (0,)
    if routine.has_length and not is_constant:
        lengths = (*SHORT_LENGTHS, choose.any_of((4, 5, 6, 8, routines.LONGEST)))
    traits = [f"marked {site.marked}" if site.marked else "auto", " ".join(flags), site.calls,
              f"b {site.operand}", "by value" * site.by_value,
              "constant lengths" * (routine.has_length and is_constant)]
    return Program(f"{name}-{index:04}", name, source_text(choose, routine, site), tuple(flags),
                   () if site.marked else (AUTO,), lengths, ", ".join(filter(None, traits)))


def given_programs(path: Path) -> Iterator[Program]:
    """Every configuration, with the -mtune that the file's first line names. A file that has no
    mark of its own is marked by naming its kernel."""
    text = path.read_text()
    tuning = re.findall(r"-mtune=[\w-]+", text.partition("\n")[0])
    language = () if path.suffix == ".c" else ("-x", "c++")
    has_mark = re.search(r"\bDUALCARRY\b|\(\(\s*_*dualcarry", text)
    selections = {"auto": (AUTO,),
                  "marked": () if has_mark else ("-fplugin-arg-dualcarry-functions=kernel",)}
    lengths = (*SHORT_LENGTHS, 4, 8, 16) if re.search(r"\[\s*40\s*\]", text) else (0,)
    for selection, level, target in itertools.product(selections, ("-O2", "-O3"), (ADX, ())):
        flags = (*language, level, *target, *tuning)
        yield Program(f"{path.stem}-{selection}{level}-{'adx' if target else 'dispatched'}",
                      path.stem, text, (*flags, "-iquote", str(path.resolve().parent)),
                      selections[selection], lengths, f"{selection}, {' '.join(flags)}")
