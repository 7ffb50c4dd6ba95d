// SPDX-License-Identifier: GPL-3.0-or-later
#include "cost/cpu.h"

#include <cpuid.h>
#include <ctype.h>
#include <string.h>

const Cpu cpus[MODEL_COUNT] = {
#define CPU(id, ...) {__VA_ARGS__},
#include "cost/cpus.def"
#undef CPU
};

// Users write "Golden Cove", "golden-cove" and "goldencove".
static bool is_same_name(const char *name, const char *spelling) {
    for (; *spelling; spelling++)
        if (!strchr("-_ ", *spelling) && tolower((unsigned char)*spelling) != *name++)
            return false;
    return !*name;
}

static bool has_name(const Cpu *cpu, const char *spelling) {
    for (const char *const *tuning = cpu->tunings; *tuning; tuning++)
        if (strcmp(*tuning, spelling) == 0)
            return true;
    return is_same_name(cpu->name, spelling);
}

bool cpu_for_name(const char *name, CpuId *id) {
    if (is_same_name("native", name)) {
        *id = cpu_of_host();
        return true;
    }
    for (*id = 0; *id < MODEL_COUNT; ++*id)
        if (has_name(&cpus[*id], name))
            return true;
    *id = MODEL_GENERIC;
    return false;
}

// Families and models as GCC 16 reads them. A processor newer than these takes its maker's newest.
static CpuId amd_cpu(unsigned family, unsigned model) {
    if (family != 0x19)
        return family > 0x19 ? MODEL_ZEN5 : family >= 0x17 ? MODEL_ZEN3 : MODEL_GENERIC;
    return (model >= 0x10 && model < 0x20) || model >= 0x60 ? MODEL_ZEN4 : MODEL_ZEN3;
}

static CpuId intel_cpu(unsigned family, unsigned model) {
    static const unsigned char skylake[] = {0x3d, 0x47, 0x4e, 0x4f, 0x55, 0x56,
                                            0x5e, 0x66, 0x8e, 0x9e, 0xa5, 0xa6};
    static const unsigned char ice_lake[] = {0x6a, 0x6c, 0x7d, 0x7e, 0x8c, 0x8d, 0x9d, 0xa7};
    static const unsigned char atom[] = {0x96, 0x9c, 0xaf, 0xb6, 0xbe, 0xdd};
    if (family != 6)
        return family > 0xf ? MODEL_GOLDEN_COVE : MODEL_GENERIC;
    if (memchr(skylake, (int)model, sizeof skylake))
        return MODEL_SKYLAKE;
    if (memchr(ice_lake, (int)model, sizeof ice_lake))
        return MODEL_ICE_LAKE;
    return model >= 0x8f && !memchr(atom, (int)model, sizeof atom) ? MODEL_GOLDEN_COVE
                                                                   : MODEL_GENERIC;
}

CpuId cpu_for_signature(bool is_amd, unsigned family, unsigned model) {
    return is_amd ? amd_cpu(family, model) : intel_cpu(family, model);
}

CpuId cpu_of_host(void) {
    unsigned maker;
    __get_cpuid_max(0, &maker);
    if (maker != signature_AMD_ebx && maker != signature_INTEL_ebx)
        return MODEL_GENERIC;
    unsigned leaf[4];
    __cpuid(1, leaf[0], leaf[1], leaf[2], leaf[3]);
    return cpu_for_signature(maker == signature_AMD_ebx,
                             (leaf[0] >> 8 & 0xf) + (leaf[0] >> 20 & 0xff),
                             (leaf[0] >> 4 & 0xf) | (leaf[0] >> 12 & 0xf0));
}
