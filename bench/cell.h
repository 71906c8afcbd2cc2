// The cells of the sweep: one scene, drawn with every combination of some states.
#ifndef SP_BENCH_CELL_H
#define SP_BENCH_CELL_H

#include <stdbool.h>

typedef enum bench_axis {
    BENCH_TARGET,
    BENCH_TEXTURE,
    BENCH_FILTER,
    BENCH_ADDRESS,
    BENCH_BLEND,
    BENCH_DISCARD,
    BENCH_STENCIL,
    BENCH_SAMPLES,
    BENCH_AXES
} bench_axis;

enum {
    BENCH_CELL_NAME_SIZE = 128
};

// A choice along each axis, in the order of the words in cell.c.
typedef struct bench_cell {
    int choices[BENCH_AXES];
} bench_cell;

int bench_choice_count(bench_axis axis);

int bench_cell_count(void);

// The cells are numbered so that any run of them mixes the choices of every axis.
bench_cell bench_cell_at(int number);

// A word for each axis, with commas between: "srgb,rgba8,point,wrap,add,keep,stencil,4x".
void bench_name_cell(bench_cell cell, char name[BENCH_CELL_NAME_SIZE]);

bool bench_parse_cell(const char *name, bench_cell *cell);

#endif
