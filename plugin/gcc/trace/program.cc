// An asm of the plugin is found again by its text, which survives all of the copying that GCC does.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/trace/program.h"

#include "gcc/dispatch/clone.h"
#include "gcc/lift/effects.h"
#include "gcc/lift/lift.h"
#include "gcc/tuning.h"

namespace dualcarry {
namespace {

// Apart from the numbers that GCC's own stack words get.
constexpr int first_slot_of_regions = 4096;

struct Remembered {
    Operation operation;
    std::vector<int> operands; // Of a loop: the operand that stands for each register.
};
std::map<std::string, Remembered> remembered;

std::vector<Effect> effects_of(const Code &code) {
    std::vector<Effect> effects;
    VEC_EACH (instruction, code.instructions) {
        Effect &effect = effects.emplace_back(instruction_effect(instruction));
        effect.slot += effect.slot == NO_SLOT ? 0 : first_slot_of_regions;
    }
    return effects;
}

void give_registers(Operation &loop, const std::vector<int> &operands, const rtx_insn *insn) {
    rtx given[MAX_RECOG_OPERANDS];
    decode_asm_operands(PATTERN(insn), given, nullptr, nullptr, nullptr, nullptr);
    const auto actual = [&](int gpr) { return gpr_of(REGNO(given[operands[gpr]])); };
    const auto renamed = [&](unsigned set) {
        unsigned result = set & FLAGS;
        for (int gpr = 0; gpr < GPR_COUNT; gpr++)
            result |= gpr_in(set, gpr) && actual(gpr) != NO_GPR ? gpr_bit(actual(gpr)) : 0;
        return result;
    };
    loop.counter = actual(COUNTER);
    for (RowBlock &block : loop.row) {
        for (Effect &effect : block.effects) {
            effect.reads = renamed(effect.reads);
            effect.writes = renamed(effect.writes);
            effect.address = renamed(effect.address);
            effect.high = effect.high == NO_GPR ? NO_GPR : actual(effect.high);
        }
    }
}

unsigned callee_of(const rtx_insn *insn) {
    const_rtx address = XEXP(XEXP(get_call_rtx_from(insn), 0), 0);
    tree fndecl = SYMBOL_REF_P(address) ? SYMBOL_REF_DECL(address) : NULL_TREE;
    cgraph_node *node =
        fndecl && TREE_CODE(fndecl) == FUNCTION_DECL ? cgraph_node::get(fndecl) : nullptr;
    return node ? DECL_UID(function_behind(node)->decl) : 0;
}

bool loads_vector(const rtx_insn *insn) {
    const_rtx set = single_set(insn);
    if (!set)
        return false;
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (iter, array, SET_SRC(set), NONCONST)
        if (MEM_P(*iter) && size_of(GET_MODE(*iter)) > UNITS_PER_WORD && !MEM_READONLY_P(*iter))
            return true;
    return false;
}

Operation operation_of(const rtx_insn *insn, StackWords &words) {
    Operation operation;
    const_rtx statement = extract_asm_operands(PATTERN(insn));
    const auto ours =
        statement ? remembered.find(ASM_OPERANDS_TEMPLATE(statement)) : remembered.end();
    if (ours != remembered.end()) {
        operation = ours->second.operation;
        if (operation.row.empty())
            return operation;
        give_registers(operation, ours->second.operands, insn);
    } else if (CALL_P(insn)) {
        operation.is_call = true;
        operation.callee = callee_of(insn);
        return operation;
    } else {
        operation.effects = effects_of_final_insn(insn, words);
        operation.loads_vector = loads_vector(insn);
    }
    operation.actions = {action_of(insn)};
    return operation;
}

bool is_arithmetic(const Operation &operation) {
    return operation.is_rewritten || std::any_of(operation.effects.begin(), operation.effects.end(),
                                                 [](const Effect &effect) {
                                                     return effect.work == WORK_WIDE_MULTIPLY ||
                                                            effect.work == WORK_CHAINED;
                                                 });
}

int first_line_of(basic_block block) {
    for (const rtx_insn *insn : working_insns(block))
        if (INSN_HAS_LOCATION(insn))
            return insn_line(insn);
    return 0;
}

// Both a function and its version must go the same way, and that should lead to their arithmetic.
int guess_successor(basic_block block, const std::vector<bool> &leads_to_arithmetic) {
    const auto rank = [&](edge way) {
        const int tenths =
            way->probability.initialized_p()
                ? (way->probability.to_reg_br_prob_base() * 10 + REG_BR_PROB_BASE / 2) /
                      REG_BR_PROB_BASE
                : 0;
        const bool leads = !(way->flags & EDGE_DFS_BACK) && leads_to_arithmetic[way->dest->index];
        return std::make_tuple(!(way->flags & EDGE_EH), leads && tenths > 0, tenths,
                               way->dest->index == EXIT_BLOCK ? 0 : -first_line_of(way->dest));
    };
    return (*std::max_element(block->succs->begin(), block->succs->end(),
                              [&](edge a, edge b) { return rank(a) < rank(b); }))
        ->dest->index;
}

// As a comparison does, or a count of significant words. On typical data it ends at once.
bool is_search(const class loop *around, const Program &program) {
    basic_block block;
    FOR_EACH_BB_FN (block, cfun)
        for (const Operation &operation : program.blocks[block->index].operations)
            if (flow_bb_inside_loop_p(around, block) &&
                (operation.is_call || is_arithmetic(operation)))
                return false;
    return get_loop_exit_edges(around).length() > 1;
}

// A block that GCC has made for a trap may lack even an empty vector.
std::vector<edge> ways_out_of(basic_block block) {
    return block->succs ? std::vector<edge>(block->succs->begin(), block->succs->end())
                        : std::vector<edge>();
}

void record_control(basic_block block, ProgramBlock &record) {
    rtx_insn *end = BB_END(block);
    record.is_header = block->loop_father->header == block;
    for (edge way : ways_out_of(block)) {
        if (way->flags & EDGE_FALLTHRU)
            record.fallthrough = way->dest->index;
        if (way->dest->loop_father->header == way->dest &&
            flow_bb_inside_loop_p(way->dest->loop_father, block))
            record.latch_of.push_back(way->dest->index);
    }
    if (!JUMP_P(end) || !any_condjump_p(end) || EDGE_COUNT(block->succs) != 2)
        return;
    const_rtx choice = SET_SRC(pc_set(end));
    record.takes_first = condition_of(XEXP(choice, 0));
    record.successors = {BRANCH_EDGE(block)->dest->index, FALLTHRU_EDGE(block)->dest->index};
    if (XEXP(choice, 1) == pc_rtx)
        std::swap(record.successors[0], record.successors[1]);
    for (int i = 0; i < 2; i++) {
        if (loop_outer(block->loop_father) &&
            loop_exit_edge_p(block->loop_father, EDGE_SUCC(block, i))) {
            record.exited_loop = block->loop_father->header->index;
            record.exit = EDGE_SUCC(block, i)->dest->index;
            record.stay = EDGE_SUCC(block, 1 - i)->dest->index;
        }
    }
}

} // namespace

Program record_program(const std::set<unsigned> &arithmetic_callees) {
    Program program;
    program.blocks.resize(last_basic_block_for_fn(cfun));
    program.first = single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))->index;
    program.parameters = word_parameters();
    program.cpu = current_cpu();

    loop_optimizer_init(AVOID_CFG_MODIFICATIONS);
    mark_dfs_back_edges();
    std::vector<int> successors_first(n_basic_blocks_for_fn(cfun));
    successors_first.resize(post_order_compute(successors_first.data(), false, false));
    std::vector<bool> leads_to_arithmetic(program.blocks.size());
    StackWords words;
    for (const int index : successors_first) {
        basic_block block = BASIC_BLOCK_FOR_FN(cfun, index);
        ProgramBlock &record = program.blocks[index];
        bool leads = false;
        for (const rtx_insn *insn : working_insns(block)) {
            const Operation &operation = record.operations.emplace_back(operation_of(insn, words));
            leads |= is_arithmetic(operation) ||
                     (operation.is_call && arithmetic_callees.count(operation.callee));
            program.instructions += static_cast<long>(operation.effects.size());
            for (const RowBlock &part : operation.row)
                program.instructions += static_cast<long>(part.effects.size());
        }
        for (edge way : ways_out_of(block))
            leads |= !(way->flags & EDGE_DFS_BACK) && leads_to_arithmetic[way->dest->index];
        leads_to_arithmetic[index] = leads;
        record_control(block, record);
        if (EDGE_COUNT(block->succs) > 0)
            record.guessed = guess_successor(block, leads_to_arithmetic);
    }
    for (ProgramBlock &record : program.blocks)
        if (record.is_header)
            record.heads_search = is_search(
                BASIC_BLOCK_FOR_FN(cfun, &record - program.blocks.data())->loop_father, program);
    loop_optimizer_finalize();
    free_dominance_info(CDI_DOMINATORS);
    return program;
}

// GCC's insns still say what becomes of the counters among a region's results.
Operation describe_region(const Candidate &candidate, const Code &code) {
    Operation region;
    region.effects = effects_of(code);
    region.is_rewritten = true;
    for (const rtx_insn *insn : candidate.insns)
        if (!candidate.is_whole_body)
            region.actions.push_back(action_of(insn));
    return region;
}

void remember_region(rtx pattern, Operation region) {
    remembered[ASM_OPERANDS_TEMPLATE(extract_asm_operands(pattern))] = {std::move(region), {}};
}

void remember_loop(const char *text, const LoopOutcome &outcome, const int operands[GPR_COUNT]) {
    Operation loop;
    loop.is_rewritten = true;
    loop.most_trips = outcome.loop.most_trips;
    VEC_EACH (block, outcome.code->blocks)
        loop.row.push_back({effects_of(block->code), block->ending, block->number, block->target});
    remembered[text] = {loop, {operands, operands + GPR_COUNT}};
}

} // namespace dualcarry
