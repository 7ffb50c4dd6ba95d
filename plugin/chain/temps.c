// SPDX-License-Identifier: GPL-3.0-or-later
#include "chain/temps.h"

#include <inttypes.h>

Temp temp_new(Temps *temps, TempKind kind, uint64_t number, Value source) {
    return VEC_PUSH(temps->ws, *temps,
                    (TempInfo){.kind = kind,
                               .number = number,
                               .base = NO_TEMP,
                               .max = kind == TEMP_CONSTANT ? number : UINT64_MAX,
                               .maker = NO_MAKER,
                               .source = source});
}

Temp temp_constant(Temps *temps, uint64_t number) {
    Entry *entry = table_entry(temps->ws, &temps->constants, &number, 1);
    if (entry->value == NO_TEMP)
        entry->value = temp_new(temps, TEMP_CONSTANT, number, NO_VALUE);
    return entry->value;
}

const char *temp_text(const Temps *temps, Temp temp) {
    const TempInfo *info = &temps->at[temp];
    switch (info->kind) {
    case TEMP_INPUT:
        return gpr_name((int)info->number, 8);
    case TEMP_CONSTANT:
        return workspace_format(temps->ws, "%#" PRIx64, info->number);
    case TEMP_SYMBOL:
        return workspace_format(temps->ws, "symbol%" PRIu64, info->number);
    case TEMP_LOADED:
        return workspace_format(temps->ws, "[%s%+" PRId64 "]", temp_text(temps, info->base),
                                (int64_t)info->number);
    default:
        return workspace_format(temps->ws, "t%d", temp);
    }
}
