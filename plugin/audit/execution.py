# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs a function to its return. Where a branch can go either way, runs both and merges them."""
from . import Undecided, scalar, vector
from .code import NAMES, RAX, RCX, RDI, RDX, RETURNED, RSI, STOPS, Code, Register, Vector
from .inputs import Inputs
from .machine import CANARY, RETURN_ADDRESS, Machine, undefined_flag
from .values import Term, sources_of

MAX_STEPS = 1_000_000
MAX_NESTED_BRANCHES = 100
SAVED = "rbx", "rbp", "r12", "r13", "r14", "r15"
LIBRARY = "memcpy", "memmove", "memset", "__memcpy_chk", "__memmove_chk", "__memset_chk"
EXTENSIONS = {"adcx": "ADX", "adox": "ADX", "andn": "BMI", "movbe": "MOVBE"} | dict.fromkeys(
    "mulx shlx shrx sarx rorx bzhi".split(), "BMI2")


class Execution(Machine):
    def __init__(self, code: Code, inputs: Inputs, entry: int) -> None:
        super().__init__(code, inputs, entry)
        self.steps = 0
        self.stopped: Term = 0  # The bit that says whether it aborts.
        self.extensions: dict[tuple[str, Term], int] = {}  # With the guard of each use.

    def run(self, until: int = RETURNED, depth: int = 0, nesting: int = 0) -> bool:
        """Runs to an address in the call at this depth, or out of it. False if the path aborts."""
        while self.state.depth > depth or self.state.depth == depth and self.state.address != until:
            self.steps += 1
            if self.steps > MAX_STEPS:
                raise Undecided(f"it has not returned after {MAX_STEPS:,} instructions")
            section = self.code.image.section_at(self.state.address)
            if not (self.call_library(section.name) if section.kind == "external" and
                    section.start == self.state.address else self.step(nesting)):
                self.stopped = self.logic.bitwise("or", self.stopped, self.state.guard)
                return False
        return True

    def step(self, nesting: int) -> bool:
        state = self.state
        name, operands, end, _ = self.code.at(state.address)
        self.current, state.address = state.address, end
        if extension := EXTENSIONS.get(name, "AVX" if name[0] == "v" else ""):
            self.extensions[extension, state.guard] = self.current
        if name.startswith(("j", "cmov")) and name != "jmp":
            state.unread.pop(state.tested, None)
        if name in ("jmp", "call"):
            state.address = scalar.number(self, self.read(operands[0], 8), "the target")
            if name == "call":
                scalar.push_value(self, end)
                state.depth += 1
        elif name == "ret" and not operands:
            self.leave_call()
        elif name == "jrcxz" or name[0] == "j" and name[1:] in scalar.CONDITIONS:
            taken = (self.logic.is_zero(self.read(Register(RCX))) if name == "jrcxz" else
                     self.condition(name[1:]))
            return self.branch(taken, scalar.number(self, self.read(operands[0], 8), ""), nesting)
        elif name == "vzeroupper" or any(isinstance(operand, Vector) for operand in operands):
            vector.execute(self, name, operands)
        elif meaning := scalar.MEANINGS.get(name):
            zero_flag = state.flags["Z"]
            target = "".join(NAMES[x.number] for x in operands[:1] if isinstance(x, Register))
            meaning(self, name, *operands)
            if state.flags["Z"] is not zero_flag:
                state.tested = target
            if name == "pop" or CANARY in operands:
                state.unread.pop(target, None)  # Not how a result is made.
        elif name != "ud2":
            raise Undecided("this instruction is not known")
        return name != "ud2"

    def leave_call(self) -> None:
        target = scalar.pop_value(self)
        if not self.state.depth and not self.logic.same(target, self.inputs.get(RETURN_ADDRESS)):
            raise Undecided("it does not return to its caller")
        self.state.address = scalar.number(self, target if self.state.depth else RETURNED, "ret")
        self.state.depth -= 1

    def branch(self, bit: Term, target: int, nesting: int) -> bool:
        logic, state, origin = self.logic, self.state, self.current
        if isinstance(bit := logic.simplify(bit), int):
            state.address = target if bit else state.address
            return True
        taken = logic.both(state.guard, bit)
        if logic.same(taken, 0) or logic.same(taken, state.guard):
            state.address = state.address if logic.same(taken, 0) else target
            return True
        if nesting == MAX_NESTED_BRANCHES:
            raise Undecided("the end of a loop depends on " + ", ".join(sorted(sources_of(bit))))
        self.decisions.setdefault(bit, origin)
        guard, depth, join = state.guard, state.depth, self.code.join(origin)
        jumping = state.fork()
        state.guard = logic.both(guard, 1 - bit)
        staying = self.state if self.run(join, depth, nesting + 1) else None
        jumping.address, jumping.guard, self.state = target, taken, jumping
        if not self.run(join, depth, nesting + 1):
            self.state = staying or self.state
            return staying is not None
        if staying:
            self.merge(bit, staying)
            self.state.guard = guard
        return True

    def call_library(self, name: str) -> bool:
        if name in STOPS:
            return False
        if name not in LIBRARY:
            raise Undecided(f"it calls {name}, which is not in the object")
        if self.stack_offset() % 16:
            raise Undecided(f"it calls {name} with a misaligned stack")
        self.forget_stack_below(self.stack_offset())
        target, source, length = (self.read(Register(number)) for number in (RDI, RSI, RDX))
        size = scalar.number(self, length, "the length")
        if name.endswith("chk") and size > scalar.number(self, self.read(Register(RCX)), "rcx"):
            return False
        distance = self.logic.simplify(target - source)
        if "memcpy" in name and isinstance(distance, int) and 0 < abs(distance) < size:
            raise Undecided("it calls memcpy on blocks that overlap")
        contents = [self.logic.remainder(source, 8) * (256 ** count // 255) if "memset" in name else
                    self.load(source + offset, count) for offset, count in scalar.pieces(size)]
        for (offset, count), value in zip(scalar.pieces(size), contents):
            self.store(target + offset, count, value)
        state, junk = self.state, self.inputs.undefined
        state.registers = [value if register in (*SAVED, "rsp") else junk()
                           for register, value in zip(NAMES, state.registers)]
        state.registers[RAX] = target
        state.lanes = {(number, index): junk() for number in range(16) for index in range(4)}
        state.flags, state.unread = dict.fromkeys("CZSO", undefined_flag), {}
        self.leave_call()
        return True
