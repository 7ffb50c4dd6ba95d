// Runs the program on the machine, and gives the instructions that it passes to the cost model.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/trace/trace.h"

#include "gcc/lift/effects.h"

namespace dualcarry {
namespace {

// Only the start of a long trace is simulated, and the rest is taken to run at the same pace.
constexpr size_t most_simulated = 8000;
constexpr long most_steps = 500000, most_counted = 1L << 40;
constexpr int most_trips = 256; // More than any loop that a version unrolls.
constexpr int deepest_call = 16;

// Stands in for a callee whose code is not known.
constexpr int unknown_call_instructions = 40;

// A vector load of limbs that were stored one by one waits until they have all reached the cache.
// The first such load within so many instructions of a carry is taken to be one.
constexpr long instructions_in_flight = 48;
constexpr double cycles_of_stall = 12;

class Tracer {
  public:
    Tracer(const Linker &callees, int typical) : linker(callees), length(typical) {}

    void run(const Program &program, int depth);

    bool has_patience() const {
        return steps < most_steps && followed < most_counted;
    }

    TraceMachine machine;
    std::vector<Effect> effects;
    long followed = 0, multiplies = 0; // With those of calls that were only counted.
    long stalls = 0;
    bool meets_rewrite = false, guesses_trips = false;

  private:
    void pass(const std::vector<Effect> &more);
    void run_row(const Operation &operation);
    void run_call(const Operation &operation, int depth);
    int successor(const Program &program, const ProgramBlock &block, const std::vector<int> &trips);

    struct Counts {
        long followed, multiplies;
    };
    std::map<std::pair<const Program *, std::vector<uint64_t>>, Counts> calls_followed;
    const Linker &linker;
    const int length;
    long steps = 0;
    long limbs_settle_at = 0; // In steps.
};

void Tracer::pass(const std::vector<Effect> &more) {
    followed += static_cast<long>(more.size());
    steps += static_cast<long>(more.size());
    for (const Effect &effect : more) {
        multiplies += effect.work == WORK_WIDE_MULTIPLY || effect.work == WORK_MULTIPLY;
        if (effect.work == WORK_CHAINED)
            limbs_settle_at = steps + instructions_in_flight;
    }
    if (effects.size() < most_simulated)
        effects.insert(effects.end(), more.begin(), more.end());
}

// A test fuses with its branch, and a jump that is taken costs a slot more.
void Tracer::run_row(const Operation &operation) {
    uint64_t count =
        operation.counter == NO_GPR ? UINT64_MAX : machine.registers[operation.counter];
    guesses_trips |= !operation.row.empty() && !is_known(count);
    count = std::min<uint64_t>(is_known(count) ? count : length,
                               std::min<uint64_t>(operation.most_trips, most_trips));
    for (size_t at = 0; at < operation.row.size() && has_patience();) {
        const RowBlock &block = operation.row[at++];
        pass(block.effects);
        if (block.ending == END_PLAIN)
            continue;
        pass({bare(WORK_CONDITIONAL)});
        if (block.ending == END_SHIFT) {
            count >>= block.number;
        } else if (block.ending == END_TEST ? (count & block.number) == 0 : --count != 0) {
            at = block.target;
            pass({bare(WORK_CONDITIONAL)});
        }
    }
}

void Tracer::run_call(const Operation &operation, int depth) {
    const Program *callee = depth < deepest_call ? linker(operation.callee) : nullptr;
    if (callee) {
        // Once instructions are only counted, a call with the same lengths need not run again.
        std::vector<uint64_t> lengths;
        for (const Parameter &parameter : callee->parameters)
            if (parameter.gpr != NO_GPR && is_known(machine.registers[parameter.gpr]))
                lengths.push_back(machine.registers[parameter.gpr]);
        const auto [known, is_new] = calls_followed.try_emplace({callee, lengths});
        if (!is_new && effects.size() >= most_simulated) {
            followed += known->second.followed;
            multiplies += known->second.multiplies;
            machine.registers[RAX] = machine.unknown();
            return;
        }
        const Counts before = {followed, multiplies};
        pass(
            {bare(WORK_CONDITIONAL), bare(WORK_SIMPLE), bare(WORK_CONDITIONAL), bare(WORK_SIMPLE)});
        const uint64_t top = std::exchange(machine.registers[RSP], machine.registers[RSP] - 8);
        run(*callee, depth + 1);
        machine.registers[RSP] = top;
        known->second = {followed - before.followed, multiplies - before.multiplies};
        return;
    }
    pass(std::vector<Effect>(unknown_call_instructions, bare(WORK_SIMPLE)));
    machine.registers[RAX] = machine.unknown();
}

int Tracer::successor(const Program &program, const ProgramBlock &block,
                      const std::vector<int> &trips) {
    const int outcome = block.takes_first ? block.takes_first(machine) : -1;
    if (block.exited_loop >= 0 && outcome < 0 && program.blocks[block.exited_loop].heads_search)
        return block.exit;
    if (block.exited_loop >= 0 && (outcome < 0 || trips[block.exited_loop] >= most_trips)) {
        // Until it is taken, a known exit may yet end the loop.
        const bool stays = trips[block.exited_loop] < length;
        guesses_trips |= outcome < 0 && !stays;
        return stays ? block.stay : block.exit;
    }
    return outcome < 0 ? block.guessed : block.successors[!outcome];
}

void Tracer::run(const Program &program, int depth) {
    std::vector<int> trips(program.blocks.size()); // By header.
    trips[program.first] = 1;
    for (int at = program.first; has_patience();) {
        const ProgramBlock &block = program.blocks[at];
        for (const Operation &operation : block.operations) {
            meets_rewrite |= depth == 0 && operation.is_rewritten;
            if (operation.loads_vector && steps < limbs_settle_at &&
                effects.size() < most_simulated) {
                stalls++;
                limbs_settle_at = 0;
            }
            pass(operation.effects);
            run_row(operation);
            if (operation.is_call)
                run_call(operation, depth);
            for (const Action &action : operation.actions)
                action(machine);
        }
        at = successor(program, block, trips);
        if (at < NUM_FIXED_BLOCKS)
            return;
        if (at != block.fallthrough)
            pass({bare(WORK_CONDITIONAL)});
        if (program.blocks[at].is_header)
            trips[at] =
                std::count(block.latch_of.begin(), block.latch_of.end(), at) ? trips[at] + 1 : 1;
    }
}

std::vector<CpuId> cores_of(CpuId model) {
    if (model == MODEL_GENERIC)
        return {MODEL_ZEN4, cpus[model].partner};
    return {model};
}

void pass_arguments(TraceMachine &machine, const Program &program, const Version &version,
                    int length) {
    for (uint64_t &value : machine.registers)
        value = machine.unknown();
    for (const Parameter &parameter : program.parameters) {
        const bool has_length = version.length.parameter == static_cast<int>(parameter.index);
        const bool is_length =
            has_length ? !version.length.is_loaded : machine.length && parameter.is_integer;
        uint64_t value = is_length ? length : machine.unknown();
        for (const Constant &constant : version.constants) {
            if (constant.index == parameter.index && parameter.is_integer)
                value = constant.number;
            else if (constant.index == parameter.index && constant.tested.is_loaded)
                machine.memory[value + constant.tested.offset] = constant.number;
        }
        if (has_length && version.length.is_loaded)
            machine.memory[value + version.length.offset] = length;
        if (parameter.gpr != NO_GPR)
            machine.registers[parameter.gpr] = value;
        else
            machine.memory[machine.registers[RSP] + parameter.offset] = value;
    }
}

} // namespace

Trace trace_call(const Program &program, const Version &version, const Linker &linker, int length,
                 bool guesses_arguments) {
    Tracer tracer(linker, length);
    tracer.machine.length = guesses_arguments ? length : 0;
    pass_arguments(tracer.machine, program, version, length);
    tracer.run(program, 0);

    const OwnedWorkspace workspace = make_workspace();
    const int simulated = static_cast<int>(tracer.effects.size());
    const double scale = static_cast<double>(tracer.followed) / std::max(simulated, 1);
    Trace trace = {{},
                   tracer.multiplies,
                   tracer.followed,
                   tracer.has_patience(),
                   tracer.meets_rewrite,
                   tracer.guesses_trips};
    for (const CpuId core : cores_of(program.cpu)) {
        const Effect *effects = tracer.effects.data();
        const Cost cost = predict_cost(workspace.get(), core, effects, simulated, 0);
        const int *done = predict_timeline(workspace.get(), core, effects, simulated).done;
        const int alone = simulated ? *std::max_element(done, done + simulated) : 0;
        const double stalled = cycles_of_stall * static_cast<double>(tracer.stalls);
        trace.times.push_back({(cost.cycles + stalled) * scale, (alone + stalled) * scale});
    }
    return trace;
}

} // namespace dualcarry
