// The flip-model swap chain, to which each frame's screen is copied.
#include "gfx/d3d11/internal.h"

enum {
    BUFFER_COUNT = 2
};

// Without tearing, a flip-model swap chain in a window may be held to the display's rate.
static bool can_tear(IDXGIFactory2 *factory)
{
    IDXGIFactory5 *newer = NULL;
    BOOL allowed = FALSE;
    if (SUCCEEDED(IDXGIFactory2_QueryInterface(factory, &IID_IDXGIFactory5, (void **)&newer))) {
        IDXGIFactory5_CheckFeatureSupport(newer, DXGI_FEATURE_PRESENT_ALLOW_TEARING, &allowed,
                                          sizeof allowed);
        sp_d3d11_release(newer);
    }
    return allowed;
}

static bool create_chain(sp_d3d11_device *device, IDXGIFactory2 *factory,
                         const sp_device_desc *desc)
{
    sp_d3d11_swap_chain *swap = &device->swap_chain;
    *swap = (sp_d3d11_swap_chain){
        .flags = desc->no_vsync && can_tear(factory) ? DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING : 0,
        .sync_interval = desc->no_vsync ? 0 : 1,
        .width = desc->width,
        .height = desc->height,
    };
    DXGI_SWAP_CHAIN_DESC1 chain = {
        .Width = (UINT)desc->width,
        .Height = (UINT)desc->height,
        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
        .SampleDesc = {.Count = 1},
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = BUFFER_COUNT,
        .Scaling = DXGI_SCALING_STRETCH,
        .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
        .AlphaMode = DXGI_ALPHA_MODE_IGNORE,
        .Flags = swap->flags,
    };
    HWND window = desc->window->hwnd;
    HRESULT result = IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)device->device,
                                                          window, &chain, NULL, NULL, &swap->chain);
    if (!sp_d3d11_check(device, result, "make a swap chain")) {
        return false;
    }
    // Full screen is left to the window's owner.
    IDXGIFactory2_MakeWindowAssociation(factory, window, DXGI_MWA_NO_ALT_ENTER);
    return true;
}

bool sp_d3d11_create_swap_chain(sp_d3d11_device *device, IDXGIAdapter1 *adapter,
                                const sp_device_desc *desc)
{
    if (!desc->window->hwnd) {
        return sp_fail("the window's hwnd is NULL");
    }
    IDXGIFactory2 *factory = NULL;
    HRESULT result = IDXGIAdapter1_GetParent(adapter, &IID_IDXGIFactory2, (void **)&factory);
    bool created =
        sp_d3d11_check(device, result, "find DXGI 1.2") && create_chain(device, factory, desc);
    sp_d3d11_release(factory);
    return created;
}

static bool follow_size(sp_d3d11_device *device, const sp_texture_info *screen)
{
    sp_d3d11_swap_chain *swap = &device->swap_chain;
    if (screen->width == swap->width && screen->height == swap->height) {
        return true;
    }
    HRESULT result =
        IDXGISwapChain1_ResizeBuffers(swap->chain, 0, (UINT)screen->width, (UINT)screen->height,
                                      DXGI_FORMAT_UNKNOWN, swap->flags);
    if (!sp_d3d11_check(device, result, "resize the swap chain")) {
        return false;
    }
    swap->width = screen->width;
    swap->height = screen->height;
    return true;
}

static bool show(sp_d3d11_device *device, const sp_d3d11_texture *screen)
{
    const sp_d3d11_swap_chain *swap = &device->swap_chain;
    ID3D11Resource *back = NULL;
    HRESULT result = IDXGISwapChain1_GetBuffer(swap->chain, 0, &IID_ID3D11Resource, (void **)&back);
    if (!sp_d3d11_check(device, result, "get the back buffer")) {
        return false;
    }
    ID3D11DeviceContext_CopyResource(device->context, back, screen->resource);
    sp_d3d11_release(back);
    UINT flags = swap->flags & DXGI_SWAP_CHAIN_FLAG_ALLOW_TEARING ? DXGI_PRESENT_ALLOW_TEARING : 0;
    return sp_d3d11_check(device, IDXGISwapChain1_Present(swap->chain, swap->sync_interval, flags),
                          "present");
}

bool sp_d3d11_present(sp_native_device *native, sp_native_texture *screen)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const sp_d3d11_texture *texture = (sp_d3d11_texture *)screen;
    sp_d3d11_log_messages(device);
    if (texture) {
        return follow_size(device, &texture->info) && show(device, texture);
    }
    // With nothing presented, only a flush starts the work and frees what was destroyed.
    ID3D11DeviceContext_Flush(device->context);
    return sp_d3d11_check_alive(device);
}
