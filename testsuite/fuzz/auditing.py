"""Has dualcarry-audit compare the two builds of each rewritten program."""

import json
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from program import Program

# Among a batch's flags, so that it stays with a program that is being shrunk.
AUDITED = "-DAUDITED"
# Each caller takes a `struct call`, whose words 0, 1, 2 and 5 are r, a, b and n.
CONTRACT = "--returns void --restrict all --arg 1[5]=1,6 --timeout 10".split()
IN_PLACE = "--overlap 1[1]=1[0] --overlap 1[2]=1[0]".split()


def verdicts(audit: Path, plain: Path, tested: Path, programs: Sequence[Program],
             numbers: set[int]) -> dict[int, str]:
    symbols = subprocess.check_output(["nm", plain], text=True)
    found = {}
    for name, number in re.findall(r" t ((?:_ZL\d+)?call(\d+)(?:P4call)?)$", symbols, re.M):
        if int(number) in numbers:
            layouts = IN_PLACE * programs[int(number)].entry.endswith(" 1}")
            output = subprocess.run([audit, "--json", "--quiet", plain, tested, name, *CONTRACT, *layouts],
                                    stdout=subprocess.PIPE, check=False).stdout
            found[int(number)] = json.loads(output)["verdict"]
    return found
