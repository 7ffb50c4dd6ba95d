// The copy is cut off from every output but one pipe. That carries its diagnostics, then a null
// character, then its message. Addresses of objects from before the fork mean the same in both.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/trial.h"

#include "gcc/options.h"

namespace dualcarry {
namespace {

bool is_copy = false;
std::set<tree> uncompilable; // Functions of the source, which only the running trial consults.

class Message {
  public:
    template <typename Plain> void put(const Plain &item) {
        bytes.append(reinterpret_cast<const char *>(&item),
                     reinterpret_cast<const char *>(&item + 1));
    }
    template <typename List> void put_all(const List &items) {
        put(items.size());
        for (const auto &item : items)
            put(item);
    }
    template <typename Plain> Plain take() {
        Plain item[1] = {};
        next += bytes.copy(reinterpret_cast<char *>(item), sizeof item, next);
        return item[0];
    }
    template <typename List> List take_all() {
        List items;
        for (auto count = take<size_t>(); count > 0; count--)
            items.push_back(take<typename List::value_type>());
        return items;
    }

    std::string bytes;

  private:
    size_t next = 0;
};

// All of a version that is plain data.
struct Header {
    cgraph_node *original;
    tree origin;
    Selection choice;
    bool is_worth_a_call, adds_sets, has_limb_work;
    Length length;
    Forecast forecast;
};

struct Farewell {
    bool met_error;
    tree culprit;
};

[[noreturn]] void send(Farewell ending, const std::vector<Version> &verdicts) {
    Message message;
    message.put(ending);
    size_t size = 0;
    const auto *memo = static_cast<const char *>(memo_bytes(shared_memo(), &size));
    message.put_all(std::string(memo, memo + size));
    message.put(verdicts.size());
    for (const Version &version : verdicts) {
        message.put(Header{version.original, version.origin, version.choice,
                           version.is_worth_a_call, version.adds_sets, version.has_limb_work,
                           version.length, version.forecast});
        message.put_all(version.constants);
        message.put_all(version.refusal);
        message.put_all(version.guests);
        message.put_all(version.page);
        message.put_all(version.condition);
    }
    fprintf(stderr, "%c%zu ", '\0', message.bytes.size());
    fwrite(message.bytes.data(), 1, message.bytes.size(), stderr);
    fflush(stderr);
    _exit(0);
}

std::vector<Version> verdicts_in(Message &message) {
    const auto memo = message.take_all<std::string>();
    memo_load(shared_memo(), memo.data(), memo.size());
    std::vector<Version> verdicts;
    for (auto count = message.take<size_t>(); count > 0; count--) {
        const auto header = message.take<Header>();
        verdicts.push_back(
            {header.original, header.origin, header.choice, message.take_all<Constants>(),
             message.take_all<std::string>(), message.take_all<std::vector<tree>>(),
             header.is_worth_a_call, header.length, header.adds_sets, header.has_limb_work,
             message.take_all<std::string>(), message.take_all<std::string>(), header.forecast});
    }
    return verdicts;
}

// GCC opens its few outputs at the start, so their descriptors are low. At link time it also keeps
// an input open, from which it maps each body.
void disconnect_outputs(int pipe_end) {
    const int nowhere = open("/dev/null", O_RDWR);
    if (nowhere < 0)
        _exit(FATAL_EXIT_CODE);
    for (int descriptor = 0; descriptor < std::max(pipe_end, 256); descriptor++)
        if (descriptor != pipe_end && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            dup2(nowhere, descriptor);
    dup2(pipe_end, STDERR_FILENO);
    for (int i = TDI_none + 1; dump_file_info *dump = g->get_dumps()->get_dump_file_info(i); i++)
        dump->pstate = dump->alt_state = 0;
    flag_dump_final_insns = nullptr;
    warnings_are_off() = true;
    options.bisect = {};

    // Go on to machine code even under -flto.
    flag_generate_lto = flag_generate_offload = 0;
    flag_fat_lto_objects = 1;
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

Message receive(pid_t copy, int pipe_end) {
    std::string all;
    char chunk[1 << 14];
    for (ssize_t size; (size = read(pipe_end, chunk, sizeof chunk)) > 0;)
        all.append(chunk, size);
    close(pipe_end);
    int status = 0;
    waitpid(copy, &status, 0);

    const std::string diagnostics = all.substr(0, all.find('\0'));
    const size_t start = all.find(' ', diagnostics.size());
    // An error of the plugin's own, such as a full disk, is no property of the function.
    if (start == std::string::npos || diagnostics.find("dualcarry: ") != std::string::npos ||
        strtoul(&all[diagnostics.size() + 1], nullptr, 10) != all.size() - start - 1)
        fail_as_copy_did(status, diagnostics);
    Message message;
    message.bytes = all.substr(start + 1);
    return message;
}

// GCC compiles no further function after an error.
void end_at_error(void *, void *) {
    if (is_copy && seen_error())
        send({true, current_function_decl ? DECL_ORIGIN(current_function_decl) : NULL_TREE}, {});
}

// As under -Wfatal-errors.
[[gnu::destructor]] void end_at_fatal_error() {
    end_at_error(nullptr, nullptr);
}

} // namespace

void register_trial(const char *plugin_name) {
    for (const plugin_event event : {PLUGIN_OVERRIDE_GATE, PLUGIN_ALL_PASSES_END, PLUGIN_FINISH})
        register_callback(plugin_name, event, end_at_error, nullptr);
}

std::vector<Version> run_trial() {
    for (uncompilable.clear();;) {
        int ends[2];
        fflush(nullptr);
        const pid_t copy = pipe(ends) == 0 ? fork() : -1;
        if (copy < 0)
            fatal_error(UNKNOWN_LOCATION, "dualcarry: cannot start a trial compilation: %m");
        if (copy == 0) {
            is_copy = true;
            disconnect_outputs(ends[1]);
            return {};
        }
        close(ends[1]);
        Message message = receive(copy, ends[0]);
        const auto ending = message.take<Farewell>();
        std::vector<Version> verdicts = verdicts_in(message);
        // An error that leaving its function out does not cure is the user's, and will come again.
        if (!ending.met_error || !uncompilable.insert(ending.culprit).second)
            return verdicts;
    }
}

bool in_trial() {
    return is_copy;
}

void end_trial(const std::vector<Version> &verdicts) {
    send({false, NULL_TREE}, verdicts);
}

bool failed_to_compile(tree fndecl) {
    return uncompilable.count(DECL_ORIGIN(fndecl)) > 0;
}

Memo *shared_memo() {
    static Memo *const memo = memo_new(workspace_new());
    return memo;
}

} // namespace dualcarry
