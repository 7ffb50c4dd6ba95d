// Parses the plugin's options. An option is one row of a table, from which the help text and
// the list of valid names follow.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/options.h"

#include "gcc/core-api.h"

namespace dualcarry {

Options options;

namespace {

// The value is null when the argument has no "=". `spelling` is the option's full name.
using OptionParser = void(const char *spelling, const char *value);

void reject_value(const char *spelling, const char *value, const std::string &valid) {
    error_at(UNKNOWN_LOCATION, "dualcarry: bad value %qs for %qs; valid values are: %s",
             value ? value : "", spelling, valid.c_str());
}

template <bool Options::*field> void parse_boolean(const char *spelling, const char *value) {
    static const struct {
        const char *word;
        bool meaning;
    } words[] = {{"1", true},    {"0", false},     {"yes", true}, {"no", false},
                 {"true", true}, {"false", false}, {"on", true},  {"off", false}};

    std::string valid;
    for (const auto &[word, meaning] : words) {
        if (strcasecmp(value ? value : "yes", word) == 0) {
            options.*field = meaning;
            return;
        }
        valid += (valid.empty() ? "" : ", ") + std::string(word);
    }
    reject_value(spelling, value, valid);
}

// Takes a model's name, or any -mtune name that chooses one.
void parse_cpu(const char *spelling, const char *value) {
    CpuId cpu;
    if (value && cpu_for_name(value, &cpu)) {
        options.cpu = cpu;
        return;
    }
    std::string valid;
    for (const Cpu &model : cpus)
        valid += std::string(model.name) + ", ";
    reject_value(spelling, value, valid + "native");
}

void parse_effort(const char *spelling, const char *value) {
    std::string valid;
    for (int effort = 0; effort < EFFORT_COUNT; effort++) {
        if (value && value == std::to_string(effort)) {
            options.effort = static_cast<Effort>(effort);
            return;
        }
        valid += (valid.empty() ? "" : ", ") + std::to_string(effort);
    }
    reject_value(spelling, value, valid);
}

// Like `mkdir -p`, so safe when parallel compilations race. Sets errno on failure.
bool make_writable_directory(const std::string &path) {
    size_t end = 0;
    do {
        end = path.find('/', end + 1);
        if (mkdir(path.substr(0, end).c_str(), 0777) != 0 && errno != EEXIST)
            return false;
    } while (end != std::string::npos);
    // The "/." fails on anything but a directory.
    return access((path + "/.").c_str(), W_OK | X_OK) == 0;
}

template <std::string Options::*field>
void parse_directory(const char *spelling, const char *value) {
    if (!value || !*value)
        error_at(UNKNOWN_LOCATION, "dualcarry: %qs needs a directory, as in %<%s=DIR%>", spelling,
                 spelling);
    else if (!make_writable_directory(value))
        error_at(UNKNOWN_LOCATION, "dualcarry: cannot create or write to directory %qs for %qs: %m",
                 value, spelling);
    else
        options.*field = value;
}

// A comma within <> or [] belongs to its glob.
size_t end_of_glob(const std::string &list, size_t start) {
    int depth = 0;
    for (size_t at = start; at < list.size(); at++) {
        if (list[at] == ',' && (depth <= 0 || list.find_first_of(">]", at) == std::string::npos))
            return at;
        depth += (list[at] == '<' || list[at] == '[') - (list[at] == '>' || list[at] == ']');
    }
    return list.size();
}

template <std::vector<std::string> Options::*field>
void parse_globs(const char *spelling, const char *value) {
    const std::string list = value ? value : "";
    const size_t before = (options.*field).size();
    for (size_t start = 0, end = 0; start < list.size(); start = end + 1) {
        end = end_of_glob(list, start);
        if (list.find_first_not_of(' ', start) < end)
            (options.*field).push_back(list.substr(start, end - start));
    }
    if ((options.*field).size() == before)
        error_at(UNKNOWN_LOCATION,
                 "dualcarry: %qs needs a name or a glob, as in %<%s=fe_mul,*_sqr%>", spelling,
                 spelling);
}

void parse_hook(const char *spelling, const char *value) {
    if (value && ISIDST(*value) &&
        std::all_of(value, value + strlen(value), [](char c) { return ISIDNUM(c); }))
        options.hook = value;
    else
        error_at(UNKNOWN_LOCATION,
                 "dualcarry: %qs needs the name of a variable, as in %<%s=has_adx%>", spelling,
                 spelling);
}

// Moves `text` past the digits.
bool read_number(const char *&text, unsigned long &number) {
    char *end = nullptr;
    if (!text || !ISDIGIT(*text))
        return false;
    number = strtoul(text, &end, 10);
    text = end;
    return true;
}

void parse_bisect(const char *spelling, const char *value) {
    BisectRange range = {true, 1, 0};
    const char *rest = value;
    bool is_valid = read_number(rest, range.last);
    if (is_valid && *rest == '-') {
        range.first = range.last;
        is_valid = read_number(++rest, range.last) && range.first <= range.last;
    }
    if (is_valid && !*rest)
        options.bisect = range;
    else
        error_at(UNKNOWN_LOCATION,
                 "dualcarry: bad value %qs for %qs; give a number, or a range such as 3-7",
                 value ? value : "", spelling);
}

// The first such option replaces the default, and others add to it.
void parse_lengths(const char *spelling, const char *value) {
    constexpr unsigned long least = 2, most = 32;
    static bool is_given = false;
    const bool is_none = value && strcasecmp(value, "none") == 0;
    if (!std::exchange(is_given, true) || is_none)
        options.lengths.clear();
    if (is_none)
        return;
    unsigned long limbs = 0;
    for (const char *rest = value; rest; rest++) {
        rest += strspn(rest, " ");
        if (!read_number(rest, limbs) || limbs < least || limbs > most)
            break;
        options.lengths.insert(static_cast<int>(limbs));
        rest += strspn(rest, " ");
        if (*rest == '\0')
            return;
        if (*rest != ',')
            break;
    }
    error_at(UNKNOWN_LOCATION,
             "dualcarry: bad value %qs for %qs; give numbers of limbs from %lu to %lu, such as "
             "4,6,9, or %qs",
             value ? value : "", spelling, least, most, "none");
}

struct Option {
    const char *name;
    const char *value_syntax;
    OptionParser *parse;
    const char *help;
};

const Option option_table[] = {
    {"auto", "", parse_boolean<&Options::automatic>,
     "Find the functions that multiply or carry, and rewrite those that get faster."},
    {"functions", "=GLOB[,GLOB]", parse_globs<&Options::functions>,
     "Rewrite the functions with these names, as if they were marked."},
    {"skip", "=GLOB[,GLOB]", parse_globs<&Options::skip>,
     "Leave the functions with these names alone."},
    {"require", "", parse_boolean<&Options::require>,
     "Make it an error for a marked or named function not to be rewritten."},
    {"lengths", "=N[,N]", parse_lengths,
     "Give these run-time lengths code of their own; the default is 4,6,9."},
    {"dispatch", "=no", parse_boolean<&Options::dispatch>,
     "Without -mbmi2 -madx, do not make clones to choose between at run time."},
    {"hook", "=NAME", parse_hook,
     "Dispatch on the int variable NAME, in place of libgcc's check of the processor."},
    {"bisect", "=[FIRST-]LAST", parse_bisect,
     "Number the file's rewrites, and make only those in this range."},
    {"report", "", parse_boolean<&Options::report>,
     "Give one note per function, on what was rewritten or why it was kept, and a summary."},
    {"quiet", "", parse_boolean<&Options::quiet>,
     "Do not warn about marked functions that are kept as GCC compiled them."},
    {"dump", "=DIR", parse_directory<&Options::dump_dir>,
     "Write an HTML page for each function, and each stage's result, into DIR."},
    {"cpu", "=NAME", parse_cpu, "Schedule for this processor, whatever -mtune says."},
    {"effort", "=0..3", parse_effort, "How long to search for a fast schedule; the default is 2."},
    {"export", "=DIR", parse_directory<&Options::export_dir>,
     "Write each wholly rewritten function into DIR, as a standalone .S file and a header."},
};

std::string full_spelling(const char *plugin_name, const char *option_name) {
    return std::string("-fplugin-arg-") + plugin_name + "-" + option_name;
}

void parse_argument(const char *plugin_name, const plugin_argument &argument) {
    const std::string spelling = full_spelling(plugin_name, argument.key);
    std::string valid;
    for (const Option &option : option_table) {
        if (strcmp(argument.key, option.name) == 0) {
            option.parse(spelling.c_str(), argument.value);
            return;
        }
        valid += (valid.empty() ? "" : ", ") + std::string(option.name) + option.value_syntax;
    }
    error_at(UNKNOWN_LOCATION, "dualcarry: unknown option %qs; valid options are: %s",
             spelling.c_str(), valid.c_str());
}

} // namespace

void parse_options(const plugin_name_args &plugin) {
    for (int i = 0; i < plugin.argc; i++)
        parse_argument(plugin.base_name, plugin.argv[i]);
}

std::string options_help(const char *plugin_name) {
    std::string help = "Rewrites multi-word multiplies in functions marked "
                       "__attribute__((dualcarry)) as mulx/adcx/adox chains.";
    for (const Option &option : option_table)
        help += "\n    " + full_spelling(plugin_name, option.name) + option.value_syntax +
                "\n        " + option.help;
    return help;
}

} // namespace dualcarry
