"""Usage: instructions.py CC SEQUENCES ENCODINGS

Runs each instruction that the audit knows, then random sequences, then damaged encodings, in the
audit and on the processor. The audit gets very few samples, so it guesses many false facts and must
fail to prove them. Its results, bounds and equalities are then checked on inputs that it has not
seen.
"""
import ctypes
import operator
import random
import re
import subprocess
import sys

from audit import Undecided, execution, memory, scalar, vector
from audit.code import NAMES, PREFIXES, Code
from audit.execution import SAVED, Execution
from audit.image import Image
from audit.inputs import Case, Inputs, sample_word
from audit.logic import Logic
from audit.values import sources_of

REGISTERS = {
    8: "rax rcx rdx rsi r8 r9".split(), 4: "eax ecx edx esi r8d r9d".split(),
    2: "ax cx dx si r8w r9w".split(), 1: "al cl dl sil r8b r9b".split()}
POINTERS = {1: "byte", 2: "word", 4: "dword", 8: "qword", 16: "xmmword", 32: "ymmword"}
# The words of the block that rdi points to.
SCRATCH, VECTORS, GENERAL, FLAGS, WORDS = 0, 8, 20, 26, 28
FRESH_INPUTS = 24
execution.MAX_STEPS = 500  # A damaged jump may loop.
memory.MAX_TABLE = 8  # And a damaged pointer may have many values.
EVALUATE = {"mod": operator.mod, "mul": operator.mul, "and": operator.and_, "or": operator.or_,
            "xor": operator.xor, "select": lambda bit, x, y: x if bit else y}


def forms(names, *operands, sizes=(8,)):
    return [(f"{name} {form}", size) for name in names.split() for form in operands
            for size in sizes]


# R is a register and M memory of the size; I is an immediate, N a count and B a byte.
ALL, WIDE = (1, 2, 4, 8), (4, 8)
CONDITIONS = scalar.CONDITIONS
SCALAR = (
    forms("mov add adc sub sbb cmp and or xor test", "R, R", "R, M", "M, R", "R, I", "M, I",
          sizes=ALL)
    + forms("mov add xor test sbb xchg", "ah, cl", "dl, ch") + forms("movzx", "eax, dh")
    + forms("xor sub sbb", "eax, eax", "rdx, rdx") + forms("movabs", "R, 0x8123456789abcdef")
    + forms("inc dec neg not", "R", "M", sizes=ALL)
    + forms("xchg", "R, R", "R, M", "rax, r8", "eax, r8d", "ecx, ecx", sizes=ALL)
    + forms("movzx movsx", "R, cl", "R, dx", "R, M1", "R, M2", sizes=WIDE)
    + forms("movsxd", "R, ecx", "R, M4")
    + forms("cwde cdqe cdq cqo clc stc cmc nop endbr64", "") + forms("nop", "M", sizes=(2, 4))
    + forms("prefetcht0 prefetcht1 prefetcht2 prefetchnta", "M1")
    + forms("lea", "R, [rax + rcx * 4 + I]", "R, [r8 * 8 - 9]", "R, [rsi + rdx]", sizes=(2, 4, 8))
    + forms("bswap", "R", sizes=WIDE) + forms("movbe", "R, M", "M, R", sizes=WIDE)
    + forms("adcx adox", "R, R", "R, M", sizes=WIDE)
    + forms("andn mulx", "R, R, R", "R, R, M", sizes=WIDE) + forms("mulx", "rax, rax, R")
    + forms("mul imul", "R", "M", sizes=(2, 4, 8))
    + forms("imul", "R, R", "R, M", "R, R, I", "R, M, I", sizes=(2, 4, 8))
    + forms("shl shr sar rol ror", "R, N", "M, N", "R, 1", "M, 1", "R, 0", sizes=ALL)
    + forms("shld shrd", "R, R, N", "M, R, N", sizes=(2, 4, 8))
    + forms("rorx", "R, R, N", "R, M, N", sizes=WIDE)
    + forms("bt bts btr btc", "R, N", "M, N", "R, B", sizes=(2, 4, 8))
    + [(f"mov ecx, B; {text}", size) for text, size in
       forms("shl shr sar rol ror", "R, cl", "M, cl", sizes=WIDE)
       + forms("shld shrd", "R, R, cl", sizes=WIDE)
       + forms("shlx shrx sarx bzhi", "R, R, rcx", "R, M, rcx") + forms("bt bts", "R, rcx")
       + forms("shlx shrx sarx bzhi", "R, R, ecx", sizes=(4,))]
    + forms(" ".join("set" + name for name in CONDITIONS), "R", "M", sizes=(1,))
    + forms(" ".join("cmov" + name for name in CONDITIONS), "R, R", "R, M", sizes=(2, 4, 8))
    + forms(" ".join("j" + name for name in CONDITIONS + ["rcxz"]), "1f; add R, R; mov M, R; 1:")
    + forms("and", "ecx, 7; mov R, [rdi + 8 * rcx]", "ecx, 3; add [rdi + 8 * rcx], R")
    + forms("push", "R; pop R", "I; pop R", "M; pop M", "rbp; mov rbp, rsp; push R; leave")
    + [(f"push rdi; mov ecx, 3; lea rsi, [rdi + 32]; {prefix} {name}; mov rsi, rdi; pop rdi; "
        "sub rsi, rdi", 8)
       for prefix in ("", "rep") for name in "stosb stosd stosq movsb movsd movsq".split()])

# X is a vector register and M memory of the size.
LANEWISE = ("punpcklqdq unpcklpd punpckhqdq unpckhpd pand andps andpd pandn andnps andnpd "
            "por orps orpd pxor xorps xorpd paddq psubq pmuludq pcmpeqb pcmpeqd pcmpeqq")
MOVES = "movaps movapd movdqa movups movupd movdqu"
BOTH = 16, 32


def avx(names):
    return " ".join("v" + name for name in names.split())


VECTOR = (
    forms(MOVES, "X, X", "X, M", "M, X", sizes=(16,))
    + forms(avx(MOVES), "X, X", "X, M", "M, X", sizes=BOTH)
    + forms(LANEWISE, "X, X", "X, M", sizes=(16,))
    + forms(avx(LANEWISE), "X, X, X", "X, X, M", sizes=BOTH)
    + forms("movq vmovq", "X, X", "X, rax", "rcx, X", "X, M8", "M8, X", sizes=(16,))
    + forms("movd vmovd", "X, eax", "ecx, X", "X, M4", "M4, X", sizes=(16,))
    + forms("movhps movhpd movlps movlpd movsd vmovsd", "M8, X", sizes=(16,))
    + forms("movhps movhpd movlps movlpd movsd vmovsd movddup vmovddup", "X, M8", sizes=(16,))
    + forms("vmovhps vmovhpd vmovlps vmovlpd", "X, X, M8", "M8, X", sizes=(16,))
    + forms("movhlps movlhps movsd movddup", "X, X", sizes=(16,))
    + forms("vmovhlps vmovlhps vmovsd", "X, X, X", sizes=(16,))
    + forms("vmovddup", "X, X", "X, M", sizes=(32,))
    + forms("pinsrq", "X, rax, B", "X, M8, B", sizes=(16,))
    + forms("vpinsrq", "X, X, rax, B", "X, X, M8, B", sizes=(16,))
    + forms("pextrq vpextrq", "rax, X, B", "M8, X, B", sizes=(16,))
    + forms("vpbroadcastq", "X, xmm1", "X, M8", sizes=BOTH)
    + forms("vbroadcastsd", "X, xmm1", "X, M8", sizes=(32,))
    + forms("vinserti128 vinsertf128", "X, X, xmm1, B", "X, X, M16, B", sizes=(32,))
    + forms("vextracti128 vextractf128", "xmm1, X, B", "M16, X, B", sizes=(32,))
    + forms("vpermq vpermpd", "X, X, B", "X, M, B", sizes=(32,))
    + forms("vperm2i128 vperm2f128", "X, X, X, B", "X, X, M, B", sizes=(32,))
    + forms("shufpd shufps pshufd", "X, X, B", "X, M, B", "X, X, 0x4e", sizes=(16,))
    + forms("vshufpd vshufps", "X, X, X, B", "X, X, M, B", sizes=BOTH)
    + forms("vpshufd", "X, X, B", "X, M, B", sizes=BOTH)
    + forms("palignr", "X, X, 8", "X, M, 3", "X, X, 21", sizes=(16,))
    + forms("vpalignr", "X, X, X, 8", "X, X, M, 19", sizes=BOTH)
    + forms("psrldq pslldq psrlq psllq", "X, 8", "X, 3", "X, B", sizes=(16,))
    + forms("vpsrldq vpslldq vpsrlq vpsllq", "X, X, 8", "X, X, B", sizes=BOTH)
    + forms("pcmpeqb pcmpeqd pcmpeqq", "xmm1, xmm1") + forms("vpcmpeqd", "ymm0, ymm2, ymm2")
    + forms("vzeroupper", ""))

CARRY_WORK = (
    forms("add adc sub sbb cmp adcx adox mov and or xor cmovb cmovae cmove cmova imul", "R, R")
    + forms("adc sbb add and", "R, 0", "R, -1", "R, 1") + forms("sbb", "rax, rax", "rcx, rcx")
    + forms("neg not mul", "R") + forms("mulx", "R, R, R") + forms("mov", "eax, ecx", "edx, 38")
    + forms("shl shr sar", "R, 32", "R, 63", "R, 1") + forms("mov", "eax, 0; setb al", "R, 0")
    + forms("jb je", "1f; inc R; 1:", "1f; mov R, R; 1:") + forms("test", "R, R"))


def fill(generator, text, size):
    def operand(match):
        length = int(match[2] or size)
        if match[1] == "M":
            return f"{POINTERS[length]} ptr [rdi + {generator.randrange(0, 64, length)}]"
        if match[1] == "X":
            return f"{'x' if size == 16 else 'y'}mm{generator.randrange(3)}"
        if match[1] == "R":
            return generator.choice(REGISTERS[size])
        large = 1 << min(8 * size, 32) - 1
        return str({"I": generator.choice([0, 1, -1, -32, large - 1, -large, 0x55]),
                    "N": generator.randrange(1, 8 * size), "B": generator.randrange(256)}[match[1]])
    return re.sub(r"\b([RMXINB])(\d*)\b", operand, text)


def surroundings():
    """Every body starts with a call to `enter` and ends with a jump to `leave`."""
    general = list(enumerate(REGISTERS[8], GENERAL))
    vectors = [(VECTORS + 4 * i, f"ymm{i}") for i in range(3)]
    return "\n".join([
        "enter:", *(f"vmovdqu {r}, [rdi + {8 * i}]" for i, r in vectors),
        f"mov rax, [rdi + {8 * FLAGS}]", f"add rax, [rdi + {8 * FLAGS + 8}]",
        *(f"mov {r}, [rdi + {8 * i}]" for i, r in general), "ret", "leave:",
        *(f"mov [rdi + {8 * i}], {r}" for i, r in general),
        *(f"vmovdqu [rdi + {8 * i}], {r}" for i, r in vectors), "flags:",
        *(f"set{flag} [rdi + {8 * FLAGS + i}]" for i, flag in enumerate("czso")), "ret\n"])


class Evaluation(dict):
    """The number that each value is for one input. Checks the value's bounds on the way."""

    def __missing__(self, x):
        if isinstance(x, int):
            return x
        if x.parts:
            n, rest = divmod(sum(w * self[part] for w, part in x.parts) + x.offset, x.divisor)
            assert not rest, "a division is not exact"
        else:
            n = EVALUATE[x.operator](*(self[operand] for operand in x.operands))
        assert x.low <= n <= x.high, "a bound is wrong"
        self[x] = n
        return n


def is_harmless(run, name, terms):
    """Whether it may run in this process, and needs no input but the block."""
    state, kept = run.state, {"rdi": "arg1", "rsp": "rsp", **dict(zip(SAVED, SAVED))}
    return (state.address == run.code.image.functions["flags"] and not state.depth
            and run.stopped == 0 and sources_of(*terms, *run.decisions) <= {"arg1[]"}
            and all(run.logic.same(state.registers[NAMES.index(register)], run.inputs.get(given))
                    for register, given in kept.items())
            and all(region == "arg1" and 0 <= offset < 8 * end
                    for log, end in ((run.reads, WORDS), (run.writes, FLAGS))
                    for region, offset in log)
            and "rip" not in run.code.at(run.code.image.functions["from" + name[1:]]).text
            and not any(offset for _, _, offset in run.alignments))


def check(code, library, name, generator, thorough, blocks):
    logic = Logic(thorough)
    inputs = Inputs(logic, Case(["arg1"]), generator.choice([1, 3, 6]), [])
    run = Execution(code, inputs, code.image.functions[name])
    run.run(code.image.functions["flags"])
    words = [run.memory.load(run.state.cells, "arg1", 8 * i, 8) for i in range(FLAGS)]
    flags = {}
    for index, flag in enumerate("CZSO"):
        try:
            flags[index] = run.state.flags[flag]()
        except Undecided:
            pass
    if not is_harmless(run, name, [*words, *flags.values()]):
        raise Undecided("it leaves the block")
    forms_of = [(frozenset(logic.form(x).items()), x) for xs in logic.known.values() for x in xs]
    storage = (ctypes.c_uint64 * (WORDS + 4))()
    block = (ctypes.c_uint64 * WORDS).from_buffer(storage, -ctypes.addressof(storage) % 32)
    for block[:] in generator.sample(blocks, FRESH_INPUTS):
        given = {f"arg1[{i}]": word for i, word in enumerate(block)}
        value = Evaluation({x: given.get(key, x.samples[0]) for key, x in inputs.values.items()})
        library[name](block)
        assert [value[x] for x in words] == block[:FLAGS], f"the results differ on {given}"
        for i, x in flags.items():
            assert value[x] == block[FLAGS] >> 8 * i & 1, f"{'CZSO'[i]}F differs on {given}"
        by_form = {}
        for form, x in forms_of:
            assert by_form.setdefault(form, value[x]) == value[x], "unequal values have one form"


def build(compiler, stem, bodies):
    with open(f"{stem}.s", "w") as file:
        file.write('.intel_syntax noprefix\n.section .note.GNU-stack, ""\n.text\n')
        file.write(surroundings())
        file.writelines(f".globl f{i}; f{i}: call enter; from{i}: {body}; to{i}: jmp leave\n"
                        for i, body in enumerate(bodies))
    subprocess.run([compiler, "-c", f"{stem}.s"], check=True)
    subprocess.run([compiler, "-shared", f"{stem}.o", "-o", f"{stem}.so"], check=True)
    return Code(Image(f"{stem}.o", 1 << 28)), ctypes.CDLL(f"./{stem}.so")


def damaged(generator, image, number):
    """A body with a bit flipped or a prefix added. The decoder's faults lie in such encodings."""
    start, end = (image.functions[f"{label}{number}"] for label in ("from", "to"))
    code = bytearray(image.read(start, end - start))
    if generator.randrange(4):
        code[generator.randrange(len(code))] ^= 1 << generator.randrange(8)
    else:
        code.insert(generator.randrange(2), generator.choice([*PREFIXES, *range(0x40, 0x50)]))
    return ".byte " + ", ".join(map(hex, code)) + "; .fill 8, 1, 0x90"


def main(compiler, sequences, encodings):
    generator, failures = random.Random(1), []
    blocks = [[sample_word(generator, index) for _ in range(WORDS)] for index in range(2000)]

    def followed(stem, bodies, excuse, thorough=lambda i: False):
        code, library = build(compiler, stem, bodies)
        count = 0
        for i, body in enumerate(bodies):
            try:
                check(code, library, f"f{i}", generator, thorough(i), blocks)
                count += 1
            except (AssertionError, Undecided) as error:
                if isinstance(error, AssertionError) or not re.search(excuse, str(error)):
                    print(f"{body}: {error}", flush=True)
                    failures.append(body)
        return code, count

    singles = [fill(generator, *form) for form in SCALAR + VECTOR]
    code, _ = followed("singles", singles, "^$")
    _, chains = followed("sequences", [
        "; ".join(fill(generator, *generator.choice(CARRY_WORK if i % 3 else SCALAR))
                  for _ in range(generator.randrange(3, 16))) for i in range(int(sequences))],
        "flag that has no defined value", lambda i: i % 10 == 1)
    _, odd = followed("damaged", [damaged(generator, code.image, generator.randrange(len(singles)))
                                  for _ in range(int(encodings))], "")
    seen = {instruction.name for instruction in code.instructions.values()}
    seen |= {name.removeprefix("v") for name in seen}
    untested = (scalar.MEANINGS.keys() | vector.MEANINGS.keys()) - seen
    print(f"{len(singles)} forms, {chains} sequences and {odd} damaged encodings: "
          f"{len(failures)} wrong, {len(untested)} untested {sorted(untested)}")
    return bool(failures or untested or chains < int(sequences) / 3 or odd < int(encodings) / 10)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
