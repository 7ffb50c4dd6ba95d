"""Usage: refusals.py PLUGIN-DIRECTORY PAGE. Prints what only one of the two says.

Any string of several words in the source is taken for a reason, unless it is excused here.
"""

import re
import sys
from pathlib import Path

# The validator's complaints follow "could not be proved"; the other files write dumps and exports.
# A nest that is not joined still has its rows rewritten, so its reasons reach no report.
OTHER_FILES = re.compile(
    r"(check|cost|export|nest|page|x86)/|loop/(blocks|counting|induction|rows)\.|ir/text|algebra/describe"
    r"|driver/listing|sched/graph|plan/plan\.|gcc/(options|report/(brief|note|remedies|report)|select/conditions)"
    r"|gcc/(dispatch/(entry|inheritance)|output/(page|export-))")
REMEDIES = "gcc/report/remedies.cc"
OTHER_STRINGS = re.compile(
    r"^(dualcarry|internal error|#|%qE|cannot write)|\\n|cycles predicted"
    r"|^(New code: |New code for | If the arrays| \(largest of | parts\)| on line |, then "
    r"| at line |the new code would$|a whole call$)"
    r"|^(left out|omp declare simd|qword ptr|rows joined in blocks|sum of products)$|^QWORD|^a GMP limb")


def strings_in(path: Path) -> list[str]:
    """Neighbouring literals are joined."""
    code = re.sub(r"""fail_internally\(.*|("(?:\\.|[^"\\\n])*")|'(?:\\.|[^'\\])'|//.*|#include.*""",
                  lambda token: token[1] or "", path.read_text())
    runs = re.findall(r'(?:"(?:\\.|[^"\\\n])*"\s*)+', code)
    return ["".join(re.findall(r'"((?:\\.|[^"\\])*)"', run)) for run in runs]


def phrases(text: str, gaps: str) -> list[str]:
    pieces = (piece.strip(" ,;:'\\\"") for piece in re.split(gaps, text))
    return [piece for piece in pieces if " " in piece]


def main(plugin: Path, page: str) -> None:
    sources = {str(path.relative_to(plugin)): strings_in(path)
               for path in sorted(plugin.rglob("*")) if path.suffix in (".c", ".cc", ".h")}
    for name, strings in sources.items():
        for string in strings:
            if OTHER_FILES.match(name) or OTHER_STRINGS.search(string):
                continue
            for phrase in phrases(string, r"%[.\d]*[a-z]+"):
                if phrase not in page:
                    print(f"The page lacks a reason in {name}: {phrase}")

    for phrase in re.findall(r'^ *\{"(.+?)",', (plugin / REMEDIES).read_text(), re.MULTILINE):
        if phrase not in page:
            print(f"The page lacks a reason that has a remedy: {phrase}")

    everything = "\n".join(string for name, strings in sources.items() if name != REMEDIES for string in strings)
    for cell in re.findall(r"^\| (.*?) \|", page, re.MULTILINE):
        for quoted in re.findall(r"`(.*?)`", cell):
            for phrase in phrases(quoted, "…"):
                if phrase not in everything:
                    print(f"The source lacks a reason on the page: {phrase}")


main(Path(sys.argv[1]), Path(sys.argv[2]).read_text())
