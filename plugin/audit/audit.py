# SPDX-License-Identifier: GPL-3.0-or-later
"""Audits one function: finds its pointers and its result, and goes through the cases."""
import itertools
import signal
from dataclasses import dataclass, field
from typing import Callable, Iterator

from . import Undecided
from .comparison import AlignsPointer, Claim, Comparison, Different, Function
from .inputs import STACK, Case
from .memory import NewPointer
from .results import Result, declared_results
from .values import sources_of

Overlaps = dict[str, tuple[str, int]]
SAMPLES, MANY_SAMPLES = 64, 256
MAX_HINTS = 8
MAX_POINTERS = 32
MAX_SHARING_POINTERS = 4
STACK_PHASES = [(64, phase) for phase in range(8, 64, 16)]
POINTER_PHASES = [(8, phase) for phase in range(8)]


class OutOfTime(BaseException):
    """Not an Exception, so that no library catches it."""


@dataclass
class Options:
    numbers: dict[str, list[int]] = field(default_factory=dict)
    overlaps: list[Overlaps] = field(default_factory=list)
    restrict: set[str] = field(default_factory=set)
    returns: Result | None = None
    seconds: float = 120
    progress: Callable[[str], None] = lambda message: None


@dataclass
class Report:
    function: str
    verdict: str = "proved"
    reason: str = ""
    case: str = ""  # The one that failed.
    inputs: list[dict[str, str]] = field(default_factory=list)
    pointers: list[str] = field(default_factory=list)
    cases: list[str] = field(default_factory=list)  # Those that were proved.
    result: str = ""
    assumes_no_result: bool = False
    notes: list[str] = field(default_factory=list)


def out_of_time(*_: object) -> None:
    raise OutOfTime


class Audit:
    def __init__(self, functions: list[Function], options: Options) -> None:
        self.functions, self.options = functions, options
        self.title = "=".join(dict.fromkeys(function.name for function in functions))
        self.pointers: list[str] = []
        self.phases: dict[str, list[tuple[int, int]]] = {}

    def run(self) -> Report:
        signal.signal(signal.SIGPROF, out_of_time)
        while True:
            self.report = report = Report(self.title, pointers=sorted(self.pointers))
            try:
                try:
                    self.prove_all()
                finally:
                    signal.setitimer(signal.ITIMER_PROF, 0)
                report.case = ""
            except NewPointer as found:
                if not found.name.startswith(("arg", "&")):
                    report.verdict, report.reason = "undecided", f"{found}, and is no argument"
                elif len(self.pointers) == MAX_POINTERS:
                    report.verdict = "undecided"
                    report.reason = f"it follows more than {MAX_POINTERS} pointers"
                else:
                    self.pointers.append(found.name)
                    continue
            except AlignsPointer as found:
                self.phases[found.name] = STACK_PHASES if found.name == STACK else POINTER_PHASES
                continue
            except Different as found:
                report.verdict, report.reason = "different", found.reason
                report.inputs = [{name: hex(n) for name, n in one.items()} for one in found.inputs]
            except Undecided as error:
                report.verdict, report.reason = "undecided", str(error)
            except OutOfTime:
                report.verdict = "undecided"
                report.reason = f"one case took more than {self.options.seconds:g} s (--timeout)"
            except MemoryError:
                report.verdict, report.reason = "undecided", "it ran out of memory"
            except Exception as error:  # The other functions can still be audited.
                report.verdict, report.reason = "undecided", f"internal error: {error!r}"
            return report

    def prove_all(self) -> None:
        for code, name in self.functions:
            if name not in code.image.functions:
                raise Undecided(f"{code.image.path} has no function {name}")
        self.returns = self.declared() if self.options.returns is None else self.options.returns
        self.likely: set[str] = set()  # Registers that seem to hold a result.
        self.unequal: set[str] = set()
        self.stores = False
        given = list(self.given_overlaps())
        for values in itertools.product(*self.options.numbers.values()):
            numbers = dict(zip(self.options.numbers, values))
            for remainders in itertools.product(*self.phases.values()):
                phases = dict(zip(self.phases, remainders))
                first = self.prove(Case(self.pointers, numbers, {}, phases)).first
                written = {region for region, _ in first.writes}
                used = written | {region for region, _ in first.reads}
                for overlaps in [*self.in_place(written, used), *given]:
                    self.prove(Case(self.pointers, numbers, overlaps, phases))
        if doubtful := self.unequal & (self.likely if self.stores else {"rax", *self.likely}):
            self.report.case = ""
            raise Undecided(f"all else is equal, but {min(doubtful)} is not and may hold a result: "
                            "give --returns, or compile with -g")
        self.report.assumes_no_result = "rax" in self.unequal
        if self.returns is not None:
            self.report.result = " and ".join(f"{bits} bits of {register}"
                                              for register, bits in self.returns.items()) or "none"
        elif "rax" in self.unequal:
            self.report.result = ("assumed to be none, since both objects use rax as scratch; "
                                  "--returns or -g would settle it")
        else:
            self.report.result = " and ".join(sorted({"rax"} | self.likely))

    def declared(self) -> Result | None:
        found = [result for code, name in self.functions
                 for result in declared_results(code.image, name)]
        if None in found or any(result != found[0] for result in found):
            raise Undecided("the declared type of its result is unusual or varies: give --returns")
        return found[0] if found else None

    def given_overlaps(self) -> Iterator[Overlaps]:
        """Taking a limb for a pointer would narrow its range in every case."""
        for overlaps in self.options.overlaps:
            others = {other for other, _ in overlaps.values()}.difference(self.pointers)
            self.report.notes += [f"--overlap is left out where it names {name}, which is not "
                                  "used as a pointer" for name in sorted(others)]
            if not others:
                yield overlaps

    def in_place(self, written: set[str], used: set[str]) -> Iterator[Overlaps]:
        """Each output on each set of the other arrays, or on each one if they are many."""
        free = [name for name in sorted(self.pointers)
                if name in used and self.options.restrict.isdisjoint([name, "all"])]
        for size in range(2, len(free) + 1 if len(free) <= MAX_SHARING_POINTERS else 3):
            for group in itertools.combinations(free, size):
                if not written.isdisjoint(group):
                    yield {name: (group[0], 0) for name in group[1:]}

    def prove(self, case: Case) -> Comparison:
        """Tries the algebra alone, then looks harder for a difference, then adds the solver."""
        self.report.case = str(case)
        self.options.progress(f"{self.title}: {case}")
        signal.setitimer(signal.ITIMER_PROF, self.options.seconds, 1)
        run, unproved = self.attempt(case, SAMPLES, [], False)
        if unproved:
            run, unproved = self.attempt(case, MANY_SAMPLES, [], False)
        if unproved:
            hints = []
            for hint in itertools.islice(run.rare_inputs(unproved[0]), MAX_HINTS):
                self.attempt(case, 1, [hint], False)
                hints.append(hint)
            run, unproved = self.attempt(case, MANY_SAMPLES, hints, True)
        if unproved:
            raise Undecided(f"no proof and no difference was found for {unproved[0].what}")
        run.check_accesses()
        notes = run.new_leaks() + [f"the second object needs {name}, and does not test for it"
                                   for name in run.new_extensions()]
        self.report.notes = list(dict.fromkeys(self.report.notes + notes))
        self.report.cases.append(str(case))
        return run

    def attempt(self, case: Case, samples: int, hints: list[dict[str, int]],
                thorough: bool) -> tuple[Comparison, list[Claim]]:
        run = Comparison(self.functions, case, samples, hints, thorough)
        unproved = run.unproved(list(run.claims()))
        if self.returns is None:
            return run, unproved or run.unproved(self.inferred_results(run))
        return run, unproved + run.unproved([claim for place in self.returns.items()
                                             for claim in run.result(*place)])

    def inferred_results(self, run: Comparison) -> list[Claim]:
        """Object code has no types, but compilers compute little in vain. So a register that is
        written and not read again may hold a result, and does if both always leave it so."""
        certain: list[Claim] = []
        self.stores |= bool(run.first.writes)
        for register in ("rax", "rdx", "xmm0"):
            unread = [one.state.unread.get(register, (0, False)) for one in (run.first, run.second)]
            size = 16 if register == "xmm0" else unread[0][0] if 0 < unread[0][0] < 4 else 8
            claims = run.result(register, 8 * size)
            _, x, y = claims[0]
            base, offset = run.inputs.base_and_offset(x) or ("", 0)
            cursor = base == STACK or base in self.pointers and offset != 0
            if register == "rax":
                close = sources_of(x) and len(run.samples_where(x, y, False)) < run.count / 10
                likely = not cursor and bool(unread[0][0] or unread[1][0] or close)
            elif register == "rdx":
                from_limbs = not sources_of(x).issubset(self.pointers)
                likely = unread[0][0] > 0 and "rax" in self.likely and from_limbs
            else:
                likely = unread[0][0] > 0
            if likely:
                self.likely.add(register)
            if (likely and unread[0][1] and unread[1][1]
                    or register == "rax" and not self.stores and not self.options.numbers):
                certain += [Claim(f"{what} (if there is none, give --returns)", x, y)
                            for what, x, y in claims]
            elif not all(run.logic.same(*claim[1:]) for claim in claims):
                self.unequal.add(register)
        return certain
