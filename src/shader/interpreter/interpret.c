// Runs a program. This file is compiled for each instruction set.
#include "shader/interpreter/program.h"

#include <southpaw/runtime/lanes.h>
#include <southpaw/runtime/shader_support.h>

// Cheap operations take a cache line in each turn of their loops. They may so run past the batch's
// last vector, though never past its row, and nothing reads what they leave there.
enum {
    LINE_VECTORS = 64 / sizeof(sp_vf),
    MOST_CHEAP_COST = 2,
};

typedef struct machine {
    size_t vectors;
    const sp_batch *batch;
    const void *areas[SP_AREA_COUNT];
} machine;

// Returns the next instruction, or NULL after the last.
typedef const sp_instruction *handler(const sp_instruction *at, const machine *m);

SP_INLINE void *address(const machine *m, sp_place place)
{
    return (char *)m->areas[place.area] + place.offset;
}

SP_INLINE sp_word *word_at(const machine *m, sp_place place)
{
    return address(m, place);
}

// --- The operations that compute ---

typedef struct operand {
    const sp_vf *row;
    sp_vf uniform;
} operand;

SP_INLINE operand find_operand(const sp_instruction *at, const machine *m, int index, int count,
                               int form)
{
    operand found = {0};
    if (form >> index & 1) {
        found.row = address(m, at->operands[index]);
    } else if (index < count) {
        found.uniform = sp_splat_word(word_at(m, at->operands[index]));
    }
    return found;
}

// All but the first two arguments are constants, so that each use becomes one plain loop.
SP_INLINE const sp_instruction *apply(const sp_instruction *at, const machine *m,
                                      sp_vf (*compute)(sp_vf, sp_vf, sp_vf), int count, int form,
                                      size_t stride)
{
    operand a = find_operand(at, m, 0, count, form);
    operand b = find_operand(at, m, 1, count, form);
    operand c = find_operand(at, m, 2, count, form);
    if (form == 0) {
        *word_at(m, at->result) = ((sp_vu)compute(a.uniform, b.uniform, c.uniform))[0];
        return at + 1;
    }
    sp_vf *result = address(m, at->result);
    size_t vectors = m->vectors;
    size_t first = 0;
    do {
#pragma GCC unroll 4
        for (size_t next = 0; next < stride; next++) {
            size_t i = first + next;
            result[i] = compute(form & 1 ? a.row[i] : a.uniform, form & 2 ? b.row[i] : b.uniform,
                                form & 4 ? c.row[i] : c.uniform);
        }
        first += stride;
    } while (first < vectors);
    return at + 1;
}

// The type of an operand that an operation lacks.
typedef sp_vf sp_v;

#define OPERAND_COUNT(first, second, third) ((int)sizeof(#first #second #third) - 1)

#define DEFINE_FORM(name, count, cost, form)                                                       \
    static __attribute__((unused))                                                                 \
    const sp_instruction *run_##name##_##form(const sp_instruction *at, const machine *m)          \
    {                                                                                              \
        return apply(at, m, compute_##name, count, form,                                           \
                     (cost) <= MOST_CHEAP_COST ? LINE_VECTORS : 1);                                \
    }

#define EACH_FORM(F, ...)                                                                          \
    F(__VA_ARGS__, 0)                                                                              \
    F(__VA_ARGS__, 1)                                                                              \
    F(__VA_ARGS__, 2)                                                                              \
    F(__VA_ARGS__, 3) F(__VA_ARGS__, 4) F(__VA_ARGS__, 5) F(__VA_ARGS__, 6) F(__VA_ARGS__, 7)

#define DEFINE_OPERATION(name, result, first, second, third, cost, code)                           \
    SP_INLINE sp_vf compute_##name(sp_vf a, sp_vf b, sp_vf c)                                      \
    {                                                                                              \
        sp_v##first A = (sp_v##first)a;                                                            \
        __attribute__((unused)) sp_v##second B = (sp_v##second)b;                                  \
        __attribute__((unused)) sp_v##third C = (sp_v##third)c;                                    \
        return (sp_vf)(code);                                                                      \
    }                                                                                              \
    EACH_FORM(DEFINE_FORM, name, OPERAND_COUNT(first, second, third), cost)

SP_LANE_OPERATIONS(DEFINE_OPERATION)
SP_PAIRED_OPERATIONS(DEFINE_OPERATION)

// --- The others ---

static const sp_instruction *stop(const sp_instruction *at, const machine *m)
{
    (void)at;
    (void)m;
    return NULL;
}

static const sp_instruction *jump(const sp_instruction *at, const machine *m)
{
    (void)m;
    return at + at->distance;
}

static const sp_instruction *jump_unless(const sp_instruction *at, const machine *m)
{
    return *word_at(m, at->operands[0]) ? at + 1 : at + at->distance;
}

static const sp_instruction *count_turn(const sp_instruction *at, const machine *m)
{
    return ++*word_at(m, at->result) == SP_MAX_TURNS ? jump(at, m) : jump_unless(at, m);
}

static const sp_instruction *any(const sp_instruction *at, const machine *m)
{
    const sp_vi *row = address(m, at->operands[0]);
    sp_vi set = {0};
    for (size_t i = 0; i < m->vectors; i++) {
        set |= row[i];
    }
    *word_at(m, at->result) = sp_sign_bits(set);
    return at + 1;
}

static const sp_instruction *fill(const sp_instruction *at, const machine *m)
{
    sp_vf value = sp_splat_word(word_at(m, at->operands[0]));
    sp_vf *result = address(m, at->result);
    for (size_t i = 0, vectors = m->vectors; i < vectors; i++) {
        result[i] = value;
    }
    return at + 1;
}

static const sp_instruction *copy_flat(const sp_instruction *at, const machine *m)
{
    const sp_vf *row = address(m, at->operands[0]);
    sp_vf *result = address(m, at->result);
    size_t flat_mask = (size_t)m->batch->flat_mask;
    for (size_t i = 0, vectors = m->vectors; i < vectors; i++) {
        result[i] = row[i & flat_mask];
    }
    return at + 1;
}

static const sp_instruction *look_up_word(const sp_instruction *at, const machine *m)
{
    int32_t index = (int32_t)*word_at(m, at->operands[0]);
    *word_at(m, at->result) = word_at(m, at->operands[1])[index];
    return at + 1;
}

static const sp_instruction *look_up_row(const sp_instruction *at, const machine *m)
{
    const sp_vi *indices = address(m, at->operands[0]);
    const sp_word *words = word_at(m, at->operands[1]);
    sp_vf *result = address(m, at->result);
    for (size_t i = 0, vectors = m->vectors; i < vectors; i++) {
        result[i] = sp_gather_word(words, indices[i]);
    }
    return at + 1;
}

static const sp_instruction *measure(const sp_instruction *at, const machine *m)
{
    const sp_texture_extent *extent = m->batch->resources->textures[at->detail / 4];
    const int members[] = {extent->width, extent->height, extent->layers, extent->mips};
    *word_at(m, at->result) = (uint32_t)members[at->detail % 4];
    return at + 1;
}

SP_INLINE const sp_row *row_if_given(const machine *m, sp_place place)
{
    return place.area == SP_AREA_NONE ? NULL : address(m, place);
}

static const sp_instruction *use_texture(const sp_instruction *at, const machine *m)
{
    const sp_texture_call *call = &m->batch->program->texture_calls[at->detail];
    sp_texture_op op = call->op;
    for (int axis = 0; axis < 3; axis++) {
        op.coordinates[axis] = row_if_given(m, call->operands[SP_TEXTURE_COORDINATES + axis]);
        op.ddx[axis] = row_if_given(m, call->operands[SP_TEXTURE_DDX + axis]);
        op.ddy[axis] = row_if_given(m, call->operands[SP_TEXTURE_DDY + axis]);
    }
    op.lod = row_if_given(m, call->operands[SP_TEXTURE_LOD]);
    op.reference = row_if_given(m, call->operands[SP_TEXTURE_REFERENCE]);
    op.results = address(m, at->result);
    m->batch->texture_op(m->batch, &op);
    return at + 1;
}

// A form that is left out of the table is not compiled.
#define LIST_FORM(name, count, form)                                                               \
    [SP_OP_##name * SP_FORMS + (form)] = (form) < 1 << (count) ? run_##name##_##form : NULL,

#define LIST_OPERATION(name, result, first, second, third, cost, code)                             \
    EACH_FORM(LIST_FORM, name, OPERAND_COUNT(first, second, third))

static handler *const handlers[SP_INTERPRETER_OP_COUNT * SP_FORMS] = {
    [SP_OP_STOP * SP_FORMS] = stop,
    [SP_OP_JUMP * SP_FORMS] = jump,
    [SP_OP_JUMP_UNLESS * SP_FORMS] = jump_unless,
    [SP_OP_COUNT_TURN * SP_FORMS] = count_turn,
    [SP_OP_ANY * SP_FORMS + 1] = any,
    [SP_OP_FILL * SP_FORMS] = fill,
    [SP_OP_COPY_FLAT * SP_FORMS + 1] = copy_flat,
    [SP_OP_LOOK_UP * SP_FORMS] = look_up_word,
    [SP_OP_LOOK_UP * SP_FORMS + 1] = look_up_row,
    [SP_OP_MEASURE * SP_FORMS] = measure,
    [SP_OP_USE_TEXTURE * SP_FORMS] = use_texture,
    SP_LANE_OPERATIONS(LIST_OPERATION) SP_PAIRED_OPERATIONS(LIST_OPERATION)};

void SP_PER_SIMD(sp_interpret)(const sp_batch *batch)
{
    const sp_lane_program *program = batch->program;
    machine m;
    m.vectors = (size_t)batch->vectors;
    m.batch = batch;
    m.areas[SP_AREA_SCRATCH] = batch->scratch;
    m.areas[SP_AREA_INPUTS] = batch->inputs;
    m.areas[SP_AREA_OUTPUTS] = batch->outputs;
    m.areas[SP_AREA_SYSTEM] = batch->system;
    m.areas[SP_AREA_WORDS] = (sp_row *)batch->scratch + program->row_count;
    m.areas[SP_AREA_LITERALS] = program->literals;
    memcpy((void *)&m.areas[SP_AREA_CONSTANTS], (const void *)batch->resources->constants,
           sizeof batch->resources->constants);
    for (const sp_instruction *at = program->instructions; at;) {
        at = handlers[at->code](at, &m);
    }
}

#include <southpaw/runtime/lanes_end.h>
