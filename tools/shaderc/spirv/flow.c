// Inlines functions, and turns their blocks into constructs by their merge instructions.
//
// A merge block, a continue target or a loop's header follows a construct of the IR, and a branch
// to it leaves that construct. Every other block is read where the one branch to it stands. Phis,
// and values that outlive their construct, pass through variables, most of which folding removes.
#include "shaderc/spirv/reader.h"

typedef struct sp_function_call {
    const sp_instruction *first; // Its OpFunction.
    const sp_instruction *end;
    sp_ir_value construct;
    sp_parts result_shape;
    sp_storage result;
} sp_function_call;

// --- Blocks ---

static bool ends_block(SpvOp op)
{
    return (op >= SpvOpBranch && op <= SpvOpUnreachable) || op == SpvOpTerminateInvocation;
}

static const sp_instruction *label_of(const sp_spirv_reader *reader, uint32_t id)
{
    const sp_instruction *label = sp_spirv_def(&reader->spirv, id);
    if (label->op != SpvOpLabel || label < reader->call->first || label >= reader->call->end) {
        sp_spirv_refuse(reader, "a branch to %u, which is no block of its function", id);
    }
    return label;
}

static const sp_instruction *last_of_block(const sp_spirv_reader *reader, uint32_t id)
{
    const sp_instruction *at = label_of(reader, id) + 1;
    for (; !ends_block(at->op); at++) {
        if (at == reader->call->end || at->op == SpvOpLabel) {
            sp_spirv_refuse(reader, "block %u does not end with a branch or a return", id);
        }
        sp_charge(reader->compilation, 0, 1);
    }
    return at;
}

// The label of a branch's nth target, or 0 past the last. A switch's default is its first.
static uint32_t target_of(const sp_instruction *branch, uint32_t index)
{
    switch (branch->op) {
    case SpvOpBranch:
        return index == 0 ? sp_operand(branch, 0) : 0;
    case SpvOpBranchConditional:
        return index < 2 ? sp_operand(branch, 1 + index) : 0;
    case SpvOpSwitch:
        return sp_operand(branch, 1 + 2 * index);
    default:
        return 0;
    }
}

// This may be done for a branch that is then not taken, since any other way in does it again.
static void set_phis(sp_spirv_reader *reader, uint32_t from, uint32_t to)
{
    for (const sp_instruction *phi = label_of(reader, to) + 1;
         phi->op == SpvOpPhi || phi->op == SpvOpLine || phi->op == SpvOpNoLine; phi++) {
        sp_charge(reader->compilation, 0, 1 + phi->operand_count);
        for (uint32_t i = 0; phi->op == SpvOpPhi && i < phi->operand_count; i += 2) {
            if (sp_operand(phi, i + 1) == from) {
                sp_parts value = sp_value_of(reader, phi->operands[i]);
                sp_require_fit(reader, value, sp_shape_of(reader, phi->type), 0);
                sp_store_parts(reader, sp_record_of(reader, phi->id)->storage,
                               sp_ir_word(reader->module, 0), value);
            }
        }
    }
}

// --- Ways out ---

// A construct that a branch to one label leaves.
typedef struct exit_scope {
    sp_way_out way;
    sp_id_record *label;
    sp_way_out *outer;
} exit_scope;

static void open_scope(sp_spirv_reader *reader, exit_scope *scope, sp_ir_instruction opener,
                       uint32_t label)
{
    scope->way = (sp_way_out){sp_ir_add(reader->module, opener)};
    scope->label = sp_record_of(reader, label_of(reader, label)->id);
    scope->outer = scope->label->way_out;
    scope->label->way_out = &scope->way;
}

// Returns the label if any branch went to it, or else 0.
static uint32_t close_scope(sp_spirv_reader *reader, exit_scope *scope)
{
    sp_ir_statement(reader->module, SP_IR_END, 0);
    scope->label->way_out = scope->outer;
    return scope->way.taken_to;
}

static uint32_t read_block(sp_spirv_reader *reader, uint32_t label, uint32_t next);

// Reads from a block, if there is one, to the end of its construct, after which comes `next`.
static void follow(sp_spirv_reader *reader, uint32_t label, uint32_t next)
{
    while (label) {
        sp_way_out *way = sp_record_of(reader, label)->way_out;
        if (way) {
            way->taken_to = label;
            if (label != next) {
                sp_ir_exit(reader->module, way->construct);
            }
            return;
        }
        label = read_block(reader, label, next);
    }
}

// --- Branches. Each function returns the label to go on from, or 0. ---

static void follow_if(sp_spirv_reader *reader, sp_ir_value condition, uint32_t label)
{
    sp_ir_statement(reader->module, SP_IR_IF, condition);
    follow(reader, label, 0);
    sp_ir_statement(reader->module, SP_IR_END, 0);
}

static uint32_t read_conditional(sp_spirv_reader *reader, uint32_t next)
{
    sp_ir_module *module = reader->module;
    sp_ir_value condition = sp_part(reader, sp_argument(reader, 0), 0, SP_PART_BOOL);
    uint32_t if_true = sp_operand(reader->at, 1);
    uint32_t if_false = sp_operand(reader->at, 2);
    if (if_true == if_false) {
        return if_true;
    }
    if (if_true != next && sp_record_of(reader, if_true)->way_out) {
        follow_if(reader, condition, if_true);
        return if_false;
    }
    if (if_false != next && sp_record_of(reader, if_false)->way_out) {
        follow_if(reader, sp_ir_unary(module, SP_IR_NOT, condition), if_false);
        return if_true;
    }
    sp_ir_statement(module, SP_IR_IF, condition);
    follow(reader, if_true, next);
    if (if_false != next) {
        sp_ir_statement(module, SP_IR_ELSE, 0);
    }
    follow(reader, if_false, next);
    sp_ir_statement(module, SP_IR_END, 0);
    return 0;
}

// Gives each case its condition, and `falling` as the way to it. A target that is no case, but lies
// after a construct, is taken at once.
static void find_cases(sp_spirv_reader *reader, const sp_instruction *branch, sp_way_out *falling)
{
    sp_ir_module *module = reader->module;
    sp_ir_value selector = sp_part(reader, sp_argument(reader, 0), 0, SP_PART_WORD);
    sp_ir_value is_listed = sp_ir_bool(module, false);
    for (uint32_t i = branch->operand_count / 2; i-- > 0;) {
        sp_ir_value is_chosen = i == 0
                                    ? sp_ir_unary(module, SP_IR_NOT, is_listed)
                                    : sp_ir_binary(module, SP_IR_INT_EQUAL, selector,
                                                   sp_ir_word(module, sp_operand(branch, 2 * i)));
        is_listed = sp_ir_binary(module, SP_IR_OR, is_listed, is_chosen);
        sp_id_record *target = sp_record_of(reader, label_of(reader, target_of(branch, i))->id);
        if (!target->way_out) {
            target->way_out = falling;
            target->is_chosen = is_chosen;
        } else if (target->way_out == falling) {
            target->is_chosen = sp_ir_binary(module, SP_IR_OR, target->is_chosen, is_chosen);
        } else {
            follow_if(reader, is_chosen, target_of(branch, i));
        }
    }
}

// Reads a case, and those that it falls into. Each runs if it or one before it was chosen, since
// one that does not fall through leaves the switch.
static void read_cases_from(sp_spirv_reader *reader, uint32_t label, sp_way_out *falling)
{
    sp_ir_module *module = reader->module;
    sp_ir_value runs = sp_ir_bool(module, false);
    while (label && sp_record_of(reader, label)->way_out == falling) {
        sp_id_record *record = sp_record_of(reader, label);
        runs = sp_ir_binary(module, SP_IR_OR, runs, record->is_chosen);
        record->way_out = NULL;
        sp_ir_statement(module, SP_IR_IF, runs);
        *falling = (sp_way_out){sp_ir_statement(module, SP_IR_BLOCK, 0)};
        follow(reader, label, 0);
        sp_ir_statement(module, SP_IR_END, 0);
        sp_ir_statement(module, SP_IR_END, 0);
        label = falling->taken_to;
    }
}

static void read_switch(sp_spirv_reader *reader)
{
    const sp_instruction *branch = reader->at;
    sp_way_out falling = {0};
    find_cases(reader, branch, &falling);
    // First come the cases that none falls into. A loop's header has one entry from its own end.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; target_of(branch, i); i++) {
            uint32_t label = target_of(branch, i);
            bool is_loop = last_of_block(reader, label)[-1].op == SpvOpLoopMerge;
            if (pass == 1 || sp_record_of(reader, label)->entry_count <= is_loop) {
                read_cases_from(reader, label, &falling);
            }
        }
    }
}

static void read_return(sp_spirv_reader *reader)
{
    if (reader->at->op == SpvOpReturnValue) {
        sp_parts value = sp_argument(reader, 0);
        sp_require_fit(reader, value, reader->call->result_shape, 0);
        sp_store_parts(reader, reader->call->result, sp_ir_word(reader->module, 0), value);
    }
    sp_ir_exit(reader->module, reader->call->construct);
}

// A pixel that is killed runs on from the end of its construct, for its neighbours' derivatives.
static uint32_t read_branch(sp_spirv_reader *reader, uint32_t next)
{
    switch (reader->at->op) {
    case SpvOpBranch:
        return label_of(reader, sp_operand(reader->at, 0))->id;
    case SpvOpBranchConditional:
        return read_conditional(reader, next);
    case SpvOpSwitch:
        read_switch(reader);
        return 0;
    case SpvOpReturn:
    case SpvOpReturnValue:
        read_return(reader);
        return 0;
    case SpvOpUnreachable:
        return 0;
    default:
        sp_spirv_require(reader, reader->module->stage == SP_STAGE_PIXEL);
        sp_ir_statement(reader->module, SP_IR_DISCARD, 0);
        return 0;
    }
}

// Reads all but a block's branch, which becomes the current instruction. False if that can't run.
static bool read_body(sp_spirv_reader *reader, uint32_t label, const sp_instruction *last)
{
    for (const sp_instruction *at = label_of(reader, label) + 1; at < last; at++) {
        if (!sp_read_instruction(reader, at)) {
            return false;
        }
    }
    reader->at = last;
    for (uint32_t i = 0; target_of(last, i); i++) {
        set_phis(reader, label, target_of(last, i));
    }
    return true;
}

static uint32_t read_loop(sp_spirv_reader *reader, uint32_t header, const sp_instruction *last)
{
    const sp_ir_instruction block = {SP_IR_BLOCK};
    uint32_t step = sp_operand(last - 1, 1);
    uint32_t control = sp_operand(last - 1, 2);
    uint32_t unrolling = control & SpvLoopControlUnrollMask       ? SP_IR_UNROLL
                         : control & SpvLoopControlDontUnrollMask ? SP_IR_KEEP_LOOP
                                                                  : SP_IR_MAY_UNROLL;
    exit_scope loop;
    exit_scope turn = {0};
    exit_scope body;
    open_scope(reader, &loop, (sp_ir_instruction){SP_IR_LOOP, .literal = unrolling},
               sp_operand(last - 1, 0));
    if (read_body(reader, header, last)) {
        open_scope(reader, &turn, block, header);
        open_scope(reader, &body, block, step);
        follow(reader, read_branch(reader, step), step);
        follow(reader, close_scope(reader, &body), header);
        close_scope(reader, &turn);
    }
    if (!turn.way.taken_to) {
        sp_ir_exit(reader->module, loop.way.construct);
    }
    return close_scope(reader, &loop);
}

static uint32_t read_block(sp_spirv_reader *reader, uint32_t label, uint32_t next)
{
    const sp_instruction *last = last_of_block(reader, label);
    sp_id_record *record = sp_record_of(reader, label);
    if (record->is_visited) {
        sp_spirv_refuse(reader, "the branches to block %u are not structured", label);
    }
    record->is_visited = true;
    if (last[-1].op == SpvOpLoopMerge) {
        return read_loop(reader, label, last);
    }
    if (!read_body(reader, label, last)) {
        return 0;
    }
    if (last[-1].op != SpvOpSelectionMerge) {
        return read_branch(reader, next);
    }
    uint32_t merge = sp_operand(last - 1, 0);
    exit_scope selection;
    open_scope(reader, &selection, (sp_ir_instruction){SP_IR_BLOCK}, merge);
    follow(reader, read_branch(reader, merge), merge);
    return close_scope(reader, &selection);
}

// --- Functions ---

// A literal operand may be taken for an id, but the carrier that it gets is never read.
static void add_carriers(sp_spirv_reader *reader, const sp_instruction *user)
{
    sp_charge(reader->compilation, 0, 1 + user->operand_count);
    for (uint32_t i = 0; i < user->operand_count && user->op != SpvOpLine; i++) {
        const sp_instruction *source = sp_spirv_def(&reader->spirv, user->operands[i]);
        sp_id_record *record = sp_record_of(reader, source->id);
        if (source > reader->call->first && source < reader->call->end && source->type &&
            source->op != SpvOpVariable && source->op != SpvOpFunctionParameter &&
            (source->block != user->block || user->op == SpvOpPhi) && !record->carrier.exists) {
            record->carrier = sp_add_storage(reader, source->type);
        }
    }
}

// Declares the variables that a function needs around all its code, and returns its first label.
static uint32_t prepare_function(sp_spirv_reader *reader)
{
    uint32_t first_label = 0;
    for (const sp_instruction *at = reader->call->first; at < reader->call->end; at++) {
        reader->at = at;
        first_label = first_label || at->op != SpvOpLabel ? first_label : at->id;
        add_carriers(reader, at);
        if (at->op == SpvOpPhi || at->op == SpvOpVariable) {
            uint32_t type =
                at->op == SpvOpPhi ? at->type : sp_spirv_pointee(&reader->spirv, at->id)->id;
            sp_record_of(reader, at->id)->storage = sp_add_storage(reader, type);
        }
        for (uint32_t i = 0; at->op != SpvOpSwitch && target_of(at, i); i++) {
            sp_record_of(reader, label_of(reader, target_of(at, i))->id)->entry_count++;
        }
    }
    sp_spirv_require(reader, first_label != 0);
    return first_label;
}

static void pass_arguments(sp_spirv_reader *reader, const sp_instruction *function,
                           const uint32_t *arguments, uint32_t argument_count)
{
    const sp_instruction *parameter = function + 1;
    for (uint32_t i = 0; i < argument_count; i++, parameter++) {
        while (parameter->op == SpvOpLine || parameter->op == SpvOpNoLine) {
            parameter++;
        }
        sp_spirv_require(reader, parameter->op == SpvOpFunctionParameter);
        sp_id_record *record = sp_record_of(reader, parameter->id);
        record->parts = sp_value_of(reader, arguments[i]);
        record->pointer = sp_record_of(reader, arguments[i])->pointer;
    }
}

void sp_inline_function(sp_spirv_reader *reader, uint32_t function, const uint32_t *arguments,
                        uint32_t argument_count, sp_parts result)
{
    sp_ir_module *module = reader->module;
    const sp_instruction *caller = reader->at;
    sp_function_call *outer = reader->call;
    sp_function_call call = {.first = sp_spirv_def(&reader->spirv, function)};
    sp_spirv_require(reader, call.first->op == SpvOpFunction);
    for (call.end = call.first + 1; call.end->op != SpvOpFunctionEnd; call.end++) {
        sp_spirv_require(reader,
                         call.end != reader->spirv.nothing && call.end->op != SpvOpFunction);
    }
    sp_id_record *records = sp_record_of(reader, function);
    if (records->is_visited) {
        sp_spirv_refuse(reader, "a function cannot be inlined, since it is recursive");
    }
    records->is_visited = true;
    pass_arguments(reader, call.first, arguments, argument_count);
    call.result_shape = sp_shape_of(reader, call.first->type);
    sp_require_fit(reader, result, call.result_shape, 0);
    call.result = sp_add_storage(reader, call.first->type);
    reader->call = &call;
    uint32_t first_label = prepare_function(reader);
    call.construct = sp_ir_statement(module, SP_IR_BLOCK, 0);
    follow(reader, first_label, 0);
    sp_ir_statement(module, SP_IR_END, 0);
    sp_load_parts(reader, call.result, sp_ir_word(module, 0), result);
    for (const sp_instruction *at = call.first; at < call.end; at++) {
        records[at - call.first] = (sp_id_record){0};
    }
    reader->call = outer;
    reader->at = caller;
}
