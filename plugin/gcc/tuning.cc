// The driver replaces `native` with the newest processor that its GCC knows, which may be years
// older than the host. Only the driver's own command line still has the word.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/tuning.h"

#include "gcc/options.h"

namespace dualcarry {
namespace {

// The value of the last such option that the driver got, or "".
std::string driver_option(const std::string &name) {
    const char *variable = getenv("COLLECT_GCC_OPTIONS");
    const std::string quoted = variable ? variable : "";
    const size_t found = quoted.rfind("'" + name);
    if (found == std::string::npos)
        return "";
    const size_t start = found + 1 + name.size();
    return quoted.substr(start, quoted.find('\'', start) - start);
}

bool tunes_for_host() {
    const std::string tune = driver_option("-mtune=");
    return (tune.empty() ? driver_option("-march=") : tune) == "native";
}

} // namespace

InstructionSets current_sets() {
    return !TARGET_BMI2 ? SETS_BASELINE : TARGET_ADX ? SETS_ADX : SETS_BMI2;
}

CpuId current_cpu() {
    if (options.cpu >= 0)
        return static_cast<CpuId>(options.cpu);
    static const bool is_native = tunes_for_host();
    if (is_native && ix86_tune == TREE_TARGET_OPTION(target_option_default_node)->tune)
        return cpu_of_host();
    CpuId cpu;
    cpu_for_name(processor_names[ix86_tune], &cpu);
    return cpu;
}

} // namespace dualcarry
