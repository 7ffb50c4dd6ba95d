// A version must beat the function that GCC would emit, over one whole call. Its callees count as
// they will run, so a caller that only repeats their gain is not copied.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/judge.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/options.h"
#include "gcc/passes.h"
#include "gcc/prepare/copy.h"
#include "gcc/report/overlap-ways.h"
#include "gcc/report/remedies.h"
#include "gcc/report/report.h"
#include "gcc/select/attribute.h"
#include "gcc/select/conditions.h"
#include "gcc/select/hold.h"
#include "gcc/select/names.h"
#include "gcc/select/tags.h"
#include "gcc/select/trial.h"
#include "gcc/trace/trace.h"

namespace dualcarry {
namespace {

// Two tests and a jump.
constexpr double cycles_of_dispatch = 1.5;

// What a file may grow by for versions that nobody asked for: the larger of the two.
constexpr long bytes_in_a_file = 64 << 10;
constexpr double share_of_a_file = 1.0 / 3;
constexpr long bytes_per_instruction = 5, bytes_per_statement = 4;

struct Contestant : Entrant {
    unsigned body = 0;          // A DECL_UID.
    long growth = 0;            // In bytes.
    double gain = 0;            // In cycles.
    std::string hindrance = {}; // What may be to blame for a small gain.
    bool is_hindrance_slight = false, is_unsaturated = false;
};

std::vector<Contestant> contestants;
std::vector<Version> passed_over;
bool makes_forecasts = false;
std::set<unsigned> awaited;
std::set<unsigned> arithmetic_callees;
std::map<unsigned, Program> programs;
std::map<unsigned, Program> programs_on_overlap; // The same, with the tests of addresses failing.
long bytes_of_file = 0;

unsigned uid_of(const cgraph_node *node) {
    return DECL_UID(node->decl);
}

const Program *as_gcc_has_it(unsigned callee) {
    const auto found = programs.find(callee);
    return found == programs.end() ? nullptr : &found->second;
}

bool is_general_winner(const Contestant &contestant) {
    return contestant.gain > 0 && contestant.version.refusal.empty() &&
           contestant.version.constants.empty();
}

const Program *with_winners(unsigned callee) {
    for (const Contestant &other : contestants)
        if (is_general_winner(other) && uid_of(other.version.original) == callee)
            return &programs.at(other.body);
    return as_gcc_has_it(callee);
}

struct Race {
    Trace ours, rival;

    // Very unequal counts show that the two went different ways. One product may stand for four,
    // and where GCC hardly multiplies, a few products for its shifts and additions. A product of
    // halves with carries from top bits takes GCC over 20 times the instructions.
    bool is_fair() const {
        constexpr long slack = 4, most_shrinking = 32, instructions_a_product = 64;
        const long extra = slack + rival.instructions / instructions_a_product;
        return ours.is_complete && rival.is_complete && ours.meets_rewrite &&
               ours.multiplies <= 2 * rival.multiplies + extra &&
               rival.multiplies <= 8 * ours.multiplies + slack &&
               rival.instructions <= most_shrinking * ours.instructions;
    }

    bool is_won_by(Margin on_average, Margin on_each_core) const {
        for (size_t core = 0; core < ours.times.size(); core++) {
            const CallTime &mine = ours.times[core], &other = rival.times[core];
            if (!wins_by(on_each_core, mine.in_a_run, other.in_a_run) ||
                !wins_by(MARGIN_OF_LONE_CALL, mine.alone, other.alone))
                return false;
        }
        return wins_by(on_average, ours.cycles(), rival.cycles());
    }

    bool is_won_by(Margin margin) const {
        return is_won_by(margin, margin);
    }
};

// What a call would run without the version.
unsigned rival_of(const Version &version, int length) {
    for (const Contestant &other : contestants)
        if (version.is_for_common_length() && other.version.original == version.original &&
            is_general_winner(other) && length >= other.version.length.least)
            return other.body;
    return uid_of(version.original);
}

Race race(const Contestant &contestant, int length, const Program &ours, const Linker &our_callees,
          const Program &rival, const Linker &its_callees) {
    const Version &version = contestant.version;
    Race result;
    // An argument that is no length may lead past the arithmetic. Two equal ends cut a row short.
    for (const bool guesses_arguments : {true, false}) {
        result = {trace_call(ours, version, our_callees, length, guesses_arguments),
                  trace_call(rival, version, its_callees, length, guesses_arguments)};
        const bool is_cut_short =
            contestant.work.has_open_rows && result.rival.multiplies < length / 2;
        if (result.is_fair() && !is_cut_short &&
            result.ours.guesses_trips <= result.rival.guesses_trips)
            break;
    }
    if (version.adds_sets)
        for (CallTime &time : result.ours.times)
            time = {time.in_a_run + cycles_of_dispatch, time.alone + cycles_of_dispatch};
    return result;
}

Race race(const Contestant &contestant, int length) {
    const Version &version = contestant.version;
    const Linker linker = version.choice == Selection::found ? with_winners : as_gcc_has_it;
    return race(contestant, length, programs.at(contestant.body), linker,
                programs.at(rival_of(version, length)), linker);
}

int length_to_judge(const Version &version) {
    return version.is_for_common_length() ? static_cast<int>(version.constants[0].number)
                                          : TYPICAL_LENGTH;
}

// The figures are those that fall short, which need not be the means.
std::string shortfall(const Race &result, bool is_at_length) {
    double ours = result.ours.cycles(), rival = result.rival.cycles();
    const char *where = "";
    const bool wins_in_the_mean = wins_by(MARGIN_IF_FOUND, ours, rival);
    for (size_t core = 0; wins_in_the_mean && core < result.ours.times.size(); core++) {
        const CallTime &mine = result.ours.times[core], &other = result.rival.times[core];
        if (!wins_by(MARGIN_OF_LONE_CALL, mine.alone, other.alone))
            std::tie(ours, rival, where) = std::tuple(mine.alone, other.alone, " on an idle core");
        else if (mine.in_a_run * rival > ours * other.in_a_run)
            std::tie(ours, rival, where) =
                std::tuple(mine.in_a_run, other.in_a_run, " on one core");
    }
    const long before = __builtin_lround(rival), after = __builtin_lround(ours);
    return (after < before ? "a whole call would gain too little"
                           : "a whole call would be no faster") +
           (where + (" (" + std::to_string(before))) + " -> " + std::to_string(after) +
           (is_at_length ? " cycles at length " + std::to_string(TYPICAL_LENGTH) : " cycles") + ")";
}

std::string too_little(const Contestant &contestant, const Race &result) {
    if (!contestant.hindrance.empty() &&
        (!contestant.is_hindrance_slight || result.rival.cycles() < CYCLES_OF_FORMULA))
        return "a whole call would not gain: " + contestant.hindrance;
    return shortfall(result, contestant.version.length.exists()) +
           (contestant.is_unsaturated ? on_unsaturated_limbs : "");
}

// Unlike the contest, it compares with the build that has no plugin, callees and all.
void forecast(Contestant &contestant) {
    Version &version = contestant.version;
    const int length = length_to_judge(version);
    const auto run = [&](const Program &ours, int limbs) {
        return race(contestant, limbs, ours, with_winners, programs.at(uid_of(version.original)),
                    as_gcc_has_it);
    };
    const Race usual = run(programs.at(contestant.body), length);
    if (version.constants.empty() && contestant.work.has_open_loop &&
        run(programs.at(contestant.body), length / 2).ours.instructions != usual.ours.instructions)
        version.condition = condition_of_length(version);
    if (!usual.is_fair())
        return;
    version.forecast = {usual.rival.cycles(), usual.ours.cycles()};
    const auto on_overlap = programs_on_overlap.find(contestant.body);
    version.forecast.tests_overlap = on_overlap != programs_on_overlap.end();
    if (const Race rare = version.forecast.tests_overlap ? run(on_overlap->second, length) : Race();
        rare.is_fair())
        version.forecast.overlapping = rare.ours.cycles();
}

// `require` and `export=` ask for new code, however little it gains.
bool is_insisted_on(const Version &version) {
    return version.choice != Selection::found &&
           (!options.export_dir.empty() || is_required(version.original->decl) ||
            std::any_of(version.guests.begin(), version.guests.end(), is_required));
}

// From which on the version wins. The model is least sure of the shortest.
int least_length(const Contestant &contestant) {
    int length = TYPICAL_LENGTH / 2;
    for (; length > 0; length--) {
        const Race result = race(contestant, length);
        const bool is_short = length < PRODUCTS_OF_LONG_ROW;
        if (result.is_fair() ? !result.is_won_by(is_short ? MARGIN_IF_SHORT : MARGIN_OF_REGION)
                             : is_short)
            break;
    }
    // The comparison must not tell apart two arguments that the loops take for one length.
    const int divisor = contestant.version.length.divisor;
    return length == 0 ? 1 : (length / divisor + 1) * divisor;
}

// On a processor without ADX, or at a short length, a call can only lose against inlined code.
bool is_worth_a_call(const Contestant &contestant, const Race &result) {
    const double ours = result.ours.cycles(), rival = result.rival.cycles();
    if (contestant.work.has_open_loop ||
        (contestant.version.adds_sets && rival < CYCLES_TO_HIDE_CALL))
        return false;
    return !result.is_fair() || wins_by(MARGIN_OF_CALL, ours, rival);
}

bool wins(const Contestant &contestant, const Race &result) {
    if (contestant.version.is_for_common_length())
        return result.is_won_by(MARGIN_OF_COMMON_LENGTH);
    if (contestant.version.choice != Selection::found)
        return result.is_won_by(MARGIN_IF_ASKED, MARGIN_IF_ASKED_ON_EACH_CORE);
    if (result.rival.cycles() < CYCLES_OF_FORMULA || contestant.version.length.exists())
        return result.is_won_by(MARGIN_IF_FOUND);
    if (!contestant.work.has_open_loop)
        return result.is_won_by(MARGIN_OF_FORMULA, MARGIN_OF_FORMULA_ON_EACH_CORE);
    return result.is_won_by(MARGIN_IF_FOUND) ||
           (!contestant.work.has_open_rows &&
            result.is_won_by(MARGIN_OF_LOOPED_FORMULA, MARGIN_OF_FORMULA_ON_EACH_CORE));
}

// The linker looks for the check of the stack at the start of a function that calls out.
bool would_hide_stack_check(const Contestant &contestant) {
    const auto calls_out = [](unsigned function) {
        long calls = 0;
        for (const ProgramBlock &block : programs.at(function).blocks)
            for (const Operation &operation : block.operations)
                calls += operation.is_call;
        return calls > 1; // One is to __morestack.
    };
    const cgraph_node *original = contestant.version.original;
    return flag_split_stack && contestant.version.adds_sets &&
           (calls_out(contestant.body) || calls_out(uid_of(original)));
}

void judge(Contestant &contestant) {
    Version &version = contestant.version;
    const Race result = race(contestant, length_to_judge(version));
    const double ours = result.ours.cycles(), rival = result.rival.cycles();
    const bool is_found = version.choice == Selection::found;
    if (would_hide_stack_check(contestant))
        version.refusal = "it makes calls under -fsplit-stack, which rules out dispatch";
    else if (!result.is_fair() && is_found)
        version.refusal = result.ours.meets_rewrite || !result.ours.is_complete
                              ? "its gain cannot be predicted"
                              : "a typical call skips the new code";
    else if (result.is_fair() && !is_insisted_on(version) && !wins(contestant, result))
        version.refusal = too_little(contestant, result);
    version.is_worth_a_call &= is_worth_a_call(contestant, result);
    version.is_worth_a_call |= is_insisted_on(version);
    if (version.length.exists() && version.refusal.empty())
        version.length.least = least_length(contestant);
    contestant.gain = std::max(rival - ours, 1.0);

    long instructions = programs.at(contestant.body).instructions;
    if (replaces_original(version))
        instructions -= programs.at(uid_of(version.original)).instructions;
    contestant.growth = std::max(instructions, 1L) * bytes_per_instruction;
}

void keep_to_budget() {
    std::vector<Contestant *> best_first;
    for (Contestant &contestant : contestants)
        if (contestant.version.choice == Selection::found && contestant.version.refusal.empty())
            best_first.push_back(&contestant);
    // Gain for each byte. Other files call a small function more often than a large one. A common
    // length may never occur, so it gets what is left.
    const auto worth = [](const Contestant *contestant) {
        const auto bytes = static_cast<double>(contestant->growth);
        return std::make_pair(!contestant->version.is_for_common_length(),
                              contestant->heat * contestant->gain /
                                  (bytes * __builtin_sqrt(bytes)));
    };
    std::stable_sort(best_first.begin(), best_first.end(),
                     [&](auto *a, auto *b) { return worth(a) > worth(b); });
    long room = std::max(bytes_in_a_file,
                         static_cast<long>(share_of_a_file * static_cast<double>(bytes_of_file)));
    for (Contestant *contestant : best_first) {
        if (contestant->growth <= room)
            room -= contestant->growth;
        else
            contestant->version.refusal = "the file has spent its budget of code size";
    }
}

// Leaves one of each pair: the fallback if the other loses. A fault of either must be told.
void settle_fallbacks() {
    for (long i = 0; i < static_cast<long>(contestants.size()); i++) {
        const auto at = contestants.begin() + i;
        if (!at->is_fallback)
            continue;
        const std::string &own = at->version.refusal, &other = at[1].version.refusal;
        const bool stands_in = is_internal_error(own) || !other.empty();
        contestants.erase(stands_in && !is_internal_error(other) ? at + 1 : at);
    }
}

// Noted while the call graph is whole.
std::map<cgraph_node *, std::vector<cgraph_node *>> callees_of;
std::vector<cgraph_node *> entry_points;

// What the function calls once its winning versions stand in for it.
std::vector<cgraph_node *> callees_left_in(cgraph_node *node) {
    std::vector<cgraph_node *> left;
    for (const Contestant &contestant : contestants) {
        if (contestant.version.original != node || contestant.version.is_for_common_length())
            continue;
        if (!contestant.version.refusal.empty())
            return callees_of[node];
        left.push_back(node);
        for (const Site &site : contestant.work.sites)
            left.push_back(site.callee);
    }
    return left.empty() ? callees_of[node] : left;
}

// A helper needs no version of its own if those of its callers hold its body.
void drop_unreached() {
    Nodes reached;
    for (std::vector<cgraph_node *> pending = entry_points; !pending.empty();) {
        cgraph_node *node = pending.back();
        pending.pop_back();
        if (reached.insert(node).second)
            for (cgraph_node *callee : callees_left_in(node))
                pending.push_back(callee);
    }
    contestants.erase(std::remove_if(contestants.begin(), contestants.end(),
                                     [&](const Contestant &contestant) {
                                         return !reached.count(contestant.version.original) &&
                                                !is_internal_error(contestant.version.refusal);
                                     }),
                      contestants.end());
    passed_over.erase(
        std::remove_if(passed_over.begin(), passed_over.end(),
                       [&](const Version &version) { return !reached.count(version.original); }),
        passed_over.end());
}

[[noreturn]] void end_contest() {
    for (Contestant &contestant : contestants)
        if (contestant.version.refusal.empty())
            judge(contestant);
    settle_fallbacks();
    drop_unreached();
    keep_to_budget();

    std::vector<Version> verdicts;
    for (Contestant &contestant : contestants) {
        if (makes_forecasts && contestant.version.refusal.empty())
            forecast(contestant);
        verdicts.push_back(contestant.version);
    }
    verdicts.insert(verdicts.end(), passed_over.begin(), passed_over.end());
    tell_clones_apart(verdicts);
    end_trial(verdicts);
}

unsigned record_function(function *fun) {
    const unsigned uid = DECL_UID(fun->decl);
    if (!awaited.count(uid))
        return 0;
    const Program &program = programs[uid] = record_program(arithmetic_callees);
    for (edge way : makes_forecasts ? ways_for_overlap() : std::vector<edge>()) {
        Program &copy = programs_on_overlap.try_emplace(uid, program).first->second;
        copy.blocks[way->src->index].takes_first = nullptr;
        copy.blocks[way->src->index].guessed = way->dest->index;
    }
    return 0;
}

void end_function(void *, void *) {
    if (awaited.erase(DECL_UID(current_function_decl)) && awaited.empty())
        end_contest();
}

void await(cgraph_node *node) {
    if (!failed_to_compile(node->decl))
        awaited.insert(uid_of(node));
}

// GCC writes a comdat group whole.
bool is_needed(cgraph_node *node) {
    for (const symtab_node *mate : comdat_mates(node))
        if (awaited.count(DECL_UID(mate->decl)))
            return true;
    return awaited.count(uid_of(node));
}

void survey_file() {
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!is_emitted(node))
            continue;
        basic_block block;
        FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
            bytes_of_file +=
                bytes_per_statement * estimate_num_insns_seq(bb_seq(block), &eni_size_weights);
        for (const cgraph_edge *call = node->callees; call; call = call->next_callee)
            if (is_automatic(node->decl) || !is_skipped(node->decl))
                callees_of[node].push_back(callee_of(call));
        if (is_asked_for(node) || !guests_of(node->decl).empty() ||
            (is_automatic(node->decl) && !node->only_called_directly_p()))
            entry_points.push_back(node);
    }
}

} // namespace

void register_judge(const char *plugin_name) {
    insert_pass(RTL_PASS, "dualcarry_record", record_function, PASS_POS_INSERT_BEFORE, "*free_cfg");
    register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end_function, nullptr);
}

void enter_contest(std::vector<Entrant> proposed, bool wants_forecasts) {
    makes_forecasts = wants_forecasts;
    survey_file();
    for (Entrant &entrant : proposed) {
        if (entrant.is_passed_over) {
            passed_over.push_back(entrant.version);
            continue;
        }
        Contestant &contestant = contestants.emplace_back(Contestant{std::move(entrant)});
        Version &version = contestant.version;
        version.condition = condition_of_constants(version);
        version.is_worth_a_call =
            !has_call_with_constants(version.original) && !takes_copies(version.original->decl);
    }
    for (Contestant &contestant : contestants) {
        if (!contestant.version.refusal.empty())
            continue;
        contestant.body =
            uid_of(build_version(contestant.version, false, contestant.version.length));
        awaited.insert(contestant.body);
        await(contestant.version.original);
        arithmetic_callees.insert(uid_of(contestant.version.original));
        for (cgraph_node *helper : contestant.work.helpers) {
            await(helper);
            if (const Census &work = *work_of(helper, {}, false); work.quarters || work.carries)
                arithmetic_callees.insert(uid_of(helper));
        }
    }
    if (awaited.empty())
        end_contest();

    // GCC passes over what it has written already.
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        if (!is_emitted(node) || is_needed(node))
            continue;
        TREE_ASM_WRITTEN(node->decl) = true;
        node->release_body(true);
    }
}

void note_refusal(const std::string &refusal, const std::string &page) {
    for (Contestant &contestant : contestants) {
        if (contestant.body == DECL_UID(current_function_decl)) {
            contestant.version.refusal = refusal;
            contestant.version.page = page;
        }
    }
}

void note_tally(const Tally &tally) {
    for (Contestant &contestant : contestants) {
        if (contestant.body == DECL_UID(current_function_decl)) {
            contestant.hindrance = tally.hindrance();
            contestant.is_hindrance_slight = tally.is_hindrance_slight();
            contestant.is_unsaturated = tally.is_unsaturated();
            contestant.version.has_limb_work |= tally.has_sums() && contestant.work.quarters == 0;
        }
    }
}

} // namespace dualcarry
