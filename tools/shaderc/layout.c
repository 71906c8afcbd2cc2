#include "shaderc/layout.h"

#include "base/memory.h"
#include "shaderc/prepare.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_NODES = 1 << 16
};

typedef struct packer {
    const sp_spirv *module;
    const sp_declarations *declarations;
    const sp_layout *root;
    int nodes;
} packer;

static bool lay_out(packer *pack, sp_layout *layout, bool transposed);

static bool make_children(packer *pack, sp_layout *layout, uint32_t count)
{
    pack->nodes += (int)count;
    if (pack->nodes > MAX_NODES) {
        return sp_fail("it has too many members");
    }
    layout->children = sp_alloc(count, sizeof *layout->children);
    for (uint32_t i = 0; layout->children && i < count; i++) {
        layout->children[i].type = sp_spirv_child(pack->module, layout->type, i);
    }
    return layout->children != NULL;
}

static bool set_size(sp_layout *layout, uint64_t size)
{
    layout->size = (uint32_t)size;
    return size <= SP_MAX_CBUFFER_BYTES ||
           sp_fail("it is larger than the limit of %d bytes", SP_MAX_CBUFFER_BYTES);
}

// A SPIR-V column is an HLSL row, so HLSL's column_major arrives as RowMajor: `transposed`.
static bool lay_out_repeated(packer *pack, sp_layout *layout, bool transposed)
{
    SpvOp op = layout->type->op;
    uint32_t count = sp_spirv_child_count(pack->module, layout->type);
    if (count == 0 || (op != SpvOpTypeArray && count > 4)) {
        return sp_fail("it holds an array of no fixed size");
    }
    if (!make_children(pack, layout, 1)) {
        return false;
    }
    layout->count = count;
    sp_layout *child = layout->children;
    if (!lay_out(pack, child, transposed)) {
        return false;
    }
    if (op != SpvOpTypeArray &&
        (op == SpvOpTypeVector ? child->count != 0 : child->type->op != SpvOpTypeVector)) {
        return sp_fail("it holds a type that is not valid");
    }
    layout->stride = op == SpvOpTypeVector ? 4 : sp_whole_registers(child->size);
    if (op == SpvOpTypeMatrix && transposed) {
        layout->stride = 4;
        child->stride = SP_REGISTER_BYTES;
        child->size = (child->count - 1) * SP_REGISTER_BYTES + 4;
    }
    uint32_t given = layout->stride;
    sp_spirv_decoration(pack->module, layout->type->id, SP_SPIRV_WHOLE, SpvDecorationArrayStride,
                        &given);
    if (!pack->declarations->from_hlsl && given != layout->stride) {
        return sp_fail("an array's stride is %u, where a cbuffer has %u", given, layout->stride);
    }
    return set_size(layout, (uint64_t)(count - 1) * layout->stride + child->size);
}

static bool find_given_offset(const packer *pack, const sp_layout *parent, int member,
                              uint32_t *offset)
{
    const sp_declarations *declarations = pack->declarations;
    if (!declarations->from_hlsl) {
        return sp_spirv_decoration(pack->module, parent->type->id, member, SpvDecorationOffset,
                                   offset);
    }
    for (size_t i = 0; parent == pack->root && i < declarations->placement_count; i++) {
        if (strcmp(declarations->placements[i].name, parent->children[member].name) == 0) {
            *offset = declarations->placements[i].offset;
            return true;
        }
    }
    return false;
}

// Scalars and vectors may not cross into the next register. Everything else starts one.
static bool fits_at(const sp_layout *member, uint32_t offset)
{
    bool packs = member->type->op == SpvOpTypeVector || !member->children;
    uint32_t within = offset % SP_REGISTER_BYTES;
    return within == 0 || (packs && within % 4 == 0 && within + member->size <= SP_REGISTER_BYTES);
}

static bool place_given(sp_layout *layout, uint32_t index, const bool *given)
{
    const sp_layout *member = &layout->children[index];
    if (!fits_at(member, member->offset)) {
        return sp_fail("%s cannot start at byte %u", member->name, member->offset);
    }
    uint64_t end = (uint64_t)member->offset + member->size;
    for (uint32_t i = 0; i < index; i++) {
        const sp_layout *other = &layout->children[i];
        if (given[i] && other->offset < end && member->offset < other->offset + other->size) {
            return sp_fail("%s overlaps %s%s", member->name, other->name,
                           other->size > SP_REGISTER_BYTES ? " (matrices are row_major by default)"
                                                           : "");
        }
    }
    return end <= layout->size || set_size(layout, end);
}

static bool place_members(packer *pack, sp_layout *layout, bool *given)
{
    for (uint32_t i = 0; i < layout->count; i++) {
        sp_layout *member = &layout->children[i];
        member->name = sp_spirv_name(pack->module, layout->type->id, (int)i);
        given[i] = find_given_offset(pack, layout, (int)i, &member->offset);
        bool transposed = sp_spirv_decoration(pack->module, layout->type->id, (int)i,
                                              SpvDecorationRowMajor, NULL);
        if (!lay_out(pack, member, transposed) || (given[i] && !place_given(layout, i, given))) {
            return false;
        }
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        sp_layout *member = &layout->children[i];
        if (!given[i]) {
            uint32_t end = layout->size;
            member->offset = fits_at(member, end) ? end : sp_whole_registers(end);
            if (!set_size(layout, member->offset + member->size)) {
                return false;
            }
        }
    }
    return true;
}

static bool lay_out_struct(packer *pack, sp_layout *layout)
{
    uint32_t count = sp_spirv_child_count(pack->module, layout->type);
    const char *last = sp_spirv_name(pack->module, layout->type->id, (int)count - 1);
    if (count > 0 && strncmp(last, SP_PROBE, strlen(SP_PROBE)) == 0) {
        count--;
    }
    if (count == 0 && layout != pack->root) {
        return sp_fail("it holds an empty struct");
    }
    if (!make_children(pack, layout, count)) {
        return false;
    }
    layout->count = count;
    bool *given = sp_alloc(count, sizeof *given);
    bool ok = given && place_members(pack, layout, given);
    free(given);
    return ok;
}

static bool lay_out(packer *pack, sp_layout *layout, bool transposed)
{
    switch (layout->type->op) {
    case SpvOpTypeFloat:
    case SpvOpTypeInt:
        layout->size = 4;
        return sp_operand(layout->type, 0) == 32 ||
               sp_fail("it holds a %u-bit type, such as double", sp_operand(layout->type, 0));
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
        return lay_out_repeated(pack, layout, transposed);
    case SpvOpTypeStruct:
        return lay_out_struct(pack, layout);
    default:
        return sp_fail("it holds something other than numbers");
    }
}

bool sp_lay_out_cbuffer(const sp_spirv *module, const sp_declarations *declarations,
                        const sp_instruction *variable, sp_layout *layout)
{
    *layout = (sp_layout){.type = sp_spirv_pointee(module, variable->id)};
    layout->name = sp_spirv_name(module, layout->type->id, SP_SPIRV_WHOLE);
    packer pack = {module, declarations, layout};
    return lay_out(&pack, layout, false) || sp_fail("cbuffer %s: %s", layout->name, sp_error());
}

void sp_layout_free(sp_layout *layout)
{
    uint32_t count = layout->type && layout->type->op == SpvOpTypeStruct ? layout->count : 1;
    for (uint32_t i = 0; layout->children && i < count; i++) {
        sp_layout_free(&layout->children[i]);
    }
    free(layout->children);
    layout->children = NULL;
}
