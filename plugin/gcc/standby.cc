// The standby waits on a pipe. The end of the pipe dismisses it, and the address of a pass wakes
// it. The failed process then only passes on its exit status, since the driver knows no other.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/standby.h"

namespace dualcarry {
namespace {

// Diverts what is written to a stream, until it is known to come from work that succeeded.
class HeldOutput {
  public:
    explicit HeldOutput(FILE *output) : stream(output), held(output ? tmpfile() : nullptr) {}
    ~HeldOutput() {
        if (held)
            fclose(held);
    }
    HeldOutput(const HeldOutput &) = delete;
    HeldOutput &operator=(const HeldOutput &) = delete;

    bool is_ready() const {
        return held || !stream;
    }
    void hold() {
        if (!stream)
            return;
        original = dup(fileno(stream));
        dup2(fileno(held), fileno(stream));
    }
    void release() {
        if (!stream)
            return;
        fflush(stream);
        dup2(original, fileno(stream));
        close(original);
        rewind(held);
        char text[BUFSIZ];
        while (const size_t size = fread(text, 1, sizeof text, held))
            fwrite(text, 1, size, stream);
    }

  private:
    FILE *stream; // There is no assembly file while a link is being planned.
    FILE *held;
    int original = -1;
};

constexpr int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// What a handler needs is not on the heap, which is the likelier to be damaged.
pid_t worker = 0, standby = 0;
int alarm_pipe = -1;

// What dismissal undoes.
struct Watch {
    HeldOutput assembly{asm_out_file}, diagnostics{stderr};
    struct sigaction earlier[ARRAY_SIZE(crashes)] = {};
};
Watch *watch = nullptr;

// A trial compilation inherits the watch, but is not what is being watched.
bool is_watched() {
    return worker == getpid();
}

// This runs in a signal handler.
[[noreturn]] void hand_over(int) {
    int status = 0;
    if (!is_watched() || write(alarm_pipe, &current_pass, sizeof(void *)) < 0 ||
        waitpid(standby, &status, 0) < 0)
        _exit(ICE_EXIT_CODE);
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

// GCC exits on a failed assertion, and when memory runs out. After an error there is nothing to
// save.
[[gnu::destructor]] void hand_over_at_exit() {
    if (is_watched() && !seen_error())
        hand_over(0);
    dismiss_standby();
}

void catch_failures() {
    // The crash may be that the stack is full.
    static char spare_stack[1 << 16];
    stack_t stack = {};
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, nullptr);

    struct sigaction action = {};
    action.sa_handler = hand_over;
    action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESETHAND;
    for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
        sigaction(crashes[i], &action, &watch->earlier[i]);
}

std::string wait_for_failure(int end) {
    const opt_pass *pass = nullptr;
    if (read(end, &pass, sizeof(void *)) <= 0)
        _exit(0);
    close(end);
    return std::string("internal error: the compiler failed at the pass ") +
           (pass ? pass->name : "manager");
}

} // namespace

std::string post_standby() {
    auto next = std::make_unique<Watch>();
    int ends[2];
    if (!next->assembly.is_ready() || !next->diagnostics.is_ready() || pipe(ends) != 0)
        return "";
    fflush(nullptr);
    standby = fork();
    if (standby == 0) {
        close(ends[1]);
        return wait_for_failure(ends[0]);
    }
    close(ends[0]);
    if (standby < 0) {
        close(ends[1]);
        return "";
    }
    watch = next.release();
    worker = getpid();
    alarm_pipe = ends[1];
    watch->assembly.hold();
    watch->diagnostics.hold();
    catch_failures();
    return "";
}

void dismiss_standby() {
    if (!is_watched())
        return;
    worker = 0;
    const std::unique_ptr<Watch> over(std::exchange(watch, nullptr));
    for (size_t i = 0; i < ARRAY_SIZE(crashes); i++)
        sigaction(crashes[i], &over->earlier[i], nullptr);
    close(alarm_pipe);
    over->assembly.release();
    over->diagnostics.release();
    waitpid(standby, nullptr, 0);
}

} // namespace dualcarry
