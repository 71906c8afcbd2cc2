#include "cell.h"

#include <stdio.h>
#include <string.h>

static const char *const words[BENCH_AXES][6] = {
    [BENCH_TARGET] = {"rgba8", "srgb", "rgba16f", "rgba32f", "rg11b10f"},
    [BENCH_TEXTURE] = {"rgba8", "srgb", "rgba16f", "rgba32f", "r32f"},
    [BENCH_FILTER] = {"point", "bilinear", "trilinear", "mixed"},
    [BENCH_ADDRESS] = {"wrap", "clamp", "mirror", "border"},
    [BENCH_BLEND] = {"opaque", "alpha", "add", "multiply"},
    [BENCH_DISCARD] = {"keep", "discard"},
    [BENCH_STENCIL] = {"no-stencil", "stencil"},
    [BENCH_SAMPLES] = {"1x", "4x"},
};

int bench_choice_count(bench_axis axis)
{
    int count = 1;
    while (words[axis][count]) {
        count++;
    }
    return count;
}

int bench_cell_count(void)
{
    int count = 1;
    for (int axis = 0; axis < BENCH_AXES; axis++) {
        count *= bench_choice_count((bench_axis)axis);
    }
    return count;
}

bench_cell bench_cell_at(int number)
{
    // A prime, so it reaches every cell once; near the count over the golden ratio, which scatters.
    const int stride = 7919;
    int digits = number * stride % bench_cell_count();
    bench_cell cell;
    for (int axis = 0; axis < BENCH_AXES; axis++) {
        cell.choices[axis] = digits % bench_choice_count((bench_axis)axis);
        digits /= bench_choice_count((bench_axis)axis);
    }
    return cell;
}

void bench_name_cell(bench_cell cell, char name[BENCH_CELL_NAME_SIZE])
{
    int length = 0;
    for (int axis = 0; axis < BENCH_AXES; axis++) {
        length += snprintf(name + length, (size_t)(BENCH_CELL_NAME_SIZE - length), "%s%s",
                           axis ? "," : "", words[axis][cell.choices[axis]]);
    }
}

bool bench_parse_cell(const char *name, bench_cell *cell)
{
    for (int axis = 0; axis < BENCH_AXES; axis++) {
        size_t length = strcspn(name, ",");
        const char *const *word = words[axis];
        while (*word && (strlen(*word) != length || strncmp(*word, name, length) != 0)) {
            word++;
        }
        if (!*word || name[length] != (axis + 1 < BENCH_AXES ? ',' : '\0')) {
            return false;
        }
        cell->choices[axis] = (int)(word - words[axis]);
        name += length + 1;
    }
    return true;
}
