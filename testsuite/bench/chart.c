/* The benchmark's results as a bar chart. Each kernel's bars are scaled to its longest. */
#include <math.h>

#include "results.h"

enum {
    WIDTH = 720,
    LABEL_WIDTH = 150,
    FULL_BAR = 450,
    BAR_PITCH = 13,
    GROUP_PITCH = CONTENDERS * BAR_PITCH + 12,
    TOP = 76
};

static const struct {
    enum contender contender;
    const char *name, *colour;
} series[CONTENDERS] = {
    {GCC, "GCC", "#8c959f"},
    {CLANG, "Clang", "#c4cbd3"},
    {HAND, "hand assembly", "#e69f00"},
    {PLUGIN, "GCC with dualcarry", "#0072b2"},
};

static void print_heading(int height, FILE *out) {
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' role='img' "
            "font-family='sans-serif' font-size='11'>\n"
            "<title>Cycles per call</title>\n<rect width='100%%' height='100%%' fill='#fff'/>\n"
            "<text x='12' y='22' font-size='15' font-weight='bold'>"
            "Cycles per call, for the same C (shorter is better)</text>\n"
            "<text x='12' y='39' fill='#57606a'>Throughput on ",
            WIDTH, height);
    for (const char *letter = timing_processor(); *letter; letter++)
        fprintf(out, *letter == '<' || *letter == '&' ? "&#%d;" : "%c", *letter);
    fputs("</text>\n", out);
    for (int i = 0; i < CONTENDERS; i++) {
        int x = LABEL_WIDTH + i * (i + 9) * 8;
        fprintf(out,
                "<rect x='%d' y='52' width='11' height='11' fill='%s'/>"
                "<text x='%d' y='62'>%s</text>\n",
                x, series[i].colour, x + 15, series[i].name);
    }
}

static void print_group(const struct result *result, int top, FILE *out) {
    fprintf(out, "<text x='%d' y='%d' text-anchor='end' font-size='13'>%s</text>\n",
            LABEL_WIDTH - 10, top + 2 * BAR_PITCH + 3, result->name);
    double longest = 0;
    for (int i = 0; i < (result->library ? CONTENDERS : HAND); i++)
        longest = fmax(longest, result->jobs[i].throughput);
    for (int i = 0; i < CONTENDERS; i++) {
        bool is_hand = series[i].contender == HAND;
        if (is_hand && !result->library)
            continue;
        double cycles = result->jobs[series[i].contender].throughput;
        double length = FULL_BAR * cycles / longest;
        if (isnan(length))
            continue;
        int y = top + i * BAR_PITCH;
        fprintf(out,
                "<rect x='%d' y='%d' width='%.0f' height='%d' fill='%s'/>"
                "<text x='%.0f' y='%d'>%.*f %s</text>\n",
                LABEL_WIDTH, y, length, BAR_PITCH - 2, series[i].colour, LABEL_WIDTH + length + 5,
                y + BAR_PITCH - 3, cycles < 100, cycles, is_hand ? result->library : "");
    }
}

void print_chart(const struct result *results, size_t count, FILE *out) {
    int chosen = 0;
    for (size_t i = 0; i < count; i++)
        chosen += results[i].in_chart;
    print_heading(TOP + (chosen ? chosen : (int)count) * GROUP_PITCH, out);
    int groups = 0;
    for (size_t i = 0; i < count; i++)
        if (results[i].in_chart || !chosen)
            print_group(&results[i], TOP + groups++ * GROUP_PITCH, out);
    fputs("</svg>\n", out);
}
