// What pictures cannot show of the Direct3D 11 back end. Tests replace methods of the real objects.
#include "conformance/harness.h"
#include "gfx/quad.h"

#include "gfx/d3d11/internal.h"
#include "gfx/device.h"

#include <southpaw/shader.h>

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

// --- What Wine accepts and Windows refuses, and what Wine cannot run ---

static const char source[] =
    "ByteAddressBuffer from : register(t3);\n"
    "RWByteAddressBuffer to : register(u1);\n"
    "RWTexture2D<float4> picture : register(u2);\n"
    "[numthreads(1, 1, 1)] void Copy() { to.Store(0, from.Load(0) + 1); }\n"
    "[numthreads(1, 1, 1)] void Darken() { picture[uint2(0, 0)] *= 0.5; }\n"
    "float4 Pass(float4 position : POSITION) : SV_Position { return position; }\n";

static sp_pipeline make_pipeline(sp_device *device, const char *entry, sp_pipeline_desc desc)
{
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){.source = source, .entry = entry});
    assert_ok(shader);
    *(shader->stage == SP_STAGE_COMPUTE ? &desc.compute_shader : &desc.vertex_shader) = shader;
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    sp_shader_destroy(shader);
    assert_ok(pipeline.id);
    return pipeline;
}

static ID3D11DeviceContextVtbl real_context;
static ID3D11DeviceVtbl real_device;

static sp_d3d11_device *watch(sp_device *device)
{
    sp_d3d11_device *native = make_patchable(device);
    real_context = context_methods;
    real_device = device_methods;
    return native;
}

// The address only: the view keeps it alive.
static const void *resource_of(void *view)
{
    ID3D11Resource *resource = NULL;
    if (view) {
        ID3D11View_GetResource((ID3D11View *)view, &resource);
        sp_d3d11_release(resource);
    }
    return resource;
}

static const void *being_read;
static const void *being_written;

static void STDMETHODCALLTYPE set_read(ID3D11DeviceContext *context, UINT slot, UINT count,
                                       ID3D11ShaderResourceView *const *views)
{
    being_read = resource_of(views[0]);
    assert_true(!being_read || being_read != being_written);
    real_context.CSSetShaderResources(context, slot, count, views);
}

static void STDMETHODCALLTYPE set_written(ID3D11DeviceContext *context, UINT slot, UINT count,
                                          ID3D11UnorderedAccessView *const *views,
                                          const UINT *counters)
{
    being_written = resource_of(views[count - 1]);
    assert_true(!being_written || being_written != being_read);
    real_context.CSSetUnorderedAccessViews(context, slot, count, views, counters);
}

static void nothing_is_ever_bound_to_be_both_read_and_written(void **state)
{
    sp_device *device = *state;
    sp_buffer buffers[] = {test_storage(device, NULL, 4, 0), test_storage(device, NULL, 4, 0)};
    sp_pipeline pipeline = make_pipeline(device, "Copy", (sp_pipeline_desc){0});
    watch(device);
    context_methods.CSSetShaderResources = set_read;
    context_methods.CSSetUnorderedAccessViews = set_written;
    assert_ok(sp_compute_begin(device, NULL) && sp_set_pipeline(device, pipeline));
    for (int turn = 0; turn < 4; turn++) {
        assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 3, buffers[turn % 2]) &&
                  sp_set_writable_buffer(device, 1, buffers[1 - turn % 2]) &&
                  sp_dispatch(device, 1, 1, 1));
    }
    assert_ok(sp_pass_end(device));
    assert_non_null(being_read);
    assert_int_equal(*(const uint32_t *)test_read_buffer(device, buffers[0], 4), 4);
}

// Without it, Windows gives lines whole pixels (functional specification 15.14.1).
static void multisampling_is_enabled_for_just_the_targets_that_have_it(void **state)
{
    (void)state;
    for (int samples = 1; samples <= 4; samples += 3) {
        sp_device *device = test_device((sp_device_desc){.samples = samples});
        test_quad quad;
        assert_ok(quad_create(device, &quad) && sp_pass_begin(device, NULL) &&
                  quad_bind(device, &quad) && quad_draw(device, &quad));
        ID3D11RasterizerState *raster;
        D3D11_RASTERIZER_DESC desc;
        ID3D11DeviceContext_RSGetState(((sp_d3d11_device *)device->native)->context, &raster);
        ID3D11RasterizerState_GetDesc(raster, &desc);
        sp_d3d11_release(raster);
        assert_int_equal(desc.MultisampleEnable, samples > 1);
    }
}

static ID3D11Buffer *streamed_to;
static UINT stream_offset;
static int automatic_draws;

static void STDMETHODCALLTYPE set_streams(ID3D11DeviceContext *context, UINT count,
                                          ID3D11Buffer *const *buffers, const UINT *offsets)
{
    if (buffers[0]) {
        D3D11_BUFFER_DESC desc;
        ID3D11Buffer_GetDesc(buffers[0], &desc);
        assert_int_equal(desc.BindFlags & (D3D11_BIND_STREAM_OUTPUT | D3D11_BIND_UNORDERED_ACCESS),
                         D3D11_BIND_STREAM_OUTPUT);
        streamed_to = buffers[0];
        stream_offset = offsets[0];
    }
    real_context.SOSetTargets(context, count, buffers, offsets);
}

static void STDMETHODCALLTYPE draw_automatically(ID3D11DeviceContext *context)
{
    ID3D11Buffer *vertices;
    ID3D11Buffer *target;
    UINT stride;
    UINT offset;
    ID3D11DeviceContext_IAGetVertexBuffers(context, 0, 1, &vertices, &stride, &offset);
    ID3D11DeviceContext_SOGetTargets(context, 1, &target);
    assert_ptr_equal(vertices, streamed_to);
    assert_null(target);
    sp_d3d11_release(vertices);
    automatic_draws++;
}

static void streams_are_appended_to_and_drawn_from_the_buffer_that_counted_them(void **state)
{
    sp_device *device = *state;
    sp_pipeline_desc desc = {.layout.elements = {{"POSITION", SP_VERTEX_FLOAT4}},
                             .topology = SP_TOPOLOGY_POINTS};
    sp_pipeline drawing = make_pipeline(device, "Pass", desc);
    desc.stream_output = (sp_stream_output){{{"SV_Position"}}, .only = true};
    sp_pipeline streaming = make_pipeline(device, "Pass", desc);
    sp_buffer points = test_storage(device, NULL, 16, 0);
    sp_buffer sink = test_storage(device, NULL, 64, 0);
    watch(device);
    context_methods.SOSetTargets = set_streams;
    context_methods.DrawAuto = draw_automatically;
    for (int append = 0; append < 2; append++) {
        assert_ok(sp_pass_begin(device, NULL) && sp_set_pipeline(device, streaming) &&
                  sp_set_vertices(device, 0, points, 0) &&
                  sp_set_stream_output(device, 0, sink, append) &&
                  sp_draw(device, &(sp_draw_desc){.count = 1}));
        assert_int_equal(stream_offset, append ? UINT_MAX : 0);
        assert_ok(sp_buffer_write(device, sink, 0, &append, sizeof append));
        assert_ok(sp_set_pipeline(device, drawing) && sp_set_vertices(device, 0, sink, 0) &&
                  sp_draw_streamed(device) && sp_pass_end(device));
    }
    assert_int_equal(automatic_draws, 2);
}

static HRESULT STDMETHODCALLTYPE claim_typed_loads(ID3D11Device *device, D3D11_FEATURE feature,
                                                   void *answer, UINT size)
{
    if (feature == D3D11_FEATURE_D3D11_OPTIONS2) {
        ((D3D11_FEATURE_DATA_D3D11_OPTIONS2 *)answer)->TypedUAVLoadAdditionalFormats = TRUE;
    } else if (feature == D3D11_FEATURE_FORMAT_SUPPORT2) {
        ((D3D11_FEATURE_DATA_FORMAT_SUPPORT2 *)answer)->OutFormatSupport2 =
            D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD;
    } else {
        return real_device.CheckFeatureSupport(device, feature, answer, size);
    }
    return S_OK;
}

// Whether the bytecode of the current compute shader declares an RWTexture2D of UNORM texels.
static bool declares_unorm(const sp_d3d11_device *native)
{
    enum {
        DECLARE_WRITABLE_2D = 0x0400189c,
        FOUR_UNORMS = 0x1111
    };
    const sp_d3d11_shader *shader = native->shaders;
    while (shader->object != native->applied.state.shaders[SP_COMPUTE_STAGE]) {
        shader = shader->next;
    }
    const uint32_t *code = ID3D10Blob_GetBufferPointer(shader->bytecode);
    for (size_t i = 0; i + 3 < ID3D10Blob_GetBufferSize(shader->bytecode) / sizeof *code; i++) {
        if (code[i] == DECLARE_WRITABLE_2D) {
            return code[i + 3] == FOUR_UNORMS;
        }
    }
    fail_msg("it declares no RWTexture2D");
    return false;
}

static void a_texel_that_is_read_is_declared_as_its_format_is(void **state)
{
    static const sp_format formats[] = {SP_FORMAT_RGBA8, SP_FORMAT_RGBA16F, SP_FORMAT_RGB10A2};
    sp_device *device = *state;
    const sp_d3d11_device *native = watch(device);
    device_methods.CheckFeatureSupport = claim_typed_loads;
    COUNT(Dispatch);
    sp_pipeline pipeline = make_pipeline(device, "Darken", (sp_pipeline_desc){0});
    assert_ok(sp_compute_begin(device, NULL) && sp_set_pipeline(device, pipeline));
    for (size_t i = 0; i < SP_COUNT_OF(formats); i++) {
        sp_texture texture = sp_texture_create(
            device,
            &(sp_texture_desc){.format = formats[i], .width = 1, .height = 1, .writable = true});
        assert_ok(sp_set_writable_texture(device, 2, texture) && sp_dispatch(device, 1, 1, 1));
        assert_int_equal(declares_unorm(native), formats[i] != SP_FORMAT_RGBA16F);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(only_state_that_differs_reaches_the_context),
        device_test(a_removed_device_is_reported_at_the_end_of_the_frame),
        device_test(exhausted_memory_is_an_error_that_leaves_the_device_working),
        device_test(a_resource_carries_its_name_for_debuggers),
        device_test(nothing_is_ever_bound_to_be_both_read_and_written),
        device_test(multisampling_is_enabled_for_just_the_targets_that_have_it),
        device_test(streams_are_appended_to_and_drawn_from_the_buffer_that_counted_them),
        device_test(a_texel_that_is_read_is_declared_as_its_format_is),
    };
    return run_device_tests(tests);
}
