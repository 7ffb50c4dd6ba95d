"""The body of a function while it is written: its lines, and the values that are at hand."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from choices import Choices

Index = int | str

# What any statement may name, and so what a helper is given.
PARAMETERS = "word *r, const word *a, const word *b, size_t n, const word *maybe"
ARGUMENTS = "r, a, b, n, maybe"

# Names in spellings.h, with weights.
MULTIPLIES = {"wide": 30, "twice": 4, "asm": 5, "asm_mulx": 3, "halves": 2, "halves_compared": 1,
              "halves_lossy": 0.5, "signed": 1}
ADDITIONS = {"wide": 14, "compared": 8, "intrinsic": 6, "overflow": 3, "either": 3, "builtin": 2,
             "branching": 3, "top_bits": 2, "asm": 3, "asm_flag": 1, "chosen": 1, "lossy": 1,
             "signed_overflow": 0.5}
SUBTRACTIONS = {"wide": 8, "signed": 4, "compared": 4, "intrinsic": 5, "overflow": 2, "equal": 1,
                "top_bits": 2, "asm": 2, "lossy": 1}
SELECTIONS = {"masked": 5, "hidden": 4, "xor": 3, "ternary": 3, "product": 1, "asm": 1}


def plus(a: Index, b: Index) -> Index:
    return a + b if isinstance(a, int) and isinstance(b, int) else f"{a} + {b}"


def literal(number: int) -> str:
    return f"{number:#x}UL"


@dataclass(frozen=True)
class Number:
    """An array of words, or a pointer to them."""

    name: str
    size: int
    is_local: bool = False

    def __getitem__(self, index: Index) -> str:
        return f"{self.name}[{index}]"

    def padded(self, index: Index) -> str:
        if isinstance(index, int):
            return self[index] if index < self.size else "0"
        return f"({index} < {self.size} ? {self[index]} : 0)"


@dataclass
class Extent:
    """As in call.h."""

    fixed: int = 0
    per_n: int = 0
    beyond: int = 0


@dataclass
class Body:
    choose: Choices
    early_return: str = "return;"
    lines: list[str] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    unused: list[Number | str] = field(default_factory=list)
    extents: dict[str, Extent] = field(default_factory=lambda: {p: Extent() for p in "rab"})
    macs: set[tuple[str, str]] = field(default_factory=set)
    definitions: list[str] = field(default_factory=list)  # They precede the function.
    is_cxx: bool = False
    can_throw: bool = False
    throws: bool = False
    unrolls: bool = False
    depth: int = 1
    names: int = 0

    def say(self, *lines: str) -> None:
        self.lines += ["    " * self.depth + line for line in lines]

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def helper_name(self) -> str:
        return f"NAME({self.fresh('helper@_')})"

    def define(self, lines: list[str]) -> None:
        self.definitions += [*lines, ""]

    @contextmanager
    def other_function(self, early_return: str) -> Iterator["Body"]:
        """The body of a helper, in which the PARAMETERS have the values that they have here."""
        inner = Body(self.choose, early_return, extents=self.extents, macs=self.macs,
                     definitions=self.definitions, is_cxx=self.is_cxx, unrolls=self.unrolls,
                     names=self.names)
        yield inner
        self.names = inner.names

    @contextmanager
    def block(self, head: str, tail: str = "") -> Iterator[None]:
        self.say(f"{head} {{".strip())
        self.depth += 1
        numbers, words = list(self.numbers), list(self.words)
        yield
        self.numbers, self.words = numbers, words
        self.unused = [value for value in self.unused if value in numbers or value in words]
        self.depth -= 1
        self.say("}" + tail)

    def repeat(self, start: Index, end: Index, step: Callable[[Index], None]) -> None:
        """A loop of constant length, or its steps written out."""
        if self.unrolls and isinstance(start, int) and isinstance(end, int):
            for index in range(start, end):
                step(index)
        else:
            counter = self.fresh("i")
            with self.block(f"for (int {counter} = {start}; {counter} < {end}; {counter}++)"):
                step(counter)

    def variable(self, value: str = "0", kind: str = "word") -> str:
        name = self.fresh("v")
        self.say(f"{kind} {name} = {value};")
        return name

    def array(self, size: int) -> Number:
        """It starts as zeros."""
        number = Number(self.fresh("t"), size, is_local=True)
        style = self.choose.weighted({"braces": 10, "loop": 10, "memset": 5, "aligned": 0.5})
        declaration = f"{'alignas(64) ' * (style == 'aligned')}word {number.name}[{size}]"
        self.say(declaration + (";" if style in ("loop", "memset") else " = {0};"))
        if style == "loop":
            self.repeat(0, size, lambda i: self.say(f"{number[i]} = 0;"))
        elif style == "memset":
            self.say(f"__builtin_memset({number.name}, 0, sizeof {number.name});")
        return number

    def constant(self, limbs: list[int]) -> Number:
        number = Number(self.fresh("k"), len(limbs))
        storage = self.choose.any_of(("static const", "const"))
        self.say(f"{storage} word {number.name}[] = {{{', '.join(map(literal, limbs))}}};")
        return number

    def copy(self, to: Number, source: Number) -> None:
        size = min(to.size, source.size)
        if self.choose.one_in(4):
            mover = "memcpy" if to.is_local != source.is_local else "memmove"
            self.say(f"__builtin_{mover}({to.name}, {source.name}, {8 * size});")
        else:
            self.repeat(0, size, lambda i: self.say(f"{to[i]} = {source[i]};"))

    def pointer(self, name: str, size: int) -> Number:
        self.extents[name].fixed = max(self.extents[name].fixed, size)
        return Number(name, size)

    def size(self) -> int:
        """Mostly small, since compile time grows with the square."""
        return self.choose.weighted({1: 2, 2: 42, 3: 46, 4: 8, 5: 1, 6: 0.4, 7: 0.1, 9: 0.05})

    def pick_number(self, size: int, usual: str = "a") -> Number:
        """Of exactly this size. Favouring the latest result makes chains."""
        source = self.choose.weighted({usual: 10, "latest": 14, "any": 3, "a": 10, "b": 3, "r": 1,
                                       "constant": 1, "shared": 1, "per_thread": 0.2, "words": 1})
        if source in ("latest", "any") and self.numbers:
            found = self.numbers[-1] if source == "latest" else self.choose.any_of(self.numbers)
            self.unused = [value for value in self.unused if value != found]
            if found.size == size:
                return found
            resized = self.array(size)
            self.repeat(0, found.size, lambda i: self.say(
                f"{resized[f'{i} % {size}']} ^= {found[i]};"))
            return resized
        if source == "constant":
            return self.constant([self.choose.word() for _ in range(size)])
        if source in ("shared", "per_thread"):
            return Number(source, size)
        if source == "words":
            number = Number(self.fresh("t"), size, is_local=True)
            limbs = ", ".join(self.pick_word() for _ in range(size))
            self.say(f"word {number.name}[] = {{{limbs}}};")
            return number
        return self.pointer(source if source in self.extents else usual, size)

    def pick_word(self) -> str:
        source = self.choose.weighted({"word": 5, "limb": 5, "a": 2, "b": 2, "constant": 1})
        if source == "constant":
            return literal(self.choose.word())
        if source == "word" and self.words:
            word = self.choose.any_of(self.words[::-1])
            self.unused = [value for value in self.unused if value != word]
            return word
        if source == "limb" and self.numbers:
            number = self.choose.any_of(self.numbers[::-1])
        else:
            number = self.pointer("b" if source == "b" else "a", 2)
        return number[self.choose.below(number.size)]

    def offer(self, value: Number | str) -> None:
        if isinstance(value, Number):
            self.numbers.append(value)
        else:
            self.words.append(value)
        self.unused.append(value)

    def spelling(self, family: str) -> str:
        """The name of a helper of spellings.h."""
        if family != "mac":
            table: dict[str, Mapping[str, float]] = {
                "mul": MULTIPLIES, "add": ADDITIONS, "sub": SUBTRACTIONS, "choose": SELECTIONS}
            return f"{family}_{self.choose.weighted(table[family])}"
        style = self.choose.weighted({"wide": 20, "parts": 20, "precise": 1})
        if style != "parts":
            return f"mac_{style}"
        mul, add = self.spelling("mul"), self.spelling("add")
        self.macs.add((mul, add))
        return f"mac_{mul}_{add}"

    def slip(self, carry: str) -> Callable[..., None]:
        """Mostly does nothing. Otherwise it spoils the carry at one place in a nest of loops."""
        if not self.choose.one_in(7):
            return lambda *indices: None
        place = (self.choose.below(3), self.choose.below(3))
        spoilt = self.choose.any_of(("0", "(uint32_t)@", "@ & 1", "@ + 1", "-@", "@ != 0", "@ << 1",
                                     "(word)(int8_t)@", "@ >> 1", "~@")).replace("@", carry)

        def spoil(*indices: Index) -> None:
            if all(isinstance(i, str) or i == at for i, at in zip(indices, place)):
                tests = " && ".join(f"{i} == {at}" for i, at in zip(indices, place))
                self.say(f"if ({tests}) {carry} = {spoilt};")

        return spoil
