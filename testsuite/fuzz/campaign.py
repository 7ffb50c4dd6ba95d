"""Tests the plugin on random programs against plain GCC, and shrinks any that fails."""

import argparse
import itertools
import random
import shlex
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from auditing import AUDITED
from batch import CXX, NEEDED_FLAGS, REFUTED, CommandFailed, Flags, Outcome, Tester, random_flags
from choices import Choices
from program import Program, random_program, replay, simpler_recipes, source_file

CANDIDATES_AT_ONCE = 12


def shrink(tester: Tester, program: Program, flags: Flags, fault: str,
           rounds: int) -> tuple[Program, Flags]:
    for flag in flags[NEEDED_FLAGS:] if rounds else ():
        fewer = tuple(other for other in flags if other != flag)
        if tester.test([program], fewer).faults.get(0) == fault:
            flags = fewer
    tried: set[str] = set()
    for _ in range(rounds):
        replayed = (replay(recipe, program.is_cxx) for recipe in simpler_recipes(program.recipe))
        simpler = (p for p in replayed if len(p.text) < len(program.text) and p.text not in tried)
        candidates = list({p.text: p for p in itertools.islice(simpler, CANDIDATES_AT_ONCE)}.values())
        if not candidates:
            break
        tried.update(candidate.text for candidate in candidates)
        faults = tester.test(candidates, flags).faults
        program = min([program, *(candidates[i] for i in faults if faults[i] == fault)],
                      key=lambda p: len(p.text))
    return program, flags


def classify(tester: Tester, program: Program, flags: Flags, fault: str) -> str:
    if fault == REFUTED:
        return "refuted"
    without_plugin = tester.test([program], flags, with_plugin=False).faults.get(0)
    return "plain" if without_plugin == fault else "failed"


def save(tester: Tester, name: str, programs: list[Program], flags: Flags, fault: str) -> Path:
    path = tester.directory / f"{name}.c"
    command = shlex.join([*tester.tested_command(flags), "-S", str(path)])
    path.write_text(f"// {fault}\n// {command}\n{source_file(programs)}")
    return path


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler")
    parser.add_argument("plugin", type=Path)
    parser.add_argument("directory", type=Path, help="for work, and for failing programs")
    parser.add_argument("--programs", type=positive, default=20000)
    parser.add_argument("--seed", type=int, default=1, help="of the first batch; the next has one more")
    parser.add_argument("--batch", type=positive, default=50, help="programs in one compile")
    parser.add_argument("--jobs", type=positive, default=1)
    parser.add_argument("--shrink", type=int, default=40, help="rounds for each failing program")
    parser.add_argument("--loops", type=int, choices=range(101), default=25, metavar="PERCENT",
                        help="of programs that are mainly a run-time loop")
    parser.add_argument("--stop", action="store_true", help="after the first batch that fails")
    parser.add_argument("--flags", default="", help="added to the random ones")
    parser.add_argument("--secrets", action="store_true", help="also compare leaks, under Valgrind")
    parser.add_argument("--audit", type=int, choices=range(101), default=0, metavar="PERCENT",
                        help="of batches whose rewritten programs go to dualcarry-audit")
    parser.add_argument("--auditor", type=Path, help="that program, if it is not beside the plugin")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    options.directory.mkdir(parents=True, exist_ok=True)
    tester = Tester(options.compiler, options.plugin.resolve(), options.directory.resolve(),
                    options.secrets, (options.auditor or options.plugin.with_name("dualcarry-audit")).resolve())

    def test_batch(index: int) -> tuple[list[Program], Flags, Outcome]:
        source = random.Random(options.seed + index)
        flags = (*random_flags(Choices(source)), *options.flags.split())
        count = min(options.batch, options.programs - index * options.batch)
        programs = [random_program(source, options.loops, CXX in flags) for _ in range(count)]
        flags += (AUDITED,) * (source.randrange(100) < options.audit)
        return programs, flags, tester.test(programs, flags)

    totals: Counter[str] = Counter()
    start = time.monotonic()
    pool = ThreadPoolExecutor(options.jobs)
    try:
        batches = pool.map(test_batch, range(-(-options.programs // options.batch)))
        for seed, (programs, flags, outcome) in enumerate(batches, options.seed):
            for number, fault in outcome.faults.items():
                kind = classify(tester, programs[number], flags, fault)
                totals[kind] += 1
                rounds = options.shrink * (kind == "failed")
                program, fewer = shrink(tester, programs[number], flags, fault, rounds)
                path = save(tester, f"{seed}-{number}", [program], fewer, fault)
                print(f"{kind}: seed {seed}, program {number} {fault}: see {path}")
            if outcome.joint_fault:
                totals["failed"] += 1
                path = save(tester, str(seed), programs, flags, outcome.joint_fault)
                print(f"failed: seed {seed}, only several programs together {outcome.joint_fault}: "
                      f"see {path}")
            totals.update(outcome.audits, programs=len(programs), rewritten=len(outcome.rewritten),
                          adox=len(outcome.with_adox), audited=len(outcome.audits))
            print(f"{totals['programs']} of {options.programs} programs, "
                  f"{totals['rewritten']} rewritten, {totals['adox']} with adox, "
                  f"{totals['failed']} failed, {totals['refuted']} refuted, "
                  f"{totals['plain']} failed without the plugin too, {time.monotonic() - start:.0f} s", flush=True)
            if outcome.audits:
                print(f"{totals['audited']} audited, {totals['proved']} proved, {totals['different']} different")
            if options.stop and totals["failed"]:
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except CommandFailed as failure:
        sys.exit(f"No program can be tested: {failure}")
