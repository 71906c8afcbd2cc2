#include "shader/ir/build.h"

#include "shader/ir/simplify.h"

#include <string.h>

enum {
    FIRST_BUCKET_BITS = 10
};

#define TYPES(name, types) [SP_IR_##name] = (types),

const char *sp_ir_types_of(sp_ir_op op)
{
    static const char *const types[SP_IR_OP_COUNT] = {SP_IR_ARITHMETIC(TYPES)};
    return types[op];
}

bool sp_ir_uses_quad(const sp_ir_instruction *instruction)
{
    if (instruction->op == SP_IR_ACCESS) {
        sp_ir_method method = instruction->access->method;
        return method == SP_IR_SAMPLE || method == SP_IR_LEVEL_OF_DETAIL;
    }
    return instruction->op >= SP_IR_DDX_COARSE && instruction->op <= SP_IR_DDY_FINE;
}

const sp_ir_resource *sp_ir_resource_of(const sp_ir_module *module, sp_ir_value handle)
{
    return &module->resources.items[sp_ir_at(module, handle)->literal - 1];
}

sp_ir_module *sp_ir_create(sp_compilation *compilation, sp_stages stage)
{
    sp_ir_module *module = sp_take(compilation, 1, sizeof *module);
    module->compilation = compilation;
    module->stage = stage;
    module->bucket_bits = FIRST_BUCKET_BITS;
    module->buckets = sp_take(compilation, 1 << FIRST_BUCKET_BITS, sizeof *module->buckets);
    SP_APPEND(compilation, module->code, (sp_ir_instruction){SP_IR_NOTHING, .is_open = true});
    return module;
}

// --- Sharing ---

static sp_ir_value *bucket_of(const sp_ir_module *module, const sp_ir_instruction *expression)
{
    const uint32_t parts[] = {expression->op,          expression->operands[0],
                              expression->operands[1], expression->operands[2],
                              expression->index,       expression->literal};
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        // Fibonacci hashing: the factor is 2^32 over the golden ratio.
        hash = (hash ^ hash >> 15 ^ parts[i]) * 0x9e3779b1u;
    }
    return &module->buckets[hash >> (32 - module->bucket_bits)];
}

static bool is_shared(const sp_ir_instruction *instruction)
{
    return instruction->op != SP_IR_NOTHING && !sp_ir_is_statement(instruction->op);
}

static void share(sp_ir_module *module, sp_ir_value value)
{
    sp_ir_instruction *expression = &module->code.items[value];
    sp_ir_value *bucket = bucket_of(module, expression);
    expression->next_alike = *bucket;
    *bucket = value;
}

// Each bucket lists the newest first, as sp_ir_rewind() needs.
static void add_buckets(sp_ir_module *module)
{
    module->bucket_bits += 2;
    module->buckets =
        sp_take(module->compilation, (size_t)1 << module->bucket_bits, sizeof *module->buckets);
    for (sp_ir_value value = 1; value < module->code.count; value++) {
        if (is_shared(sp_ir_at(module, value))) {
            share(module, value);
        }
    }
}

bool sp_ir_is_visible(const sp_ir_module *module, sp_ir_value value)
{
    const sp_ir_instruction *scope = sp_ir_at(module, sp_ir_at(module, value)->scope);
    return scope->is_open;
}

static sp_ir_value find_equal(const sp_ir_module *module, const sp_ir_instruction *wanted)
{
    for (sp_ir_value value = *bucket_of(module, wanted); value;) {
        const sp_ir_instruction *known = sp_ir_at(module, value);
        if (known->op == wanted->op && known->type == wanted->type &&
            known->index == wanted->index && known->literal == wanted->literal &&
            memcmp(known->operands, wanted->operands, sizeof known->operands) == 0 &&
            sp_ir_is_visible(module, value)) {
            return value;
        }
        value = known->next_alike;
        module->compilation->steps++;
    }
    return 0;
}

// --- Adding ---

static sp_ir_value append(sp_ir_module *module, sp_ir_instruction instruction)
{
    if (module->code.count == SP_IR_MAX_INSTRUCTIONS) {
        sp_refuse(module->compilation, module->position,
                  "the shader is too large: with its calls inlined and its loops unrolled, it has "
                  "more than %d scalar operations",
                  SP_IR_MAX_INSTRUCTIONS);
    }
    instruction.position = module->position;
    instruction.scope = instruction.op == SP_IR_CONSTANT ? 0 : module->scope;
    instruction.is_open = false;
    SP_APPEND(module->compilation, module->code, instruction);
    return module->code.count - 1;
}

static sp_ir_value open_construct(sp_ir_module *module, sp_ir_instruction opener)
{
    if (++module->depths[opener.op == SP_IR_BLOCK] > SP_IR_MAX_DEPTH) {
        sp_refuse(module->compilation, module->position,
                  "branches, loops and calls are nested more than %d deep", SP_IR_MAX_DEPTH);
    }
    module->scope = append(module, opener);
    module->code.items[module->scope].is_open = true;
    return module->scope;
}

// Returns the IF, LOOP or BLOCK that the closed scope belongs to.
static sp_ir_value close_scope(sp_ir_module *module)
{
    sp_ir_instruction *scope = &module->code.items[module->scope];
    sp_ir_value opener = scope->op == SP_IR_ELSE ? scope->index : module->scope;
    scope->is_open = false;
    module->scope = scope->scope;
    module->depths[scope->op == SP_IR_BLOCK]--;
    return opener;
}

static sp_ir_value add_statement(sp_ir_module *module, sp_ir_instruction statement)
{
    sp_ir_op op = statement.op;
    if (op == SP_IR_ELSE || op == SP_IR_END) {
        statement.index = close_scope(module);
        sp_ir_instruction *opener = &module->code.items[statement.index];
        *(op == SP_IR_ELSE ? &opener->literal : &opener->index) = module->code.count;
    }
    statement.literal = op == SP_IR_IF ? 0 : statement.literal;
    bool opens = op == SP_IR_IF || op == SP_IR_ELSE || op == SP_IR_LOOP || op == SP_IR_BLOCK;
    return opens ? open_construct(module, statement) : append(module, statement);
}

static sp_ir_type result_type(const sp_ir_module *module, const sp_ir_instruction *expression)
{
    switch (sp_ir_types_of(expression->op)[0]) {
    case 'b':
        return SP_IR_BOOL;
    case 'w':
        return SP_IR_WORD;
    case 'f':
        return SP_IR_FLOAT;
    default:
        return sp_ir_at(module, expression->operands[expression->op == SP_IR_SELECT])->type;
    }
}

sp_ir_value sp_ir_add(sp_ir_module *module, sp_ir_instruction instruction)
{
    sp_charge(module->compilation, module->position, 4);
    if (sp_ir_types_of(instruction.op)) {
        instruction.type = result_type(module, &instruction);
    }
    sp_ir_value value = sp_ir_simplify(module, &instruction);
    if (value || sp_ir_is_statement(instruction.op)) {
        return value ? value : add_statement(module, instruction);
    }
    value = find_equal(module, &instruction);
    if (!value) {
        if (module->code.count >> module->bucket_bits) {
            add_buckets(module);
        }
        value = append(module, instruction);
        share(module, value);
    }
    return value;
}

void sp_ir_dissolve(sp_ir_module *module)
{
    sp_ir_value block = close_scope(module);
    sp_charge(module->compilation, module->position, (module->code.count - block) / 8);
    for (sp_ir_value i = block + 1; i < module->code.count; i++) {
        sp_ir_instruction *inner = &module->code.items[i];
        inner->scope = inner->scope == block ? module->scope : inner->scope;
    }
    module->code.items[block].op = SP_IR_NOTHING;
}

void sp_ir_rewind(sp_ir_module *module, uint32_t count, sp_ir_value scope)
{
    while (module->scope != scope) {
        close_scope(module);
    }
    while (module->code.count > count) {
        const sp_ir_instruction *last = sp_ir_at(module, --module->code.count);
        if (is_shared(last)) {
            *bucket_of(module, last) = last->next_alike;
        }
    }
}

// --- Shorthands ---

sp_ir_value sp_ir_constant(sp_ir_module *module, sp_ir_type type, uint32_t bits)
{
    return sp_ir_add(module, (sp_ir_instruction){SP_IR_CONSTANT, type, .literal = bits});
}

sp_ir_value sp_ir_float(sp_ir_module *module, float number)
{
    return sp_ir_constant(module, SP_IR_FLOAT, sp_bits_of_float(number));
}

sp_ir_value sp_ir_unary(sp_ir_module *module, sp_ir_op op, sp_ir_value a)
{
    return sp_ir_add(module, (sp_ir_instruction){op, .operands = {a}});
}

sp_ir_value sp_ir_binary(sp_ir_module *module, sp_ir_op op, sp_ir_value a, sp_ir_value b)
{
    return sp_ir_add(module, (sp_ir_instruction){op, .operands = {a, b}});
}

sp_ir_value sp_ir_select(sp_ir_module *module, sp_ir_value condition, sp_ir_value if_true,
                         sp_ir_value if_false)
{
    return sp_ir_add(module,
                     (sp_ir_instruction){SP_IR_SELECT, .operands = {condition, if_true, if_false}});
}

uint32_t sp_ir_declare(sp_ir_module *module, sp_ir_type type, uint32_t length)
{
    uint32_t variable = module->variables.count;
    sp_charge(module->compilation, module->position, length);
    SP_APPEND(module->compilation, module->variables, (sp_ir_variable){type, length});
    sp_ir_add(module, (sp_ir_instruction){SP_IR_DECLARE, .index = variable});
    return variable;
}

sp_ir_value sp_ir_load(sp_ir_module *module, uint32_t variable, sp_ir_value element)
{
    sp_ir_type type = module->variables.items[variable].type;
    return sp_ir_add(module, (sp_ir_instruction){SP_IR_LOAD, type, {element}, variable});
}

void sp_ir_store(sp_ir_module *module, uint32_t variable, sp_ir_value element, sp_ir_value value)
{
    sp_ir_add(module, (sp_ir_instruction){SP_IR_STORE, SP_IR_VOID, {element, value}, variable});
}

sp_ir_value sp_ir_use(sp_ir_module *module, const sp_ir_access *access)
{
    sp_ir_access *copy = sp_take(module->compilation, 1, sizeof *copy);
    *copy = *access;
    return sp_ir_add(module, (sp_ir_instruction){SP_IR_ACCESS, .access = copy});
}

sp_ir_value sp_ir_result(sp_ir_module *module, sp_ir_value access, sp_ir_type type, int component)
{
    return sp_ir_add(module,
                     (sp_ir_instruction){SP_IR_RESULT, type, {access}, 0, (uint32_t)component});
}

sp_ir_value sp_ir_statement(sp_ir_module *module, sp_ir_op op, sp_ir_value a)
{
    return sp_ir_add(module, (sp_ir_instruction){op, .operands = {a}});
}

void sp_ir_exit(sp_ir_module *module, sp_ir_value construct)
{
    sp_ir_add(module, (sp_ir_instruction){SP_IR_EXIT, .index = construct});
}
