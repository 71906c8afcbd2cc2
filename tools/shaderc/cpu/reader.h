// Turns a module's function into a graph.
//
// A SPIR-V value becomes a list of scalar nodes. Whatever depends on the path taken (a variable,
// a phi, whether a block is reached) lives in cells, and regions.h merges the cells where paths
// meet. As with the graph, the first failure sticks, and it is safe to go on after it.
#ifndef SP_SHADERC_CPU_READER_H
#define SP_SHADERC_CPU_READER_H

#include "shader/lanes/simplify.h"
#include "shaderc/cpu/blocks.h"

enum {
    SP_MAX_WIDTH = 1 << 15,  // Scalars in one type.
    SP_MAX_CELLS = 1 << 17,  // Scalars in all variables and phis.
    SP_MAX_SMALL_WIDTH = 16, // Scalars in an operand of arithmetic.
};

// An index into the reader's cells. Cell 0 says whether the pixel is discarded.
typedef uint32_t sp_cell;

enum {
    SP_CELL_DISCARDED
};

// The part of a pointer that is known before the shader runs. Its value is one node: how many
// scalars to add to `offset`, which is at most `reach` and a multiple of `stride`.
typedef struct sp_pointer {
    const sp_instruction *variable;
    uint32_t offset;
    uint32_t reach;
    uint32_t stride;
} sp_pointer;

typedef struct sp_id_record {
    uint32_t width;      // Of a type, in scalars; more than SP_MAX_WIDTH if it has no values here.
    sp_cell storage;     // Of a variable or a phi, or 0.
    sp_cell carrier;     // Of a value that is used after its loop, or 0.
    sp_ref *nodes;       // NULL until its instruction has been read.
    uint32_t node_count; // An image or a sampler has none.
    sp_pointer pointer;
    const sp_instruction *image; // The variables behind an image, a sampler or the pair.
    const sp_instruction *sampler;
} sp_id_record;

// Scalars in the order of components, columns, elements and members.
typedef struct sp_value {
    const sp_ref *nodes;
    uint32_t count;
} sp_value;

typedef struct sp_reader {
    const sp_spirv *module;
    sp_graph *graph;
    sp_blocks blocks;
    sp_id_record *ids;
    bool is_pixel_shader;
    bool discards;

    sp_ref *cells;
    uint32_t cell_count;
    uint32_t loop_phi_end; // The phis of loop headers have the cells from 1 up to this.

    uint32_t block; // Where reading has got to.
    const sp_instruction *at;
} sp_reader;

// reader.c

// Reads the entry point into a graph, with a node for each output that it writes.
bool sp_read_shader(const sp_spirv *module, sp_graph *graph, bool *is_pixel_shader);

// Gives `count` more cells, before the first reading.
sp_cell sp_add_cells(sp_reader *reader, uint32_t count);

// Clears what an earlier reading left, and reads the constants and global variables.
bool sp_begin_reading(sp_reader *reader);

// Reads an instruction that has no part in control flow, and copies its result to any carrier.
void sp_read_instruction(sp_reader *reader, const sp_instruction *at);
void sp_carry(sp_reader *reader, uint32_t id);

// flow.c

bool sp_read_function(sp_reader *reader);

// values.c

// Fails with the place of the instruction being read.
void sp_reader_refuse(sp_reader *reader, const char *what);
void sp_reader_malformed(sp_reader *reader);

// Never NULL: an id that is out of range gives id 0, which stays empty.
sp_id_record *sp_record(const sp_reader *reader, uint32_t id);

void sp_measure_type(sp_reader *reader, const sp_instruction *type);

// The number of scalars in a type, and where one of its children starts. Both give 0 on failure.
uint32_t sp_width(sp_reader *reader, const sp_instruction *type);
uint32_t sp_child_offset(sp_reader *reader, const sp_instruction *type, uint32_t index);

// An id's value as the current block sees it, and that of an operand. Empty on failure.
sp_value sp_value_of(sp_reader *reader, uint32_t id);
sp_value sp_argument(sp_reader *reader, uint32_t operand);

// A scalar of a value. A scalar value repeats itself, and any other gives zeros past its end.
static inline sp_ref sp_part(sp_value value, uint32_t index)
{
    return value.count == 1 ? value.nodes[0] : index < value.count ? value.nodes[index] : SP_ZERO;
}

// Zeros, for the caller to fill in, as the result of the instruction being read. There is always
// room for SP_MAX_SMALL_WIDTH. NULL on failure.
sp_ref *sp_define(sp_reader *reader, uint32_t *count);

// Each of these reads the current instruction, or returns false if it is not of its kind.
bool sp_read_composite(sp_reader *reader);
bool sp_read_memory_access(sp_reader *reader);
bool sp_read_arithmetic(sp_reader *reader);
bool sp_read_intrinsic(sp_reader *reader);
bool sp_read_texture(sp_reader *reader);

// variables.c

void sp_store(sp_reader *reader, uint32_t pointer_id, sp_value value);
void sp_write_outputs(sp_reader *reader);

// arithmetic.c

sp_ref sp_dot(sp_graph *graph, sp_value a, sp_value b);

#endif
