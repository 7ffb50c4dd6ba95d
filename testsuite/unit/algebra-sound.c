// SPDX-License-Identifier: GPL-3.0-or-later
// All that the normal form says of a region is true on carry-heavy inputs, whatever the cuts.
#include "evaluation.h"
#include "products.h"
#include "random-region.h"
#include "simulate.h"

static void check_region(Trial *trial, const Region *region, int runs) {
    trial->subject = region;
    Evaluation evaluation = start_evaluation(trial->ws, region);
    for (int run = 0; run < runs; run++)
        check_numbers(&evaluation, random_numbers(region));
}

static void check_random_region(void *argument) {
    Trial *trial = argument;
    check_region(trial, random_region(trial->ws, trial->number % 2 ? 8 : 30), 24);
}

static void check_kernel(void *argument) {
    Trial *trial = argument;
    Kernel kernel = {"", (KernelKind)(trial->number % (KERNEL_ANY_MODULUS + 1)), 4, 4};
    check_region(trial, kernel_region(trial->ws, &kernel), 24);
}

int main(void) {
    check_property("forms and bounds hold on random regions", 2000, check_random_region);
    check_property("forms and bounds hold on kernels", 32, check_kernel);
    return 0;
}
