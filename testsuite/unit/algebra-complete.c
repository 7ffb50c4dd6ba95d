// SPDX-License-Identifier: GPL-3.0-or-later
// Different spellings of one number get one form, and a near miss does not.
#include "algebra/normal.h"
#include "products.h"

// How many of the low limbs have equal forms by rows and by columns.
static int matching_limbs(Workspace *ws, int a_limbs, int b_limbs, int lossy_column) {
    Region *region = region_new(ws);
    Number a = load_number(region, RSI, a_limbs);
    Number b = load_number(region, RDX, b_limbs);
    Number rows = product_by_rows(region, a, b);
    Number columns = product_by_columns(region, a, b, lossy_column);
    Normal *normal = normal_new(ws, region, (Cuts){0});
    int limb = 0;
    while (limb < rows.count &&
           normal_residue(normal, rows.limb[limb]) == normal_residue(normal, columns.limb[limb]))
        limb++;
    return limb;
}

// Each text defines `left` and `right`.
static const struct {
    const char *name, *text;
    bool equal;
} PAIRS[] = {
    {"carries add up in any order",
     "s c = add x y 0\n t d = add s z 0\n left e = add c d 0\n"
     "u f = add z y 0\n v g = add u x 0\n right h = add f g 0",
     true},
    {"two carries of one addition may be joined by or",
     "w k = add z z 0\n s c = add x y 0\n t d = add s k 0\n left = or c d\n u right = add x y k",
     true},
    {"two carries of three words may not be joined by or",
     "s c = add x y 0\n t d = add s z 0\n left = or c d\n u right = add x y z", false},
    {"a product and two words fit two words",
     "l h = mul x y\n s c = add l z 0\n t d = add s x 0\n u left = add h c d\n right = const 0",
     true},
    {"a product and three words do not",
     "l h = mul x y\n s c = add l z 0\n t d = add s x y\n u left = add h c d\n right = const 0",
     false},
    {"a borrow is the carry of a complement",
     "d left = sub x y 0\n n = xor x ones\n s right = add n y 0", true},
    {"a shift is a multiply", "left = shr x 13\n k = const 0x8000000000000\n l right = mul x k",
     true},
    {"a mask selects",
     "d c = sub x y 0\n left = select c z d\n"
     "m k = sub 0 c 0\n e = xor z d\n f = and e m\n right = xor f d",
     true},
    {"the arms of a select do not commute",
     "d c = sub x y 0\n left = select c z d\n right = select c d z", false},
};

static bool sides_are_equal(Workspace *ws, const char *text) {
    const Region *region =
        ir_parse(ws, workspace_format(ws,
                                      "x = input rax\n y = input rcx\n z = input rdx\n"
                                      "0 = const 0\n ones = const -1\n%s\n"
                                      "output rax left\n output rcx right",
                                      text));
    Normal *normal = normal_new(ws, region, (Cuts){0});
    return normal_residue(normal, region->outputs[RAX]) ==
           normal_residue(normal, region->outputs[RCX]);
}

int main(void) {
    static const int sizes[][2] = {{1, 1}, {2, 2}, {4, 4}, {5, 2}, {3, 7}, {8, 8}};
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(sizes); i++)
        expect(workspace_format(ws, "%dx%d by rows and by columns", sizes[i][0], sizes[i][1]),
               matching_limbs(ws, sizes[i][0], sizes[i][1], -1) == sizes[i][0] + sizes[i][1]);
    expect("a carry lost in column 2 shows in limb 4", matching_limbs(ws, 4, 4, 2) == 4);
    for (int i = 0; i < COUNT_OF(PAIRS); i++)
        expect(PAIRS[i].name, sides_are_equal(ws, PAIRS[i].text) == PAIRS[i].equal);
    workspace_free(ws);
    return 0;
}
