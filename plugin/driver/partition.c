// SPDX-License-Identifier: GPL-3.0-or-later
// Each longest span is tried whole, in parts, or both, and the parts likewise. So a refusal or a
// loss in one multiplication does not forfeit its neighbours, and compile time stays near linear.
#include "driver/partition.h"

#include "ir/seams.h"

enum {
    // A longer span is cut at once, between multiplications: planning grows faster than its length.
    MOST_MULTIPLIES_TOGETHER = 640,
    // Up to here, separate multiplications are also tried one by one, as each then gets a closer
    // search. In a formula, what passes between them counts for more.
    MOST_MULTIPLIES_TO_TRY_APART = 48,
    LEAST_MULTIPLIES_APART = 4,
    // How often a refused multiplication is halved, in the hope of saving a fragment.
    MOST_CUTS_WITHIN = 2,
    LEAST_WORK_OF_A_TRY = 2 << 20 // lifting takes time too
};

static const double least_gain_in_parts = 0.03; // of the whole

// Spans that do not overlap, and the cycles of those that can be rewritten.
typedef struct {
    IntVec ids;
    double before, after;
} Cover;

typedef struct {
    bool exists;
    int next;
    Seam seam;
    int multiplies; // of the whole span
} Split;

static Cover cover_steps(Workspace *ws, Partitioner *partitioner, int start, int end,
                         int cuts_within);

static void append_cover(Workspace *ws, Cover *cover, Cover more) {
    VEC_EACH (id, more.ids)
        VEC_PUSH(ws, cover->ids, *id);
    cover->before += more.before;
    cover->after += more.after;
}

static int smaller_side(const Seam *seam, int multiplies) {
    return min_int(seam->multiplies, multiplies - seam->multiplies);
}

// Less is better: between multiplications, then between sums, then near the middle.
static int rank_of_seam(const Seam *seam, int multiplies) {
    return 4 * (seam->split_factors > 0) + 2 * (seam->split_sums > 0) +
           (4 * smaller_side(seam, multiplies) < multiplies);
}

static Split best_split(const Span *span) {
    const Seam *seams = ir_seams(span->region);
    Split best = {.multiplies = seams[span->region->nodes.count].multiplies};
    for (int i = 0; i < span->cut_point_count; i++) {
        const Seam *seam = &seams[span->cut_points[i].value];
        int lead = rank_of_seam(&best.seam, best.multiplies) - rank_of_seam(seam, best.multiplies);
        if (smaller_side(seam, best.multiplies) >= LEAST_MULTIPLIES_APART &&
            (!best.exists || lead > 0 || (lead == 0 && seam->cost < best.seam.cost)))
            best = (Split){true, span->cut_points[i].next, *seam, best.multiplies};
    }
    return best;
}

static Cover cover_halves(Workspace *ws, Partitioner *partitioner, const Span *span,
                          const Split *split, int cuts_within) {
    cuts_within += split->seam.split_factors > 0;
    Cover cover = cover_steps(ws, partitioner, span->start, split->next, cuts_within);
    append_cover(ws, &cover, cover_steps(ws, partitioner, split->next, span->end, cuts_within));
    return cover;
}

static Cover cover_between_diamonds(Workspace *ws, Partitioner *partitioner, const Span *span,
                                    int cuts_within) {
    Cover cover = {0};
    for (int i = 0, start = span->start; i <= span->diamond_count; i++) {
        int end = i < span->diamond_count ? span->diamonds[i] : span->end;
        append_cover(ws, &cover, cover_steps(ws, partitioner, start, end, cuts_within));
        start = end + 1;
    }
    return cover;
}

static bool is_between_multiplications(const Split *split) {
    return split->exists && split->seam.split_factors == 0;
}

// The old code is about as good as the new, so no part of it will gain much.
static bool is_near_miss(const Span *span, const Rewriting *whole) {
    return whole->cycles > 0.9 * span->cycles && whole->cycles < 1.1 * span->cycles;
}

// Empty if no way of dividing it is worth the time.
static Cover cover_parts(Workspace *ws, Partitioner *partitioner, const Span *span,
                         const Split *split, const Rewriting *whole, int cuts_within) {
    if (span->must_be_whole && !whole->is_refused)
        return (Cover){0};
    bool is_few = split->seam.split_sums == 0 && split->multiplies <= MOST_MULTIPLIES_TO_TRY_APART;
    bool tries_neighbours = is_between_multiplications(split) && (whole->is_refused || is_few);
    if (!tries_neighbours &&
        (whole->is_refused ? span->diamond_count > 0 : span->has_large_diamond))
        return cover_between_diamonds(ws, partitioner, span, cuts_within);
    bool tries_fragments = whole->is_refused && split->exists && cuts_within < MOST_CUTS_WITHIN &&
                           !is_near_miss(span, whole);
    return tries_neighbours || tries_fragments
               ? cover_halves(ws, partitioner, span, split, cuts_within)
               : (Cover){0};
}

static Cover cover_span(Workspace *ws, Partitioner *partitioner, const Span *span,
                        int cuts_within) {
    Cover whole = {0};
    VEC_PUSH(ws, whole.ids, span->id);
    if (partitioner->work > partitioner->budget) {
        partitioner->rewrite(partitioner->context, span, PACE_NONE);
        return whole;
    }
    const Split split = best_split(span);
    if (is_between_multiplications(&split) && split.multiplies > MOST_MULTIPLIES_TOGETHER &&
        !span->must_be_whole) {
        Cover halves = cover_halves(ws, partitioner, span, &split, cuts_within);
        partitioner->drop(partitioner->context, span->id);
        return halves;
    }
    const Pace pace = partitioner->work > partitioner->budget / 2 ? PACE_HURRIED : PACE_USUAL;
    const Rewriting rewriting = partitioner->rewrite(partitioner->context, span, pace);
    partitioner->work +=
        rewriting.work > LEAST_WORK_OF_A_TRY ? rewriting.work : LEAST_WORK_OF_A_TRY;
    if (!rewriting.is_refused) {
        whole.before = span->cycles;
        whole.after = rewriting.cycles;
    }
    const Cover parts = cover_parts(ws, partitioner, span, &split, &rewriting, cuts_within);

    // Parts overlap in time, so together they cannot have cost more than the whole.
    double gain_in_parts =
        (parts.before < span->cycles ? parts.before : span->cycles) - parts.after;
    double gain = whole.before - whole.after;
    if (partitioner->log)
        fprintf(partitioner->log,
                "Steps %d to %d, with %d multiplies, gain %.1f cycles; in parts, %.1f.\n",
                span->start, span->end, split.multiplies, gain, gain_in_parts);
    // A fragment that is saved must not hide why the multiply was refused.
    bool takes_parts = gain_in_parts > gain && gain_in_parts > least_gain_in_parts * span->cycles;
    for (int i = 0; i < parts.ids.count && !takes_parts; i++)
        partitioner->drop(partitioner->context, parts.ids.at[i]);
    if (!takes_parts && (!rewriting.is_refused || span->multiplies))
        return whole;
    partitioner->drop(partitioner->context, span->id);
    return takes_parts ? parts : (Cover){0};
}

static Cover cover_steps(Workspace *ws, Partitioner *partitioner, int start, int end,
                         int cuts_within) {
    Cover cover = {0};
    while (start < end) {
        const Span span = partitioner->lift(partitioner->context, start, end);
        start = max_int(span.end, start + 1);
        if (span.region)
            append_cover(ws, &cover, cover_span(ws, partitioner, &span, cuts_within));
        else
            partitioner->drop(partitioner->context, span.id);
    }
    return cover;
}

static void append_ids(Workspace *ws, IntVec *ids, Cover cover) {
    VEC_EACH (id, cover.ids)
        VEC_PUSH(ws, *ids, *id);
}

void partition_steps(Workspace *ws, Partitioner *partitioner, int start, int end, IntVec *ids) {
    append_ids(ws, ids, cover_steps(ws, partitioner, start, end, 0));
}

void partition_span(Workspace *ws, Partitioner *partitioner, Span span, IntVec *ids) {
    append_ids(ws, ids, cover_span(ws, partitioner, &span, 0));
}
