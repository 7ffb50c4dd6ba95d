// SPDX-License-Identifier: GPL-3.0-or-later
// The list is kept apart from x86/ops.def, so that a new operation is refused until it is added.
#include "check/timing.h"

#include <string.h>

static const char *const fixed_timing[] = {
    // In Intel's list of instructions with data operand independent timing.
    "adc", "adcx", "add", "adox", "and", "bt", "cmovc", "cmovnc", "imul", "lea", "mov", "mul",
    "mulx", "neg", "not", "or", "sar", "sbb", "setc", "shl", "shr", "sub", "xor",
    // Not in that list. They appear only with a constant count, or between two registers.
    "shld", "shrd", "xchg"};

bool has_fixed_timing(const char *mnemonic) {
    for (size_t i = 0; i < sizeof fixed_timing / sizeof *fixed_timing; i++)
        if (strcmp(mnemonic, fixed_timing[i]) == 0)
            return true;
    return false;
}
