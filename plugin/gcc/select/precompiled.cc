// Appends a stamp to the target's record of the options in a precompiled header.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/precompiled.h"

#include "gcc/gcc-api.h"

namespace dualcarry {
namespace {

constexpr char stamp[] = "dualcarry";

decltype(targetm.get_pch_validity) record_of_target;
decltype(targetm.pch_valid_p) objection_of_target;

void *stamped_record(size_t *size) {
    void *record = record_of_target(size);
    record = xrealloc(record, *size + sizeof stamp);
    memcpy(static_cast<char *>(record) + *size, stamp, sizeof stamp);
    *size += sizeof stamp;
    return record;
}

const char *objection_to_record(const void *record, size_t size) {
    if (size < sizeof stamp ||
        memcmp(static_cast<const char *>(record) + size - sizeof stamp, stamp, sizeof stamp) != 0)
        return "dualcarry: it was precompiled without the plugin";
    return objection_of_target(record, size - sizeof stamp);
}

} // namespace

void reject_foreign_precompiled_headers() {
    record_of_target = std::exchange(targetm.get_pch_validity, stamped_record);
    objection_of_target = std::exchange(targetm.pch_valid_p, objection_to_record);
}

} // namespace dualcarry
