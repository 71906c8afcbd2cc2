// Errors, the debug layer's messages, and names for graphics debuggers.
#include "gfx/d3d11/internal.h"

enum {
    EVENT_NAME_LENGTH = 256
};

static const struct {
    HRESULT result;
    const char *text;
} causes[] = {
    {E_OUTOFMEMORY, "out of memory"},
    {E_INVALIDARG, "an argument was refused"},
    {E_ACCESSDENIED, "access was denied"},
    {DXGI_ERROR_UNSUPPORTED, "it is not supported"},
    {DXGI_ERROR_DEVICE_HUNG, "the GPU hung"},
    {DXGI_ERROR_DEVICE_REMOVED, "the GPU was removed, or its driver was replaced"},
    {DXGI_ERROR_DEVICE_RESET, "the GPU was reset"},
    {DXGI_ERROR_DRIVER_INTERNAL_ERROR, "the driver failed"},
    {D3D11_ERROR_TOO_MANY_UNIQUE_STATE_OBJECTS, "there are already 4096 different ones"},
};

static const char *cause_of(HRESULT result)
{
    for (size_t i = 0; i < SP_COUNT_OF(causes); i++) {
        if (causes[i].result == result) {
            return causes[i].text;
        }
    }
    return "the call failed";
}

bool sp_d3d11_check_alive(sp_d3d11_device *device)
{
    HRESULT reason = device->device ? ID3D11Device_GetDeviceRemovedReason(device->device) : S_OK;
    device->base.lost |= FAILED(reason);
    return SUCCEEDED(reason) ||
           sp_fail("the device is lost: %s (0x%08lx)", cause_of(reason), (unsigned long)reason);
}

bool sp_d3d11_check(sp_d3d11_device *device, HRESULT result, const char *action)
{
    if (SUCCEEDED(result)) {
        return true;
    }
    sp_d3d11_log_messages(device);
    if (!sp_d3d11_check_alive(device)) {
        return false;
    }
    // Either of these calls for a new device, whatever reason the old one gives.
    device->base.lost |= result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET;
    return sp_fail("Direct3D cannot %s: %s (0x%08lx)", action, cause_of(result),
                   (unsigned long)result);
}

void sp_d3d11_start_debugging(sp_d3d11_device *device)
{
    if (FAILED(ID3D11Device_QueryInterface(device->device, &IID_ID3D11InfoQueue,
                                           (void **)&device->messages))) {
        return;
    }
    // Southpaw allows all of these: equal states are one object, which is then named twice; an
    // output with no target is dropped; a read past a vertex buffer gives zero; and a query may be
    // used again before its result is asked for.
    D3D11_MESSAGE_ID allowed[] = {
        D3D11_MESSAGE_ID_SETPRIVATEDATA_CHANGINGPARAMS,
        D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET,
        D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET_DUE_TO_FLIP_PRESENT,
        D3D11_MESSAGE_ID_DEVICE_DRAW_VERTEX_BUFFER_TOO_SMALL,
        D3D11_MESSAGE_ID_QUERY_BEGIN_ABANDONING_PREVIOUS_RESULTS,
        D3D11_MESSAGE_ID_QUERY_END_ABANDONING_PREVIOUS_RESULTS,
    };
    D3D11_INFO_QUEUE_FILTER filter = {
        .DenyList = {.NumIDs = SP_COUNT_OF(allowed), .pIDList = allowed}};
    ID3D11InfoQueue_AddStorageFilterEntries(device->messages, &filter);
}

static sp_log_level level_of(D3D11_MESSAGE_SEVERITY severity)
{
    if (severity == D3D11_MESSAGE_SEVERITY_WARNING) {
        return SP_LOG_WARNING;
    }
    return severity < D3D11_MESSAGE_SEVERITY_WARNING ? SP_LOG_ERROR : SP_LOG_INFO;
}

void sp_d3d11_log_messages(sp_d3d11_device *device)
{
    if (!device->messages) {
        return;
    }
    UINT64 count = ID3D11InfoQueue_GetNumStoredMessages(device->messages);
    for (UINT64 i = 0; i < count; i++) {
        SIZE_T size = 0;
        ID3D11InfoQueue_GetMessage(device->messages, i, NULL, &size);
        D3D11_MESSAGE *message = sp_alloc(size, 1);
        if (message && SUCCEEDED(ID3D11InfoQueue_GetMessage(device->messages, i, message, &size))) {
            sp_log(&device->logger, level_of(message->Severity), "Direct3D: %s",
                   message->pDescription);
        }
        free(message);
    }
    ID3D11InfoQueue_ClearStoredMessages(device->messages);
}

void sp_d3d11_set_name(void *object, const char *name)
{
    if (object && name && *name) {
        ID3D11DeviceChild_SetPrivateData((ID3D11DeviceChild *)object, &WKPDID_D3DDebugObjectName,
                                         (UINT)strlen(name), name);
    }
}

bool sp_d3d11_begin_event(sp_d3d11_device *device, const char *name)
{
    wchar_t wide[EVENT_NAME_LENGTH];
    if (!name || !device->annotation ||
        !MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, EVENT_NAME_LENGTH)) {
        return false;
    }
    ID3DUserDefinedAnnotation_BeginEvent(device->annotation, wide);
    return true;
}
