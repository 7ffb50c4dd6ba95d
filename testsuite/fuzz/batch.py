"""Compiles a batch of programs with and without the plugin, runs both, and finds the faults."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from choices import Choices
from program import Program, source_file

HERE = Path(__file__).resolve().parent
SECONDS_FOR_A_COMMAND = 900
OPTION = "-fplugin-arg-dualcarry-"

# The validator stopped a wrong plan. That costs only speed, but is worth a look.
REFUTED = "differs from the source's"
COMPLAINT = re.compile(rf"'(?:tested_f|call)(\d+)[^']*' .*?"
                       rf"(internal error|is wrong on a sample|{REFUTED})")

Flags = tuple[str, ...]


def random_flags(choose: Choices) -> Flags:
    """The first two are needed; any of the others may be left out."""
    level = choose.weighted({"-O2": 10, "-O3": 3, "-O1": 2, "-Os": 2})
    selection = choose.weighted({
        "-DMARK=__attribute__((dualcarry)) -mbmi2 -madx": 16,
        f"-DMARK= -mbmi2 -madx {OPTION}functions=tested_f*": 1,
        f"-DMARK= -mbmi2 -madx {OPTION}auto": 2,
        "-DMARK=__attribute__((dualcarry))": 2,
        f"-DMARK= {OPTION}auto": 1})
    extras = ("-g", "-fPIC", "-fno-pie", "-masm=intel", "-mno-red-zone", "-ffixed-r15 -ffixed-rbx",
              "-fno-omit-frame-pointer", "-fstack-protector-all", "-fstack-clash-protection",
              "-fcf-protection", "-frename-registers", "-funroll-loops", "-fno-strict-aliasing",
              "-fwrapv", "-fzero-call-used-regs=used-gpr", "-maccumulate-outgoing-args",
              "-march=haswell", "-mtune=znver3", "-mtune=skylake", "-mstackrealign",
              "-fschedule-insns -fsched-pressure", "-fexceptions -fnon-call-exceptions")
    effort = choose.weighted({0: 14, 1: 3, 2: 3})  # The lower ones leave time for more programs.
    return (level, selection, f"{OPTION}effort={effort}",
            *(flag for flag in extras if choose.one_in(14)))


@dataclass
class Outcome:
    faults: dict[int, str] = field(default_factory=dict)
    rewritten: set[int] = field(default_factory=set)
    with_adox: set[int] = field(default_factory=set)


class CommandFailed(Exception):
    pass


def run(command: Sequence[str], directory: Path) -> str:
    result = subprocess.run(["timeout", "--verbose", str(SECONDS_FOR_A_COMMAND), *command],
                            cwd=directory, text=True, errors="replace", stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, env=os.environ | {"LC_ALL": "C"}, check=False)
    if result.returncode != 0:
        lines = result.stdout.splitlines() or [f"{command[0]} exits with {result.returncode}"]
        errors = [line.partition("error: ")[2] for line in lines if "error: " in line]
        raise CommandFailed((errors or lines)[0])
    return result.stdout


def functions_with(pattern: str, assembly: str) -> set[int]:
    pieces = re.split(r"^(?:tested_f|call)(\d+)[\w.]*:$", assembly, flags=re.MULTILINE)
    return {int(number) for number, text in zip(pieces[1::2], pieces[2::2]) if pattern in text}


class Tester:
    def __init__(self, compiler: str, plugin: Path, directory: Path, secrets: bool) -> None:
        self.compiler = [*shlex.split(compiler), f"-I{HERE}", "-w", "-fdiagnostics-plain-output"]
        self.plugin, self.directory, self.secrets = plugin, directory, secrets
        self.launcher, self.options, flags = [], [f"{OPTION}report"], []
        if secrets:
            self.launcher = ["valgrind", "--error-limit=no", "--log-file=log"]
            self.options.append(f"{OPTION}hook=use_adx")
            headers = run(["pkg-config", "--variable=includedir", "valgrind"], directory).strip()
            flags = ["-DSECRETS", "-idirafter", f"{headers}/.."]
        run([*self.compiler, "-O2", *flags, "-c", str(HERE / "harness.c")], directory)

    def tested_command(self, flags: Flags, with_plugin: bool = True) -> list[str]:
        words = [*" ".join(flags).split(), "-DNAME(x)=tested_##x"]
        if with_plugin:
            return [*self.compiler, f"-fplugin={self.plugin}", *self.options, *words]
        return [*self.compiler, *(word for word in words if not word.startswith(OPTION))]

    def _test(self, programs: Sequence[Program], flags: Flags, with_plugin: bool) -> Outcome:
        # Unoptimised code is quick to compile, and least likely to share a fault of GCC's.
        plain = [*self.compiler, "-O0", "-DMARK="]
        if self.secrets:
            plain = self.tested_command(flags, with_plugin=False)
        with tempfile.TemporaryDirectory(dir=self.directory) as name:
            here = Path(name)
            (here / "batch.c").write_text(source_file(programs))
            report = run([*self.tested_command(flags, with_plugin), "-S", "batch.c"], here)
            run([*plain, "-UNAME", "-DNAME(x)=plain_##x", "-c", "batch.c", "-o", "plain.o"], here)
            run([*self.compiler, "-no-pie", "batch.s", "plain.o", "../harness.o"], here)
            lines = run([*self.launcher, "./a.out"], here).splitlines()
            assembly = (here / "batch.s").read_text()
        found = COMPLAINT.findall(report) + [line.split(" ", 1) for line in lines]
        return Outcome({int(number): fault for number, fault in found if number.isdigit()},
                       functions_with("# dualcarry", assembly), functions_with("adox", assembly))

    def test(self, programs: Sequence[Program], flags: Flags, with_plugin: bool = True) -> Outcome:
        """A batch that cannot be built or run is halved until the culprits are alone."""
        try:
            return self._test(programs, flags, with_plugin)
        except CommandFailed as failure:
            self._test([], flags, with_plugin)  # If this fails too, no program is to blame.
            if len(programs) == 1:
                return Outcome({0: f"fails: {failure}"})
        half = len(programs) // 2
        outcome = self.test(programs[:half], flags, with_plugin)
        rest = self.test(programs[half:], flags, with_plugin)
        outcome.faults |= {half + number: fault for number, fault in rest.faults.items()}
        outcome.rewritten |= {half + number for number in rest.rewritten}
        outcome.with_adox |= {half + number for number in rest.with_adox}
        return outcome
