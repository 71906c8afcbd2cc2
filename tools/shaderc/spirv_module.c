#define SPV_ENABLE_UTILITY_CODE
#include "shaderc/spirv_module.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// spirv.h defines this inline, which in C leaves one file to provide the external definition.
// NOLINTNEXTLINE(readability-redundant-declaration)
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

// Instructions are referred to by their index plus one, so that zero is none.
struct sp_spirv_id {
    uint32_t definition;
    uint32_t first_annotation;
    uint32_t nesting;
};

static const sp_instruction no_instruction;

// The operands of a type or constant that are themselves types or constants.
static void parts_of(const sp_instruction *instruction, uint32_t *first, uint32_t *end)
{
    *first = instruction->op == SpvOpTypePointer ? 1 : 0;
    switch (instruction->op) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeImage:
    case SpvOpTypeSampledImage:
    case SpvOpTypeRuntimeArray:
        *end = 1;
        break;
    case SpvOpTypeArray:
    case SpvOpTypePointer:
        *end = 2;
        break;
    case SpvOpTypeStruct:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        *end = instruction->operand_count;
        break;
    default:
        *end = 0;
    }
}

static bool define(sp_spirv *module, const sp_instruction *instruction)
{
    if (instruction->id == 0 || instruction->id >= module->id_bound ||
        module->ids[instruction->id].definition) {
        return sp_fail("SPIR-V id %u is out of range or defined twice", instruction->id);
    }
    struct sp_spirv_id *record = &module->ids[instruction->id];
    uint32_t first;
    uint32_t end;
    parts_of(instruction, &first, &end);
    for (uint32_t i = first; i < end; i++) {
        uint32_t part = sp_operand(instruction, i);
        if (!sp_spirv_def(module, part)->id) {
            return sp_fail("SPIR-V id %u uses %u before it is defined", instruction->id, part);
        }
        if (module->ids[part].nesting >= record->nesting) {
            record->nesting = module->ids[part].nesting + 1;
        }
    }
    if (record->nesting > SP_SPIRV_MAX_NESTING) {
        return sp_fail("types are nested more than %d deep", SP_SPIRV_MAX_NESTING);
    }
    record->definition = (uint32_t)module->instruction_count + 1;
    return true;
}

static bool annotates_member(SpvOp op)
{
    return op == SpvOpMemberName || op == SpvOpMemberDecorate || op == SpvOpMemberDecorateString;
}

static void link_annotation(sp_spirv *module, sp_instruction *instruction)
{
    SpvOp op = instruction->op;
    uint32_t target = sp_operand(instruction, 0);
    bool annotates = op == SpvOpName || op == SpvOpDecorate || op == SpvOpDecorateString;
    if ((annotates || annotates_member(op)) && target < module->id_bound) {
        instruction->next_annotation = module->ids[target].first_annotation;
        module->ids[target].first_annotation = (uint32_t)module->instruction_count + 1;
    }
}

static bool add_instruction(sp_spirv *module, uint32_t start)
{
    const uint32_t *words = &module->words[start];
    uint32_t length = words[0] >> SpvWordCountShift;
    sp_instruction *instruction = &module->instructions[module->instruction_count];
    instruction->op = (SpvOp)(words[0] & SpvOpCodeMask);
    bool has_id;
    bool has_type;
    SpvHasResultAndType(instruction->op, &has_id, &has_type);
    uint32_t head = 1 + has_id + has_type;
    if (length < head) {
        return sp_fail("the SPIR-V instruction at word %u is too short", start);
    }
    instruction->type = has_type ? words[1] : 0;
    instruction->id = has_id ? words[head - 1] : 0;
    instruction->operands = words + head;
    instruction->operand_count = length - head;
    instruction->start = start;
    if (instruction->op == SpvOpLine) {
        instruction->file = sp_operand(instruction, 0);
        instruction->line = sp_operand(instruction, 1);
    } else if (module->instruction_count > 0) {
        instruction->file = instruction[-1].file;
        instruction->line = instruction[-1].line;
    }
    if (has_id && !define(module, instruction)) {
        return false;
    }
    link_annotation(module, instruction);
    module->instruction_count++;
    return true;
}

static bool index_module(sp_spirv *module)
{
    const uint32_t *words = module->words;
    if (words[0] != SpvMagicNumber) {
        return sp_fail("not little-endian SPIR-V");
    }
    module->id_bound = words[3];
    if (module->id_bound > SP_SPIRV_MAX_IDS) {
        return sp_fail("the SPIR-V has more than %d ids", SP_SPIRV_MAX_IDS);
    }
    size_t count = 0;
    for (size_t at = SP_SPIRV_HEADER_WORDS; at < module->word_count; count++) {
        size_t length = words[at] >> SpvWordCountShift;
        if (length == 0 || length > module->word_count - at) {
            return sp_fail("the SPIR-V is cut off or damaged at word %zu", at);
        }
        at += length;
    }
    module->instructions = sp_alloc(count, sizeof *module->instructions);
    module->ids = sp_alloc(module->id_bound, sizeof *module->ids);
    if (!module->instructions || !module->ids) {
        return false;
    }
    for (uint32_t at = SP_SPIRV_HEADER_WORDS; at < module->word_count;
         at += words[at] >> SpvWordCountShift) {
        if (!add_instruction(module, at)) {
            return false;
        }
    }
    const sp_instruction *function = sp_spirv_find(module, SpvOpFunction);
    module->first_function = function->id ? (size_t)(function - module->instructions) : count;
    return true;
}

bool sp_spirv_parse(sp_spirv *module, const void *bytes, size_t size)
{
    *module = (sp_spirv){.word_count = size / sizeof(uint32_t)};
    if (size > SP_SPIRV_MAX_BYTES) {
        return sp_fail("the SPIR-V is larger than %d MiB", SP_SPIRV_MAX_BYTES >> 20);
    }
    if (size % sizeof(uint32_t) != 0 || module->word_count < SP_SPIRV_HEADER_WORDS) {
        return sp_fail("not SPIR-V, or cut off: it has %zu bytes", size);
    }
    module->words = sp_alloc(module->word_count, sizeof(uint32_t));
    if (module->words) {
        memcpy(module->words, bytes, size);
        if (index_module(module)) {
            return true;
        }
    }
    sp_spirv_free(module);
    return false;
}

void sp_spirv_free(sp_spirv *module)
{
    free(module->words);
    free(module->instructions);
    free(module->ids);
    *module = (sp_spirv){0};
}

const char *sp_operand_text(const sp_instruction *instruction, uint32_t index)
{
    if (index >= instruction->operand_count) {
        return "";
    }
    const char *text = (const char *)&instruction->operands[index];
    return memchr(text, 0, (instruction->operand_count - index) * sizeof(uint32_t)) ? text : "";
}

const sp_instruction *sp_spirv_def(const sp_spirv *module, uint32_t id)
{
    uint32_t definition = id < module->id_bound ? module->ids[id].definition : 0;
    return definition ? &module->instructions[definition - 1] : &no_instruction;
}

const sp_instruction *sp_spirv_type_of(const sp_spirv *module, uint32_t id)
{
    return sp_spirv_def(module, sp_spirv_def(module, id)->type);
}

const sp_instruction *sp_spirv_pointee(const sp_spirv *module, uint32_t id)
{
    const sp_instruction *type = sp_spirv_type_of(module, id);
    return sp_spirv_def(module, type->op == SpvOpTypePointer ? sp_operand(type, 1) : 0);
}

const sp_instruction *sp_spirv_find(const sp_spirv *module, SpvOp op)
{
    for (size_t i = 0; i < module->instruction_count; i++) {
        if (module->instructions[i].op == op) {
            return &module->instructions[i];
        }
    }
    return &no_instruction;
}

const sp_instruction *sp_spirv_first_use(const sp_spirv *module, uint32_t id)
{
    for (size_t i = module->first_function; i < module->instruction_count; i++) {
        const sp_instruction *user = &module->instructions[i];
        if (user->op != SpvOpLine && (user->type == id || sp_operand(user, 0) == id)) {
            return user;
        }
    }
    return &no_instruction;
}

uint32_t sp_spirv_child_count(const sp_spirv *module, const sp_instruction *type)
{
    uint32_t length = 0;
    switch (type->op) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return sp_operand(type, 1);
    case SpvOpTypeArray:
        sp_spirv_constant(module, sp_operand(type, 1), &length);
        return length;
    case SpvOpTypeStruct:
        return type->operand_count;
    default:
        return 0;
    }
}

const sp_instruction *sp_spirv_child(const sp_spirv *module, const sp_instruction *type,
                                     uint32_t index)
{
    if (index >= sp_spirv_child_count(module, type)) {
        return &no_instruction;
    }
    return sp_spirv_def(module, sp_operand(type, type->op == SpvOpTypeStruct ? index : 0));
}

bool sp_spirv_constant(const sp_spirv *module, uint32_t id, uint32_t *bits)
{
    const sp_instruction *constant = sp_spirv_def(module, id);
    SpvOp op = constant->op;
    SpvOp type = sp_spirv_type_of(module, id)->op;
    bool scalar = type == SpvOpTypeInt || type == SpvOpTypeFloat || type == SpvOpTypeBool;
    if (op != SpvOpConstant && op != SpvOpConstantTrue && op != SpvOpConstantFalse &&
        !(op == SpvOpConstantNull && scalar)) {
        return false;
    }
    *bits = op == SpvOpConstantTrue ? 1 : sp_operand(constant, 0);
    return true;
}

// Finds a name, or else a decoration. `rest` gets the index of the first operand of its value.
static const sp_instruction *find_annotation(const sp_spirv *module, uint32_t id, int member,
                                             const SpvDecoration *decoration, uint32_t *rest)
{
    uint32_t next = id < module->id_bound ? module->ids[id].first_annotation : 0;
    *rest = (member == SP_SPIRV_WHOLE ? 1 : 2) + (decoration ? 1 : 0);
    while (next) {
        const sp_instruction *found = &module->instructions[next - 1];
        bool is_name = found->op == SpvOpName || found->op == SpvOpMemberName;
        int64_t its_member = SP_SPIRV_WHOLE;
        if (annotates_member(found->op)) {
            its_member = sp_operand(found, 1);
        }
        if (its_member == member && is_name == !decoration &&
            (is_name || sp_operand(found, *rest - 1) == (uint32_t)*decoration)) {
            return found;
        }
        next = found->next_annotation;
    }
    return NULL;
}

const sp_instruction *sp_spirv_find_decoration(const sp_spirv *module, uint32_t id, int member,
                                               SpvDecoration decoration)
{
    uint32_t rest;
    return find_annotation(module, id, member, &decoration, &rest);
}

bool sp_spirv_decoration(const sp_spirv *module, uint32_t id, int member, SpvDecoration decoration,
                         uint32_t *value)
{
    uint32_t rest;
    const sp_instruction *found = find_annotation(module, id, member, &decoration, &rest);
    if (found && value) {
        *value = sp_operand(found, rest);
    }
    return found != NULL;
}

const char *sp_spirv_name(const sp_spirv *module, uint32_t id, int member)
{
    uint32_t rest;
    const sp_instruction *found = find_annotation(module, id, member, NULL, &rest);
    return found ? sp_operand_text(found, rest) : "";
}

bool sp_spirv_fail(const sp_spirv *module, const sp_instruction *at, const char *format, ...)
{
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const char *file = sp_operand_text(sp_spirv_def(module, at->file), 0);
    if (file[0] && at->line) {
        return sp_fail("%s:%u: %s", file, at->line, message);
    }
    return sp_fail("%s", message);
}
