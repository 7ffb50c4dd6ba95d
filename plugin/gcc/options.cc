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
using Parser = void(const char *spelling, const char *value);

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

struct Option {
    const char *name;
    const char *value_syntax;
    Parser *parse;
    const char *help;
};

const Option option_table[] = {
    {"report", "", parse_boolean<&Options::report>,
     "Give one note per marked function: what was rewritten, or why it was kept."},
    {"quiet", "", parse_boolean<&Options::quiet>,
     "Do not warn about marked functions that are kept as GCC compiled them."},
    {"dump", "=DIR", parse_directory<&Options::dump_dir>,
     "Write the IR after each stage, the listing and the dependence graph into DIR."},
    {"cpu", "=NAME", parse_cpu, "Schedule for this processor, whatever -mtune says."},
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
