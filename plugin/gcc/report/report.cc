// Gathers an entry for each function of the source, from the trial and from the rewrites of its
// versions, and gives it as a diagnostic at the function's definition.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/report.h"

#include "gcc/options.h"
#include "gcc/output/page.h"
#include "gcc/output/verdicts.h"
#include "gcc/report/brief.h"
#include "gcc/report/note.h"
#include "gcc/report/remarks.h"
#include "gcc/report/remedies.h"
#include "gcc/select/attribute.h"
#include "gcc/select/names.h"
#include "gcc/select/tags.h"

namespace dualcarry {
namespace {

constexpr char expected_tag[] = "dualcarry expected";
constexpr char required_tag[] = "dualcarry required";

struct Account : Entry {
    bool is_expected = false, is_required = false;
    bool is_served = false;  // By a version that is more than an extra for a common length.
    bool is_excused = false; // Its new code would not pay.
    std::string fault;
    int awaited = 0;
};

// What the note needs of a version that has won.
struct Body {
    unsigned origin; // A DECL_UID.
    size_t index;    // Among the versions of its entry.
    std::string condition;
    Forecast forecast;
    bool is_general, is_extra;
};

std::map<unsigned, Account> accounts; // By the DECL_UID of the function in the source.
std::map<unsigned, Body> bodies;
std::vector<Entry> told;
int deferred = 0;

// A wildcard matches whatever a build compiles, such as the probes of configure.
bool is_expected(tree fndecl) {
    return has_attribute(fndecl, expected_tag) && !is_named_by_wildcard(fndecl);
}

Account &account_of(tree origin, tree tagged) {
    Account &account = accounts[DECL_UID(origin)];
    account.name = display_name(origin);
    account.location = DECL_SOURCE_LOCATION(tagged);
    account.is_expected |= is_expected(tagged);
    account.is_required |= is_required(tagged);
    return account;
}

enum class Severity {
    note,
    warning,
    error
};

// Returns whether GCC has shown it. The note names its function, so GCC need not name the clone.
bool say(Severity severity, location_t location, const Note &note) {
    static constexpr char format[] = "dualcarry: %qs %s";
    const char *name = note.name.c_str(), *verdict = note.verdict.c_str();
    tree current = std::exchange(current_function_decl, NULL_TREE);
    bool is_shown = true;
    if (severity == Severity::error)
        error_at(location, format, name, verdict);
    else if (severity == Severity::warning)
        is_shown = warning_at(location, 0, format, name, verdict);
    else
        inform(location, format, name, verdict);
    current_function_decl = current;
    return is_shown;
}

// Returns whether GCC has shown it.
bool complain(const Account &account) {
    const bool is_fault = !account.fault.empty();
    const Note note = note_of_miss(account.name,
                                   account.versions.empty() ? "kept"
                                   : is_fault               ? "kept in one version"
                                                            : "kept at other lengths",
                                   is_fault ? miss_for(account.fault) : account.miss);
    if (!is_fault && (account.is_served || !account.miss.exists()))
        return false;
    if (account.is_required)
        return say(Severity::error, account.location, note);
    if (is_fault)
        return say(Severity::warning, account.location, note) ||
               say(Severity::note, account.location, note);
    return account.is_expected && !account.is_excused && !options.quiet &&
           say(Severity::warning, account.location, note);
}

void tell(Account &account, tree fndecl) {
    auto &versions = account.versions;
    versions.erase(std::remove_if(versions.begin(), versions.end(),
                                  [](const NewVersion &version) { return version.what.empty(); }),
                   versions.end());
    std::stable_partition(versions.begin(), versions.end(),
                          [](const NewVersion &version) { return version.is_general; });
    if (versions.empty() && !account.miss.exists())
        return;
    const bool has_complained = complain(account);
    Entry unsaid = account;
    if (has_complained)
        unsaid.miss = {};
    if (options.report && (!has_complained || !versions.empty()))
        say(Severity::note, account.location, note_on(unsaid));
    remark(fndecl, account.location, !versions.empty(), note_on(account).text());
    told.push_back(account);
}

// The first reason stands, unless it is only about a part.
void add_refusal(Account &account, const std::string &reason, const std::string &page) {
    if (is_internal_error(reason))
        account.fault = reason;
    else if (account.misses_calls)
        return;
    account.miss = miss_for(reason);
    account.misses_calls = true;
    account.is_excused = is_by_choice(reason);
    account.page_of_miss = page;
}

// A version for a common length is an extra. A guest with no verdict of its own speaks for its
// host.
bool is_worth_telling(const Version &version, const std::set<tree> &heard) {
    tree fndecl = version.original->decl;
    if (is_internal_error(version.refusal))
        return true;
    if (version.is_for_common_length())
        return false;
    if (version.choice == Selection::host)
        return version.has_limb_work &&
               std::none_of(version.guests.begin(), version.guests.end(), [&](tree guest) {
                   return !is_named_by_wildcard(guest) && !heard.count(guest);
               });
    return version.has_limb_work || is_expected(fndecl) || is_required(fndecl);
}

std::string page_of_refused(const Version &version) {
    return version.page.empty() ? write_page_of_kept(version.original->decl, version.refusal)
                                : version.page;
}

// A function that has a verdict of its own needs none from its callers.
void tell_of_guests(const Version &host, std::set<tree> &heard) {
    for (tree guest : host.guests) {
        if (host.choice == Selection::found || !heard.insert(guest).second)
            continue;
        if (host.refusal.empty()) {
            const Note note =
                plain_note(display_name(guest), "is inlined into its callers, and rewritten there");
            if (options.report)
                say(Severity::note, DECL_SOURCE_LOCATION(guest), note);
            remark(host.original->decl, DECL_SOURCE_LOCATION(guest), true, note.text());
            if (in_lto_p && !options.export_dir.empty())
                report_not_exported(guest, "GCC has inlined it; give export when compiling, too");
        } else if (!is_named_by_wildcard(guest)) {
            Account &account = account_of(guest, guest);
            add_refusal(account, host.refusal, page_of_refused(host));
            account.miss.cause.insert(0, "in its caller " + quoted_name(host.origin) + ", ");
            tell(account, host.original->decl);
        }
    }
}

// None if the trial could not follow a whole call.
std::vector<Figures> figures_of(const Body &body) {
    const Forecast &forecast = body.forecast;
    if (forecast.before == 0)
        return {};
    if (!forecast.tests_overlap)
        return {{body.condition, forecast.before, forecast.after}};
    return {{body.condition, forecast.before, forecast.after, Arrays::apart},
            {body.condition, forecast.overlapping > 0 ? forecast.before : 0, forecast.overlapping,
             Arrays::overlapping}};
}

void close_body(tree body) {
    Account &account = accounts.at(bodies.at(DECL_UID(body)).origin);
    if (--account.awaited == 0)
        tell(account, body);
}

void tell_not_exported(tree fndecl, const char *reason, bool warns) {
    const bool is_warning = warns && !options.quiet;
    // A reason may hold paths, which the user needs whole.
    if (is_warning || options.report)
        say(is_warning ? Severity::warning : Severity::note, DECL_SOURCE_LOCATION(fndecl),
            is_warning ? Note{display_name(fndecl), std::string("not exported: ") + reason}
                       : plain_note(display_name(fndecl), std::string("not exported: ") + reason));
}

void close_report(void *, void *) {
    write_verdicts(told);
    if (!options.report || (told.empty() && deferred == 0))
        return;
    constexpr size_t longest_path = 100;
    const int kept = static_cast<int>(std::count_if(
        told.begin(), told.end(), [](const Entry &entry) { return entry.versions.empty(); }));
    const std::string file = in_lto_p ? "this part of the link"
                             : strlen(main_input_filename) <= longest_path
                                 ? main_input_filename
                                 : cut_to(lbasename(main_input_filename), longest_path);
    const std::string later =
        deferred ? ", " + std::to_string(deferred) + " left for link time" : "";
    inform(UNKNOWN_LOCATION, "dualcarry: summary of %s: %d rewritten, %d kept%s", file.c_str(),
           static_cast<int>(told.size()) - kept, kept, later.c_str());
}

} // namespace

void register_report(const char *plugin_name) {
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, close_report, nullptr);
}

void set_expectation(tree fndecl) {
    add_attribute(fndecl, expected_tag);
    if (options.require)
        add_attribute(fndecl, required_tag);
}

bool is_required(tree fndecl) {
    return has_attribute(fndecl, options.require ? expected_tag : required_tag);
}

bool is_report_read() {
    return options.report || !options.dump_dir.empty() || are_remarks_wanted();
}

void open_report(std::vector<Version> verdicts) {
    // Winners first, and the general version of a function before the others.
    const auto rank = [](const Version &version) {
        return std::make_tuple(!version.refusal.empty(), version.original->order,
                               !version.constants.empty());
    };
    std::stable_sort(verdicts.begin(), verdicts.end(),
                     [&](const Version &a, const Version &b) { return rank(a) < rank(b); });

    std::set<tree> heard;
    for (const Version &version : verdicts)
        if (!version.is_for_common_length())
            heard.insert(version.origin);
    std::set<const cgraph_node *> served_in_general;
    for (const Version &version : verdicts) {
        Account &account = account_of(version.origin, version.original->decl);
        const bool is_served = served_in_general.count(version.original) > 0;
        if (version.refusal.empty() && version.constants.empty())
            served_in_general.insert(version.original);
        if (version.refusal.empty())
            account.awaited++;
        else if (is_internal_error(version.refusal) ||
                 (!is_served && is_worth_telling(version, heard)))
            add_refusal(account, version.refusal, page_of_refused(version));
    }
    std::set<tree> closed;
    for (const Version &version : verdicts)
        if (Account &account = accounts.at(DECL_UID(version.origin));
            account.awaited == 0 && closed.insert(version.origin).second)
            tell(account, version.original->decl);
    for (const Version &version : verdicts)
        tell_of_guests(version, heard);
}

void await_body(tree body, const Version &version) {
    auto &versions = accounts.at(DECL_UID(version.origin)).versions;
    bodies[DECL_UID(body)] = {DECL_UID(version.origin),
                              versions.size(),
                              version.condition,
                              version.forecast,
                              version.constants.empty() && version.original->decl == version.origin,
                              version.is_for_common_length()};
    versions.emplace_back();
}

void report_rewritten(tree body, const Tally &tally, const std::string &page) {
    const Body &known = bodies.at(DECL_UID(body));
    Account &account = accounts.at(known.origin);
    std::vector<Figures> figures = figures_of(known);
    if (figures.empty())
        figures = {{known.condition + (known.condition.empty() ? "" : " ") + "in its new parts",
                    tally.before().cycles, tally.after().cycles}};
    account.versions[known.index] = {tally.what(), figures, page, known.is_general};
    account.is_served |= !known.is_extra;
    if (!account.miss.exists() && !known.is_extra) {
        account.miss = miss_for(tally.reason());
        account.page_of_miss = page;
    }
    close_body(body);
}

void report_kept(tree body, const std::string &reason, const std::string &page) {
    const Body &known = bodies.at(DECL_UID(body));
    if (!known.is_extra || is_internal_error(reason))
        add_refusal(accounts.at(known.origin), reason, page);
    close_body(body);
}

std::string forecast_text(tree body) {
    const auto known = bodies.find(DECL_UID(body));
    const std::string text = known == bodies.end() ? "" : text_of(figures_of(known->second));
    return text.empty() ? "" : "A whole call: " + text + ". ";
}

void count_deferred() {
    deferred++;
}

void report_not_exported(tree fndecl, const char *reason) {
    tell_not_exported(fndecl, reason, is_expected(fndecl));
}

void report_export_not_stored(tree fndecl, const char *reason) {
    tell_not_exported(fndecl, reason, true);
}

} // namespace dualcarry
