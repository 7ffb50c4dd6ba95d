// Reasons come as text from every stage, so they are known here by a phrase. The docs suite checks
// that each phrase is on the page of refusals, which it checks against those stages.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/remedies.h"

namespace dualcarry {
namespace {

constexpr char name_it[] = "name it with functions=";
constexpr char split_it[] = "split the function";
constexpr char move_it[] = "move that out of the arithmetic";
constexpr char report_it[] = "please report it";
constexpr char leave_it[] = "leave it to GCC";
constexpr char try_ndebug[] = "try -DNDEBUG";

struct Remedy {
    const char *phrase, *step;
};

// The first that matches holds.
const Remedy remedies[] = {
    {"internal error", report_it},
    {"could not be proved", report_it},
    {"bisect= leaves it out", ""},

    {"it has a check", try_ndebug},
    {"an asm statement", "turn the library's inline assembly off"},
    {"is not defined in this file", "use -flto or one file"},
    {"in another file", "use -flto or one file"},
    {"in another partition", "use -flto-partition=one"},
    {"outside the link", "compile that with -flto"},
    {"may be replaced at link time", "use -fno-semantic-interposition"},
    {"stays out of line", "choose only that function, or let it be inlined"},
    {"is skipped", "stop skipping that"},
    {"-fno-inline", "drop that flag"},
    {"needs more instruction sets", "give both the same target"},
    {"has optimisation options of its own", "give both the same ones"},
    {"it calls through a pointer", "call the function directly"},
    {"it calls", move_it},
    {"unsaturated limbs", "use saturated 64-bit limbs"},

    {"the file has spent", name_it},
    {"auto passes over", name_it},
    {"a typical call skips", name_it},
    {"its gain cannot be predicted", name_it},
    {"cycles at length", "name a wrapper that passes a constant length"},
    {"would be no faster", leave_it},
    {"would gain too little", leave_it},
    {"several times as long", leave_it},
    {"one trip is", leave_it},

    {"target_clones", "drop that attribute"},
    {"it would exceed the budget", "mark its parts"},
    {"it does not compile once prepared", "name a wrapper that passes its constants"},
    {"a skipped multiply", "make that noinline"},
    {"it may change the hook", "set the hook in another function"},
    {"-fsplit-stack", "compile with -mbmi2 -madx"},
    {"need BMI2 and ADX", "compile with -mbmi2 -madx"},
    {"a sanitizer", "build without it"},
    {"no 64x64-bit multiply or carry chain", "check that its limbs have 64 bits"},
    {"whose result is used", leave_it},
    {"it has no effect", leave_it},
    {"fits no sum", "spell it in a usual way"},
    {"form no chain", "spell them in a usual way"},

    {"a way out", "count to a bound that the loop does not change"},
    {"its length is not known", "compute the length first"},
    {"its control flow is irregular", "compute the length first"},
    {"a constant step", "walk each array one limb a trip"},
    {"some trips skip", "make the same accesses in every trip"},
    {"a branch that guards an access", "load both values, and then select"},
    {"volatile", "copy the operands to plain locals"},
    {"an access that may throw", "drop -fnon-call-exceptions"},
    {"a shift by a variable count", "make the count a constant"},
    {"a register above r15", "drop -mapxf"},
    {"a result that it may not write", "initialise that variable in the loop"},
    {"is reserved", "drop -ffixed-REG"},
    {"more values than there are registers", "split the loop"},
    {"a digit of a later column", "split the loop"},
    {"free there", "give the multiply a function of its own"},
    {"the function's frame", "pass the limbs by pointer"},
    {"than an asm can have", "pass the limbs by pointer"},
    {"an unusual", report_it},
    {"its sums", split_it},
    {"exceeds the", split_it},
    {"the function has spent", split_it},
    {"it cannot be cloned", "give the multiply a function of its own"},
    {"", move_it},
};

// The last option that names it holds.
bool is_ndebug_given() {
    bool is_given = false;
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        const cl_decoded_option &option = save_decoded_options[i];
        if ((option.opt_index == OPT_D || option.opt_index == OPT_U) &&
            std::string(option.arg, strcspn(option.arg, "=")) == "NDEBUG")
            is_given = option.opt_index == OPT_D;
    }
    return is_given;
}

} // namespace

Miss miss_for(const std::string &reason) {
    if (const size_t end = reason.find("; "); end != std::string::npos)
        return {reason.substr(0, end), reason.substr(end + 2)};
    const Remedy *remedy = remedies;
    while (reason.find(remedy->phrase) == std::string::npos)
        remedy++;
    if (remedy->step == try_ndebug && is_ndebug_given())
        return {reason, "-DNDEBUG leaves it in, so seek the library's switch"};
    return {reason, reason.empty() ? "" : remedy->step};
}

bool is_internal_error(const std::string &reason) {
    return reason.rfind("internal error", 0) == 0;
}

bool is_by_choice(const std::string &reason) {
    return reason.rfind("a whole call", 0) == 0;
}

} // namespace dualcarry
