// The note is written beforehand, since after a crash the compiler's memory cannot be trusted.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/crash.h"

#include "gcc/prepare/prepare.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

char note[1024];
tree noted = NULL_TREE;

using Handler = void(int);
Handler *handlers_of_gcc[NSIG];

void print_note() {
    if (std::exchange(noted, NULL_TREE))
        std::ignore = write(STDERR_FILENO, note, strlen(note));
}

// GCC exits on a failed assertion, and when memory runs out.
[[gnu::destructor]] void print_note_at_exit() {
    if (noted && !seen_error() && !werrorcount)
        print_note();
}

// GCC's handler may crash in its turn, so the note comes first.
void on_crash(int number) {
    print_note();
    if (handlers_of_gcc[number] == SIG_DFL)
        raise(number);
    else if (handlers_of_gcc[number] != SIG_IGN)
        handlers_of_gcc[number](number);
}

bool catch_crashes() {
    // The crash may be that the stack is full.
    static char spare_stack[1 << 20];
    stack_t stack = {};
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, nullptr);

    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) {
        struct sigaction action = {};
        struct sigaction earlier = {};
        action.sa_handler = on_crash;
        action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESETHAND;
        sigaction(number, &action, &earlier);
        handlers_of_gcc[number] = earlier.sa_handler;
    }
    return true;
}

void begin_pass(void *, void *) {
    if (current_function_decl && is_prepared(current_function_decl))
        note_work_on(current_function_decl);
    else
        noted = NULL_TREE;
}

void end_passes(void *, void *) {
    noted = NULL_TREE;
}

} // namespace

void register_crash_note(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, begin_pass, nullptr);
    register_callback(plugin_name, PLUGIN_ALL_PASSES_END, end_passes, nullptr);
    register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_END, end_passes, nullptr);
}

void note_work_on(tree fndecl) {
    [[maybe_unused]] static const bool is_catching = catch_crashes();
    if (std::exchange(noted, fndecl) != fndecl)
        snprintf(note, sizeof note,
                 "dualcarry: the compiler failed while this plugin was working on '%.400s'; "
                 "-fplugin-arg-dualcarry-skip='%.400s' avoids that\n",
                 display_name(fndecl).c_str(), glob_for(fndecl).c_str());
}

} // namespace dualcarry
