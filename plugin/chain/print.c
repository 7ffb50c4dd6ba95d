// SPDX-License-Identifier: GPL-3.0-or-later
// The chain IR as text, for the dumps.
#include "chain/chains.h"

#include <inttypes.h>

static const char *name_of(const Chains *chains, Temp temp) {
    return temp == NO_TEMP ? "0" : temp_text(&chains->temps, temp);
}

static void print_pass(const Chains *chains, const Link *link, FILE *out) {
    const Pass *pass = &link->pass;
    fprintf(out, "%s pass of sum %d\n", pass->subtracts ? "borrow" : "carry", link->origin.sum);
    if (pass->carry_in != NO_TEMP)
        fprintf(out, "  in: %s\n", name_of(chains, pass->carry_in));
    for (int index = 0; index < pass->count; index++) {
        const PassColumn *column = &pass->columns[index];
        if (column->digit == NO_TEMP)
            continue;
        fprintf(out, "  %d: %s = %s", pass->first + index, name_of(chains, column->digit),
                name_of(chains, column->count ? column->words[0] : NO_TEMP));
        for (int i = 1; i < column->count; i++)
            fprintf(out, " %c %s", pass->subtracts ? '-' : '+', name_of(chains, column->words[i]));
        fputc('\n', out);
    }
    if (pass->carry_out != NO_TEMP)
        fprintf(out, "  out: %s\n", name_of(chains, pass->carry_out));
}

static void print_link(const Chains *chains, const Link *link, FILE *out) {
    const char *first = name_of(chains, link->in[0]);
    const char *second = name_of(chains, link->in[1]);
    switch (link->kind) {
    case LINK_PASS:
        print_pass(chains, link, out);
        return;
    case LINK_PRODUCT:
        fprintf(out, "t%d t%d = %s * %s\n", link->out[0], link->out[1], first, second);
        return;
    case LINK_COPY:
        fprintf(out, "t%d = %s\n", link->out[0], first);
        return;
    case LINK_STORE:
        fprintf(out, "[%s%+" PRId64 "] = %s\n", second, link->number, first);
        return;
    case LINK_OPERATION:
        fprintf(out, "t%d = %s", link->out[0], ir_ops[link->op].text);
        for (int i = 0; i < ir_ops[link->op].operands; i++)
            fprintf(out, " %s", name_of(chains, link->in[i]));
        if (ir_ops[link->op].immediate == IMM_COUNT)
            fprintf(out, " %" PRId64, link->number);
        fputc('\n', out);
    }
}

void chains_print(const Chains *chains, FILE *out) {
    VEC_EACH (link, chains->links) {
        if (link->starts_operation && link != chains->links.at)
            fputc('\n', out);
        print_link(chains, link, out);
    }
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (chains->outputs[gpr] != NO_TEMP)
            fprintf(out, "output %s %s\n", gpr_name(gpr, 8), name_of(chains, chains->outputs[gpr]));
}
