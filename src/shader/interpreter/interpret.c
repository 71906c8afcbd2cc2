// Runs a program. This file is compiled for each instruction set.
#include "shader/interpreter/program.h"

#include <southpaw/runtime/lanes.h>
#include <southpaw/runtime/shader_support.h>

// Cheap operations take a cache line in each turn of their loops. They may so run past the batch's
// last vector, though never past its row, and nothing reads what they leave there.
enum {
    LINE_BYTES = 64,
    VECTOR_BYTES = sizeof(sp_vf),
    MOST_PRODUCTS = 4,
    MOST_CHEAP_COST = 2,
};

typedef struct machine {
    size_t vectors;
    ptrdiff_t bytes;      // That those take in a row.
    ptrdiff_t line_bytes; // The same, rounded up to cache lines.
    const sp_batch *batch;
    const void *areas[SP_AREA_COUNT];
} machine;

// Returns the next instruction, or NULL after the last.
typedef const sp_lane_instruction *handler(const sp_lane_instruction *at, const machine *m);

SP_INLINE void *address(const machine *m, sp_place place)
{
    return (char *)m->areas[place.area] + place.offset;
}

SP_INLINE sp_word *word_at(const machine *m, sp_place place)
{
    return address(m, place);
}

// --- The operations that compute ---

// The functions below take constants for all but `at` and `m`, so that each use becomes one plain
// loop. It counts bytes up to zero from the rows' starts, so a row is known by its end.
typedef struct operand {
    const char *end;
    sp_vf uniform;
} operand;

SP_INLINE operand find_operand(const machine *m, sp_place place, bool is_row, ptrdiff_t bytes)
{
    return is_row ? (operand){.end = (char *)address(m, place) + bytes}
                  : (operand){.uniform = sp_splat_word(word_at(m, place))};
}

SP_INLINE sp_vf value_at(operand from, bool is_row, ptrdiff_t i)
{
    return is_row ? *(const sp_vf *)(from.end + i) : from.uniform;
}

SP_INLINE void apply(const sp_lane_instruction *at, const machine *m,
                     sp_vf (*compute)(sp_vf, sp_vf, sp_vf), int count, int form, bool is_cheap)
{
    const ptrdiff_t turn = is_cheap ? LINE_BYTES : VECTOR_BYTES;
    ptrdiff_t bytes = is_cheap ? m->line_bytes : m->bytes;
    operand a = find_operand(m, at->operands[0], form & 1, bytes);
    operand b = count > 1 ? find_operand(m, at->operands[1], form & 2, bytes) : a;
    operand c = count > 2 ? find_operand(m, at->operands[2], form & 4, bytes) : a;
    if (form == 0) {
        *word_at(m, at->result) = sp_first_lane((sp_vu)compute(a.uniform, b.uniform, c.uniform));
        return;
    }
    char *result = (char *)address(m, at->result) + bytes;
    ptrdiff_t first = -bytes;
    do {
#pragma GCC unroll 4
        for (ptrdiff_t next = 0; next < turn; next += VECTOR_BYTES) {
            ptrdiff_t i = first + next;
            *(sp_vf *)(result + i) = compute(value_at(a, form & 1, i), value_at(b, form & 2, i),
                                             value_at(c, form & 4, i));
        }
        first += turn;
    } while (first != 0);
}

SP_INLINE const sp_lane_instruction *add_products(const sp_lane_instruction *at, const machine *m,
                                                  int count, bool first_is_row)
{
    ptrdiff_t bytes = m->bytes;
    operand a[MOST_PRODUCTS];
    operand b[MOST_PRODUCTS];
#pragma GCC unroll 4
    for (int k = 0; k < count; k++) {
        a[k] = find_operand(m, at[k].operands[0], first_is_row, bytes);
        b[k] = find_operand(m, at[k].operands[1], true, bytes);
    }
    char *result = (char *)address(m, at[count - 1].result) + bytes;
    ptrdiff_t i = -bytes;
    do {
        sp_vf sum = value_at(a[0], first_is_row, i) * value_at(b[0], true, i);
#pragma GCC unroll 4
        for (int k = 1; k < count; k++) {
            sum = value_at(a[k], first_is_row, i) * value_at(b[k], true, i) + sum;
        }
        *(sp_vf *)(result + i) = sum;
        i += VECTOR_BYTES;
    } while (i != 0);
    return at + count;
}

#define DEFINE_SUM(count, form)                                                                    \
    static const sp_lane_instruction *sum_##count##_##form(const sp_lane_instruction *at,          \
                                                           const machine *m)                       \
    {                                                                                              \
        return add_products(at, m, count, (form)&1);                                               \
    }

DEFINE_SUM(2, 2)
DEFINE_SUM(2, 3)
DEFINE_SUM(3, 2)
DEFINE_SUM(3, 3)
DEFINE_SUM(4, 2)
DEFINE_SUM(4, 3)

// The type of an operand that an operation lacks.
typedef sp_vf sp_v;

#define OPERAND_COUNT(first, second, third) ((int)sizeof(#first #second #third) - 1)

// These take a name with its prefix, since INT_MIN on its own may be a macro.
#define DEFINE_FORM(run, compute, op, count, cost, form)                                           \
    static __attribute__((unused))                                                                 \
    const sp_lane_instruction *run##_##form(const sp_lane_instruction *at, const machine *m)       \
    {                                                                                              \
        do {                                                                                       \
            apply(at++, m, compute, count, form, (cost) <= MOST_CHEAP_COST);                       \
        } while (at->code == (op)*SP_FORMS + (form));                                              \
        return at;                                                                                 \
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
    EACH_FORM(DEFINE_FORM, run_##name, compute_##name, SP_OP_##name,                               \
              OPERAND_COUNT(first, second, third), cost)

SP_LANE_OPERATIONS(DEFINE_OPERATION)
SP_PAIRED_OPERATIONS(DEFINE_OPERATION)

// --- The others ---

static const sp_lane_instruction *stop(const sp_lane_instruction *at, const machine *m)
{
    (void)at;
    (void)m;
    return NULL;
}

static const sp_lane_instruction *jump(const sp_lane_instruction *at, const machine *m)
{
    (void)m;
    return at + at->distance;
}

static const sp_lane_instruction *jump_unless(const sp_lane_instruction *at, const machine *m)
{
    return *word_at(m, at->operands[0]) ? at + 1 : at + at->distance;
}

static const sp_lane_instruction *count_turn(const sp_lane_instruction *at, const machine *m)
{
    return ++*word_at(m, at->result) == m->batch->program->max_turns ? jump(at, m)
                                                                     : jump_unless(at, m);
}

static const sp_lane_instruction *any(const sp_lane_instruction *at, const machine *m)
{
    const sp_vi *row = address(m, at->operands[0]);
    sp_vi set = {0};
    for (size_t i = 0; i < m->vectors; i++) {
        set |= row[i];
    }
    *word_at(m, at->result) = sp_sign_bits(set);
    return at + 1;
}

SP_INLINE void fill_row(const machine *m, sp_place place, sp_vf value)
{
    sp_vf *line = address(m, place);
    const sp_vf *end = line + m->vectors;
    do {
#pragma GCC unroll 4
        for (int i = 0; i < LINE_BYTES / VECTOR_BYTES; i++) {
            *line++ = value;
        }
    } while (line < end);
}

static const sp_lane_instruction *fill(const sp_lane_instruction *at, const machine *m)
{
    do {
        fill_row(m, at->result, sp_splat_word(word_at(m, at->operands[0])));
    } while ((++at)->code == SP_OP_FILL * SP_FORMS);
    return at;
}

static const sp_lane_instruction *copy_flat(const sp_lane_instruction *at, const machine *m)
{
    if (m->batch->flat_mask) {
        apply(at, m, compute_SPREAD, 1, 1, true);
    } else {
        fill_row(m, at->result, *(const sp_vf *)address(m, at->operands[0]));
    }
    return at + 1;
}

static const sp_lane_instruction *look_up_word(const sp_lane_instruction *at, const machine *m)
{
    do {
        int32_t index = (int32_t)*word_at(m, at->operands[0]);
        *word_at(m, at->result) = word_at(m, at->operands[1])[index];
    } while ((++at)->code == SP_OP_LOOK_UP * SP_FORMS);
    return at;
}

static const sp_lane_instruction *look_up_row(const sp_lane_instruction *at, const machine *m)
{
    const sp_vi *indices = address(m, at->operands[0]);
    const sp_word *words = word_at(m, at->operands[1]);
    sp_vf *result = address(m, at->result);
    for (size_t i = 0, vectors = m->vectors; i < vectors; i++) {
        result[i] = sp_gather_word(words, indices[i]);
    }
    return at + 1;
}

static const sp_lane_instruction *read_buffer_word(const sp_lane_instruction *at, const machine *m)
{
    const sp_buffer_extent *buffer = m->batch->resources->views[at->detail].buffer;
    sp_vf word = sp_index_buffer(*buffer, sp_splat_bits(*word_at(m, at->operands[0])));
    *word_at(m, at->result) = ((sp_vu)word)[0];
    return at + 1;
}

static const sp_lane_instruction *read_buffer_row(const sp_lane_instruction *at, const machine *m)
{
    const sp_buffer_extent buffer = *m->batch->resources->views[at->detail].buffer;
    const sp_vu *indices = address(m, at->operands[0]);
    sp_vf *result = address(m, at->result);
    for (size_t i = 0, vectors = m->vectors; i < vectors; i++) {
        result[i] = sp_gather_buffer(buffer, indices[i]);
    }
    return at + 1;
}

static const sp_lane_instruction *measure(const sp_lane_instruction *at, const machine *m)
{
    sp_batch_view view = m->batch->resources->views[at->detail / SP_EXTENT_MEMBERS];
    uint32_t member = at->detail % SP_EXTENT_MEMBERS;
    if (member >= SP_EXTENT_WORDS) {
        const sp_buffer_extent *its = view.buffer;
        *word_at(m, at->result) = member == SP_EXTENT_WORDS ? its->word_count : its->texel_count;
    } else {
        const sp_texture_extent *its = view.texture;
        const int members[] = {its->width, its->height, its->layers, its->mips, its->samples};
        *word_at(m, at->result) = (uint32_t)members[member];
    }
    return at + 1;
}

SP_INLINE sp_row *row_if_given(const machine *m, sp_place place)
{
    return place.area == SP_AREA_NONE ? NULL : address(m, place);
}

static void find_rows(const machine *m, const sp_row **rows, const sp_place *places, int count)
{
    for (int i = 0; i < count; i++) {
        rows[i] = row_if_given(m, places[i]);
    }
}

static const sp_lane_instruction *use_texture(const sp_lane_instruction *at, const machine *m)
{
    const sp_lane_call *source = &m->batch->program->calls[at->detail];
    const sp_place *places = source->operands;
    sp_texture_op op = source->op;
    find_rows(m, op.coordinates, &places[SP_OPERAND_COORDINATES], 4);
    op.lod = row_if_given(m, places[SP_OPERAND_LOD]);
    op.reference = row_if_given(m, places[SP_OPERAND_REFERENCE]);
    op.mask = row_if_given(m, places[SP_OPERAND_MASK]);
    if (op.kind >= SP_TEXTURE_OP_STORE) {
        find_rows(m, op.values, &places[SP_OPERAND_VALUES], 4);
    } else if (op.kind == SP_TEXTURE_OP_GRADIENT) {
        find_rows(m, op.ddx, &places[SP_OPERAND_DDX], 3);
        find_rows(m, op.ddy, &places[SP_OPERAND_DDY], 3);
    }
    op.results = row_if_given(m, at->result);
    m->batch->texture_op(m->batch, &op);
    return at + 1;
}

static const sp_lane_instruction *make_call(const sp_lane_instruction *at, const machine *m)
{
    const sp_batch *batch = m->batch;
    const sp_lane_call *source = &batch->program->calls[at->detail];
    sp_call call = source->call;
    call.index = row_if_given(m, source->operands[SP_OPERAND_COORDINATES]);
    call.mask = row_if_given(m, source->operands[SP_OPERAND_MASK]);
    find_rows(m, call.values, &source->operands[SP_OPERAND_VALUES], 4);
    call.results = row_if_given(m, at->result);
    if (call.kind < SP_CALL_INPUT_POINT) {
        batch->memory_op(batch, &call);
    } else if (call.kind < SP_CALL_PRINT) {
        batch->primitive_op(batch, &call);
    } else if (call.kind > SP_CALL_PRINT) {
        sp_use_array(batch, &call);
    } else if (batch->print) {
        batch->print(batch, &call);
    }
    return at + 1;
}

// A form that is left out of the table is not compiled.
#define LIST_FORM(run, op, count, form)                                                            \
    [(op)*SP_FORMS + (form)] = (form) < 1 << (count) ? run##_##form : NULL,

#define LIST_OPERATION(name, result, first, second, third, cost, code)                             \
    EACH_FORM(LIST_FORM, run_##name, SP_OP_##name, OPERAND_COUNT(first, second, third))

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
    [SP_OP_READ_BUFFER * SP_FORMS] = read_buffer_word,
    [SP_OP_READ_BUFFER * SP_FORMS + 1] = read_buffer_row,
    [SP_OP_MAKE_CALL * SP_FORMS] = make_call,
    [SP_OP_MEASURE * SP_FORMS] = measure,
    [SP_OP_USE_TEXTURE * SP_FORMS] = use_texture,
    [SP_OP_TWO_PRODUCTS * SP_FORMS + 2] = sum_2_2,
    [SP_OP_TWO_PRODUCTS * SP_FORMS + 3] = sum_2_3,
    [SP_OP_THREE_PRODUCTS * SP_FORMS + 2] = sum_3_2,
    [SP_OP_THREE_PRODUCTS * SP_FORMS + 3] = sum_3_3,
    [SP_OP_FOUR_PRODUCTS * SP_FORMS + 2] = sum_4_2,
    [SP_OP_FOUR_PRODUCTS * SP_FORMS + 3] = sum_4_3,
    SP_LANE_OPERATIONS(LIST_OPERATION) SP_PAIRED_OPERATIONS(LIST_OPERATION)};

void SP_PER_SIMD(sp_interpret)(const sp_batch *batch)
{
    const sp_lane_program *program = batch->program;
    machine m;
    m.vectors = (size_t)batch->vectors;
    m.bytes = (ptrdiff_t)batch->vectors * VECTOR_BYTES;
    m.line_bytes = (m.bytes + LINE_BYTES - 1) & -LINE_BYTES;
    m.batch = batch;
    m.areas[SP_AREA_SCRATCH] = batch->scratch;
    m.areas[SP_AREA_INPUTS] = batch->inputs;
    m.areas[SP_AREA_OUTPUTS] = batch->outputs;
    m.areas[SP_AREA_SYSTEM] = batch->system;
    m.areas[SP_AREA_WORDS] = (sp_row *)batch->scratch + program->row_count;
    m.areas[SP_AREA_LITERALS] = program->literals;
    memcpy((void *)&m.areas[SP_AREA_CONSTANTS], (const void *)batch->resources->constants,
           sizeof batch->resources->constants);
    for (const sp_lane_instruction *at = program->instructions; at;) {
        at = handlers[at->code](at, &m);
    }
}

#include <southpaw/runtime/lanes_end.h>
