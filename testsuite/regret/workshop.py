"""Compiles programs with and without the plugin, links them into the timer, and runs that."""

import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from corpus import Program
from verdicts import Times

HERE = Path(__file__).resolve().parent
BUILDS = ("plain", "tested")
MODES = ("latency", "throughput")
# Where an object's code starts in a cache line. GCC aligns functions to 16 bytes.
OFFSETS = (0, 16, 32, 48)
SECONDS_FOR_A_COMMAND = 600
EXIT_DOUBTFUL = 3


class CommandFailed(Exception):
    pass


@dataclass(frozen=True)
class Case:
    program: Program
    side: str
    length: int


@dataclass(frozen=True)
class Reading:
    """A fault, or the times in each of the MODES."""

    fault: str = ""
    times: tuple[Times, ...] = ()
    is_doubtful: bool = False


def run(command: Sequence[str | Path], text: str = "",
        also_fine: int = 0) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(["timeout", "--verbose", str(SECONDS_FOR_A_COMMAND), *command],
                            input=text, text=True, errors="replace", capture_output=True, check=False)
    if result.returncode not in (0, also_fine):
        raise CommandFailed(f"{shlex.join(map(str, command))[:400]} exits with {result.returncode}\n"
                            f"{result.stderr[:2000]}")
    return result


def parse_reading(line: str, is_doubtful: bool) -> Reading:
    if line.startswith("fault: "):
        return Reading(fault=line.removeprefix("fault: "))
    cycles = [float(word) for word in line.split()]
    return Reading(times=tuple(map(Times, cycles[:2], cycles[2:])), is_doubtful=is_doubtful)


class Workshop:
    def __init__(self, compiler: str, plugin: Path, directory: Path, flags: Sequence[str]) -> None:
        self.compiler, self.plugin = shlex.split(compiler), plugin
        self.directory, self.flags = directory, flags
        self.numbers: dict[Program, int] = {}
        self.timer_objects = [directory / "timer.o", directory / "timing.o"]
        for source, target in zip(("timer.c", "../bench/timing.c"), self.timer_objects):
            run([*self.compiler, "-O2", "-c", HERE / source, "-o", target])
        for offset in OFFSETS:
            self.assemble(f".p2align 12\n.fill {offset}", self.padding(offset))
        run([*self.compiler, f"-fplugin={plugin}", "-fsyntax-only", "-xc", "-"])

    def assemble(self, code: str, target: Path) -> None:
        run([*self.compiler, "-c", "-xassembler", "-", "-o", target],
            f'.text\n{code}\n.section .note.GNU-stack, "", @progbits\n')

    def padding(self, offset: int) -> Path:
        return self.directory / f"padding-{offset}.o"

    def command(self, program: Program, build: str, source: Path) -> list[str]:
        plugin = [f"-fplugin={self.plugin}", *program.plugin_flags] if build == "tested" else []
        return [*self.compiler, *program.flags, *self.flags, *plugin, "-w",
                f"-I{HERE.parent.parent / 'include'}", "-c", str(source)]

    def object(self, program: Program, build: str) -> Path:
        return self.directory / f"{program.name}.{build}.o"

    def compile(self, program: Program) -> bool:
        """Returns whether the plugin changes the code. A program is compiled alone, since both
        GCC's inlining and the plugin's choices depend on the rest of a file."""
        source = self.directory / f"{program.name}.c"
        source.write_text(program.text)
        plain, tested = objects = [self.object(program, build) for build in BUILDS]
        for build, target in zip(BUILDS, objects):
            run([*self.command(program, build, source), "-pipe", "-o", target])
        if plain.read_bytes() == tested.read_bytes():
            return False
        for target in objects:
            run(["objcopy", "--keep-global-symbol=kernel", "--strip-unneeded", "-R", ".comment",
                 target])
        return plain.read_bytes() != tested.read_bytes()

    def symbol(self, program: Program, build: str, offset: int) -> str:
        return f"{build}_{self.numbers.setdefault(program, len(self.numbers))}_at_{offset}"

    def link(self, programs: Sequence[Program], offsets: Sequence[int]) -> Path:
        """Both builds of a program start at the same place in a page."""
        objects, entries = [self.directory / "entries.o"], []
        for program in programs:
            for offset in offsets:
                for build in BUILDS:
                    symbol = self.symbol(program, build, offset)
                    copy = self.directory / f"{symbol}.o"
                    if not copy.exists():
                        run(["objcopy", f"--redefine-sym=kernel={symbol}_kernel",
                             self.object(program, build), copy])
                    objects += [self.padding(offset), copy]
                    entries.append(f".p2align 6\n.globl {symbol}\n{symbol}:\n"
                                   f"mov (%rdx), %rdx\njmp {symbol}_kernel")
        self.assemble("\n".join(entries), objects[0])
        timer = self.directory / "timer"
        run([*self.compiler, "-rdynamic", *self.timer_objects, *objects, "-ldl", "-lm", "-o", timer])
        return timer

    def measure(self, cases: Sequence[Case], offsets: Sequence[int],
                seconds_each: float) -> dict[Case, list[Reading]]:
        """A reading at each offset, for cases of one side."""
        timer = self.link(list(dict.fromkeys(case.program for case in cases)), offsets)
        lines = [" ".join([*(self.symbol(case.program, build, offset) for build in BUILDS),
                           str(case.length)]) for case in cases for offset in offsets]
        result = run([timer, cases[0].side, str(seconds_each * len(lines))], "\n".join(lines),
                     also_fine=EXIT_DOUBTFUL)
        readings = (parse_reading(line, result.returncode != 0) for line in result.stdout.splitlines())
        return {case: [next(readings) for _ in offsets] for case in cases}
