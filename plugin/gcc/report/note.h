// Words an entry as one short line.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_REPORT_NOTE_H
#define DUALCARRY_GCC_REPORT_NOTE_H

#include "gcc/report/entry.h"

namespace dualcarry {

// In bytes, from "dualcarry: " on and in any locale.
constexpr size_t longest_note = 200;

// To be printed as "dualcarry: 'NAME' VERDICT".
struct Note {
    std::string name, verdict;

    std::string text() const {
        return "dualcarry: '" + name + "' " + verdict;
    }
};

// None of these exceeds longest_note.
Note note_on(const Entry &entry);
Note note_of_miss(const std::string &name, const std::string &heading, const Miss &miss);
Note plain_note(const std::string &name, const std::string &verdict);

// With that on the arrays.
std::string whole_condition(const Figures &figures);

// Such as "39 -> 23 cycles predicted if the arrays are apart, 39 -> 35 if they overlap".
std::string text_of(const std::vector<Figures> &figures);

} // namespace dualcarry

#endif
