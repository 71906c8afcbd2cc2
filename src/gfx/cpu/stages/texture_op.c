// Where a shader's texture instructions arrive.
#include "gfx/cpu/stages/sample.h"

static bool has_sampler(const sp_texture_op *op)
{
    return op->kind != SP_TEXTURE_OP_LOAD && op->kind != SP_TEXTURE_OP_STORE &&
           op->kind != SP_TEXTURE_OP_ATOMIC;
}

// A 1D texture is a 2D one with a single row.
static void run_on_row(const sp_batch *batch, const sp_cpu_texture *texture,
                       const sp_texture_op *op)
{
    sp_row zeros;
    memset(&zeros, 0, (size_t)batch->vectors * sizeof(sp_vi));
    sp_texture_op flat = *op;
    flat.coordinates[2] = op->coordinates[1];
    flat.coordinates[1] = flat.ddx[1] = flat.ddy[1] = &zeros;
    flat.offset[1] = 0;
    if (!has_sampler(op)) {
        sp_use_texels(texture, &flat, batch->vectors);
        return;
    }
    sp_sampler_desc sampler = batch->resources->samplers[op->sampler]->desc;
    sampler.address_v = SP_ADDRESS_CLAMP;
    sampler.anisotropy = 1;
    sp_sample(texture, &sampler, &flat, batch->vectors, NULL);
}

// A register with nothing bound gives zeros, and takes no writes (D3D11.3, 7.18.17).
static void run_on_nothing(const sp_texture_op *op, int vectors)
{
    int rows = op->kind == SP_TEXTURE_OP_ATOMIC ? 1 : 4;
    for (int i = 0; op->results && i < rows; i++) {
        memset(&op->results[i], 0, (size_t)vectors * sizeof(sp_vi));
    }
}

void sp_run_texture_op(const sp_batch *batch, const sp_texture_op *op)
{
    sp_batch_view view = batch->resources->views[op->texture];
    if (op->is_buffer) {
        sp_use_typed_buffer(view.buffer, op, batch->vectors);
        return;
    }
    const sp_cpu_texture *texture = (const sp_cpu_texture *)view.texture;
    if (!texture->extent.mips) {
        run_on_nothing(op, batch->vectors);
    } else if (texture->kind == SP_TEXTURE_1D || texture->kind == SP_TEXTURE_1D_ARRAY) {
        run_on_row(batch, texture, op);
    } else if (has_sampler(op)) {
        sp_sample(texture, &batch->resources->samplers[op->sampler]->desc, op, batch->vectors,
                  NULL);
    } else {
        sp_use_texels(texture, op, batch->vectors);
    }
}

#include <southpaw/runtime/lanes_end.h>
