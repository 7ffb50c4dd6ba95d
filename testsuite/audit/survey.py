"""Usage: survey.py CC PLUGIN AUDIT DIRECTORY PART-OF-NAME

Audits the plugin's build of each benchmark kernel against `gcc -O2`. Fails if one is different, and
lists those that are undecided. The times are the processor's.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

TESTSUITE = Path(__file__).resolve().parent.parent
# Each source, its flags, and the names of its kernels.
SOURCES = [
    ("kernels/kernels.c", [], r"kernel_\w+"),
    ("audit/formulas.c", [], r"p256_\w+"),
    ("bench/rows-contender.c", [], r"timed_\w+"),
    ("bench/spellings-contender.c", ["-mbmi2", "-madx"], r"spelling_\w+")]
# The first pattern that a name matches gives its contract.
CONTRACTS = {
    "direct|in_output": "--restrict 1",
    "mul_1": "--arg 3=0..40",
    "modexp": "--arg 3=1..4 --restrict all",
    "timed": "--arg 3=1..8 --restrict all",
    "": ""}


def kernels(compiler, plugin, directory):
    for source, flags, pattern in SOURCES:
        objects = [f"{directory}/{Path(source).stem}-{side}.o" for side in ("plain", "fast")]
        for path, extra in zip(objects, ["-g", f"-fplugin={Path(plugin).resolve()}"]):
            subprocess.run([*shlex.split(compiler), "-O2", f"-I{TESTSUITE.parent}/include", extra,
                            "-DCONTENDER=spelling", *flags, "-c", TESTSUITE / source, "-o", path],
                           check=True)
        symbols = subprocess.check_output(["nm", objects[0]], text=True)
        yield from ((objects, name) for name in re.findall(f" [Tt] ({pattern})$", symbols, re.M))


def processor_time():
    return os.times().children_user + os.times().children_system


def main(compiler, plugin, audit, directory, part):
    Path(directory).mkdir(parents=True, exist_ok=True)
    totals = Counter()
    for objects, name in kernels(compiler, plugin, directory):
        if part in name:
            contract = next(text for key, text in CONTRACTS.items() if re.search(key, name))
            start = processor_time()
            output = subprocess.run([audit, "--json", "--quiet", *objects, name, *contract.split()],
                                    stdout=subprocess.PIPE, check=False).stdout
            (report,) = json.loads(output)["functions"]
            totals[report["verdict"]] += 1
            print(f"{name:28} {report['verdict']:10} {len(report['cases']):3} cases "
                  f"{processor_time() - start:6.1f} s  {report['reason']}".rstrip(), flush=True)
    print(", ".join(f"{totals[key]} {key}" for key in ("proved", "different", "undecided")))
    return bool(totals["different"] or not totals["proved"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
