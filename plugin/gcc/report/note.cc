// A note that is too long gives up what the reader needs least, step by step. The page has it all.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/note.h"

#include "gcc/report/brief.h"

namespace dualcarry {
namespace {

constexpr size_t long_name = 64, short_name = 28;
constexpr size_t wider_quotes = 4; // In UTF-8, each takes three bytes.

size_t room_after(const std::string &name) {
    return longest_note - wider_quotes - Note{name, ""}.text().size();
}

bool fits(const std::string &name, const std::string &verdict) {
    return verdict.size() <= room_after(abbreviated(name, short_name));
}

// A general version speaks for those of its common lengths.
std::string kinds_of(const std::vector<NewVersion> &versions, bool is_brief) {
    const std::string &first = versions[0].what;
    std::string text =
        is_brief ? first.substr(0, std::min(first.find(','), first.find(" ("))) : first;
    const bool is_whole = text == first;
    for (const NewVersion &version : versions) {
        if (versions[0].is_general || version.what == first)
            continue;
        if (is_brief)
            return text + ", etc.";
        if (text.find(" or " + version.what) == std::string::npos)
            text += " or " + version.what;
    }
    return is_whole ? text : text + ", etc.";
}

// One place is enough: that of a loop goes if what keeps it has its own.
std::string gist_of(const std::string &cause) {
    const std::string joint = " is kept, as ";
    const size_t at = cause.find(joint);
    if (at == std::string::npos)
        return cause;
    const std::string why = cause.substr(at + joint.size());
    const size_t place = cause.find(" at ");
    return place > at || why.find(" at ") != std::string::npos
               ? why
               : cause.substr(place + 1, at - place - 1) + ", " + why;
}

// From the fullest to the shortest.
std::vector<std::string> endings_of(const Entry &entry) {
    if (!entry.miss.exists())
        return {""};
    const std::string heading = entry.misses_calls ? "; otherwise kept" : "; partly kept";
    const Miss &miss = entry.miss;
    const Miss gist = {gist_of(miss.cause), miss.remedy.substr(0, miss.remedy.find(" or "))};
    std::vector<std::string> endings = {heading + ": " + miss.text(), heading + ": " + gist.text()};
    if (entry.misses_calls)
        return endings;
    // A flag to pass makes sense without its cause, and is of more use.
    if (gist.remedy.find(" -") != std::string::npos) {
        if (gist.cause.rfind("it calls '", 0) == 0)
            endings.push_back(
                heading + ": " +
                Miss{gist.cause.substr(0, gist.cause.find(" at ")), gist.remedy}.text());
        endings.push_back(Miss{heading, gist.remedy}.text());
    }
    endings.insert(endings.end(), {heading + ": " + gist.cause, heading});
    return endings;
}

// Those of several versions leave no room for their overlaps, or for a word that each repeats.
std::vector<Figures> figures_to_show(const std::vector<NewVersion> &versions) {
    if (versions.size() == 1)
        return versions[0].figures;
    std::vector<Figures> shown;
    const std::string at_length = "at length ";
    bool has_said_length = false;
    for (const NewVersion &version : versions) {
        Figures &figures = shown.emplace_back(version.figures[0]);
        figures.arrays = Arrays::untested;
        if (figures.condition.rfind(at_length, 0) == 0 && std::exchange(has_said_length, true))
            figures.condition.replace(0, at_length.size(), "at ");
        else if (figures.condition.empty())
            figures.condition = "in general";
    }
    return shown;
}

const char *proviso_of(const std::vector<NewVersion> &versions) {
    const auto tests = [](const NewVersion &version) {
        return version.figures[0].arrays == Arrays::apart;
    };
    return versions.size() > 1 && std::any_of(versions.begin(), versions.end(), tests)
               ? ", arrays apart"
               : "";
}

std::string rewritten_as(const std::vector<NewVersion> &versions, bool is_brief,
                         std::vector<Figures> figures, size_t left_out) {
    figures.resize(figures.size() - left_out);
    return "rewritten: " + kinds_of(versions, is_brief) + "; " + text_of(figures) +
           (left_out ? ", and " + std::to_string(left_out) + " more" : proviso_of(versions));
}

// With no figures, for a note whose room goes to the calls that are not served.
std::string calls_served(const std::vector<NewVersion> &versions) {
    constexpr size_t longest_condition = 16;
    const std::string &condition = versions[0].figures[0].condition;
    return versions.size() == 1 && IN_RANGE(condition.size(), 1, longest_condition)
               ? condition
               : "for some calls";
}

} // namespace

std::string whole_condition(const Figures &figures) {
    if (figures.arrays == Arrays::overlapping)
        return "if they overlap";
    if (figures.arrays == Arrays::untested)
        return figures.condition;
    return figures.condition.empty() ? "if the arrays are apart"
                                     : figures.condition + " with the arrays apart";
}

std::string text_of(const std::vector<Figures> &figures) {
    std::string text;
    for (const Figures &some : figures) {
        char numbers[64];
        snprintf(numbers, sizeof numbers, "%.0f -> %.0f%s", some.before, some.after,
                 text.empty() ? " cycles predicted" : "");
        const std::string condition = whole_condition(some);
        text += text.empty() ? "" : ", ";
        text += some.is_gccs_code() ? "GCC's code" : numbers;
        text += condition.empty() ? "" : " " + condition;
    }
    return text;
}

Note plain_note(const std::string &name, const std::string &verdict) {
    const size_t left = room_after("") - std::min(room_after(""), verdict.size());
    const std::string brief = abbreviated(name, std::clamp(left, short_name, long_name));
    return {brief, cut_to(verdict, room_after(brief))};
}

Note note_of_miss(const std::string &name, const std::string &heading, const Miss &miss) {
    const size_t room = room_after(abbreviated(name, short_name));
    const size_t others = heading.size() + Miss{"", miss.remedy}.text().size() + strlen(": ");
    const Miss brief = {cut_to(miss.cause, room - std::min(room, others)), miss.remedy};
    return plain_note(name, heading + ": " + brief.text());
}

Note note_on(const Entry &entry) {
    if (entry.versions.empty())
        return note_of_miss(entry.name, "kept", entry.miss);
    const std::vector<Figures> figures = figures_to_show(entry.versions);
    const std::vector<std::string> endings = endings_of(entry);
    // Calls that are not served at all matter more than a version's figures, and those more than a
    // part that is kept.
    std::string verdict;
    for (size_t step = 0; step < figures.size() * endings.size(); step++) {
        const size_t left_out = entry.misses_calls ? step % figures.size() : step / endings.size();
        const size_t ending = entry.misses_calls ? step / figures.size() : step % endings.size();
        for (const bool is_brief : {false, true}) {
            verdict = rewritten_as(entry.versions, is_brief, figures, left_out) + endings[ending];
            if (fits(entry.name, verdict))
                return plain_note(entry.name, verdict);
        }
    }
    if (!entry.misses_calls)
        return plain_note(entry.name, verdict);
    return note_of_miss(entry.name,
                        "rewritten " + calls_served(entry.versions) + "; otherwise kept",
                        {gist_of(entry.miss.cause), entry.miss.remedy});
}

} // namespace dualcarry
