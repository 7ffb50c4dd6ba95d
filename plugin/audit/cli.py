# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line, and the report."""
import argparse
import dataclasses
import json
import re
import resource
import sys

from . import Undecided
from .audit import Audit, Options, Overlaps, Report
from .code import Code
from .comparison import Function
from .image import ADDRESS_SPACE, Image
from .machine import ARGUMENTS
from .results import RESULTS

MAX_MEMORY = 4 << 30
MAX_RANGE = 10000
FIRST_BASE = 0x10000000


def input_name(text: str) -> str:
    text = ARGUMENTS.get(text, "arg" + text if text[:1].isdigit() else text)
    if not re.fullmatch(r"(arg[1-9]\d*|&[\w.]+(?=\[))(\[-?\d+\])*", text):
        raise ValueError(text)
    return text


def numbers(text: str) -> tuple[str, list[int]]:
    name, values = text.split("=")
    result: list[int] = []
    for item in values.split(","):
        first, last = (int(end, 0) for end in (item.split("..") if ".." in item else [item] * 2))
        if not (-1 << 63 <= first <= last < 1 << 64 and last - first < MAX_RANGE):
            raise ValueError(item)
        result += [number % (1 << 64) for number in range(first, last + 1)]
    return input_name(name), result


def overlap(text: str) -> Overlaps:
    result: Overlaps = {}
    for item in text.split(","):
        if not (match := re.fullmatch(r"([^=]+)=(.+?)([-+]\w+)?", item)):
            raise ValueError(item)
        result[input_name(match[1])] = input_name(match[2]), int(match[3] or "0", 0)
    if any(other in result for other, _ in result.values()):
        raise ValueError(text)
    return result


def pointers(text: str) -> list[str]:
    return [name if name == "all" else input_name(name) for name in text.split(",")]


def seconds(text: str) -> float:
    if not 0.001 <= float(text) <= 1e8:
        raise ValueError(text)
    return float(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="dualcarry-audit", description="Proves functions of two x86-64 object files equal.",
        epilog="Exit status: 0 proved, 1 different, 2 undecided or unusable.")
    add = parser.add_argument
    add("first", help="the object that you trust")
    add("second", help="the object in question")
    add("functions", nargs="*", default=[], metavar="NAME[=NAME]",
        help="by default, every function that differs")
    add("--arg", action="append", default=[], type=numbers, metavar="N=VALUES",
        help="fix argument N at each value in turn, as in 3=0..8,16")
    add("--restrict", action="extend", default=[], type=pointers, metavar="N,...|all",
        help="these pointers overlap no other")
    add("--overlap", action="append", default=[], type=overlap, metavar="N=M[+BYTES],...",
        help="prove this layout too")
    add("--returns", choices=RESULTS, help="the result: its bits, if it is an integer")
    add("--timeout", type=seconds, default=Options.seconds, metavar="SECONDS",
        help="processor time for each case (%(default)s)")
    add("--json", action="store_true", help="report in JSON")
    add("--quiet", action="store_true", help="show no progress")
    arguments = parser.parse_intermixed_args()
    if len(dict(arguments.arg)) < len(arguments.arg):
        parser.error("--arg names one argument twice; list its values with commas")
    return arguments


def printable(text: str) -> str:
    """Names come from the objects, and must not be able to forge a line or drive the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def show_progress(message: str) -> None:
    end = "\033[K\r" if sys.stderr.isatty() else "\n"
    print(printable(message and f"... {message}"), end=end, file=sys.stderr, flush=True)


def summarise(cases: list[str]) -> str:
    """Joins the cases that differ only in their last number, as in "apart, arg3=0..8,16"."""
    runs: dict[str, list[list[int]]] = {}
    for case in cases:
        match = re.fullmatch(r"(.*=)(\d+)", case)
        spans = runs.setdefault(match[1] if match else case, [])
        if match and spans and spans[-1][-1] + 1 == int(match[2]):
            spans[-1][1:] = [int(match[2])]
        elif match:
            spans.append([int(match[2])])
    return "; ".join(start + ",".join("..".join(map(str, span)) for span in spans)
                     for start, spans in runs.items())


def describe(report: Report) -> str:
    lines = [f"{report.function}: {report.verdict}" + f" ({report.case})" * bool(report.case)
             + ", if it returns nothing" * report.assumes_no_result]
    lines += [report.reason] * bool(report.reason)
    for inputs in report.inputs:
        lines.append("input: " + (" ".join(f"{name}={n}" for name, n in inputs.items()) or "any"))
    if report.verdict == "proved":
        lines += ["pointers: " + (", ".join(report.pointers) or "none"), f"result: {report.result}"]
    elif report.verdict == "different" and not report.case.startswith("apart"):
        lines.append("if callers never overlap these arrays, give --restrict")
    elif re.search(r"(loop|address|count|length) depends on .*arg", report.reason):
        lines.append("if that is a length, give its values with --arg")
    lines += ["covered: " + summarise(report.cases)] * bool(report.cases)
    return "\n  ".join(map(printable, lines + [f"note: {note}" for note in report.notes]))


def differs(codes: list[Code], name: str) -> bool:
    try:
        first, second = (code.fingerprint(code.image.functions[name]) for code in codes)
    except (Undecided, RecursionError):
        return True
    return first != second


def audit_objects(arguments: argparse.Namespace, summary: dict[str, list[str]]) -> list[Report]:
    codes = [Code(Image(path, FIRST_BASE + index * ADDRESS_SPACE))
             for index, path in enumerate([arguments.first, arguments.second])]
    names = arguments.functions
    if not names:
        public = [{name for name, address in code.image.functions.items()
                   if address in code.image.public} for code in codes]
        common = sorted(name for name in public[0] | public[1]
                        if all(name in code.image.functions for code in codes))
        if not common:
            raise Undecided("the objects have no public function in common")
        names = [name for name in common if differs(codes, name)]
        summary["identical"] = sorted(set(common) - set(names))
        summary["unmatched"] = sorted((public[0] | public[1]) - set(common))
    returns = RESULTS.get(arguments.returns)
    options = Options(dict(arguments.arg), arguments.overlap, set(arguments.restrict), returns,
                      arguments.timeout, Options.progress if arguments.quiet else show_progress)
    reports = []
    for name in names:
        first, _, second = name.partition("=")
        reports.append(Audit(list(map(Function, codes, [first, second or first])), options).run())
        if sys.stderr.isatty():
            options.progress("")
        if not arguments.json:
            print(describe(reports[-1]), flush=True)
    return reports


def main() -> int:
    arguments = parse_arguments()
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS,
                       (min(n for n in (*limits, MAX_MEMORY) if n >= 0), limits[1]))
    summary: dict[str, list[str]] = {"identical": [], "unmatched": []}
    reports, error = [], ""
    try:
        reports = audit_objects(arguments, summary)
    except Undecided as problem:
        error = str(problem)
        print(f"dualcarry-audit: {printable(error)}", file=sys.stderr)
    verdicts = {report.verdict for report in reports}
    status = 1 if "different" in verdicts else 2 if error or "undecided" in verdicts else 0
    if arguments.json:
        functions = [dataclasses.asdict(report) for report in reports]
        print(json.dumps({"verdict": ("proved", "different", "undecided")[status], "error": error,
                          "functions": functions, **summary}, indent=2))
    else:
        for key, title in ("identical", "the same code"), ("unmatched", "in one object only"):
            if summary[key]:
                print(printable(f"{title}: {', '.join(summary[key])}"))
    return status
