"""Usage: mutants.py CC PLUGIN COUNT SECONDS-FOR-A-CASE [SEED]

Damages the plugin's code for kernels.c, one place at a time, and audits each mutant against plain
GCC with no hints. A mutant that is proved then runs on the processor, and must behave as the plain
code does. One with a fault on one input in 2^64 must not be proved at all.
"""
import random
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

from elftools.elf.elffile import ELFFile

from audit.audit import Audit, Options
from audit.code import Code
from audit.comparison import Function
from audit.image import Image

HERE = Path(__file__).resolve().parent
LENGTHS = [0, 1, 2, 3, 4, 7, 16, 21]
KERNELS = {"mul": [], "sqr": [], "p256_mul": [], "mont_mul": [], "solinas_mul": [], "row": LENGTHS}
REGISTERS = [f"%r{name}" for name in "ax bx cx dx si di bp 8 9 10 11 12 13 14 15".split()]
REGISTER = "|".join(REGISTERS)
LIKE = [["adcx", "adox", "adc", "add"], ["sbb", "sub", "adc"], ["xor", "and", "or"], ["shl", "shr"],
        ["cmovc", "cmovnc", "cmovb", "cmovae", "cmove", "cmovne", "cmovo"],
        ["je", "jne", "jb", "jbe", "ja", "jmp"]]


def change_one(generator, line, pattern, change):
    matches = list(re.finditer(pattern, line))
    if not matches:
        return line
    match = generator.choice(matches)
    return line[:match.start()] + change(match[0]) + line[match.end():]


def operation(generator, lines, i):
    for names in LIKE:
        if match := re.match(rf"\s*({'|'.join(names)})[lq]?\s", lines[i]):
            lines[i] = f"{generator.choice(names)} {lines[i][match.end():]}"
            return


def register(generator, lines, i):
    lines[i] = change_one(generator, lines[i], rf"({REGISTER})\b",
                          lambda _: generator.choice(REGISTERS))


def offset(generator, lines, i):
    lines[i] = change_one(generator, lines[i], r"(?<=[\s,])-?\d*\(",
                          lambda old: f"{int(old[:-1] or 0) + generator.choice([8, -8])}(")


def constant(generator, lines, i):
    lines[i] = change_one(generator, lines[i], r"(?<=\$)-?(0x[\da-f]+|\d+)", lambda old: str(
        int(old, 0) ^ 1 << generator.randrange(int(old, 0).bit_length() + 1)))


def drop(generator, lines, i):
    lines[i] = ""


def swap(generator, lines, i):
    lines[i], lines[i + 1] = lines[i + 1], lines[i]


def lost_carry(generator, lines, i):
    if re.match(r"\s*(adc|sbb)", lines[i]):
        lines[i] = "clc; " + lines[i]


EDITS = {edit.__name__: edit
         for edit in (operation, register, offset, constant, drop, swap, lost_carry)}


def with_rare_fault(generator, text, kernel):
    """Flips a bit of the result, with no branch, if a word of the input or output has one value."""
    word = f"{8 * generator.randrange(3)}(%{generator.choice(['rbx', 'rbp'])})"
    return re.sub(rf"\b{kernel}\b(?!\.)", "inner", text) + f"""
        .text; .globl {kernel}
        {kernel}: push %rbx; push %rbp; push %rbp; mov %rdi, %rbx; mov %rsi, %rbp; call inner
        movabs ${generator.getrandbits(64)}, %rcx; cmp {word}, %rcx; sete %cl
        xor %cl, {generator.randrange(24)}(%rbx); pop %rbp; pop %rbp; pop %rbx; ret\n"""


def instructions_of(lines, kernel):
    """The numbers of the lines in the function and its clones."""
    owner = ""
    for i, line in enumerate(lines):
        owner = match[1] if (match := re.match(r"(\w+)[\w.]*:", line)) else owner
        if owner == kernel and re.match(r"\s+[a-z]", line):
            yield i


class Mutator:
    def __init__(self, compiler, plugin, seed):
        self.compiler, self.generator = shlex.split(compiler), random.Random(seed)
        flags = ["-O2", "-mbmi2", "-madx", f"-I{HERE}/../../include", HERE / "kernels.c"]
        self.compile(*flags, "-c", "-o", "plain.o")
        self.compile(*flags, f"-fplugin={plugin}", "-S", "-o", "fast.s")
        subprocess.run(["objcopy", "--prefix-symbols=plain_", "plain.o", "renamed.o"], check=True)
        self.text = Path("fast.s").read_text()
        assert "adox" in self.text, "the plugin rewrote nothing"
        self.plain = Code(Image("plain.o", 1 << 28))

    def compile(self, *arguments, check=True):
        return not subprocess.run([*self.compiler, *arguments], check=check,
                                  stderr=None if check else subprocess.DEVNULL).returncode

    def assemble(self, text):
        Path("mutant.s").write_text(text)
        return self.compile("-c", "mutant.s", check=False)

    def flip_bit(self, kernel):
        assert self.assemble(self.text)
        with open("mutant.o", "r+b") as file:
            elf = ELFFile(file)
            (symbol,) = elf.get_section_by_name(".symtab").get_symbol_by_name(kernel)
            place = (elf.get_section(symbol["st_shndx"])["sh_offset"] + symbol["st_value"]
                     + self.generator.randrange(symbol["st_size"]))
            file.seek(place)
            byte = file.read(1)[0] ^ 1 << self.generator.randrange(8)
            file.seek(place)
            file.write(bytes([byte]))

    def mutate(self, kind, kernel):
        """Writes mutant.o. False if this kind of damage did not fit."""
        if kind == "bit":
            self.flip_bit(kernel)
            return True
        if kind == "rare":
            return self.assemble(with_rare_fault(self.generator, self.text, kernel))
        lines = self.text.split("\n")
        EDITS[kind](self.generator, lines,
                    self.generator.choice(list(instructions_of(lines, kernel))))
        text = "\n".join(lines)
        return text.split() != self.text.split() and self.assemble(text)

    def audit(self, kernel, seconds):
        codes = self.plain, Code(Image("mutant.o", 1 << 30))
        options = Options({"arg3": KERNELS[kernel]} if KERNELS[kernel] else {}, seconds=seconds)
        return Audit([Function(code, kernel) for code in codes], options).run()

    def behaves(self, kernel):
        self.compile("-O1", f"-DTESTED={kernel}", f"-DPLAIN=plain_{kernel}", HERE / "oracle.c",
                     "renamed.o", "mutant.o", "-o", "oracle")
        return not subprocess.run(["timeout", "60", "./oracle", *map(str, KERNELS[kernel])],
                                  check=False).returncode


def main(compiler, plugin, count, seconds, seed="1"):
    mutator = Mutator(compiler, plugin, int(seed))
    assert mutator.assemble(mutator.text) and mutator.behaves("row"), "the oracle rejects good code"
    assert mutator.assemble(mutator.text.replace("adox", "adcx")) and not mutator.behaves("row")
    kinds = [*EDITS, "bit", "bit", "rare"]
    totals = Counter()
    for number in range(int(count)):
        kind = kinds[number % len(kinds)]
        kernels = [name for name in KERNELS if kind != "rare" or not KERNELS[name]]
        while not mutator.mutate(kind, kernel := mutator.generator.choice(kernels)):
            pass
        report = mutator.audit(kernel, float(seconds))
        verdict = report.verdict
        if verdict == "proved" and (kind == "rare" or not mutator.behaves(kernel)):
            verdict = "wrongly proved"
        elif "internal error" in report.reason:
            verdict = "internal error"
        if verdict != report.verdict:
            print(f"{verdict}: {kernel} in mutant-{number}.o {report.reason}", flush=True)
            Path("mutant.o").rename(f"mutant-{number}.o")
        totals.update([verdict, (kind, verdict)])
    verdicts = "different", "undecided", "proved", "wrongly proved", "internal error"
    for kind in dict.fromkeys(kinds):
        print(f"{kind}: " + ", ".join(f"{totals[kind, key]} {key}" for key in verdicts[:3]))
    print(f"{count} mutants: " + ", ".join(f"{totals[key]} {key}" for key in verdicts))
    return bool(totals["wrongly proved"] or totals["internal error"]
                or totals["different"] < int(count) / 10)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
