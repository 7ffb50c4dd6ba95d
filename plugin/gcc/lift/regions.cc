// Each longest run is tried whole, in parts, or both, and the parts likewise. So a refusal or a
// loss in one multiplication does not forfeit its neighbours, and compile time stays near linear.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/regions.h"

#include "gcc/lift/regions-lift.h"
#include "gcc/options.h"

namespace dualcarry {
namespace {

// A run with more multiplies is cut at once: the processor overlaps large neighbours as well as the
// scheduler would. Multiplications that go into one sum, such as a product and its reduction, have
// more to gain from each other.
constexpr int most_multiplies_together = 640;
constexpr int most_multiplies_in_one_sum = 640;
constexpr int least_multiplies_apart = 4;

// How often a refused multiplication is halved, in the hope of saving some of it.
constexpr int most_cuts_within = 2;

constexpr double least_gain_in_parts = 0.03; // Of the whole.

// A fork with no more insns than this costs too little to be worth leaving out.
constexpr size_t small_fork_insns = 16;

// Bounds the time for one function, as the turnover of its workspaces: about 3 s a gigabyte. Past
// half of it the search is the shortest.
size_t work_budget() {
    constexpr size_t gigabytes[EFFORT_COUNT] = {2, 4, 6, 60};
    return gigabytes[options.effort] << 30;
}

constexpr size_t least_work_of_a_try = 2 << 20; // Lifting takes time too.

// Regions that do not overlap, and the cycles of those that can be rewritten.
struct Cover {
    std::vector<Candidate> candidates;
    double before = 0, after = 0;

    void append(Cover more) {
        for (Candidate &candidate : more.candidates)
            candidates.push_back(std::move(candidate));
        before += more.before;
        after += more.after;
    }
};

struct Cut {
    Steps::const_iterator next;
    Seam seam;
    int multiplies; // Of the whole run.
    bool exists;
};

// A cut between multiplications comes first, then one near the middle, then a cheap one.
Cut best_cut(const Run &run) {
    const Region *region = run.candidate.request.region;
    const Seam *seams = ir_seams(region);
    Cut best = {run.end, {}, seams[region->nodes.count].multiplies, false};
    const auto smaller_side = [&](const Seam &seam) {
        return std::min(seam.multiplies, best.multiplies - seam.multiplies);
    };
    const auto rank = [&](const Seam &seam) {
        return std::make_tuple(seam.split_factors > 0, seam.split_sums > 0,
                               4 * smaller_side(seam) < best.multiplies, seam.cost);
    };
    for (const Joint &joint : run.joints) {
        const Seam &seam = seams[joint.value];
        if (smaller_side(seam) >= least_multiplies_apart &&
            (!best.exists || rank(seam) < rank(best.seam)))
            best = {joint.next, seam, best.multiplies, true};
    }
    return best;
}

bool is_large(const Fork &fork) {
    return insns_in(fork) > small_fork_insns;
}

// GCC's code is about as good as ours, so no part of it will gain much.
bool is_near_miss(const Candidate &candidate) {
    const double cycles = candidate.outcome.cost.cycles;
    const double original = candidate.request.original.cycles;
    return cycles > 0.9 * original && cycles < 1.1 * original;
}

class Divider {
  public:
    Divider(const Solver &solver, Division &division) : solve(solver), notes(division) {}

    Cover cover_steps(Steps::const_iterator start, Steps::const_iterator end, int cuts_within);
    Cover cover_run(Run run, int cuts_within);

  private:
    Cover cover_halves(const Run &run, const Cut &cut, int cuts_within);
    Cover cover_between_forks(const Run &run, int cuts_within);

    const Solver &solve;
    Division &notes;
    const Frame frame;
    size_t work = 0;
};

Cover Divider::cover_steps(Steps::const_iterator start, Steps::const_iterator end,
                           int cuts_within) {
    Cover cover;
    while (start != end) {
        Run run = lift_longest_run(frame, start, end, notes);
        start = std::max(run.end, start + 1);
        if (run.candidate.request.region)
            cover.append(cover_run(std::move(run), cuts_within));
    }
    return cover;
}

Cover Divider::cover_halves(const Run &run, const Cut &cut, int cuts_within) {
    cuts_within += cut.seam.split_factors > 0;
    Cover cover = cover_steps(run.start, cut.next, cuts_within);
    cover.append(cover_steps(cut.next, run.end, cuts_within));
    return cover;
}

Cover Divider::cover_between_forks(const Run &run, int cuts_within) {
    Cover cover;
    for (auto start = run.start; start != run.end;) {
        const auto fork = std::find_if(start, run.end, std::mem_fn(&Step::is_fork));
        cover.append(cover_steps(start, fork, cuts_within));
        start = fork == run.end ? fork : fork + 1;
    }
    return cover;
}

Cover Divider::cover_run(Run run, int cuts_within) {
    Candidate &candidate = run.candidate;
    if (work > work_budget()) {
        candidate.outcome.refusal = "the function has spent its budget of compile time";
        Cover kept;
        kept.candidates.push_back(std::move(candidate));
        return kept;
    }
    const Cut cut = best_cut(run);
    const bool is_between = cut.exists && cut.seam.split_factors == 0;
    // Only a whole body can be exported.
    const bool must_be_whole = candidate.is_whole_body && !options.export_dir.empty();
    const int most =
        cut.seam.split_sums > 0 ? most_multiplies_in_one_sum : most_multiplies_together;
    if (is_between && cut.multiplies > most && !must_be_whole)
        return cover_halves(run, cut, cuts_within);

    if (work > work_budget() / 2)
        candidate.request.effort = EFFORT_LEAST;
    candidate.outcome = solve(candidate.request);
    work += std::max(workspace_turnover(candidate.workspace.get()), least_work_of_a_try);
    const bool is_refused = candidate.outcome.refusal != nullptr;
    if (is_refused && candidate.is_whole_body)
        notes.whole_refusal = candidate.outcome.refusal;
    const std::vector<Fork> &forks = candidate.forks;
    const bool tries_neighbours =
        is_between && (is_refused || (cut.seam.split_sums == 0 && cut.multiplies <= 48));
    const bool tries_branches =
        !tries_neighbours &&
        (is_refused ? !forks.empty() : std::any_of(forks.begin(), forks.end(), is_large));
    const bool tries_scraps =
        is_refused && cut.exists && cuts_within < most_cuts_within && !is_near_miss(candidate);
    const bool may_divide = is_refused || !must_be_whole;
    Cover parts;
    if (may_divide && tries_branches)
        parts = cover_between_forks(run, cuts_within);
    else if (may_divide && (tries_neighbours || tries_scraps))
        parts = cover_halves(run, cut, cuts_within);

    // Parts overlap in time, so together they cannot have cost more than the whole.
    const double original = candidate.request.original.cycles;
    const double gain_in_parts = std::min(parts.before, original) - parts.after;
    Cover whole;
    if (!is_refused)
        whole = {{}, original, candidate.outcome.cost.cycles};
    if (dump_file)
        fprintf(dump_file,
                "Insns %d to %d%s, with %d multiplies, gain %.1f cycles; in parts, %.1f.\n",
                INSN_UID(candidate.first), INSN_UID(candidate.last),
                candidate.is_whole_body ? ", the whole body" : "", cut.multiplies,
                whole.before - whole.after, gain_in_parts);
    // A scrap that is saved must not hide why the multiply was refused.
    if (gain_in_parts > std::max(whole.before - whole.after, least_gain_in_parts * original))
        return parts;
    if (!is_refused || candidate.multiplies)
        whole.candidates.push_back(std::move(candidate));
    return whole;
}

} // namespace

Division divide_function(const Solver &solve) {
    Division division;
    // These return to the function along edges that liveness does not know.
    if (cfun->calls_setjmp || cfun->has_nonlocal_label || crtl->calls_eh_return) {
        division.obstacle = "setjmp or a non-local jump";
        return division;
    }

    df_analyze();
    const std::vector<Chain> chains = chains_of_function();
    Divider divider(solve, division);
    Cover cover;
    Run whole;
    if (chains.size() == 1 && lift_whole_body(chains[0], whole))
        cover = divider.cover_run(std::move(whole), 0);
    else
        for (const Chain &chain : chains)
            cover.append(divider.cover_steps(chain.steps.begin(), chain.steps.end(), 0));
    division.candidates = std::move(cover.candidates);
    return division;
}

} // namespace dualcarry
