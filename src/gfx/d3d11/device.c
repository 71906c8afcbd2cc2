// Starting and stopping a Direct3D 11 device, and the back end's table.
#include "gfx/d3d11/internal.h"

static void describe(sp_d3d11_device *device)
{
    sp_native_device *base = &device->base;
    base->wireframe = true;
    base->features = SP_FEATURE_ALL;
    base->untyped_outputs = true;
    base->max_texture_size = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    base->max_anisotropy = D3D11_REQ_MAXANISOTROPY;
    ID3D11DeviceContext_QueryInterface(device->context, &IID_ID3DUserDefinedAnnotation,
                                       (void **)&device->annotation);
}

static void destroy(sp_native_device *native)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    sp_d3d11_release_guard(device);
    sp_d3d11_release_shaders(device);
    sp_d3d11_release(device->swap_chain.chain);
    if (device->context) {
        // Destruction is deferred, and until it is over the window can take no other swap chain.
        ID3D11DeviceContext_ClearState(device->context);
        ID3D11DeviceContext_Flush(device->context);
    }
    sp_d3d11_log_messages(device);
    sp_d3d11_release(device->messages);
    sp_d3d11_release(device->annotation);
    sp_d3d11_release(device->context);
    sp_d3d11_release(device->device);
    free(device);
}

static sp_native_device *create(const sp_device_desc *desc, bool hardware_only)
{
    sp_d3d11_device *device = sp_alloc(1, sizeof *device);
    if (!device) {
        return NULL;
    }
    device->logger = desc->logger;
    IDXGIAdapter1 *adapter = sp_d3d11_choose_adapter(device, desc, hardware_only);
    bool started = adapter && sp_d3d11_load_compiler(device) &&
                   (!desc->window || sp_d3d11_create_swap_chain(device, adapter, desc));
    sp_d3d11_release(adapter);
    if (!started) {
        destroy(&device->base);
        return NULL;
    }
    describe(device);
    return &device->base;
}

const sp_backend_table sp_d3d11_backend = {
    .list_adapters = sp_d3d11_list_adapters,
    .create = create,
    .destroy = destroy,
    .format_support = sp_d3d11_format_support,
    .create_buffer = sp_d3d11_create_buffer,
    .map_buffer = sp_d3d11_map_buffer,
    .unmap_buffer = sp_d3d11_unmap_buffer,
    .destroy_buffer = sp_d3d11_destroy_buffer,
    .write_buffer = sp_d3d11_write_buffer,
    .copy_buffer = sp_d3d11_copy_buffer,
    .clear_buffer = sp_d3d11_clear_buffer,
    .create_texture = sp_d3d11_create_texture,
    .update_texture = sp_d3d11_update_texture,
    .read_texture = sp_d3d11_read_texture,
    .create_view = sp_d3d11_create_view,
    .destroy_texture = sp_d3d11_destroy_texture,
    .copy_texture = sp_d3d11_copy_texture,
    .clear_texture = sp_d3d11_clear_texture,
    .generate_mips = sp_d3d11_generate_mips,
    .empty_buffer = sp_d3d11_empty_buffer,
    .empty_texture = sp_d3d11_empty_texture,
    .begin_read = sp_d3d11_begin_read,
    .finish_read = sp_d3d11_finish_read,
    .destroy_readback = sp_d3d11_destroy_readback,
    .create_query = sp_d3d11_create_query,
    .begin_query = sp_d3d11_begin_query,
    .end_query = sp_d3d11_end_query,
    .finish_query = sp_d3d11_finish_query,
    .destroy_query = sp_d3d11_destroy_query,
    .create_sampler = sp_d3d11_create_sampler,
    .destroy_sampler = sp_d3d11_destroy_sampler,
    .create_pipeline = sp_d3d11_create_pipeline,
    .destroy_pipeline = sp_d3d11_destroy_pipeline,
    .begin_pass = sp_d3d11_begin_pass,
    .draw = sp_d3d11_draw,
    .end_pass = sp_d3d11_end_pass,
    .dispatch = sp_d3d11_dispatch,
    .present = sp_d3d11_present,
};
