// What pictures cannot show of the Direct3D 11 back end. Tests replace methods of the real objects.
#include "conformance/harness.h"
#include "gfx/quad.h"

#include "gfx/d3d11/internal.h"
#include "gfx/device.h"

static ID3D11DeviceVtbl device_methods;
static ID3D11DeviceContextVtbl context_methods;
static int state_changes;

static sp_d3d11_device *make_patchable(sp_device *device)
{
    sp_d3d11_device *native = (sp_d3d11_device *)device->native;
    device_methods = *native->device->lpVtbl;
    context_methods = *native->context->lpVtbl;
    native->device->lpVtbl = &device_methods;
    native->context->lpVtbl = &context_methods;
    return native;
}

// On x86-64 the caller removes the arguments, so this can stand for any method with no result.
static void count_change(void)
{
    state_changes++;
}

#define COUNT(method)                                                                              \
    memcpy(&context_methods.method, &(void (*)(void)){count_change}, sizeof(void *))

static void count_state_changes(void)
{
    COUNT(IASetInputLayout);
    COUNT(IASetPrimitiveTopology);
    COUNT(IASetVertexBuffers);
    COUNT(IASetIndexBuffer);
    COUNT(VSSetShader);
    COUNT(RSSetState);
    COUNT(RSSetViewports);
    COUNT(RSSetScissorRects);
    COUNT(PSSetShader);
    COUNT(PSSetConstantBuffers);
    COUNT(PSSetShaderResources);
    COUNT(PSSetSamplers);
    COUNT(OMSetDepthStencilState);
    COUNT(OMSetBlendState);
}

static void only_state_that_differs_reaches_the_context(void **state)
{
    sp_device *device = *state;
    test_quad quad;
    assert_ok(quad_create(device, &quad) && sp_pass_begin(device, NULL));
    assert_ok(quad_bind(device, &quad) && quad_draw(device, &quad) && sp_pass_end(device));
    make_patchable(device);
    count_state_changes();

    sp_pipeline_desc desc = quad_pipeline_desc();
    quad.pipeline = sp_pipeline_create(device, &desc);
    assert_ok(sp_device_present(device) && sp_pass_begin(device, NULL));
    assert_ok(quad_bind(device, &quad) && quad_draw(device, &quad));
    // An equal pipeline shares everything but its input layout.
    assert_int_equal(state_changes, 1);
    assert_ok(quad_bind(device, &quad) && quad_draw(device, &quad));
    assert_int_equal(state_changes, 1);
    assert_ok(sp_set_stencil_reference(device, 3) && quad_draw(device, &quad));
    assert_int_equal(state_changes, 2);
}

static HRESULT STDMETHODCALLTYPE report_hang(ID3D11Device *device)
{
    (void)device;
    return DXGI_ERROR_DEVICE_HUNG;
}

static void a_removed_device_is_reported_at_the_end_of_the_frame(void **state)
{
    sp_device *device = *state;
    test_quad quad;
    assert_ok(quad_create(device, &quad) && sp_device_present(device));
    make_patchable(device);
    device_methods.GetDeviceRemovedReason = report_hang;
    assert_false(sp_device_present(device));
    assert_error_has("the device is lost: the GPU hung");
    assert_true(sp_device_describe(device).lost);
    quad_destroy(device, &quad);
}

static HRESULT STDMETHODCALLTYPE refuse_view(ID3D11Device *device, ID3D11Resource *resource,
                                             const D3D11_SHADER_RESOURCE_VIEW_DESC *desc,
                                             ID3D11ShaderResourceView **view)
{
    (void)device;
    (void)resource;
    (void)desc;
    *view = NULL;
    return E_OUTOFMEMORY;
}

static void exhausted_memory_is_an_error_that_leaves_the_device_working(void **state)
{
    sp_device *device = *state;
    test_quad quad;
    assert_ok(quad_create(device, &quad));
    make_patchable(device);
    device_methods.CreateShaderResourceView = refuse_view;
    assert_false(sp_device_resize(device, 8, 8));
    assert_error_has("out of memory");
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &quad));
    assert_ok(quad_draw(device, &quad) && sp_pass_end(device));
    assert_pixel(test_read(device, sp_device_screen(device)), 63, 63, 0, (sp_color){1, 1, 1, 1});
}

static void a_resource_carries_its_name_for_debuggers(void **state)
{
    sp_device *device = *state;
    const sp_d3d11_texture *screen =
        (sp_d3d11_texture *)sp_texture_find(device, sp_device_screen(device))->native;
    char name[16] = "";
    UINT size = sizeof name - 1;
    ID3D11Resource_GetPrivateData(screen->resource, &WKPDID_D3DDebugObjectName, &size, name);
    assert_string_equal(name, "screen");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(only_state_that_differs_reaches_the_context),
        device_test(a_removed_device_is_reported_at_the_end_of_the_frame),
        device_test(exhausted_memory_is_an_error_that_leaves_the_device_working),
        device_test(a_resource_carries_its_name_for_debuggers),
    };
    return run_device_tests(tests);
}
