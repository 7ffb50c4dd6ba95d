// The test is added last of all, ahead of the prologue, so that it disturbs none of GCC's code.
// Both functions take the same arguments, so the jump needs no frame.
//
// A function has one test, which falls through into GCC's code. Its version has any others, and
// jumps back if one fails. Only a common length that would not get there is tested in the function.
//
// Until libgcc's constructor has run, its record of the processor is all zeros, and so an early
// call runs GCC's code.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/dispatch/entry.h"

#include "gcc/dispatch/clone.h"
#include "gcc/dispatch/dispatch.h"
#include "gcc/dispatch/hook.h"
#include "gcc/dispatch/parameters.h"
#include "gcc/dispatch/way-back.h"
#include "gcc/options.h"
#include "gcc/passes.h"
#include "gcc/prepare/prepare.h"

namespace dualcarry {
namespace {

// The tests at the entry of a function, or of a version.
struct EntryTest {
    enum {
        leads_on,
        leads_back,
        leads_to_function
    } kind;
    cgraph_node *other; // This function's general version, if any; or this version's function.
    bool tests_processor;
    Length length;
    bool is_for_common_length = false;
};

struct Route {
    Constants constants;
    cgraph_node *body;
};

// By the DECL_UID of the function that has the tests, or that the source calls.
std::map<unsigned, EntryTest> entries;
std::map<unsigned, std::vector<Route>> routes, common_lengths;

// The versions during which the outcome of the test cannot change.
std::set<unsigned> settled;

const char *const summarising_passes[] = {"modref", "local-pure-const"};

// Bits in memory, one of which is set if the feature is there.
struct Feature {
    tree variable;
    int64_t offset;
    uint32_t mask;
};

tree cpu_supports_builtin() {
    for (unsigned code = 0;; code++) {
        tree builtin = targetm.builtin_decl(code, true);
        gcc_assert(builtin != error_mark_node);
        if (builtin && id_equal(DECL_NAME(builtin), "__builtin_cpu_supports"))
            return builtin;
    }
}

Feature feature_named(const char *name) {
    tree argument = build_string_literal(strlen(name) + 1, name);
    tree test = targetm.fold_builtin(cpu_supports_builtin(), 1, &argument, false);
    while (CONVERT_EXPR_P(test) || TREE_CODE(test) == NE_EXPR)
        test = TREE_OPERAND(test, 0);
    gcc_assert(TREE_CODE(test) == BIT_AND_EXPR);
    poly_int64 offset;
    tree variable = get_addr_base_and_unit_offset(TREE_OPERAND(test, 0), &offset);
    return {variable, offset.to_constant(),
            static_cast<uint32_t>(tree_to_uhwi(TREE_OPERAND(test, 1)))};
}

// ADX comes first, as most processors that lack it have BMI2.
std::vector<Feature> needed_features() {
    if (options.hook.empty())
        return {feature_named("adx"), feature_named("bmi2")};
    return {{hook_variable(), 0, UINT32_MAX}};
}

class Test {
  public:
    void add_test(const Feature &feature) {
        rtx address = XEXP(DECL_RTL(feature.variable), 0);
        const bool is_far = is_large_code_model() || !memory_address_p(SImode, address);
        const bool saves_r11 = is_far && saves_every_register(cfun);
        if (saves_r11)
            move_stack("push", UNITS_PER_WORD);
        if (is_far)
            address = load_address(address);
        const std::string word =
            operand(gen_rtx_MEM(SImode, plus_constant(DImode, address, feature.offset)));
        const std::string mask = std::to_string(static_cast<int32_t>(feature.mask));
        text += "\n\t{testl $" + mask + ", %" + word + "|test %" + word + ", " + mask + "}";
        if (saves_r11)
            move_stack("pop", -UNITS_PER_WORD);
    }

    void add_comparison(rtx place, int number) {
        const std::string word = operand(place), least = std::to_string(number);
        text += "\n\t{cmp%z" + word + " $" + least + ", %" + word + "|cmp %" + word + ", " + least +
                "}";
    }

    void add_jump(const std::string &mnemonic, const cgraph_node *target) {
        // A conditional jump cannot go through the GOT, even under -fno-plt.
        rtx symbol = XEXP(DECL_RTL(target->decl), 0);
        text += "\n\t" + mnemonic + " %p" + operand(symbol) +
                (flag_pic && !SYMBOL_REF_LOCAL_P(symbol) ? "@PLT" : "");
    }

    rtx pattern() {
        if (text.empty())
            return NULL_RTX;
        const location_t place = UNKNOWN_LOCATION;
        rtvec inputs = rtvec_alloc(operands.size());
        rtvec constraints = rtvec_alloc(operands.size());
        for (size_t i = 0; i < operands.size(); i++) {
            RTVEC_ELT(inputs, i) = operands[i];
            RTVEC_ELT(constraints, i) = gen_rtx_ASM_INPUT_loc(GET_MODE(operands[i]), "X", place);
        }
        rtx statement = gen_rtx_ASM_OPERANDS(VOIDmode, ggc_strdup(("# dispatch" + text).c_str()),
                                             "", 0, inputs, constraints, rtvec_alloc(0), place);
        MEM_VOLATILE_P(statement) = 1;
        return statement;
    }

    std::string text;

  private:
    // r11 holds no argument in any calling convention.
    rtx load_address(rtx symbol) {
        rtx entry = gen_rtx_UNSPEC(DImode, gen_rtvec(1, symbol), UNSPEC_GOTPCREL);
        const std::string mnemonic = flag_pic ? "mov" : "movabs";
        const std::string source =
            operand(flag_pic ? gen_rtx_MEM(DImode, gen_rtx_CONST(DImode, entry)) : symbol);
        text += "\n\t" + mnemonic + "{q %" + source + ", %%r11| r11, %" + source + "}";
        return gen_rtx_REG(DImode, R11_REG);
    }

    void move_stack(const std::string &mnemonic, int bytes) {
        text += "\n\t" + mnemonic + " {%%}r11";
        if (dwarf2out_do_cfi_asm())
            text += "\n\t.cfi_adjust_cfa_offset " + std::to_string(bytes);
    }

    std::string operand(rtx value) {
        operands.push_back(value);
        return std::to_string(operands.size() - 1);
    }

    std::vector<rtx> operands;
};

// Null if the length cannot be reached in one instruction.
rtx place_of(const Length &length) {
    for (const Parameter &parameter : word_parameters()) {
        const bool is_on_stack = parameter.gpr == NO_GPR;
        if (static_cast<int>(parameter.index) != length.parameter ||
            (is_on_stack && length.is_loaded))
            continue;
        const machine_mode mode = int_mode_for_size(length.bits, 0).require();
        const unsigned regno = regno_of(is_on_stack ? RSP : parameter.gpr);
        if (!is_on_stack && !length.is_loaded)
            return gen_rtx_REG(mode, regno);
        return gen_rtx_MEM(mode, plus_constant(DImode, gen_rtx_REG(DImode, regno),
                                               parameter.offset + length.offset));
    }
    return NULL_RTX;
}

void lead_to_common_length(const Route &route, Test &test) {
    for (const Constant &constant : route.constants)
        if (!place_of(constant.tested))
            return;
    const std::string other_length = label_after_test(route.body);
    for (const Constant &constant : route.constants) {
        test.add_comparison(place_of(constant.tested), static_cast<int>(constant.number));
        if (&constant != &route.constants.back())
            test.text += "\n\tjne " + other_length;
    }
    test.add_jump("je", route.body);
    if (route.constants.size() > 1)
        test.text += "\n" + other_length + ":";
}

bool tests_length(const EntryTest &entry) {
    return entry.length.least > 1 || entry.is_for_common_length;
}

void lead_on(const EntryTest &entry, Test &test) {
    if (!tests_length(entry)) {
        test.add_test(needed_features()[0]);
        test.add_jump("jnz", entry.other);
    } else if (rtx length = place_of(entry.length)) {
        test.add_comparison(length, entry.length.least);
        test.add_jump("jae", entry.other);
    } else {
        test.add_jump("jmp", entry.other);
    }
}

void lead_back(const EntryTest &entry, Test &test) {
    const std::vector<Feature> features = needed_features();
    const bool is_first_tested = entry.kind == EntryTest::leads_back && !tests_length(entry);
    for (size_t i = is_first_tested; i < features.size(); i++) {
        test.add_test(features[i]);
        if (entry.kind == EntryTest::leads_back)
            test.text += "\n\tjz " + label_after_test(entry.other);
        else
            test.add_jump("jz", entry.other);
    }
}

// Whether calls of the length pass the function's own test.
bool reaches_general_version(const Route &route, const cgraph_node *function) {
    const EntryTest &entry = entries.at(DECL_UID(function->decl));
    return entry.other && route.constants[0].number >= entry.length.least;
}

rtx pattern_of(const EntryTest &entry) {
    const bool leads_on = entry.kind == EntryTest::leads_on;
    const cgraph_node *function = leads_on ? cgraph_node::get(current_function_decl) : entry.other;
    Test test;
    if (entry.kind != EntryTest::leads_to_function && !entry.is_for_common_length)
        for (const Route &route : common_lengths[DECL_UID(function->decl)])
            if (reaches_general_version(route, function) != leads_on)
                lead_to_common_length(route, test);
    if (leads_on && entry.other)
        lead_on(entry, test);
    if (leads_on)
        test.text += "\n" + label_after_test(function) + ":";
    else if (entry.tests_processor)
        lead_back(entry, test);
    return test.pattern();
}

// A target of indirect branches, and room for a patch, must stay at the very start.
bool marks_entry(const rtx_insn *insn) {
    const_rtx pattern = NONJUMP_INSN_P(insn) ? PATTERN(insn) : pc_rtx;
    return GET_CODE(pattern) == UNSPEC_VOLATILE &&
           (XINT(pattern, 1) == UNSPECV_NOP_ENDBR || XINT(pattern, 1) == UNSPECV_PATCHABLE_AREA);
}

unsigned add_test(function *fun) {
    const auto entry = entries.find(DECL_UID(fun->decl));
    rtx pattern = entry == entries.end() ? NULL_RTX : pattern_of(entry->second);
    if (!pattern)
        return 0;
    rtx_insn *last = get_insns();
    gcc_assert(NOTE_P(last));
    for (rtx_insn *insn = last; insn && (NOTE_P(insn) || marks_entry(insn)); insn = NEXT_INSN(insn))
        if (marks_entry(insn))
            last = insn;
    emit_insn_after_noloc(pattern, last, nullptr);
    return 0;
}

// Callers in this file would otherwise rely on what this function's own code needs and writes.
void hide_usage(void *, void *) {
    if (!entries.count(DECL_UID(current_function_decl)))
        return;
    cgraph_rtl_info *usage = cgraph_node::rtl_info(current_function_decl);
    SET_HARD_REG_SET(usage->function_used_regs);
    usage->preferred_incoming_stack_boundary = 0;
}

// The late summaries of GIMPLE would miss the test, and let a caller drop its store to the hook.
// The early ones stand, which saw a marker in its place.
void keep_early_summaries(void *gate, void *) {
    if (options.hook.empty() || !current_function_decl || !current_pass->name)
        return;
    const unsigned function = DECL_UID(current_function_decl);
    for (const char *name : summarising_passes)
        if (strcmp(current_pass->name, name) == 0 &&
            (entries.count(function) || routes.count(function)))
            *static_cast<bool *>(gate) = false;
}

// Code that has passed the test need not take it again, but cannot refer into a comdat group.
cgraph_node *version_for(const gcall *call) {
    tree fndecl = gimple_call_fndecl(call);
    cgraph_node *symbol = fndecl ? cgraph_node::get(fndecl) : nullptr;
    if (!symbol || !binds_here(symbol) ||
        !types_compatible_p(gimple_call_fntype(call), TREE_TYPE(fndecl)))
        return nullptr;
    const unsigned callee = DECL_UID(function_behind(symbol)->decl);
    if (const auto found = routes.find(callee); found != routes.end())
        for (const Route &route : found->second)
            if (passes_all(constants_of(call), route.constants))
                return route.body;
    const auto entry = entries.find(callee);
    const bool can_skip_test =
        entry != entries.end() && entry->second.other && entry->second.length.least == 1 &&
        settled.count(DECL_UID(current_function_decl)) && !entry->second.other->get_comdat_group();
    return can_skip_test ? entry->second.other : nullptr;
}

unsigned redirect_calls(function *fun) {
    if (entries.empty() && routes.empty())
        return 0;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            auto *call = dyn_cast<gcall *>(gsi_stmt(at));
            if (const cgraph_node *body = call ? version_for(call) : nullptr)
                gimple_call_set_fndecl(call, body->decl);
        }
    }
    return 0;
}

} // namespace

void register_entries(const char *plugin_name) {
    insert_pass(GIMPLE_PASS, "dualcarry_calls", redirect_calls, PASS_POS_INSERT_AFTER, "optimized");
    insert_pass(RTL_PASS, "dualcarry_entry", add_test, PASS_POS_INSERT_BEFORE, "shorten");
    register_callback(plugin_name, PLUGIN_ALL_PASSES_END, hide_usage, nullptr);
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, keep_early_summaries, nullptr);
    for (const char *name : summarising_passes)
        require_pass(name);
}

void lead_calls_to(cgraph_node *body, const Version &version) {
    const unsigned original = DECL_UID(version.original->decl);
    const bool tests_processor = version.adds_sets;
    if (version.constants.empty()) {
        entries[original] = {EntryTest::leads_on, body, tests_processor, version.length};
        entries[DECL_UID(body->decl)] = {EntryTest::leads_back, version.original, tests_processor,
                                         version.length};
    } else if (version.is_for_common_length()) {
        common_lengths[original].push_back({version.constants, body});
        entries.try_emplace(original, EntryTest{EntryTest::leads_on, nullptr, false, {}});
        entries[DECL_UID(body->decl)] = {
            EntryTest::leads_back, version.original, tests_processor, {}, true};
    } else {
        routes[original].push_back({version.constants, body});
        entries[DECL_UID(body->decl)] = {
            EntryTest::leads_to_function, version.original, tests_processor, {}};
    }
    if (tests_processor && leaves_hook_alone(version.original))
        settled.insert(DECL_UID(body->decl));
}

} // namespace dualcarry
