// The declarations of cbuffers, textures, buffers, samplers and groupshared variables in HLSL. Each
// is named after its register.
#include "shader/writers/hlsl.h"

#include "shader/passes/interface.h"
#include "shader/writers/hlsl_outputs.h"

enum {
    REGISTER_BYTES = 16
};

static const struct texture_kind {
    const char *type;
    const char *multisampled;
} texture_kinds[] = {
    [SP_TEXTURE_2D] = {"Texture2D", "Texture2DMS"},
    [SP_TEXTURE_2D_ARRAY] = {"Texture2DArray", "Texture2DMSArray"},
    [SP_TEXTURE_CUBE] = {"TextureCube"},
    [SP_TEXTURE_CUBE_ARRAY] = {"TextureCubeArray"},
    [SP_TEXTURE_1D] = {"Texture1D"},
    [SP_TEXTURE_1D_ARRAY] = {"Texture1DArray"},
    [SP_TEXTURE_3D] = {"Texture3D"},
};

const char *sp_hlsl_resource_name(const sp_hlsl_writer *w, const sp_ir_resource *resource)
{
    return resource->in_group
               ? sp_take_printed(w->compilation, "group%d", resource->view)
               : sp_take_printed(w->compilation, "%c%d", sp_register_files[resource->kind].letter,
                                 resource->slot);
}

static bool may_read_unorm(const sp_ir_resource *view)
{
    return view->kind == SP_REGISTER_WRITABLE && !sp_hlsl_holds_words(view) &&
           view->type == SP_SCALAR_FLOAT && view->uses & SP_USE_READ;
}

// A `u` register keeps the width that it was declared with: only scalars can take atomics, or be
// read on every GPU.
static const char *view_type(const sp_hlsl_writer *w, const sp_ir_resource *view)
{
    if (sp_hlsl_holds_words(view)) {
        return "ByteAddressBuffer";
    }
    const struct texture_kind *kind = &texture_kinds[view->texture_kind];
    const char *type = view->view_kind == SP_VIEW_TYPED          ? "Buffer"
                       : view->view_kind == SP_VIEW_MULTISAMPLED ? kind->multisampled
                                                                 : kind->type;
    int components = view->kind == SP_REGISTER_WRITABLE ? view->components : 4;
    const char *range =
        may_read_unorm(view) ? sp_take_printed(w->compilation, "RANGE%d ", view->slot) : "";
    return sp_take_printed(w->compilation, "%s<%s%s>", type, range,
                           sp_hlsl_vector_name(w, sp_hlsl_scalar_name(view->type), components));
}

static void declare(sp_hlsl_writer *w, uint32_t index)
{
    const sp_ir_resource *resource = &w->module->resources.items[index];
    const char *name = sp_hlsl_resource_name(w, resource);
    if (resource->in_group) {
        sp_hlsl_line(w, "groupshared %s %s[%d];", w->is_signed[index] ? "int" : "uint", name,
                     resource->size / 4);
        return;
    }
    switch (resource->kind) {
    case SP_REGISTER_CONSTANTS:
        sp_hlsl_line(w, "cbuffer constants%d : register(%s) { uint4 %s[%d]; };", resource->slot,
                     name, name, resource->size / REGISTER_BYTES);
        break;
    case SP_REGISTER_TEXTURE:
        sp_hlsl_line(w, "%s %s : register(%s);", view_type(w, resource), name, name);
        break;
    case SP_REGISTER_WRITABLE:
        if (may_read_unorm(resource)) {
            sp_hlsl_line(w, "#ifndef RANGE%d\n#define RANGE%d\n#endif", resource->slot,
                         resource->slot);
        }
        sp_hlsl_line(w, "%sRW%s %s : register(%s);", resource->coherent ? "globallycoherent " : "",
                     view_type(w, resource), name, name);
        break;
    case SP_REGISTER_SAMPLER:
        sp_hlsl_line(w, "Sampler%sState %s : register(%s);", resource->compares ? "Comparison" : "",
                     name, name);
        break;
    }
}

void sp_hlsl_declare_resources(sp_hlsl_writer *w)
{
    for (uint32_t i = 0; i < w->module->resources.count; i++) {
        if (w->module->resources.items[i].used) {
            declare(w, i);
        }
    }
}

const char *sp_hlsl_uniform(const sp_hlsl_writer *w, const sp_ir_instruction *uniform)
{
    sp_ir_value row = uniform->operands[0];
    return sp_take_printed(w->compilation, "b%d[%s%s%u].%c",
                           w->module->resources.items[uniform->index].slot,
                           row ? sp_hlsl_value(w, row) : "", row ? " + " : "", uniform->literal / 4,
                           "xyzw"[uniform->literal % 4]);
}
