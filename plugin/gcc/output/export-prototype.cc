// A declarator is built from the inside out. A pointer to what C cannot name becomes `void *`, and
// a reference becomes a pointer: both are passed alike.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/export-prototype.h"

#include "gcc/select/names.h"

namespace dualcarry {
namespace {

// In C++, with its scope and template arguments.
std::string type_name(tree type) {
    tree name = TYPE_NAME(type);
    if (!name || !TYPE_IDENTIFIER(type))
        return "";
    if (!DECL_P(name))
        return IDENTIFIER_POINTER(name);
    return lang_hooks.decl_printable_name(name, DECL_ARTIFICIAL(name) ? 2 : 1);
}

std::string integer_name(tree type) {
    tree plain = TYPE_MAIN_VARIANT(type);
    const unsigned bits = TYPE_PRECISION(type);
    const bool is_unsigned = TYPE_UNSIGNED(type);
    if (TREE_CODE(type) == BOOLEAN_TYPE)
        return "bool";
    if (plain == char_type_node)
        return "char";
    // These are not the same types as int64_t and uint64_t.
    if (plain == long_long_integer_type_node || plain == long_long_unsigned_type_node)
        return is_unsigned ? "unsigned long long" : "long long";
    if (TREE_CODE(type) != INTEGER_TYPE && TREE_CODE(type) != ENUMERAL_TYPE)
        return (is_unsigned ? "unsigned _BitInt(" : "_BitInt(") + std::to_string(bits) + ")";
    if (bits == 128)
        return is_unsigned ? "__uint128_t" : "__int128_t";
    return (is_unsigned ? "uint" : "int") + std::to_string(bits) + "_t";
}

std::string qualifiers_of(tree type) {
    return std::string(TYPE_READONLY(type) ? "const " : "") +
           (TYPE_VOLATILE(type) ? "volatile " : "") + (TYPE_RESTRICT(type) ? "__restrict " : "");
}

// In C, a struct's own name is an identifier; in C++, a declaration that the compiler made.
bool has_tag(tree type) {
    tree record = TYPE_MAIN_VARIANT(type);
    const std::string name = type_name(record);
    return RECORD_OR_UNION_TYPE_P(record) && !name.empty() && name == identifier_from(name) &&
           (!DECL_P(TYPE_NAME(record)) || DECL_ARTIFICIAL(TYPE_NAME(record)));
}

bool can_name(tree type) {
    if (TREE_CODE(type) == ARRAY_TYPE)
        return int_size_in_bytes(type) > 0 && can_name(TREE_TYPE(type));
    return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) ||
           has_tag(type);
}

// `this`, and the members of a parameter pack, have names that a prototype cannot use.
std::string parameter_name(tree parameter) {
    const std::string name = name_of(parameter);
    return name == "this" ? "self" : identifier_from(name);
}

std::string string_literal(const std::string &text) {
    std::string literal = "\"";
    for (const char c : text)
        literal += strchr("\"\\?", c) ? std::string{'\\', c} : std::string{c};
    return literal + "\"";
}

} // namespace

std::string identifier_from(const std::string &name) {
    std::string identifier;
    bool is_after_gap = false;
    for (const char c : name) {
        const bool fits = ISIDNUM(c) || (c & 0x80) != 0;
        if (fits)
            identifier += is_after_gap ? std::string{'_', c} : std::string{c};
        is_after_gap = !fits;
    }
    return identifier;
}

std::string Prototype::base_name(tree type) {
    if (INTEGRAL_TYPE_P(type))
        return integer_name(type);
    if (VOID_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type))
        return type_name(TYPE_MAIN_VARIANT(type));
    if (has_tag(type)) {
        const char *kind = TREE_CODE(type) == UNION_TYPE ? "union " : "struct ";
        return *tags.insert(kind + type_name(TYPE_MAIN_VARIANT(type))).first;
    }
    return *user_types.insert(type_name(type)).first;
}

std::string Prototype::declare(tree type, const std::string &declarator) {
    tree inner = TREE_TYPE(type);
    if (POINTER_TYPE_P(type)) {
        const std::string pointer = "*" + qualifiers_of(type) + declarator;
        if (!can_name(inner))
            return qualifiers_of(strip_array_types(inner)) + "void " + pointer;
        return declare(inner, TREE_CODE(inner) == ARRAY_TYPE ? "(" + pointer + ")" : pointer);
    }
    if (TREE_CODE(type) == ARRAY_TYPE) {
        const auto length = int_size_in_bytes(type) / int_size_in_bytes(inner);
        return declare(inner, declarator + "[" + std::to_string(length) + "]");
    }
    return qualifiers_of(type) + base_name(type) + (declarator.empty() ? "" : " ") + declarator;
}

Prototype::Prototype(tree fndecl, const std::string &symbol) {
    std::string parameters;
    for (tree parameter = DECL_ARGUMENTS(fndecl); parameter; parameter = DECL_CHAIN(parameter))
        parameters += (parameters.empty() ? "" : ", ") +
                      declare(TREE_TYPE(parameter), parameter_name(parameter));

    const std::string name = identifier_from(display_name(fndecl));
    has_label = name != symbol;
    text = declare(TREE_TYPE(TREE_TYPE(fndecl)),
                   name + "(" + (parameters.empty() ? "void" : parameters) + ")") +
           (has_label ? " __asm__(" + string_literal(symbol) + ");" : ";");
}

} // namespace dualcarry
