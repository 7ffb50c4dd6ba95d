// SPDX-License-Identifier: GPL-3.0-or-later
// Whatever the cuts, a mutant of right code is accepted only if it still behaves as the source.
#include "examples.h"
#include "mutate.h"

static MutantCounts counts;

static void mutate_example(void *argument) {
    Trial *trial = argument;
    const Example *example = &EXAMPLES[trial->number % COUNT_OF(EXAMPLES)];
    const Region *source = trial->subject = ir_parse(trial->ws, example->source);
    const Code *code = assemble(trial->ws, example->code, EXAMPLE_SLOTS);
    bool *is_cut = NEW_ARRAY(trial->ws, bool, source->nodes.count);
    for (Value value = 0; value < source->nodes.count; value++)
        is_cut[value] = trial->number % 3 == 0 && one_in(4);
    try_mutants(source, (Cuts){is_cut, source->nodes.count}, &EXAMPLE_TARGET, code,
                4 * code->instructions.count, &counts);
}

int main(void) {
    check_property("accepted mutants are right", 12 * COUNT_OF(EXAMPLES), mutate_example);
    expect("mutants are both accepted and refused", counts.accepted > 50 && counts.refused > 1000);
    return 0;
}
