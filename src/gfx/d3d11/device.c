// Starting and stopping a Direct3D 11 device, and the back end's table.
#include "gfx/d3d11/internal.h"

enum {
    MICROSOFT_VENDOR = 0x1414,
    BASIC_RENDER_DEVICE = 0x8c
};

static HRESULT try_driver(sp_d3d11_device *device, D3D_DRIVER_TYPE driver, UINT flags)
{
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    return D3D11CreateDevice(NULL, driver, NULL, flags, &level, 1, D3D11_SDK_VERSION,
                             &device->device, NULL, &device->context);
}

static HRESULT start_driver(sp_d3d11_device *device, D3D_DRIVER_TYPE driver, bool debug)
{
    if (debug && SUCCEEDED(try_driver(device, driver, D3D11_CREATE_DEVICE_DEBUG))) {
        sp_d3d11_start_debugging(device);
        return S_OK;
    }
    HRESULT result = try_driver(device, driver, 0);
    if (debug && SUCCEEDED(result)) {
        sp_log(&device->logger, SP_LOG_INFO,
               "Direct3D's debug layer is not installed: add Windows' Graphics Tools feature");
    }
    return result;
}

static bool start_device(sp_d3d11_device *device, bool debug, bool hardware_only)
{
    HRESULT result = start_driver(device, D3D_DRIVER_TYPE_HARDWARE, debug);
    if (FAILED(result) && !hardware_only) {
        result = start_driver(device, D3D_DRIVER_TYPE_WARP, debug);
    }
    if (!sp_d3d11_check(device, result, "make a device of feature level 11")) {
        return false;
    }
    ID3D11DeviceContext_QueryInterface(device->context, &IID_ID3DUserDefinedAnnotation,
                                       (void **)&device->annotation);
    return true;
}

static bool find_adapter(sp_d3d11_device *device, IDXGIAdapter1 **adapter)
{
    IDXGIDevice *dxgi = NULL;
    HRESULT result = ID3D11Device_QueryInterface(device->device, &IID_IDXGIDevice, (void **)&dxgi);
    if (SUCCEEDED(result)) {
        result = IDXGIDevice_GetParent(dxgi, &IID_IDXGIAdapter1, (void **)adapter);
        sp_d3d11_release(dxgi);
    }
    return sp_d3d11_check(device, result, "find its adapter");
}

static bool describe(sp_d3d11_device *device, IDXGIAdapter1 *adapter, bool hardware_only)
{
    DXGI_ADAPTER_DESC1 desc;
    if (!sp_d3d11_check(device, IDXGIAdapter1_GetDesc1(adapter, &desc), "describe its adapter")) {
        return false;
    }
    sp_native_device *base = &device->base;
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, base->name, sizeof base->name - 1, NULL,
                        NULL);
    // On a machine with no display driver, the basic renderer lacks the software flag.
    base->hardware = !(desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) &&
                     !(desc.VendorId == MICROSOFT_VENDOR && desc.DeviceId == BASIC_RENDER_DEVICE);
    base->wireframe = true;
    base->features = SP_FEATURE_ALL;
    base->untyped_outputs = true;
    base->max_texture_size = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    base->max_anisotropy = D3D11_REQ_MAXANISOTROPY;
    return base->hardware || !hardware_only || sp_fail("%s is a software driver", base->name);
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
    IDXGIAdapter1 *adapter = NULL;
    bool started = start_device(device, desc->debug, hardware_only) &&
                   find_adapter(device, &adapter) && describe(device, adapter, hardware_only) &&
                   (!desc->window || sp_d3d11_create_swap_chain(device, adapter, desc));
    sp_d3d11_release(adapter);
    if (!started) {
        destroy(&device->base);
        return NULL;
    }
    return &device->base;
}

const sp_backend_table sp_d3d11_backend = {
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
