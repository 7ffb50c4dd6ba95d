// A call runs the code for arrays that are apart or that for an overlap, so the two are never
// added.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/tally.h"

#include "gcc/report/brief.h"
#include "gcc/report/overlap-ways.h"

namespace dualcarry {
namespace {

// Beside new code, a smaller region that would not gain is left to the page.
constexpr double cycles_worth_a_word = 16;

// Copies of the arguments have the line of the definition.
location_t start_of(const Candidate &candidate) {
    for (const rtx_insn *insn : candidate.insns)
        if (NONDEBUG_INSN_P(insn) && INSN_HAS_LOCATION(insn) &&
            insn_line(insn) != DECL_SOURCE_LINE(current_function_decl))
            return INSN_LOCATION(insn);
    return DECL_SOURCE_LOCATION(current_function_decl);
}

// The core knows lines, but no files.
std::string place_of_refusal(const Candidate &candidate) {
    const char *refusal = candidate.outcome.refusal;
    if (const char *line = refusal ? strstr(refusal, " at line ") : nullptr)
        for (const rtx_insn *insn : candidate.insns)
            if (NONDEBUG_INSN_P(insn) && INSN_HAS_LOCATION(insn) &&
                insn_line(insn) == strtol(line + strlen(" at line "), nullptr, 10))
                return at_place(INSN_LOCATION(insn));
    return candidate.is_whole_body ? "" : at_place(start_of(candidate));
}

std::string with_place(std::string refusal, const std::string &place) {
    const size_t line = refusal.find(" at line ");
    if (place.empty())
        return refusal;
    if (line == std::string::npos)
        return place.substr(1) + ", " + refusal;
    return refusal.replace(line, refusal.find(' ', line + strlen(" at line ")) - line, place);
}

bool names_buckets(const std::string &kind) {
    return kind.find("unsaturated") != std::string::npos;
}

} // namespace

Tally::Tally(const Division &division)
    : culprit(find_culprit(division)), has_arithmetic(has_arithmetic_insns()) {
    chain_kept = division.chain_refusal;
    const std::vector<bool> is_aside = blocks_for_overlap();
    for (const Candidate &candidate : division.candidates) {
        places[&candidate] = place_of_refusal(candidate);
        if (is_aside[BLOCK_FOR_INSN(candidate.first)->index])
            regions_for_overlap.insert(&candidate);
    }
}

void Tally::Way::add(const std::string &kind, Cost old_cost, Cost new_cost) {
    auto same = std::find_if(parts.begin(), parts.end(),
                             [&](const Part &earlier) { return earlier.kind == kind; });
    if (same == parts.end())
        same = parts.insert(same, {kind, 0, 0});
    same->count++;
    same->cycles += old_cost.cycles;
    before.instructions += old_cost.instructions;
    before.cycles += old_cost.cycles;
    after.instructions += new_cost.instructions;
    after.cycles += new_cost.cycles;
}

std::string Tally::Way::detail() const {
    std::string text;
    for (const Part &part : parts)
        text += (text.empty() ? "" : "; ") + part.kind +
                (part.count > 1 ? " in " + std::to_string(part.count) + " places" : "");
    char figures[128];
    snprintf(figures, sizeof figures, " (%d -> %d instructions, %.0f -> %.0f cycles predicted).",
             before.instructions, after.instructions, before.cycles, after.cycles);
    return text + figures;
}

void Tally::add_loop(const LoopVerdict &loop) {
    if (loop.is_nest)
        nest = loop.recognised;
    else if (loop.refusal.empty())
        apart.add(loop.recognised, loop.before, loop.after);
    else if (loop_kept.empty())
        loop_kept = loop.refusal;
}

void Tally::add_region(const Candidate &candidate, const char *refusal) {
    const Cost &original = candidate.request.original;
    const std::string kind = candidate.outcome.recognised ? candidate.outcome.recognised : "";
    found_sums |= !kind.empty();
    if (!refusal) {
        (is_for_overlap(candidate) ? overlapping : apart)
            .add(kind, original, candidate.outcome.cost);
    } else if (!is_for_overlap(candidate) && original.instructions >= largest_kept.instructions) {
        largest_kept = original;
        kind_kept = kind;
        region_lacks_gain = strstr(refusal, "the new code would") == refusal;
        region_kept = with_place(refusal, places.at(&candidate));
    }
}

bool Tally::is_unsaturated() const {
    return names_buckets(kind_kept) ||
           std::any_of(apart.parts.begin(), apart.parts.end(),
                       [](const Part &part) { return names_buckets(part.kind); });
}

std::string Tally::what() const {
    const std::vector<Part> &parts = main_way().parts;
    if (!nest.empty())
        return nest;
    if (parts.size() <= 2)
        return parts[0].kind + (parts.size() == 2 ? ", then " + parts[1].kind : "");
    const Part *largest = parts.data();
    int count = 0;
    for (const Part &part : parts) {
        count += part.count;
        largest = part.cycles > largest->cycles ? &part : largest;
    }
    return largest->kind + " (largest of " + std::to_string(count) + " parts)";
}

std::string Tally::detail() const {
    const std::string heading = nest.empty() ? "New code: " : "New code for " + nest + ": ";
    return (apart.parts.empty() ? "" : heading + apart.detail()) +
           (overlapping.parts.empty() ? "" : " If the arrays overlap: " + overlapping.detail());
}

std::string Tally::hindrance() const {
    if (!loop_kept.empty())
        return loop_kept;
    return region_kept.empty() || region_lacks_gain ? culprit.clause : region_kept;
}

bool Tally::is_hindrance_slight() const {
    return hindrance() == culprit.clause && !culprit.is_mendable;
}

std::string Tally::reason() const {
    if (!hindrance().empty() && !(has_new_code() && is_hindrance_slight()))
        return hindrance();
    const bool is_trifle = has_new_code() && largest_kept.cycles < cycles_worth_a_word;
    if (!region_kept.empty() && !is_trifle)
        return region_kept + (names_buckets(kind_kept) ? on_unsaturated_limbs : "");
    if (has_new_code())
        return "";
    if (!chain_kept.empty())
        return chain_kept;
    return has_arithmetic ? "its carries form no chain that would gain"
                          : "no 64x64-bit multiply or carry chain is left after optimisation";
}

} // namespace dualcarry
