// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/pipeline.h"

#include "algebra/halves.h"
#include "check/alike.h"
#include "check/validate.h"
#include "cost/margins.h"
#include "driver/listing.h"
#include "export/whole-file.h"
#include "ir/text.h"

#include <errno.h>
#include <string.h>

// A proof fails only where the algebra is incomplete, and then mostly for every plan.
enum {
    MOST_PROOFS = 6
};

typedef struct {
    const Request *request;
    Workspace *ws;
    const Region *region;
    const Sums *sums;
    Proposals proposals;
    Draft draft;
    Outcome outcome;
} Job;

// Several times a 32-limb Montgomery product. Time grows with the square of the accesses, and with
// the cube of the stores that are left after simplifying.
enum {
    MOST_VALUES = 150 * 1000,
    MOST_ACCESSES = 4096,
    MOST_STORES = 256
};

static void check_size(Workspace *ws, const Region *region, int most_stores) {
    RegionStatistics size = ir_statistics(region);
    if (size.values > MOST_VALUES || size.loads + size.stores > MOST_ACCESSES ||
        size.stores > most_stores)
        refuse(ws, "it exceeds the largest region, of %d values, %d accesses and %d stores",
               MOST_VALUES, MOST_ACCESSES, MOST_STORES);
}

static void simplify(Job *job) {
    check_size(job->ws, job->request->region, MOST_ACCESSES);
    job->region = join_halves(ir_simplify(job->request->region));
    check_size(job->ws, job->region, MOST_STORES);
    check_simplification(job->request->region, job->region);
    if (!ir_statistics(job->region).multiplies && !ir_works_on_limbs(job->region))
        refuse(job->ws, "it has no multiply or carry chain whose result is used");
}

static void find_sums(Job *job) {
    job->sums = recognise(job->region);
    job->outcome.recognised = sums_describe(job->sums);
}

static void choose_plan(Job *job) {
    job->proposals =
        search_once(job->request->memo, job->sums, &job->request->target, job->request->effort);
    job->outcome.cost = job->proposals.at[0].cost;
    job->draft = draft_proposal(job->ws, job->sums, &job->request->target, job->proposals.at);
}

static bool have_same_algebra(const Proposal *a, const Proposal *b) {
    for (int shape = 0; shape < MOST_SHAPES; shape++)
        if ((a->choices.of_shape[shape] ^ b->choices.of_shape[shape]) & CHOICES_OF_ALGEBRA)
            return false;
    return true;
}

static bool repeats_algebra(const Proposals *proposals, int index) {
    for (int i = 0; i < index; i++)
        if (have_same_algebra(&proposals->at[i], &proposals->at[index]))
            return true;
    return false;
}

static void prove(Job *job) {
    const Request *request = job->request;
    const Margin margin = request->is_whole_body && !ir_statistics(job->region).multiplies
                              ? MARGIN_OF_CARRIES
                              : MARGIN_OF_REGION;
    const char *complaint = NULL;
    for (int i = 0, proofs = 0; i < job->proposals.count && proofs < MOST_PROOFS; i++) {
        const Proposal *proposal = &job->proposals.at[i];
        if (repeats_algebra(&job->proposals, i))
            continue;
        proofs++;
        if (!wins_by(margin, proposal->cost.cycles, request->original.cycles))
            break;
        Draft draft = draft_proposal(job->ws, job->sums, &request->target, proposal);
        const char *failure = validate(job->region, job->sums->cuts, &request->target, draft.code);
        if (!failure) {
            job->draft = draft;
            job->outcome.code = draft.code;
            job->outcome.cost = proposal->cost;
            return;
        }
        complaint = complaint ? complaint : failure;
    }
    if (complaint)
        refuse(job->ws, "the new code could not be proved: %s", complaint);
    const int before = (int)(request->original.cycles + 0.5);
    const int after = (int)(job->outcome.cost.cycles + 0.5);
    refuse(job->ws, "%s (%d -> %d cycles)",
           after < before ? "the new code would gain too little"
                          : "the new code would be no faster",
           before, after);
}

static void dump_lifted(const Job *job, FILE *out) {
    ir_print(job->request->region, out);
}

static void dump_simplified(const Job *job, FILE *out) {
    ir_print(job->region, out);
}

static void dump_sums(const Job *job, FILE *out) {
    sums_print(job->sums, out);
}

static void dump_chains(const Job *job, FILE *out) {
    chains_print(job->draft.chains, out);
}

static void dump_plan(const Job *job, FILE *out) {
    plan_print(job->draft.graph->plan, out);
}

static void dump_graph(const Job *job, FILE *out) {
    graph_print(job->draft.graph, out);
}

static void dump_listing(const Job *job, FILE *out) {
    const Outcome *outcome = &job->outcome;
    Cost original = job->request->original;
    fprintf(out, "# %s\n", outcome->recognised);
    fprintf(out, "# %d instructions, %.0f cycles predicted; GCC's code: %d and %.0f\n",
            outcome->cost.instructions, outcome->cost.cycles, original.instructions,
            original.cycles);
    if (outcome->refusal)
        fprintf(out, "# not used: %s\n", outcome->refusal);
    print_listing(job->region, job->draft.code, &job->request->target, out);
}

static void (*const stages[])(Job *) = {simplify, find_sums, choose_plan, prove};

static const struct {
    const char *suffix;
    int stages_needed;
    void (*print)(const Job *, FILE *);
} dumps[] = {
    {"lifted.ir", 0, dump_lifted}, {"simplified.ir", 1, dump_simplified},
    {"sums", 2, dump_sums},        {"chains", 3, dump_chains},
    {"plan", 3, dump_plan},        {"dot", 3, dump_graph},
    {"listing", 3, dump_listing},
};

typedef struct {
    const Job *job;
    void (*print)(const Job *, FILE *);
} Dump;

static void print_dump(const void *subject, FILE *out) {
    const Dump *dump = subject;
    dump->print(dump->job, out);
}

static void write_dump(Job *job, const char *suffix, void (*print)(const Job *, FILE *)) {
    const char *path = workspace_format(job->ws, "%s.%s", job->request->dump_prefix, suffix);
    if (!write_whole_file(path, print_dump, &(Dump){job, print}) && !job->outcome.dump_error)
        job->outcome.dump_error =
            workspace_format(job->ws, "cannot write %s: %s", path, strerror(errno));
}

typedef struct {
    Job *job;
    int stages_done;
} StageRun;

static void run_stages(void *argument) {
    for (StageRun *run = argument; run->stages_done < (int)(sizeof stages / sizeof *stages);
         run->stages_done++)
        stages[run->stages_done](run->job);
}

Outcome rewrite_region(const Request *request) {
    Job job = {.request = request, .ws = request->region->ws};
    StageRun run = {&job, 0};
    job.outcome.refusal = attempt(job.ws, run_stages, &run);
    if (workspace_fault(job.ws)) {
        job.outcome.refusal = workspace_fault(job.ws);
        job.outcome.code = NULL;
    }
    job.outcome.sums = job.sums;
    job.outcome.draft = job.draft.code;
    for (size_t i = 0; i < sizeof dumps / sizeof *dumps && request->dump_prefix; i++)
        if (run.stages_done >= dumps[i].stages_needed)
            write_dump(&job, dumps[i].suffix, dumps[i].print);
    return job.outcome;
}
