/* An observer of single steps: unwinding must find the caller, with its stack pointer and saved
 * registers. */
#ifndef RUN_UNWIND_STEP_H
#define RUN_UNWIND_STEP_H

#include <unwind.h>

#include "single-step.h"

struct walk {
    const greg_t *on_entry;
    bool caller_is_right;
};

static bool is_the_caller(struct _Unwind_Context *frame, const greg_t *on_entry) {
    static const struct {
        int dwarf, context;
    } saved[] = {{3, REG_RBX},  {6, REG_RBP},  {12, REG_R12},
                 {13, REG_R13}, {14, REG_R14}, {15, REG_R15}};
    for (size_t i = 0; i < sizeof saved / sizeof *saved; i++)
        if ((greg_t)_Unwind_GetGR(frame, saved[i].dwarf) != on_entry[saved[i].context])
            return false;
    return (greg_t)_Unwind_GetCFA(frame) == on_entry[REG_RSP] + 8;
}

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *argument) {
    struct walk *walk = argument;
    if ((greg_t)_Unwind_GetIP(frame) != stepper.return_address)
        return _URC_NO_REASON;
    walk->caller_is_right = is_the_caller(frame, walk->on_entry);
    return _URC_END_OF_STACK;
}

static void unwind(const greg_t *now, const greg_t *on_entry) {
    struct walk walk = {on_entry, false};
    _Unwind_Backtrace(visit_frame, &walk);
    if (!walk.caller_is_right)
        printf("at offset %lld of the function:\n", now[REG_RIP] - on_entry[REG_RIP]);
    REQUIRE(walk.caller_is_right);
}

#endif
