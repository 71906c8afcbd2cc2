// Turns a module, whose lanes each take their own path, into a graph that a whole batch runs.
//
// Whatever depends on the path lives in cells. A region may run for lanes that should not enter it,
// and their cells are put back as it closes. Within a region no value is masked, and one that is
// uniform stays so; a mask only decides whether any lane needs the region at all. An effect cannot
// be taken back, so each is given the lanes that really reach it.
//
// All the lanes of a batch go in step, and what can see an effect keeps its place among them. So a
// barrier takes no code: it only makes the back end put whole groups in a batch.
//
// An EXIT copies the scalar variables that outlive its construct to that construct's own cells. So
// a lane that has left no longer minds what they hold, and a loop's counter stays uniform however
// its lanes leave.
#ifndef SP_SHADER_WRITERS_LANES_WRITER_H
#define SP_SHADER_WRITERS_LANES_WRITER_H

#include "shader/ir/ir.h"
#include "shader/lanes/simplify.h"

enum {
    SP_MAX_CELLS = 1 << 17,
    SP_MAX_RUN_WORDS = 4,
    SP_MAX_REGION_DEPTH = 240, // Clang allows 256 nested braces.
};

// An index into the writer's cells, which are given out like a stack.
typedef uint32_t sp_cell;

enum {
    SP_CELL_RUNNING, // The lanes of the innermost region that have not taken an EXIT.
    SP_CELL_DISCARDED,
    SP_FIRST_FREE_CELL,
};

// How a cell is kept for the lanes that stay out of a region.
typedef enum sp_cell_kind {
    SP_CELL_MASKED, // Always: an array's element, or a flag.
    SP_CELL_SCALAR, // Only for lanes that are still running.
    SP_CELL_COPY,   // Always, but the two sides of a branch can share one selection.
} sp_cell_kind;

// What is known of a cell from one turn of a loop to the next. Writing starts from the first, and
// is repeated until no loop learns more.
typedef enum sp_cell_change {
    SP_UNCHANGED,
    SP_CHANGES_UNIFORMLY,
    SP_CHANGES_BY_LANE,
} sp_cell_change;

// A LOOP or BLOCK.
typedef struct sp_construct {
    sp_cell arrived;          // The lanes that have left it for its END. Its copies come next.
    SP_LIST(sp_cell) carried; // The variables that it copies.
    uint32_t exit_count;      // Of the EXITs that leave it, for its END or a later one.
    bool is_bypassed;         // Whether any is for a later one.
    uint8_t *changes;         // For a loop, an sp_cell_change for each cell.
} sp_construct;

typedef struct sp_lanes_note {
    uint32_t cell_count; // In use just before the instruction.
    sp_construct *construct;
    bool has_result; // For an ACCESS: some RESULT reads it.
    // For a STORE: a construct around it, within the variable's life, also takes a derivative.
    bool is_near_quads;
    // Reads or writes of neighbouring words make a run, which one call can do.
    sp_ir_value run_start;
    sp_ir_value run_end; // Its last ACCESS. Only the first has this.
    uint32_t run_place;  // In words after the first.
} sp_lanes_note;

// What is worked out once, before any writing.
typedef struct sp_lanes_survey {
    sp_lanes_note *notes; // For each instruction.
    sp_cell *first_cells; // For each variable.
    uint32_t most_cells;
    sp_ir_value quads_end; // No derivative is taken once this instruction has been reached.
    bool discards;
} sp_lanes_survey;

typedef struct sp_region {
    sp_ref condition; // Which of the enclosing region's lanes enter, or are still in the loop.
    sp_ref active;    // Lanes for which the values inside must be right.
    sp_ref branch;
    bool uses_quads; // Whether a derivative may be taken in it or after it.
    uint32_t first_segment;
    uint32_t cell_count;
    uint32_t cell_capacity;
    sp_ref *entry; // The cells on entry; once a loop has had its break, as they were there.
    sp_ref *other; // Those of the lanes that stay out, or those at the top of the loop.

    // For a branch.
    uint64_t cost_before;
    uint64_t chain_cost; // Of the rests within this one.
    uint32_t then_end;   // Once in an else: the segment where the first side ended, with `other`.
    sp_ref first_condition; // In a second side that is a branch of its own.
    bool is_rest;           // Whether all the lanes that stay out have taken an EXIT.

    // For a loop.
    uint8_t *changes;
    sp_ref entered; // Lanes that the loop must wait for, if they leave at different times.
    uint32_t break_segment;
} sp_region;

// Where an array is kept. Each array only ever moves down this list.
typedef enum sp_array_home {
    SP_HOME_CELLS,
    SP_HOME_MEMORY,
    // A derivative in a branch needs what the lanes that stay out would have stored.
    SP_HOME_ONLY_CELLS,
} sp_array_home;

// See lanes_arrays.c.
typedef struct sp_array {
    sp_array_home home;
    int64_t saving; // What memory would have saved, since the declaration.
    int depth;      // Of regions, at the declaration.
    bool has_rows;  // It was declared in memory. The rest is set only then.
    uint32_t first_row;
    uint32_t end_row;
    sp_cell first_cell;
    const struct sp_array *below; // The one whose rows come before.
} sp_array;

typedef struct sp_lanes_writer {
    const sp_ir_module *module;
    sp_graph *graph;
    sp_shader_part part;
    sp_lanes_survey survey;
    sp_ir_value at;         // The instruction being written.
    sp_ref *values;         // For each instruction.
    uint32_t *table_starts; // For each table, one more than its place in the graph's, or 0.
    sp_ref *cells;          // SP_UNDEFINED where no lane minds the value.
    sp_cell_kind *kinds;    // For each cell.
    sp_array *arrays;       // For each variable.
    const sp_array *top_array;
    bool learned; // Set when a loop's `changes` prove too hopeful, or an array moves.
    int depth;
    sp_region regions[SP_MAX_REGION_DEPTH];
} sp_lanes_writer;

// lanes_survey.c

sp_lanes_survey sp_survey_for_lanes(const sp_ir_module *module);

// lanes_regions.c. A region that opens merges the cells in use at the instruction being written.

void sp_open_branch(sp_lanes_writer *writer, sp_ref condition);

// Ends the first side of the innermost branch, and begins the one for the remaining lanes.
void sp_open_other_side(sp_lanes_writer *writer);

// Opens a branch for the lanes that are still running.
void sp_open_rest(sp_lanes_writer *writer);

void sp_close_branch(sp_lanes_writer *writer);

void sp_open_loop(sp_lanes_writer *writer, sp_construct *loop);

// Gives the innermost region, a loop, its only exit, which is taken unless the uniform `stays` is
// set. Returns the cells that it leaves with, for the caller to change.
sp_ref *sp_break_loop(sp_lanes_writer *writer, sp_ref stays);

// The lanes that are still running go round again.
void sp_close_loop(sp_lanes_writer *writer);

// The lanes that take every branch from the region at `depth` to the instruction being written.
sp_ref sp_lanes_since(sp_lanes_writer *writer, int depth);

// A row of the lanes in which the instruction being written has its effect.
sp_ref sp_acting_lanes(sp_lanes_writer *writer);

// A row of the lanes that need what the instruction reads; or SP_UNDEFINED, to read for them all.
// A read that `can_move` gets none that would keep it in a loop.
sp_ref sp_reading_lanes(const sp_lanes_writer *writer, bool can_move);

// lanes_values.c

sp_ref sp_lanes_value(sp_lanes_writer *writer, sp_ir_value value);

// Writes an instruction that has no part in control flow, and returns any value.
sp_ref sp_write_simple(sp_lanes_writer *writer, const sp_ir_instruction *instruction);

// lanes_memory.c: for DECLARE, LOAD, STORE, UNIFORM and TABLE.

sp_ref sp_write_memory_use(sp_lanes_writer *writer, const sp_ir_instruction *instruction);

// lanes_arrays.c: for variables of more than one element. An `index` is in range, or SP_UNDEFINED.

void sp_declare_array(sp_lanes_writer *writer, uint32_t variable);

// Takes note of a LOAD or STORE in cells, of which it could `reach` so many. Returns false if the
// array has moved, and so the use need not be written.
bool sp_weigh_array_use(sp_lanes_writer *writer, const sp_ir_instruction *use, sp_ref index,
                        uint32_t reach);

// Writes a LOAD or STORE for an array that `has_rows`.
sp_ref sp_use_array_rows(sp_lanes_writer *writer, const sp_ir_instruction *use, sp_ref index);

// lanes_interface.c: for INPUT, OUTPUT_POINT, OUTPUT, EMIT, CUT and PRINT.

sp_ref sp_write_interface_use(sp_lanes_writer *writer, const sp_ir_instruction *instruction);

// lanes_resources.c

// A value in the form that calls take.
sp_ref sp_as_row(sp_graph *graph, sp_ref value);
sp_ref sp_lanes_row(sp_lanes_writer *writer, sp_ir_value value);

sp_ref sp_write_access(sp_lanes_writer *writer, const sp_ir_access *access);
sp_ref sp_write_access_result(sp_lanes_writer *writer, const sp_ir_instruction *result);

// lanes_compute.c

// The facts of a compute shader, with no functions.
sp_cpu_shader sp_survey_compute(const sp_ir_module *module);

#endif
