// SPDX-License-Identifier: GPL-3.0-or-later
#include "nest/block.h"

#include <inttypes.h>

static void print_linear(Linear function, FILE *out) {
    if (function.per_length)
        fprintf(out, "%" PRId64 "n%+" PRId64, function.per_length, function.constant);
    else
        fprintf(out, "%" PRId64, function.constant);
}

static void print_step(const NestBlock *block, const NestStep *step, FILE *out) {
    if (step->is_row) {
        Linear tail = linear_plus(step->limbs, -1, limbs_before(block, step, PART_TAIL));
        fputs("row of ", out);
        print_linear(step->limbs, out);
        fprintf(out, " limbs, head %d, tail %" PRId64 ":", step->head_limbs, tail.constant);
    } else {
        fputs(step->is_in_head ? "in the head:" : "in the tail:", out);
    }
    VEC_EACH (access, step->accesses) {
        fprintf(out, " %s array%d[", access->is_store ? "store" : "load", access->array);
        print_linear(access->offset, out);
        fputc(']', out);
    }
    fputc('\n', out);
}

void print_block(const NestBlock *block, FILE *out) {
    fputs("# A block with ", out);
    print_linear(block->tiles, out);
    fputs(" tiles", out);
    if (block->tiles.per_length)
        fprintf(out, ", for n from %" PRId64, block->least_length);
    fputs(". Offsets are in bytes.\n", out);
    VEC_EACH (step, block->steps)
        print_step(block, step, out);
}
