#include "shaderc/cpu/reader.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

sp_cell sp_add_cells(sp_reader *reader, uint32_t count)
{
    if (count > SP_MAX_CELLS - reader->cell_count) {
        sp_reader_refuse(reader, "more than 131072 scalars in variables");
        return 0;
    }
    reader->cell_count += count;
    return reader->cell_count - count;
}

static uint32_t width_of_value(sp_reader *reader, uint32_t id)
{
    return sp_width(reader, sp_spirv_type_of(reader->module, id));
}

static void add_phi_cells(sp_reader *reader, bool of_loops)
{
    for (uint32_t b = 0; b < reader->blocks.count; b++) {
        const sp_block *block = &reader->blocks.blocks[b];
        for (const sp_instruction *at = block->label; at < block->terminator; at++) {
            if (at->op == SpvOpPhi && block->is_loop == of_loops) {
                reader->at = at;
                sp_record(reader, at->id)->storage =
                    sp_add_cells(reader, width_of_value(reader, at->id));
            }
        }
    }
}

static void add_variable_cells(sp_reader *reader)
{
    const sp_spirv *module = reader->module;
    for (size_t i = 0; i < module->instruction_count; i++) {
        const sp_instruction *at = reader->at = &module->instructions[i];
        SpvStorageClass class = (SpvStorageClass)sp_operand(at, 0);
        if (at->op == SpvOpVariable &&
            (class == SpvStorageClassFunction || class == SpvStorageClassPrivate ||
             class == SpvStorageClassInput || class == SpvStorageClassOutput)) {
            uint32_t width = sp_width(reader, sp_spirv_pointee(module, at->id));
            sp_record(reader, at->id)->storage = sp_add_cells(reader, width);
        }
    }
}

// A literal operand may be taken for an id, but the carrier that it gets is never read.
static void add_carriers(sp_reader *reader, const sp_instruction *at, uint32_t block)
{
    for (uint32_t i = 0; i < at->operand_count && at->op != SpvOpLine; i++) {
        uint32_t id = at->operands[i];
        uint32_t home = sp_home_of(&reader->blocks, id);
        uint32_t user =
            at->op == SpvOpPhi ? sp_home_of(&reader->blocks, sp_operand(at, i | 1)) : block;
        sp_id_record *record = sp_record(reader, id);
        if (home != SP_NO_BLOCK && !sp_in_subtree(&reader->blocks, home, user) &&
            !record->carrier && sp_spirv_def(reader->module, id)->type) {
            record->carrier = sp_add_cells(reader, width_of_value(reader, id));
        }
    }
}

static void survey(sp_reader *reader)
{
    const sp_spirv *module = reader->module;
    for (size_t i = 0; i < module->first_function; i++) {
        sp_measure_type(reader, &module->instructions[i]);
    }
    reader->cell_count = SP_CELL_DISCARDED + 1;
    add_phi_cells(reader, true);
    reader->loop_phi_end = reader->cell_count;
    add_phi_cells(reader, false);
    add_variable_cells(reader);
    for (uint32_t b = 0; b < reader->blocks.count; b++) {
        const sp_block *block = &reader->blocks.blocks[b];
        for (reader->at = block->label; reader->at <= block->terminator; reader->at++) {
            SpvOp op = reader->at->op;
            add_carriers(reader, reader->at, b);
            reader->discards |= op == SpvOpKill || op == SpvOpTerminateInvocation ||
                                op == SpvOpDemoteToHelperInvocation;
        }
    }
    reader->at = reader->blocks.blocks[0].label;
}

static void forget_values(sp_reader *reader)
{
    for (size_t i = 0; i < reader->module->instruction_count; i++) {
        uint32_t id = reader->module->instructions[i].id;
        if (id) {
            free(reader->ids[id].nodes);
            reader->ids[id].nodes = NULL;
        }
    }
}

bool sp_begin_reading(sp_reader *reader)
{
    const sp_spirv *module = reader->module;
    forget_values(reader);
    if (!sp_graph_reset(reader->graph) ||
        !sp_graph_charge(reader->graph, module->word_count + reader->cell_count)) {
        return false;
    }
    for (sp_cell cell = 0; cell < reader->cell_count; cell++) {
        reader->cells[cell] = SP_ZERO;
    }
    reader->block = 0;
    for (size_t i = 0; i < module->first_function && !reader->graph->failed; i++) {
        reader->at = &module->instructions[i];
        if (reader->at->id && !sp_read_composite(reader)) {
            sp_read_memory_access(reader);
        }
    }
    return !reader->graph->failed;
}

void sp_carry(sp_reader *reader, uint32_t id)
{
    const sp_id_record *record = sp_record(reader, id);
    if (record->carrier && record->nodes) {
        memcpy(&reader->cells[record->carrier], record->nodes, record->node_count * sizeof(sp_ref));
    }
}

static bool has_no_effect(const sp_reader *reader, const sp_instruction *at)
{
    static const char prefix[] = "NonSemantic.";
    if (at->op == SpvOpExtInst) {
        const char *set = sp_operand_text(sp_spirv_def(reader->module, sp_operand(at, 0)), 0);
        return strncmp(set, prefix, sizeof prefix - 1) == 0;
    }
    return at->op == SpvOpNop || at->op == SpvOpLine || at->op == SpvOpNoLine ||
           at->op == SpvOpPhi || at->op == SpvOpSelectionMerge || at->op == SpvOpLoopMerge;
}

void sp_read_instruction(sp_reader *reader, const sp_instruction *at)
{
    reader->at = at;
    if (at->op == SpvOpDemoteToHelperInvocation) {
        reader->cells[SP_CELL_DISCARDED] = SP_ALL_ONES;
    } else if (has_no_effect(reader, at)) {
        return;
    } else if (sp_read_composite(reader) || sp_read_memory_access(reader) ||
               sp_read_arithmetic(reader) || sp_read_intrinsic(reader) || sp_read_texture(reader)) {
        sp_carry(reader, at->id);
    } else if (!reader->graph->failed) {
        bool extended = at->op == SpvOpExtInst;
        sp_spirv_fail(reader->module, at, "the CPU back end does not support %s instruction %u",
                      extended ? "GLSL.std.450" : "SPIR-V",
                      extended ? sp_operand(at, 1) : (unsigned)at->op);
        reader->graph->failed = true;
    }
}

bool sp_read_shader(const sp_spirv *module, sp_graph *graph, bool *is_pixel_shader)
{
    const sp_instruction *entry = sp_spirv_find(module, SpvOpEntryPoint);
    SpvExecutionModel stage = (SpvExecutionModel)sp_operand(entry, 0);
    if (entry->op != SpvOpEntryPoint ||
        (stage != SpvExecutionModelVertex && stage != SpvExecutionModelFragment)) {
        return sp_fail("the SPIR-V has no vertex or pixel shader");
    }
    *is_pixel_shader = stage == SpvExecutionModelFragment;
    sp_reader reader = {module, graph, .is_pixel_shader = *is_pixel_shader};
    bool ok = sp_blocks_find(&reader.blocks, module);
    if (ok) {
        reader.ids = sp_alloc(module->id_bound, sizeof *reader.ids);
        ok = reader.ids != NULL;
    }
    if (ok) {
        survey(&reader);
        ok = !graph->failed && sp_read_function(&reader);
        forget_values(&reader);
    }
    free(reader.ids);
    free(reader.cells);
    sp_blocks_free(&reader.blocks);
    return ok;
}
