"""Times programs with and without the plugin, and lists those that it makes slower."""

import argparse
import shlex
import shutil
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from corpus import Program, drawn_program, given_programs
from verdicts import Times, confirmed_loss, mean_gain
from workshop import MODES, OFFSETS, Case, CommandFailed, Reading, Workshop

# For one case at one alignment. The timer goes on by itself while quiet samples are scarce.
FIRST_SECONDS = 0.008
CONFIRMING_SECONDS = 0.012
READINGS_IN_A_PROCESS = 300
WORST_SHOWN = 25
SIDES = {"adx": "with ADX", "baseline": "without ADX"}
START = time.monotonic()


@dataclass(frozen=True)
class Loss:
    case: Case
    mode: str
    times: Times

    def __str__(self) -> str:
        length = f", length {self.case.length}" * (self.case.length > 0)
        return (f"{self.times.slowdown:.2f}x, {self.times.plain:.1f} -> {self.times.tested:.1f} "
                f"cycles of {self.mode} {SIDES[self.case.side]}{length}")


@dataclass
class Result:
    is_changed: bool = False
    is_doubtful: bool = False
    fault: str = ""
    times: dict[str, list[Times]] = field(default_factory=lambda: {side: [] for side in SIDES})
    losses: list[Loss] = field(default_factory=list)  # The worst comes first.


Results = dict[Program, Result]


def show_progress(activity: str, done: int, total: int) -> None:
    print(f"{time.monotonic() - START:4.0f} s  {activity}: {done} of {total}", file=sys.stderr)


def compile_all(workshop: Workshop, programs: Sequence[Program], jobs: int) -> Results:
    def compile_one(program: Program) -> Result:
        try:
            return Result(is_changed=workshop.compile(program))
        except CommandFailed as failure:
            return Result(fault=f"does not compile: {failure}")

    results: Results = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        for program, result in zip(programs, pool.map(compile_one, programs)):
            results[program] = result
            if len(results) % 50 == 0 or len(results) == len(programs):
                show_progress("programs compiled", len(results), len(programs))
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def measure_all(workshop: Workshop, cases: Sequence[Case], offsets: Sequence[int], seconds: float,
                activity: str) -> dict[Case, list[Reading]]:
    readings: dict[Case, list[Reading]] = {}
    step = READINGS_IN_A_PROCESS // len(offsets)
    for side in SIDES:
        of_side = [case for case in cases if case.side == side]
        for start in range(0, len(of_side), step):
            readings |= workshop.measure(of_side[start:start + step], offsets, seconds)
            show_progress(activity, len(readings), len(cases))
    return readings


def cases_of(results: Results) -> list[Case]:
    return [Case(program, side, length) for program, result in results.items() if result.is_changed
            for side in program.sides for length in program.lengths]


def losses_in(case: Case, readings: Sequence[Reading]) -> list[Loss]:
    by_mode = zip(MODES, zip(*(reading.times for reading in readings)))
    return [Loss(case, mode, times) for mode, alignments in by_mode
            if (times := confirmed_loss(alignments))]


def record(results: Results, case: Case, readings: Sequence[Reading]) -> None:
    result = results[case.program]
    for reading in readings:
        result.is_doubtful |= reading.is_doubtful
        if reading.fault:
            result.fault = f"{reading.fault} {SIDES[case.side]}, at length {case.length}"
            return
    result.times[case.side] += readings[0].times
    result.losses += losses_in(case, readings)
    result.losses.sort(key=lambda loss: -loss.times.slowdown)


def time_all(workshop: Workshop, results: Results) -> None:
    readings = measure_all(workshop, cases_of(results), OFFSETS[:1], FIRST_SECONDS, "cases timed")
    suspects = [case for case, (first,) in readings.items()
                if any(times.is_suspect for times in first.times)]
    suspects.sort(key=lambda case: max(times.slowdown for times in readings[case][0].times))

    # One loss settles a side of a program, so its worst length is tried before the others.
    worst = {(case.program, case.side): case for case in suspects}
    readings |= measure_all(workshop, list(worst.values()), OFFSETS, CONFIRMING_SECONDS,
                            "suspects timed again")
    unsettled = {key: case for key, case in worst.items() if not losses_in(case, readings[case])}
    others = [case for case in suspects if unsettled.get((case.program, case.side), case) != case]
    readings |= measure_all(workshop, others, OFFSETS, CONFIRMING_SECONDS, "their other lengths")
    for case, of_case in readings.items():
        record(results, case, of_case)


def save_findings(workshop: Workshop, results: Results, directory: Path) -> None:
    for program, result in results.items():
        if findings := result.fault.splitlines()[:1] or [str(loss) for loss in result.losses]:
            path = directory / f"{program.name}.c"
            command = shlex.join(workshop.command(program, "tested", path))
            path.write_text("".join(f"// {line}\n" for line in (command, *findings)) + program.text)


def print_family(name: str, results: Sequence[Result]) -> None:
    gains = [mean_gain(result.times[side] for result in results) for side in SIDES]
    losers = [sum(any(loss.case.side == side for loss in result.losses) for result in results)
              for side in SIDES]
    worst = max((result.losses[0].times.slowdown for result in results if result.losses), default=0)
    cells = [len(results), sum(result.is_changed for result in results),
             *(f"{gain:.3f}" if gain else "-" for gain in gains),
             sum(bool(result.losses) for result in results), *losers, f"{worst:.2f}x" if worst else "-"]
    print(f"{name:22}" + "".join(f"{cell:>9}" for cell in cells))


def report(results: Results, directory: Path) -> bool:
    """Returns whether all is well."""
    losses = sorted((result.losses[0] for result in results.values() if result.losses),
                    key=lambda loss: -loss.times.slowdown)
    for loss in losses[:WORST_SHOWN]:
        print(f"{loss.case.program.name}: {loss} ({loss.case.program.description})")
    print(f"\n{'':40}{'gain if changed':>18}{'confirmed slower':>27}\n{'family':22}" + "".join(
        f"{title:>9}" for title in ("programs", "changed", "ADX", "no ADX", "either", "ADX", "no ADX",
                                    "worst")))
    for family in sorted({program.family for program in results}):
        print_family(family, [results[program] for program in results if program.family == family])
    print_family("all", list(results.values()))

    faults = [f"{program.name} {result.fault}" for program, result in results.items() if result.fault]
    doubtful = sum(result.is_doubtful for result in results.values())
    print("", *faults, sep="\n")
    if doubtful:
        print(f"The core was too seldom quiet: the times of {doubtful} programs are doubtful.")
    print(f"{len(losses)} slower and {len(faults)} faulty of {len(results)} programs, in "
          f"{time.monotonic() - START:.0f} s" + f": see {directory}" * bool(losses or faults))
    return not (losses or faults or doubtful)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler")
    parser.add_argument("plugin", type=Path)
    parser.add_argument("directory", type=Path, help="its `work` and `losses` are replaced")
    parser.add_argument("--programs", type=positive, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="words, of which a name must contain one")
    parser.add_argument("--files", type=Path, nargs="*", default=[], help="in place of drawn programs")
    parser.add_argument("--flags", default="", help="added to both builds of every program")
    parser.add_argument("--jobs", type=positive, default=1, help="for compiling")
    parser.add_argument("--untimed", action="store_true", help="only build, and compare results")
    return parser.parse_args()


def chosen_programs(options: argparse.Namespace) -> list[Program]:
    programs = ([program for path in options.files for program in given_programs(path)] or
                [drawn_program(options.seed, index) for index in range(options.programs)])
    words = options.only.replace(",", " ").split() or [""]
    programs = [program for program in programs if any(word in program.name for word in words)]
    if not programs:
        sys.exit(f"No program has '{options.only}' in its name.")
    if len({program.name for program in programs}) < len(programs):
        sys.exit("Two files have the same name.")
    return programs


def main() -> int:
    options = parse_arguments()
    programs = chosen_programs(options)
    work, findings = (options.directory.resolve() / name for name in ("work", "losses"))
    for directory in (work, findings):
        shutil.rmtree(directory, ignore_errors=True)
        directory.mkdir(parents=True)
    workshop = Workshop(options.compiler, options.plugin.resolve(), work, shlex.split(options.flags))
    results = compile_all(workshop, programs, options.jobs)
    if options.untimed:
        checked = measure_all(workshop, cases_of(results), OFFSETS[:1], 0, "cases compared")
        for case, (reading,) in checked.items():
            record(results, case, [Reading(reading.fault)])
    else:
        time_all(workshop, results)
    save_findings(workshop, results, findings)
    return 0 if report(results, findings) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CommandFailed, OSError, UnicodeError) as failure:
        sys.exit(f"Nothing can be timed: {failure}")
