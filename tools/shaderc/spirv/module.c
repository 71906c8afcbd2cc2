#define SPV_ENABLE_UTILITY_CODE
#include "shaderc/spirv/module.h"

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

// The operands of a type that are themselves types or constants.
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
        *end = instruction->operand_count;
        break;
    default:
        *end = 0;
    }
}

static void define(sp_spirv *module, const sp_instruction *instruction)
{
    if (instruction->id == 0 || instruction->id >= module->id_bound ||
        module->ids[instruction->id].definition) {
        sp_refuse(module->compilation, 0, "SPIR-V id %u is out of range or defined twice",
                  instruction->id);
    }
    struct sp_spirv_id *record = &module->ids[instruction->id];
    uint32_t first;
    uint32_t end;
    parts_of(instruction, &first, &end);
    for (uint32_t i = first; i < end; i++) {
        uint32_t part = sp_operand(instruction, i);
        if (!sp_spirv_def(module, part)->id) {
            sp_refuse(module->compilation, 0, "SPIR-V id %u uses %u before it is defined",
                      instruction->id, part);
        }
        if (module->ids[part].nesting >= record->nesting) {
            record->nesting = module->ids[part].nesting + 1;
        }
    }
    if (record->nesting > SP_SPIRV_MAX_NESTING) {
        sp_refuse(module->compilation, 0, "types are nested more than %d deep",
                  SP_SPIRV_MAX_NESTING);
    }
    record->definition = (uint32_t)module->instruction_count + 1;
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

static void add_instruction(sp_spirv *module, const uint32_t *words, uint32_t start)
{
    uint32_t length = words[0] >> SpvWordCountShift;
    sp_instruction *instruction = &module->instructions[module->instruction_count];
    instruction->op = (SpvOp)(words[0] & SpvOpCodeMask);
    bool has_id;
    bool has_type;
    SpvHasResultAndType(instruction->op, &has_id, &has_type);
    uint32_t head = 1 + has_id + has_type;
    if (length < head) {
        sp_refuse(module->compilation, 0, "the SPIR-V instruction at word %u is too short", start);
    }
    instruction->type = has_type ? words[1] : 0;
    instruction->id = has_id ? words[head - 1] : 0;
    instruction->operands = words + head;
    instruction->operand_count = length - head;
    instruction->start = start;
    const sp_instruction *previous = instruction - (module->instruction_count > 0);
    bool is_line = instruction->op == SpvOpLine;
    instruction->block = instruction->op == SpvOpLabel ? instruction->id : previous->block;
    instruction->file = is_line ? sp_operand(instruction, 0) : previous->file;
    instruction->line = is_line ? sp_operand(instruction, 1) : previous->line;
    if (has_id) {
        define(module, instruction);
    }
    link_annotation(module, instruction);
    module->instruction_count++;
}

static size_t count_instructions(sp_compilation *compilation, const uint32_t *words,
                                 size_t word_count)
{
    size_t count = 0;
    for (size_t at = SP_SPIRV_HEADER_WORDS; at < word_count; count++) {
        size_t length = words[at] >> SpvWordCountShift;
        if (length == 0 || length > word_count - at) {
            sp_refuse(compilation, 0, "the SPIR-V is cut off or damaged at word %zu", at);
        }
        at += length;
    }
    return count;
}

sp_spirv sp_spirv_parse(sp_compilation *compilation, const void *bytes, size_t size)
{
    size_t word_count = size / sizeof(uint32_t);
    if (size % sizeof(uint32_t) != 0 || word_count < SP_SPIRV_HEADER_WORDS) {
        sp_refuse(compilation, 0, "not SPIR-V, or cut off: it has %zu bytes", size);
    }
    const uint32_t *words = memcpy(sp_take(compilation, word_count, sizeof *words), bytes, size);
    if (words[0] != SpvMagicNumber) {
        sp_refuse(compilation, 0, "not little-endian SPIR-V");
    }
    sp_spirv module = {compilation, .version = words[1], .id_bound = words[3]};
    if (module.id_bound > SP_SPIRV_MAX_IDS) {
        sp_refuse(compilation, 0, "the SPIR-V has more than %d ids", SP_SPIRV_MAX_IDS);
    }
    size_t count = count_instructions(compilation, words, word_count);
    module.instructions = sp_take(compilation, count + 1, sizeof *module.instructions);
    module.nothing = &module.instructions[count];
    module.ids = sp_take(compilation, module.id_bound, sizeof *module.ids);
    for (uint32_t at = SP_SPIRV_HEADER_WORDS; at < word_count;
         at += words[at] >> SpvWordCountShift) {
        add_instruction(&module, words + at, at);
    }
    while (module.first_function < count &&
           module.instructions[module.first_function].op != SpvOpFunction) {
        module.first_function++;
    }
    return module;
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
    return definition ? &module->instructions[definition - 1] : module->nothing;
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
        sp_charge(module->compilation, 0, 1);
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
