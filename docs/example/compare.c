/* Times x25519 in each shared object that is named, and checks that they agree.
 *
 * Other work on the machine only ever adds time, so the builds take turns, and the fastest call of
 * each one counts. */
#define _POSIX_C_SOURCE 200809L

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "x25519.h"

enum {
    MOST_BUILDS = 64,
    TURNS = 1000,
    CALLS_IN_A_TURN = 4 /* The first ones fill the caches. */
};

struct build {
    const char *path;
    __typeof__(x25519) *function;
    uint8_t key[32];
    double least_microseconds;
};

static struct build load(const char *path) {
    void *library = dlopen(path, RTLD_NOW);
    void *function = library ? dlsym(library, "x25519") : NULL;
    if (!function) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    return (struct build){path, function, {1}, INFINITY};
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Each result is the next scalar, so one wrong result changes the last. */
static void take_turn(struct build *build) {
    static const uint8_t base_point[32] = {9};
    for (int call = 0; call < CALLS_IN_A_TURN; call++) {
        uint8_t result[32];
        double start = microseconds();
        build->function(result, build->key, base_point);
        double time = microseconds() - start;
        if (time < build->least_microseconds)
            build->least_microseconds = time;
        memcpy(build->key, result, sizeof result);
    }
}

int main(int argc, char **argv) {
    const int count = argc - 1;
    if (count < 1 || count > MOST_BUILDS) {
        fprintf(stderr, "usage: compare ./BUILD.so... (up to %d)\n", MOST_BUILDS);
        return EXIT_FAILURE;
    }
    struct build builds[MOST_BUILDS];
    for (int i = 0; i < count; i++)
        builds[i] = load(argv[i + 1]);
    for (int turn = 0; turn < TURNS; turn++)
        for (int i = 0; i < count; i++)
            take_turn(&builds[i]);

    for (int i = 0; i < count; i++) {
        if (memcmp(builds[i].key, builds[0].key, sizeof builds[0].key) != 0) {
            fprintf(stderr, "%s and %s disagree.\n", builds[0].path, builds[i].path);
            return EXIT_FAILURE;
        }
        printf("%6.1f us  %s\n", builds[i].least_microseconds, builds[i].path);
    }
    return EXIT_SUCCESS;
}
