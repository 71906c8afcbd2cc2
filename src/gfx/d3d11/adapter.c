// Listing DXGI's adapters, and starting Direct3D on one.
#include "gfx/d3d11/internal.h"

#include <dxgi1_6.h>
#include <stdio.h>

enum {
    MICROSOFT_VENDOR = 0x1414,
    BASIC_RENDER_DEVICE = 0x8c
};

typedef struct candidates {
    sp_adapters list;
    IDXGIAdapter1 *handles[SP_MAX_ADAPTERS];
} candidates;

// DXGI's own order starts with the adapter that drives the display: on a laptop, the integrated
// one. Windows 10 before version 1803 knows no other.
static IDXGIAdapter1 *adapter_at(IDXGIFactory1 *factory, UINT index)
{
    IDXGIAdapter1 *adapter = NULL;
    IDXGIFactory6 *newer = NULL;
    if (SUCCEEDED(IDXGIFactory1_QueryInterface(factory, &IID_IDXGIFactory6, (void **)&newer))) {
        IDXGIFactory6_EnumAdapterByGpuPreference(newer, index, DXGI_GPU_PREFERENCE_HIGH_PERFORMANCE,
                                                 &IID_IDXGIAdapter1, (void **)&adapter);
        sp_d3d11_release(newer);
    } else {
        IDXGIFactory1_EnumAdapters1(factory, index, &adapter);
    }
    return adapter;
}

// Takes over the handle if it is of the kind that is asked for.
static bool add(candidates *found, IDXGIAdapter1 *handle, bool hardware)
{
    DXGI_ADAPTER_DESC1 desc;
    if (found->list.count == SP_MAX_ADAPTERS || FAILED(IDXGIAdapter1_GetDesc1(handle, &desc))) {
        return false;
    }
    // On a machine with no display driver, the basic renderer lacks the software flag.
    bool software = (desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) ||
                    (desc.VendorId == MICROSOFT_VENDOR && desc.DeviceId == BASIC_RENDER_DEVICE);
    if (software == hardware) {
        return false;
    }
    sp_adapter adapter = {SP_BACKEND_D3D11, .hardware = hardware};
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, adapter.name, sizeof adapter.name - 1,
                        NULL, NULL);
    found->handles[found->list.count] = handle;
    sp_adapters_add(&found->list, adapter);
    return true;
}

// The factory is new each time, since one keeps the list that it started with.
static void rank(candidates *found)
{
    IDXGIFactory1 *factory = NULL;
    if (FAILED(CreateDXGIFactory1(&IID_IDXGIFactory1, (void **)&factory))) {
        return;
    }
    for (int hardware = true; hardware >= false; hardware--) {
        IDXGIAdapter1 *handle;
        for (UINT i = 0; (handle = adapter_at(factory, i)); i++) {
            if (!add(found, handle, hardware)) {
                sp_d3d11_release(handle);
            }
        }
    }
    sp_d3d11_release(factory);
}

void sp_d3d11_list_adapters(sp_adapters *list)
{
    candidates found = {0};
    rank(&found);
    for (int i = 0; i < found.list.count; i++) {
        sp_adapters_add(list, found.list.items[i]);
        sp_d3d11_release(found.handles[i]);
    }
}

// With an adapter, the driver's type must be left unknown.
static HRESULT try_driver(sp_d3d11_device *device, IDXGIAdapter1 *adapter, UINT flags)
{
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    return D3D11CreateDevice((IDXGIAdapter *)adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, flags, &level,
                             1, D3D11_SDK_VERSION, &device->device, NULL, &device->context);
}

static bool start_driver(sp_d3d11_device *device, IDXGIAdapter1 *adapter, bool debug)
{
    if (debug && SUCCEEDED(try_driver(device, adapter, D3D11_CREATE_DEVICE_DEBUG))) {
        sp_d3d11_start_debugging(device);
        return true;
    }
    HRESULT result = try_driver(device, adapter, 0);
    if (debug && SUCCEEDED(result)) {
        sp_log(&device->logger, SP_LOG_INFO,
               "Direct3D's debug layer is not installed: add Windows' Graphics Tools feature");
    }
    return sp_d3d11_check(device, result, "make a device of feature level 11");
}

IDXGIAdapter1 *sp_d3d11_choose_adapter(sp_d3d11_device *device, const sp_device_desc *desc,
                                       bool hardware_only)
{
    candidates found = {0};
    rank(&found);
    IDXGIAdapter1 *chosen = NULL;
    sp_fail("%s adapter was found", hardware_only ? SP_NO_HARDWARE : "no");
    for (int i = 0; i < found.list.count; i++) {
        const sp_adapter *adapter = &found.list.items[i];
        if (!chosen && sp_adapter_suits(adapter, desc, hardware_only)) {
            if (start_driver(device, found.handles[i], desc->debug)) {
                snprintf(device->base.name, sizeof device->base.name, "%s", adapter->name);
                device->base.hardware = adapter->hardware;
                chosen = found.handles[i];
                continue;
            }
            sp_fail("%s: %s", adapter->name, sp_error());
        }
        sp_d3d11_release(found.handles[i]);
    }
    return chosen;
}
