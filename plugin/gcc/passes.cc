// A pass that GCC has renamed would otherwise go unnoticed, and cost speed or safety.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/passes.h"

#include "gcc/prepare/prepare.h"

namespace dualcarry {
namespace {

opt_pass *find_pass(opt_pass *list, const char *name) {
    for (opt_pass *pass = list; pass; pass = pass->next) {
        if (pass->name && strcmp(pass->name, name) == 0)
            return pass;
        if (opt_pass *inner = find_pass(pass->sub, name))
            return inner;
    }
    return nullptr;
}

opt_pass *find_pass(const char *name) {
    const gcc::pass_manager *passes = g->get_passes();
    for (opt_pass *list : {passes->all_small_ipa_passes, passes->all_regular_ipa_passes,
                           passes->all_late_ipa_passes, passes->all_passes})
        if (opt_pass *pass = find_pass(list, name))
            return pass;
    return nullptr;
}

template <typename Base> class Pass final : public Base {
  public:
    Pass(const pass_data &data, PassBody *run, bool is_step)
        : Base(data, g), body(run), needs_preparation(is_step) {}

    bool gate(function *fun) override {
        return !needs_preparation || is_prepared(fun->decl);
    }
    unsigned execute(function *fun) override {
        return body(fun);
    }

  private:
    PassBody *body;
    bool needs_preparation;
};

opt_pass *make_pass(opt_pass_type type, const char *name, PassBody *body, bool is_step) {
    const unsigned needs = type == GIMPLE_PASS ? PROP_cfg | PROP_ssa : 0;
    const pass_data data = {type, name, OPTGROUP_NONE, TV_PLUGIN_RUN, needs, 0, 0, 0, 0};
    if (type == GIMPLE_PASS)
        return new Pass<gimple_opt_pass>(data, body, is_step);
    if (type == RTL_PASS)
        return new Pass<rtl_opt_pass>(data, body, is_step);
    return new Pass<simple_ipa_opt_pass>(data, body, false);
}

} // namespace

void require_pass(const char *name) {
    if (!find_pass(name))
        fatal_error(UNKNOWN_LOCATION, "dualcarry: this GCC has no pass %qs, and is not supported",
                    name);
}

// The analyser does not see that GCC keeps the pass.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)
void insert_pass(opt_pass_type type, const char *name, PassBody *body, pass_positioning_ops side,
                 const char *anchor) {
    require_pass(anchor);
    register_pass(make_pass(type, name, body, false), side, anchor, 1);
}

void insert_step(opt_pass_type type, const char *name, PassBody *body, pass_positioning_ops side,
                 const char *anchor) {
    require_pass(anchor);
    register_pass(make_pass(type, name, body, true), side, anchor, 1);
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

void run_pass(const char *name) {
    opt_pass *outer = current_pass;
    FILE *file = dump_file;
    const char *file_name = std::exchange(dump_file_name, nullptr);
    const dump_flags_t flags = dump_flags;
    set_dump_file(nullptr);
    execute_one_pass(find_pass(name));
    current_pass = outer;
    set_dump_file(file);
    dump_file_name = file_name;
    dump_flags = flags;
}

} // namespace dualcarry
