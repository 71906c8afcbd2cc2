// Occlusion queries and timestamps.
#include "gfx/d3d11/internal.h"

#define NANOSECONDS_IN_A_SECOND UINT64_C(1000000000)

typedef struct query {
    ID3D11Asynchronous *value;
    ID3D11Asynchronous *clock; // Around a timestamp, to give the rate of its ticks.
} query;

static bool create(sp_d3d11_device *device, D3D11_QUERY kind, ID3D11Asynchronous **created)
{
    D3D11_QUERY_DESC desc = {.Query = kind};
    HRESULT result = ID3D11Device_CreateQuery(device->device, &desc, (ID3D11Query **)created);
    return sp_d3d11_check(device, result, "make a query");
}

sp_native_query *sp_d3d11_create_query(sp_native_device *native, sp_query_kind kind)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    query *made = sp_alloc(1, sizeof *made);
    if (!made) {
        return NULL;
    }
    bool created = kind == SP_QUERY_OCCLUSION
                       ? create(device, D3D11_QUERY_OCCLUSION, &made->value)
                       : create(device, D3D11_QUERY_TIMESTAMP, &made->value) &&
                             create(device, D3D11_QUERY_TIMESTAMP_DISJOINT, &made->clock);
    if (!created) {
        sp_d3d11_destroy_query(native, (sp_native_query *)made);
        return NULL;
    }
    return (sp_native_query *)made;
}

void sp_d3d11_destroy_query(sp_native_device *native, sp_native_query *handle)
{
    (void)native;
    query *ended = (query *)handle;
    sp_d3d11_release(ended->value);
    sp_d3d11_release(ended->clock);
    free(ended);
}

bool sp_d3d11_begin_query(sp_native_device *native, sp_native_query *handle)
{
    ID3D11DeviceContext_Begin(((sp_d3d11_device *)native)->context, ((query *)handle)->value);
    return true;
}

bool sp_d3d11_end_query(sp_native_device *native, sp_native_query *handle)
{
    ID3D11DeviceContext *context = ((sp_d3d11_device *)native)->context;
    const query *ending = (query *)handle;
    if (ending->clock) {
        ID3D11DeviceContext_Begin(context, ending->clock);
    }
    ID3D11DeviceContext_End(context, ending->value);
    if (ending->clock) {
        ID3D11DeviceContext_End(context, ending->clock);
    }
    return true;
}

// Asking also starts the work that the answer waits for.
static bool ask(sp_d3d11_device *device, ID3D11Asynchronous *asked, bool wait, void *answer,
                UINT size, bool *done)
{
    HRESULT result = ID3D11DeviceContext_GetData(device->context, asked, answer, size, 0);
    while (result == S_FALSE && wait && sp_d3d11_check_alive(device)) {
        SwitchToThread();
        result = ID3D11DeviceContext_GetData(device->context, asked, answer, size, 0);
    }
    *done = result == S_OK;
    return sp_d3d11_check(device, result, "finish a query") && sp_d3d11_check_alive(device);
}

bool sp_d3d11_finish_query(sp_native_device *native, sp_native_query *handle, bool wait,
                           uint64_t *result, bool *done)
{
    sp_d3d11_device *device = (sp_d3d11_device *)native;
    const query *ended = (query *)handle;
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock = {0};
    if (!ask(device, ended->value, wait, result, sizeof *result, done) ||
        (*done && ended->clock && !ask(device, ended->clock, wait, &clock, sizeof clock, done))) {
        return false;
    }
    if (!*done || !ended->clock) {
        return true;
    }
    uint64_t rate = clock.Frequency;
    if (clock.Disjoint || rate == 0) {
        return sp_fail("the GPU's clock changed while the timestamp was taken");
    }
    *result =
        *result / rate * NANOSECONDS_IN_A_SECOND + *result % rate * NANOSECONDS_IN_A_SECOND / rate;
    return true;
}
