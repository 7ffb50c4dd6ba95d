// Forks the compiler, cuts the copy off from every output, and reads its verdicts from a pipe. A
// verdict is the subject's index, a space and the refusal if any, between two null characters. The
// text outside those is the copy's diagnostics. An empty verdict says that the copy ended in order.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/trial.h"

#include "gcc/options.h"

namespace dualcarry {
namespace {

// Less may be an error of the prediction.
constexpr double least_share_saved = 0.04;

// Unrolling may have swollen the code around the regions.
constexpr int most_growth = 4, small_function = 400;

// Only in the copy.
FILE *verdict_pipe = nullptr;
Subjects on_trial; // Valid until selection returns.

// What a verdict needs to know, taken before preparation changes the function.
struct Terms {
    size_t index;
    Choice choice;
    double cost_of_call;
};
std::vector<Terms> terms;
std::map<unsigned, Terms> awaited; // By the DECL_UID of the body.

// GCC opens its few outputs at the start, so their descriptors are low.
void disconnect_outputs(int spared) {
    const int nowhere = open("/dev/null", O_RDWR);
    if (nowhere < 0)
        _exit(FATAL_EXIT_CODE);
    for (int descriptor = 0; descriptor < std::max(spared, 256); descriptor++)
        if (descriptor != spared)
            dup2(nowhere, descriptor);
    dup2(spared, STDERR_FILENO);
    for (int i = TDI_none + 1; dump_file_info *dump = g->get_dumps()->get_dump_file_info(i); i++)
        dump->pstate = dump->alt_state = 0;
    flag_dump_final_insns = nullptr;
    options.report = false;
    options.bisect = {};
    options.effort = std::min(options.effort, EFFORT_SOME);
    options.export_dir.clear();

    // Go on to machine code even under -flto.
    flag_generate_lto = flag_generate_offload = 0;
    flag_fat_lto_objects = 1;
}

// Returns whether the copy ended in order.
bool receive_verdicts(FILE *in, const Subjects &subjects, std::string &diagnostics) {
    char *text = nullptr;
    size_t room = 0;
    bool has_ended = false;
    for (bool is_verdict = false; getdelim(&text, &room, '\0', in) > 0; is_verdict = !is_verdict) {
        char *space = nullptr;
        const size_t index = strtoul(text, &space, 10);
        if (!is_verdict)
            diagnostics += text;
        else if (!*text)
            has_ended = true;
        else if (space[1])
            subjects.at(index)->keep(space + 1);
        else
            subjects.at(index)->state = Subject::accepted;
    }
    free(text);
    return has_ended;
}

// Going on without the verdicts would let a crash, or a lack of memory, decide the code.
[[noreturn]] void fail_as_copy_did(int status, const std::string &diagnostics) {
    fputs(diagnostics.c_str(), stderr);
    if (WIFSIGNALED(status))
        internal_error("dualcarry: the trial compilation died: %s", strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == ICE_EXIT_CODE)
        exit(ICE_EXIT_CODE);
    fatal_error(UNKNOWN_LOCATION, "dualcarry: the trial compilation failed");
}

void end_trial(void * = nullptr, void * = nullptr) {
    if (!in_trial())
        return;
    fprintf(verdict_pipe, "%c%c", '\0', '\0');
    fflush(verdict_pipe);
    _exit(0);
}

// As under -Wfatal-errors.
[[gnu::destructor]] void end_trial_at_error() {
    if (in_trial() && (seen_error() || werrorcount))
        end_trial();
}

// The cycles that a function has to make up for: dispatch; a call and the registers that it saves;
// and, where the author asked for inlining, operands that no longer stay in registers.
double cost_of_a_call(const cgraph_node *node) {
    if (has_attribute(node->decl, "always_inline"))
        return 14;
    return DECL_DECLARED_INLINE_P(node->decl) && node->callers ? 6 : 2;
}

void run_copy(const Subjects &subjects) {
    int ends[2];
    fflush(nullptr);
    const pid_t copy = pipe(ends) == 0 ? fork() : -1;
    if (copy < 0)
        fatal_error(UNKNOWN_LOCATION, "dualcarry: cannot start a trial compilation: %m");
    if (copy == 0) {
        disconnect_outputs(ends[1]);
        verdict_pipe = stderr;
        on_trial = subjects;
        for (const Subject *subject : subjects)
            terms.push_back({terms.size(), subject->choice, cost_of_a_call(subject->node)});
        return;
    }
    close(ends[1]);
    FILE *in = fdopen(ends[0], "r");
    std::string diagnostics;
    const bool has_ended = in && receive_verdicts(in, subjects, diagnostics);
    if (in)
        fclose(in);
    int status = 0;
    waitpid(copy, &status, 0);
    if (!has_ended)
        fail_as_copy_did(status, diagnostics);
}

int instructions_left() {
    int count = 0;
    for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        count += NONDEBUG_INSN_P(insn);
    return count;
}

std::string objection(const Terms &subject, const Gain &gain) {
    if (!gain.refusal.empty() || is_asked_for(subject.choice))
        return gain.refusal;
    if (subject.choice == Choice::caller || subject.choice == Choice::formula)
        return gain.kept > gain.rewritten / 4 ? "too little of it can be rewritten in place" : "";
    if (gain.before - gain.after < std::max(subject.cost_of_call, least_share_saved * gain.before))
        return saves_too_little;
    if (instructions_left() > most_growth * gain.rewritten + small_function)
        return "too little of it can be rewritten";
    return "";
}

} // namespace

void register_trial(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, end_trial, nullptr);
    register_callback(plugin_name, PLUGIN_FINISH, end_trial, nullptr);
}

void try_subjects(const Subjects &subjects) {
    run_copy(subjects);
    // If the copy met an error, one function is to blame.
    for (Subject *subject : subjects) {
        if (!in_trial() && subject->state == Subject::undecided && subjects.size() > 1)
            run_copy({subject});
        if (!in_trial() && subject->state == Subject::undecided)
            subject->keep("it does not compile out of line and prepared");
    }
}

bool in_trial() {
    return verdict_pipe != nullptr;
}

const Subjects &subjects_on_trial() {
    return on_trial;
}

// GCC removes what the bodies do not reach, if for a moment nothing else is visible.
void compile_only_those_on_trial() {
    for (size_t i = 0; i < on_trial.size(); i++)
        awaited[DECL_UID(on_trial[i]->body->decl)] = terms[i];

    std::set<tree> visible;
    symtab_node *symbol = nullptr;
    FOR_EACH_DEFINED_SYMBOL (symbol) {
        if (symbol->externally_visible)
            visible.insert(symbol->decl);
        symbol->externally_visible = symbol->forced_by_abi = false;
        symbol->force_output = is_on_trial(symbol->decl);
        if (is_a<cgraph_node *>(symbol))
            DECL_STATIC_CONSTRUCTOR(symbol->decl) = DECL_STATIC_DESTRUCTOR(symbol->decl) = false;
    }
    symtab->remove_unreachable_nodes(nullptr);
    FOR_EACH_DEFINED_SYMBOL (symbol) {
        symbol->externally_visible = visible.count(symbol->decl) > 0;
        if (auto *function = dyn_cast<cgraph_node *>(symbol))
            function->local = function->local && function->local_p();
    }
}

bool is_on_trial(tree fndecl) {
    return awaited.count(DECL_UID(fndecl)) > 0;
}

std::string objection_to(const Gain &gain) {
    const auto entry = awaited.find(DECL_UID(current_function_decl));
    return entry == awaited.end() ? "" : objection(entry->second, gain);
}

void send_verdict(const Gain &gain) {
    const auto entry = awaited.find(DECL_UID(current_function_decl));
    if (entry == awaited.end())
        return;
    if (seen_error())
        end_trial();
    fprintf(verdict_pipe, "%c%zu %s%c", '\0', entry->second.index, objection_to(gain).c_str(),
            '\0');
    fflush(verdict_pipe);
    awaited.erase(entry);
    if (awaited.empty())
        end_trial();
}

} // namespace dualcarry
