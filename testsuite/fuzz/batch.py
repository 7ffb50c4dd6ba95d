"""Compiles a batch of programs with and without the plugin, runs both, and finds the faults."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from auditing import AUDITED, verdicts
from choices import Choices
from probes import NEW_CODE_MARK, functions_in, with_probes
from program import Program, source_file

HERE = Path(__file__).resolve().parent
SECONDS_FOR_A_COMMAND = 900
OPTION = "-fplugin-arg-dualcarry-"
HOOK = f"{OPTION}hook=use_adx"
CXX = "-xc++"

# The validator stopped a wrong plan. That costs only speed, but is worth a look.
REFUTED = "differs from the source's"
# What in the compiler's messages is a fault, though it succeeds.
ALARM = re.compile("internal error|declared with attribute warning")
PROGRAM_NUMBER = re.compile(r"(?:tested_f|call|helper)(\d+)")

Flags = tuple[str, ...]
NEEDED_FLAGS = 3


def random_flags(choose: Choices) -> Flags:
    """The level, the selection and the language are needed; any of the others may be left out."""
    level = choose.weighted({"-O2": 10, "-O3": 3, "-O1": 2, "-Os": 2})
    selection = choose.weighted({
        "-DMARK=__attribute__((dualcarry)) -mbmi2 -madx": 12,
        f"-DMARK= -mbmi2 -madx {OPTION}functions=tested_f*": 1,
        f"-DMARK= -mbmi2 -madx {OPTION}auto": 2,
        "-DMARK=__attribute__((dualcarry))": 1.5,
        f"-DMARK=__attribute__((dualcarry)) {HOOK}": 7,
        "-DMARK=__attribute__((dualcarry)) -mno-bmi2 -mno-adx": 3,
        f"-DMARK=__attribute__((dualcarry)) -mbmi2 {OPTION}dispatch=no": 1,
        f"-DMARK= {OPTION}auto {OPTION}dispatch=no": 0.5,
        f"-DMARK= {OPTION}auto": 1,
        f"-DMARK= {OPTION}auto {HOOK}": 1})
    language = choose.weighted({"-xc": 3, CXX: 1})
    extras = ("-g", "-fPIC", "-fno-pie", "-masm=intel", "-mno-red-zone", "-ffixed-r15 -ffixed-rbx",
              "-fno-omit-frame-pointer", "-fstack-protector-all", "-fstack-clash-protection",
              "-fcf-protection", "-frename-registers", "-funroll-loops", "-fno-strict-aliasing",
              "-fwrapv", "-fzero-call-used-regs=used-gpr", "-maccumulate-outgoing-args",
              "-march=haswell", "-mtune=znver3", "-mtune=skylake", "-mstackrealign",
              "-fschedule-insns -fsched-pressure", "-fexceptions -fnon-call-exceptions",
              "-fsanitize=shift,signed-integer-overflow -fsanitize-undefined-trap-on-error")
    effort = choose.weighted({0: 14, 1: 3, 2: 3})  # The lower ones leave time for more programs.
    return (level, selection, language, f"{OPTION}effort={effort}",
            *(flag for flag in extras if choose.one_in(14)))


@dataclass
class Outcome:
    faults: dict[int, str] = field(default_factory=dict)
    joint_fault: str = ""  # One that no program shows alone.
    rewritten: set[int] = field(default_factory=set)
    with_adox: set[int] = field(default_factory=set)
    audits: list[str] = field(default_factory=list)  # The verdicts.


class CommandFailed(Exception):
    pass


def run(command: Sequence[str], directory: Path) -> str:
    result = subprocess.run(["timeout", "--verbose", str(SECONDS_FOR_A_COMMAND), *command],
                            cwd=directory, text=True, errors="replace", stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, env=os.environ | {"LC_ALL": "C"}, check=False)
    if result.returncode != 0:
        lines = result.stdout.splitlines() or [f"{command[0]} exits with {result.returncode}"]
        errors = re.findall(r"(?i): (?:fatal )?error: (.*)|(internal compiler error.*)", result.stdout)
        raise CommandFailed("".join(errors[0]) if errors else lines[0])
    return result.stdout


def owner_of(function: str) -> int | None:
    owner = PROGRAM_NUMBER.search(function)
    return int(owner[1]) if owner else None


def functions_with(pattern: str, assembly: str) -> set[int]:
    owners = (owner_of(name) for name, text in functions_in(assembly) if pattern in text)
    return {owner for owner in owners if owner is not None}


def faults_in(messages: str) -> dict[int, str]:
    """An alarm that names no program fails the whole batch."""
    faults: dict[int, str] = {}
    for line in messages.splitlines():
        alarm, owner = ALARM.search(line), PROGRAM_NUMBER.search(line)
        if alarm and not owner:
            raise CommandFailed(alarm[0])
        if alarm and owner:
            faults[int(owner[1])] = f"gets the message '{alarm[0]}'"
        elif owner and REFUTED in line:
            faults.setdefault(int(owner[1]), REFUTED)
    return faults


class Tester:
    def __init__(self, compiler: str, plugin: Path, directory: Path, secrets: bool, audit: Path) -> None:
        self.compiler = [*shlex.split(compiler), f"-I{HERE}", "-fdiagnostics-plain-output"]
        self.plugin, self.directory, self.secrets, self.audit = plugin, directory, secrets, audit
        self.launcher, self.options, flags = [], [f"{OPTION}report"], []
        if secrets:
            self.launcher = ["valgrind", "--error-limit=no", "--log-file=log"]
            self.options.append(HOOK)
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
        plain = [*self.compiler, "-O0", "-DMARK=", *{CXX} & {*flags}]
        if self.secrets:
            plain = self.tested_command(flags, with_plugin=False)
        with tempfile.TemporaryDirectory(dir=self.directory) as name:
            here = Path(name)
            (here / "batch.c").write_text(source_file(programs))
            command = self.tested_command(flags, with_plugin)
            faults = faults_in(run([*command, "-S", "batch.c"], here))
            run([*plain, "-UNAME", "-DNAME(x)=plain_##x", "-S", "batch.c", "-o", "plain.s"], here)
            assembly = (here / "batch.s").read_text()
            if "-mno-adx" in command and "-madx" not in command and not any(
                    "target" in program.text for program in programs):
                faults |= {number: "uses ADX, which is off" for number in functions_with("\tadox", assembly)}
            audits = {}
            if AUDITED in flags and with_plugin:
                run([*self.compiler, "-c", "batch.s"], here)
                run([*self.tested_command(flags, with_plugin=False), "-c", "batch.c", "-o", "plain.o"], here)
                audits = verdicts(self.audit, here / "plain.o", here / "batch.o", programs,
                                  functions_with(NEW_CODE_MARK, assembly))
                faults |= {number: "fails its audit" for number in audits if audits[number] == "different"}
            # Code that is compiled for ADX does not dispatch, though it may have a version for long rows.
            hooked = {number for number, program in enumerate(programs)
                      if HOOK in command and "-madx" not in command and "bmi2,adx" not in program.text}
            for path in (here / "batch.s", here / "plain.s"):
                path.write_text(with_probes(path.read_text(), lambda name: owner_of(name) in hooked))
            run([*self.compiler, "-no-pie", "batch.s", "plain.s", "../harness.o",
                 *["-lstdc++"] * (CXX in flags)], here)
            lines = run([*self.launcher, "./a.out"], here).splitlines()
        found = (line.partition(" ") for line in lines)
        faults |= {int(number): fault for number, _, fault in found if number.isdigit()}
        return Outcome(faults, rewritten=functions_with(NEW_CODE_MARK, assembly),
                       with_adox=functions_with("adox", assembly), audits=list(audits.values()))

    def test(self, programs: Sequence[Program], flags: Flags, with_plugin: bool = True) -> Outcome:
        """A batch that cannot be built or run is halved until the culprits are alone."""
        try:
            return self._test(programs, flags, with_plugin)
        except CommandFailed as failure:
            self._test([], flags, with_plugin)  # If this fails too, no program is to blame.
            fault = f"fails: {failure}"
        if len(programs) == 1:
            return Outcome({0: fault})
        half = len(programs) // 2
        outcome = self.test(programs[:half], flags, with_plugin)
        rest = self.test(programs[half:], flags, with_plugin)
        outcome.faults |= {half + number: fault for number, fault in rest.faults.items()}
        is_explained = any(other != REFUTED for other in outcome.faults.values())
        outcome.joint_fault = outcome.joint_fault or rest.joint_fault or ("" if is_explained else fault)
        outcome.rewritten |= {half + number for number in rest.rewritten}
        outcome.with_adox |= {half + number for number in rest.with_adox}
        outcome.audits += rest.audits
        return outcome
