#include "shaderc/rewriter.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERSION_1_3 = 0x10300,
    MAX_SECTION_WORDS = 1 << 22,
    FLOAT_ONE = 0x3F800000,
};

sp_rewriter sp_rewriter_begin(const sp_spirv *source)
{
    sp_rewriter rewriter = {.source = source, .next_id = source->id_bound + 1};
    rewriter.glsl_import = rewriter.next_id++;
    for (size_t i = 0; i < source->first_function; i++) {
        const sp_instruction *import = &source->instructions[i];
        if (import->op == SpvOpExtInstImport &&
            strcmp(sp_operand_text(import, 0), "GLSL.std.450") == 0) {
            rewriter.glsl_import = import->id;
        }
    }
    return rewriter;
}

bool sp_is_vertex_shader(const sp_spirv *module)
{
    return sp_operand(sp_spirv_find(module, SpvOpEntryPoint), 0) == SpvExecutionModelVertex;
}

void sp_add_word(sp_rewriter *rewriter, sp_words *words, uint32_t word)
{
    if (!rewriter->failed) {
        rewriter->failed =
            !(words->count < MAX_SECTION_WORDS || sp_fail("the shader is too large")) ||
            !SP_RESERVE(words->items, words->capacity, words->count + 1);
    }
    if (!rewriter->failed) {
        words->items[words->count++] = word;
    }
}

// An instruction whose words come in two parts, with a string between them unless that is NULL.
static void emit_parts(sp_rewriter *rewriter, sp_section section, SpvOp op, const uint32_t *head,
                       size_t head_count, const char *text, const uint32_t *tail, size_t tail_count)
{
    sp_words *words = &rewriter->sections[section];
    size_t length = text ? strlen(text) : 0;
    size_t text_words = text ? length / 4 + 1 : 0;
    size_t count = 1 + head_count + text_words + tail_count;
    sp_add_word(rewriter, words, (uint32_t)count << SpvWordCountShift | op);
    for (size_t i = 0; i < head_count; i++) {
        sp_add_word(rewriter, words, head[i]);
    }
    for (size_t i = 0; i < text_words; i++) {
        uint32_t word = 0;
        memcpy(&word, text + i * 4, i + 1 < text_words ? 4 : length % 4);
        sp_add_word(rewriter, words, word);
    }
    for (size_t i = 0; i < tail_count; i++) {
        sp_add_word(rewriter, words, tail[i]);
    }
}

bool sp_rewriter_finish(sp_rewriter *rewriter, bool ok, sp_spirv *out)
{
    const sp_instruction *entry = sp_spirv_find(rewriter->source, SpvOpEntryPoint);
    emit_parts(rewriter, SP_SECTION_IMPORTS, SpvOpExtInstImport, SP_WORDS(rewriter->glsl_import),
               "GLSL.std.450", NULL, 0);
    sp_emit(rewriter, SP_SECTION_IMPORTS, SpvOpMemoryModel,
            SP_WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    emit_parts(rewriter, SP_SECTION_ENTRY_POINT, SpvOpEntryPoint,
               SP_WORDS(sp_operand(entry, 0), sp_operand(entry, 1)), "main",
               rewriter->interface.items, rewriter->interface.count);
    const uint32_t header[SP_SPIRV_HEADER_WORDS] = {SpvMagicNumber, VERSION_1_3, 0,
                                                    rewriter->next_id};
    sp_words all = {0};
    for (size_t i = 0; i < SP_SPIRV_HEADER_WORDS; i++) {
        sp_add_word(rewriter, &all, header[i]);
    }
    for (int section = 0; section < SP_SECTION_COUNT; section++) {
        for (size_t i = 0; i < rewriter->sections[section].count; i++) {
            sp_add_word(rewriter, &all, rewriter->sections[section].items[i]);
        }
        free(rewriter->sections[section].items);
    }
    ok = ok && !rewriter->failed && sp_spirv_parse(out, all.items, all.count * sizeof(uint32_t));
    free(all.items);
    free(rewriter->interface.items);
    return ok;
}

void sp_emit(sp_rewriter *rewriter, sp_section section, SpvOp op, const uint32_t *words,
             size_t count)
{
    emit_parts(rewriter, section, op, words, count, NULL, NULL, 0);
}

void sp_emit_copy(sp_rewriter *rewriter, sp_section section, const sp_instruction *instruction)
{
    const uint32_t *words = &rewriter->source->words[instruction->start];
    sp_emit(rewriter, section, instruction->op, words + 1, (words[0] >> SpvWordCountShift) - 1);
}

void sp_emit_retyped(sp_rewriter *rewriter, const sp_instruction *instruction, uint32_t type)
{
    emit_parts(rewriter, SP_SECTION_CODE, instruction->op, SP_WORDS(type, instruction->id), NULL,
               instruction->operands, instruction->operand_count);
}

void sp_emit_name(sp_rewriter *rewriter, uint32_t id, const char *name)
{
    emit_parts(rewriter, SP_SECTION_NAMES, SpvOpName, SP_WORDS(id), name, NULL, 0);
}

void sp_decorate(sp_rewriter *rewriter, const uint32_t *words, size_t count)
{
    sp_emit(rewriter, SP_SECTION_DECORATIONS, SpvOpDecorate, words, count);
}

uint32_t sp_emit_value(sp_rewriter *rewriter, SpvOp op, uint32_t type, const uint32_t *operands,
                       size_t count)
{
    uint32_t id = rewriter->next_id++;
    emit_parts(rewriter, SP_SECTION_CODE, op, SP_WORDS(type, id), NULL, operands, count);
    return id;
}

uint32_t sp_emit_glsl(sp_rewriter *rewriter, enum GLSLstd450 function, uint32_t type,
                      const uint32_t *operands, size_t count)
{
    uint32_t id = rewriter->next_id++;
    emit_parts(rewriter, SP_SECTION_CODE, SpvOpExtInst,
               SP_WORDS(type, id, rewriter->glsl_import, function), NULL, operands, count);
    return id;
}

void sp_replace_result(sp_rewriter *rewriter, const sp_instruction *instruction, uint32_t value)
{
    sp_emit(rewriter, SP_SECTION_CODE, SpvOpCopyObject,
            SP_WORDS(instruction->type, instruction->id, value));
}

static uint32_t find_global(const uint32_t *words, size_t word_count, SpvOp op, uint32_t type,
                            const uint32_t *operands, size_t count)
{
    size_t head = type ? 3 : 2;
    uint32_t first = (uint32_t)(head + count) << SpvWordCountShift | op;
    for (size_t at = 0; at < word_count; at += words[at] >> SpvWordCountShift) {
        if (words[at] == first && (!type || words[at + 1] == type) &&
            (!count || memcmp(&words[at + head], operands, count * sizeof *operands) == 0)) {
            return words[at + head - 1];
        }
    }
    return 0;
}

uint32_t sp_global(sp_rewriter *rewriter, SpvOp op, uint32_t type, const uint32_t *operands,
                   size_t count)
{
    if (rewriter->failed) {
        return 0;
    }
    const sp_spirv *source = rewriter->source;
    const sp_words *added = &rewriter->sections[SP_SECTION_NEW_GLOBALS];
    size_t end = source->first_function < source->instruction_count
                     ? source->instructions[source->first_function].start
                     : source->word_count;
    uint32_t id = find_global(source->words + SP_SPIRV_HEADER_WORDS, end - SP_SPIRV_HEADER_WORDS,
                              op, type, operands, count);
    id = id ? id : find_global(added->items, added->count, op, type, operands, count);
    if (!id) {
        id = rewriter->next_id++;
        const uint32_t head[] = {type, id};
        emit_parts(rewriter, SP_SECTION_NEW_GLOBALS, op, head + !type, type ? 2 : 1, NULL, operands,
                   count);
    }
    return id;
}

uint32_t sp_uint_type(sp_rewriter *rewriter)
{
    return sp_global(rewriter, SpvOpTypeInt, 0, SP_WORDS(32, 0));
}

uint32_t sp_float_type(sp_rewriter *rewriter)
{
    return sp_global(rewriter, SpvOpTypeFloat, 0, SP_WORDS(32));
}

uint32_t sp_vector_type(sp_rewriter *rewriter, uint32_t scalar, uint32_t components)
{
    return components < 2 ? scalar
                          : sp_global(rewriter, SpvOpTypeVector, 0, SP_WORDS(scalar, components));
}

uint32_t sp_pointer_type(sp_rewriter *rewriter, SpvStorageClass storage, uint32_t pointee)
{
    return sp_global(rewriter, SpvOpTypePointer, 0, SP_WORDS(storage, pointee));
}

uint32_t sp_uint_constant(sp_rewriter *rewriter, uint32_t value)
{
    return sp_splat_constant(rewriter, sp_uint_type(rewriter), 1, value);
}

uint32_t sp_splat_constant(sp_rewriter *rewriter, uint32_t scalar, uint32_t components,
                           uint32_t bits)
{
    uint32_t one = sp_global(rewriter, SpvOpConstant, scalar, SP_WORDS(bits));
    if (components < 2) {
        return one;
    }
    return sp_global(rewriter, SpvOpConstantComposite, sp_vector_type(rewriter, scalar, components),
                     (const uint32_t[]){one, one, one, one}, components);
}

uint32_t sp_emit_variable(sp_rewriter *rewriter, uint32_t id, SpvStorageClass storage,
                          uint32_t type)
{
    uint32_t pointer = sp_pointer_type(rewriter, storage, type);
    id = id ? id : rewriter->next_id++;
    sp_emit(rewriter, SP_SECTION_NEW_GLOBALS, SpvOpVariable, SP_WORDS(pointer, id, storage));
    if (storage == SpvStorageClassInput || storage == SpvStorageClassOutput) {
        sp_add_word(rewriter, &rewriter->interface, id);
    }
    return id;
}

uint32_t sp_emit_invert_w(sp_rewriter *rewriter, uint32_t vector)
{
    uint32_t scalar = sp_float_type(rewriter);
    uint32_t one = sp_splat_constant(rewriter, scalar, 1, FLOAT_ONE);
    uint32_t w = sp_emit_value(rewriter, SpvOpCompositeExtract, scalar, SP_WORDS(vector, 3));
    uint32_t inverse = sp_emit_value(rewriter, SpvOpFDiv, scalar, SP_WORDS(one, w));
    return sp_emit_value(rewriter, SpvOpCompositeInsert, sp_vector_type(rewriter, scalar, 4),
                         SP_WORDS(inverse, vector, 3));
}

static bool precedes_code(SpvOp op)
{
    return op == SpvOpVariable || op == SpvOpLine || op == SpvOpNoLine;
}

bool sp_begins_code(const sp_spirv *module, const sp_instruction *instruction)
{
    if (precedes_code(instruction->op)) {
        return false;
    }
    int labels = 0;
    const sp_instruction *function = &module->instructions[module->first_function];
    while (--instruction > function && labels < 2) {
        if (instruction->op == SpvOpLabel) {
            labels++;
        } else if (!precedes_code(instruction->op)) {
            return false;
        }
    }
    return labels == 1;
}

sp_shape sp_shape_of(const sp_spirv *module, uint32_t type)
{
    sp_shape shape = {sp_spirv_def(module, type), 1};
    if (shape.scalar->op == SpvOpTypeVector) {
        shape.components = sp_operand(shape.scalar, 1);
        shape.scalar = sp_spirv_def(module, sp_operand(shape.scalar, 0));
    }
    SpvOp op = shape.scalar->op;
    if (shape.components > 4 ||
        (op != SpvOpTypeFloat && op != SpvOpTypeInt && op != SpvOpTypeBool)) {
        shape.components = 0;
    }
    return shape;
}
