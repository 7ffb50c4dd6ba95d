# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs both functions on one case, and states what must hold for them to be equal."""
from dataclasses import dataclass
from typing import Iterator, NamedTuple

from . import Undecided, solver
from .code import NAMES, RSP, Code
from .execution import SAVED, Execution
from .inputs import STACK, UNDEFINED, Case, Inputs
from .logic import Logic
from .memory import Byte, NewPointer, UnknownAddress, word_name, words
from .values import Term, Value, sample_at, samples_of, sources_of

# Where libgcc records each extension: a word, and a bit of it.
FEATURES = {"BMI2": ("&__cpu_model[1]", 49), "ADX": ("&__cpu_features2[0]", 8)}
CPU_VARIABLES = {"__cpu_model", "__cpu_features2"}
MAX_RARE_EVENTS = 40
ABORTS = "whether it aborts"


class Function(NamedTuple):
    code: Code
    name: str


class Claim(NamedTuple):
    what: str
    first: Term
    second: Term


@dataclass
class Different(Exception):
    reason: str
    inputs: list[dict[str, int]]


@dataclass
class AlignsPointer(Exception):
    """The code rounds a pointer, so each of its alignments is a case of its own."""

    name: str


class Comparison:
    def __init__(self, functions: list[Function], case: Case, samples: int,
                 hints: list[dict[str, int]], thorough: bool) -> None:
        self.logic, self.case = Logic(thorough), case
        self.inputs = Inputs(self.logic, case, samples, hints)
        self.count = samples + len(hints)
        self.first = self.execute(functions[0], may_find_pointers=True)
        self.second = self.execute(functions[1], may_find_pointers=False)
        self.switches = CPU_VARIABLES | self.second.memory.variables - self.first.memory.variables

    def execute(self, function: Function, may_find_pointers: bool) -> Execution:
        run = Execution(function.code, self.inputs, function.code.image.functions[function.name])
        try:
            if not run.run():
                raise Undecided("it always aborts")
        except Undecided as error:
            if isinstance(error, NewPointer) and may_find_pointers:
                raise
            if isinstance(error, UnknownAddress) and len(error.sources) == 1:
                for name in error.sources & {STACK, *self.case.pointers} - self.case.phases.keys():
                    raise AlignsPointer(name) from error
            raise Undecided(f"{error}: {function.code.describe(run.current)}") from error
        return run

    def claims(self) -> Iterator[Claim]:
        first, second = self.first, self.second
        yield Claim(ABORTS, first.stopped, second.stopped)
        for region, offset, size in words(first.writes.keys() | second.writes.keys()):
            # A function may overwrite the arguments that it gets on the stack.
            if region != STACK or (region, offset) not in first.reads or offset < 8:
                x, y = (run.memory.load(run.state.cells, region, offset, size)
                        for run in (first, second))
                yield Claim(word_name(region, offset) + self.writer((region, offset), x, y), x, y)
        for run in second, first:
            path = run.code.image.path
            yield Claim(f"rsp, in {path}", self.inputs.stack + 8, run.state.registers[RSP])
            for name in SAVED:
                yield Claim(f"{name}, which {path} must restore", self.inputs.get(name),
                            run.state.registers[NAMES.index(name)])
        for extension in FEATURES:
            if (missing := self.missing(extension)) is not None:
                illegal = self.logic.both(self.uses(second, extension), missing)
                if isinstance(illegal, int) or solver.find_nonzero(illegal, {}) is not False:
                    yield Claim(f"whether it runs {extension} code without {extension}", 0, illegal)

    def writer(self, byte: Byte, x: Term, y: Term) -> str:
        """The second function's last store to a byte, on a path where x and y differ."""
        if self.logic.same(x, y):
            return ""
        path = self.samples_where(x, y, False)[:1]
        return next((f", stored by {self.second.code.describe(at)}"
                     for place, guard, at in reversed(self.second.stores)
                     if place == byte and {*path} <= {*self.samples_where(guard, 1, True)}), "")

    def uses(self, run: Execution, extension: str) -> Term:
        used: Term = 0
        for name, guard in run.extensions:
            used = self.logic.bitwise("or", used, guard) if name == extension else used
        return used

    def missing(self, extension: str) -> Term | None:
        """The bit that says the processor may lack an extension, if the code asks about it."""
        logic, asked = self.logic, self.second.memory.variables & self.switches
        allowed = self.uses(self.first, extension)
        if not asked and {source[0] for source in sources_of(allowed)} != {"&"}:
            return None
        word, bit = FEATURES[extension]
        if asked & CPU_VARIABLES:
            allowed = logic.bitwise("or", allowed, logic.field(self.inputs.get(word), bit, 1))
        for hook in sorted(asked - CPU_VARIABLES):
            value = logic.remainder(self.inputs.get(f"&{hook}[0]"), 32)
            allowed = logic.bitwise("or", allowed, 1 - logic.is_zero(value))
        return 1 - allowed

    def result(self, register: str, bits: int) -> list[Claim]:
        def word(run: Execution, start: int) -> Term:
            whole = (run.lane(run.state, 0, start // 64) if register == "xmm0" else
                     run.state.registers[NAMES.index(register)])
            return self.logic.remainder(whole, min(bits, 64))

        return [Claim(f"the result in {register}", word(self.first, at), word(self.second, at))
                for at in range(0, bits, 64)]

    def new_extensions(self) -> list[str]:
        """Those that the second function needs where the first may not, and does not test for."""
        return [name for name in dict.fromkeys(name for name, _ in self.second.extensions)
                if self.uses(self.first, name) != 1
                and (name not in FEATURES or self.missing(name) is None)]

    def samples_where(self, x: Term, y: Term, equal: bool) -> list[int]:
        return [i for i, a, b in zip(range(self.count), samples_of(x), samples_of(y))
                if (a == b) == equal]

    def sample(self, index: int, *terms: Term) -> dict[str, int]:
        """The arguments, the memory that is read, and whatever else the terms depend on."""
        read = {word_name(*byte) for run in (self.first, self.second) for byte in run.reads}
        used = sources_of(*terms) - {STACK, UNDEFINED}
        found = {name: sample_at(self.inputs.get(name), index) for name in self.inputs.values
                 if name in used or name in read and "[" in name}
        return dict(sorted((found | self.case.numbers).items(),
                           key=lambda item: (item[0].split("[")[0], len(item[0]), item[0])))

    def unproved(self, claims: list[Claim]) -> list[Claim]:
        """Raises Different if a sample refutes a claim. After an abort, no other claim counts."""
        for what, x, y in claims:
            aborts = [] if what == ABORTS else self.samples_where(self.first.stopped, 1, True)
            for index in sorted(set(self.samples_where(x, y, False)).difference(aborts))[:1]:
                one, other = sample_at(x, index), sample_at(y, index)
                raise Different(f"{what}: {one:#x} against {other:#x}", [self.sample(index, x, y)])
        return [claim for claim in claims if not self.logic.prove_equal(claim.first, claim.second)]

    def check_accesses(self) -> None:
        """The second function must be safe wherever the first one is."""
        first, second = self.first, self.second
        extents: dict[str, range] = {STACK: range(8)}
        for region, offset in sorted(first.reads.keys() | first.writes.keys()):
            extents[region] = range(extents.get(region, [offset])[0], offset + 1)
        for byte, at in second.writes.items():
            if byte not in first.writes and not (byte[0] == STACK and byte in first.reads):
                raise Undecided(f"only the second object writes {word_name(*byte)}: "
                                + second.code.describe(at))
        for (region, offset), at in second.reads.items():
            if offset not in extents.get(region, ()) and region.lstrip("&") not in self.switches:
                raise Undecided(f"only the second object reads {word_name(region, offset)}, which "
                                f"may lie outside the array: {second.code.describe(at)}")
        for need, at in second.alignments.items():
            if need not in first.alignments:
                raise Undecided(f"only the second object needs {need[0]} aligned: "
                                + second.code.describe(at))
        for name in sorted(second.memory.variables):
            if len({run.code.image.initial_value(name) for run in (first, second)} - {None}) > 1:
                raise Undecided(f"the objects give {name} different initial values")

    def secret_decisions(self, run: Execution) -> dict[Value, int]:
        public = {STACK, "canary", *self.case.pointers, *(f"&{name}[]" for name in self.switches)}
        return {bit: at for bit, at in run.decisions.items()
                if isinstance(bit, Value) and bit.sources - public}

    def new_leaks(self) -> list[str]:
        """They fail the audit if the first function has no leak of its own."""
        known, leaks = self.secret_decisions(self.first), []
        for bit, at in self.secret_decisions(self.second).items():
            if not any(self.logic.same(bit, old) or self.logic.same(bit, 1 - old) for old in known):
                leaks.append("a branch or address depends on limb data in the second object only: "
                             + self.second.code.describe(at))
                if not known and len(set(bit.samples)) == 2:
                    raise Different(f"the results are equal, but {leaks[-1]}",
                                    [self.sample(bit.samples.index(n), bit) for n in (0, 1)])
        if leaks and not known:
            raise Undecided(f"the results are equal, but {leaks[0]}")
        return leaks

    def rare_inputs(self, claim: Claim) -> Iterator[dict[str, int]]:
        """Inputs that flip a bit on which the claim depends, and which no sample has flipped."""
        values = {value for x in claim[1:] if isinstance(x, Value) for value in solver.cone(x)}
        rare = [value for value in values
                if value.divisor > 1 and value.low < value.high and len(set(value.samples)) == 1]
        names = {value: name for name, value in self.inputs.values.items()}
        rare.sort(key=lambda value: (len(value.sources), -value.age))
        for bit in rare[:MAX_RARE_EVENTS]:
            event, cone = bit - bit.samples[0], list(solver.cone(bit))
            assert isinstance(event, Value)
            limbs = [value for value in cone if value in names and not value.low]
            # Products defeat the solver, so with them it gets one unknown at a time.
            products = any(value.operator == "mul" for value in cone)
            for free in [[limb] for limb in limbs[:2]] if products else [limbs]:
                fixed = {value: value.samples[0] for value in names if value not in free}
                if isinstance(model := solver.find_nonzero(event, fixed), dict):
                    yield {names[value]: number for value, number in model.items()}
                    break
