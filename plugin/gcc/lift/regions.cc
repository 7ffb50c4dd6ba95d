// Lifts the runs that the core's partitioner asks for, and hands them to the solver.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/regions.h"

#include "gcc/lift/regions-lift.h"
#include "gcc/options.h"

namespace dualcarry {
namespace {

// A diamond with no more insns than this costs too little to be worth leaving out.
constexpr size_t small_diamond_insns = 16;

// Bounds the time for one function, as the turnover of its workspaces: about 3 s a gigabyte.
size_t work_budget() {
    constexpr size_t gigabytes[EFFORT_COUNT] = {2, 4, 6, 60};
    return gigabytes[options.effort] << 30;
}

class Divider {
  public:
    Divider(const Solver &solver, Division &division) : solve(solver), notes(division) {}

    void divide(const StepSequence &sequence, bool is_only_one) {
        steps = &sequence.steps;
        const OwnedWorkspace workspace = make_workspace();
        IntVec ids = {};
        Run whole;
        if (is_only_one && lift_whole_body(sequence, whole))
            partition_span(workspace.get(), &partitioner, keep(std::move(whole)), &ids);
        else
            partition_steps(workspace.get(), &partitioner, 0, static_cast<int>(steps->size()),
                            &ids);
        VEC_EACH (id, ids)
            notes.candidates.push_back(std::move(runs.at(*id).candidate));
    }

  private:
    int number_of(RtlSteps::const_iterator step) const {
        return static_cast<int>(step - steps->begin());
    }

    Span keep(Run lifted) {
        const int id = count++;
        Run &run = runs[id] = std::move(lifted);
        const Candidate &candidate = run.candidate;
        for (CutPoint &point : run.cut_points)
            point.next += number_of(run.start);
        for (auto step = run.start; step != run.end; ++step)
            if (step->is_diamond())
                run.diamonds.push_back(number_of(step));
        const auto is_large = [](const Diamond &diamond) {
            return insns_in(diamond) > small_diamond_insns;
        };
        return {id,
                number_of(run.start),
                number_of(run.end),
                candidate.request.region,
                run.cut_points.data(),
                static_cast<int>(run.cut_points.size()),
                run.diamonds.data(),
                static_cast<int>(run.diamonds.size()),
                std::any_of(candidate.diamonds.begin(), candidate.diamonds.end(), is_large),
                candidate.multiplies,
                candidate.is_whole_body && !options.export_dir.empty(),
                candidate.request.original.cycles};
    }

    static Span lift(void *context, int start, int limit) {
        auto &self = *static_cast<Divider *>(context);
        const auto first = self.steps->begin();
        return self.keep(lift_longest_run(self.frame, first + start, first + limit, self.notes));
    }

    static Rewriting rewrite(void *context, const Span *span, Pace pace) {
        auto &self = *static_cast<Divider *>(context);
        Candidate &candidate = self.runs.at(span->id).candidate;
        if (pace == PACE_NONE) {
            candidate.outcome.refusal = "the function has spent its budget of compile time";
            return {true, 0, 0};
        }
        if (pace == PACE_HURRIED)
            candidate.request.effort = EFFORT_LEAST;
        const Outcome &outcome = candidate.outcome = self.solve(candidate.request);
        if (outcome.refusal && candidate.is_whole_body)
            self.notes.whole_refusal = outcome.refusal;
        if (outcome.refusal && !candidate.multiplies && self.notes.chain_refusal.empty() &&
            outcome.recognised && strstr(outcome.recognised, "-limb "))
            self.notes.chain_refusal = outcome.refusal;
        return {outcome.refusal != nullptr, outcome.cost.cycles,
                workspace_turnover(candidate.workspace.get())};
    }

    static void drop(void *context, int id) {
        static_cast<Divider *>(context)->runs.erase(id);
    }

    const Solver &solve;
    Division &notes;
    const Frame frame;
    const RtlSteps *steps = nullptr;
    std::map<int, Run> runs;
    int count = 0;
    Partitioner partitioner = {this, lift, rewrite, drop, work_budget(), 0, dump_file};
};

} // namespace

Division divide_function(const Solver &solve) {
    Division division;
    // These return to the function along edges that liveness does not know.
    if (cfun->calls_setjmp || cfun->has_nonlocal_label || crtl->calls_eh_return) {
        division.obstacle = "setjmp or a non-local jump";
        return division;
    }

    df_analyze();
    const std::vector<StepSequence> sequences = sequences_of_function();
    Divider divider(solve, division);
    for (const StepSequence &sequence : sequences)
        divider.divide(sequence, sequences.size() == 1);
    return division;
}

} // namespace dualcarry
