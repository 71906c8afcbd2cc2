// What `t` and `u` registers accept, and what they give when they hold nothing.
#include "gfx/suite.h"

#include <stdio.h>

#define OUTPUT "RWStructuredBuffer<float> result : register(u7);"

static bool dispatch(sp_device *device)
{
    return sp_dispatch(device, 1, 1, 1);
}

static sp_buffer make_typed(sp_device *device, sp_format format)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, 16, .typed = true, .format = format};
    sp_buffer buffer = sp_buffer_create(device, &desc);
    assert_ok(buffer.id);
    return buffer;
}

static sp_texture make_writable(sp_device *device, sp_texture_kind kind, sp_format format)
{
    return make_texture(
        device, (sp_texture_desc){
                    .kind = kind, .format = format, .width = 1, .height = 1, .writable = true});
}

static void a_register_takes_only_storage_buffers_and_writable_textures(void **state)
{
    fixture *test = *state;
    sp_device *device = use_compute(test, COMPUTING("", ""));
    sp_buffer data = make_storage(device, 16, 0);
    sp_buffer corners = test->quad.vertices;
    assert_refused("\"corners\" is not a storage",
                   sp_set_buffer(device, SP_STAGE_COMPUTE, 0, corners));
    assert_refused("\"corners\" is not a storage", sp_set_writable_buffer(device, 0, corners));
    assert_refused("\"white\" is not writable",
                   sp_set_writable_texture(device, 0, test->quad.texture));
    assert_refused("not a constant", sp_set_constants(device, SP_STAGE_COMPUTE, 0, data));
    assert_refused("slot is 128", sp_set_buffer(device, SP_STAGE_ALL, 128, data));
    assert_refused("slot is 8", sp_set_writable_buffer(device, 8, data));
    assert_refused("slot is -1", sp_set_writable_texture(device, -1, (sp_texture){0}));
    assert_ok(sp_set_buffer(device, SP_STAGE_ALL, 127, data) &&
              sp_set_writable_buffer(device, 7, data));
}

static void a_buffer_must_be_what_the_shader_declares(void **state)
{
    fixture *test = *state;
    sp_device *device =
        use_compute(test, COMPUTING(OUTPUT "StructuredBuffer<float3> b;", "result[0] = b[0].x;"));
    assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 0, make_storage(device, 16, 16)));
    assert_refused("t0: buffer \"data\": its stride is 16, but the shader's elements have 12",
                   dispatch(device));
    use_compute(test, COMPUTING(OUTPUT "ByteAddressBuffer b;", "result[0] = b.Load(0);"));
    assert_ok(dispatch(device));
    use_compute(test, COMPUTING(OUTPUT "Texture3D<float> t;", "result[0] = t.Load(0);"));
    assert_refused("the shader declares a Texture3D", dispatch(device));
    use_compute(test, COMPUTING(OUTPUT "Buffer<int> b;", "result[0] = b[0];"));
    assert_refused("it is not typed", dispatch(device));
    assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 0, make_typed(device, SP_FORMAT_R8_UINT)));
    assert_refused("R8_UINT, holds uint, but the shader declares int", dispatch(device));
    assert_ok(sp_set_texture(device, SP_STAGE_COMPUTE, 0, test->quad.texture));
    assert_refused("texture \"white\": the shader declares a Buffer", dispatch(device));
    sp_buffer integers = make_typed(device, SP_FORMAT_R8_INT);
    assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 0, integers) && dispatch(device));
    sp_buffer_destroy(device, integers);
    assert_refused("t0: the buffer handle is stale", dispatch(device));
}

static void a_texture_must_be_what_the_shader_declares(void **state)
{
    fixture *test = *state;
    sp_device *device =
        use_compute(test, COMPUTING(OUTPUT "Texture2D<uint> t;", "result[0] = t.Load(0);"));
    assert_ok(sp_set_texture(device, SP_STAGE_COMPUTE, 0, test->quad.texture));
    assert_refused("RGBA8, holds float, but the shader declares uint", dispatch(device));
    use_compute(test, COMPUTING(OUTPUT "Texture2DMS<float> t;", "result[0] = t.Load(0, 1);"));
    assert_refused("it has one sample, but the shader declares a Texture2DMS", dispatch(device));
    use_compute(test, COMPUTING("RWTexture2DArray<float> t;", "t[uint3(0, 0, 5)] = 2;"));
    assert_ok(
        sp_set_writable_texture(device, 0, make_writable(device, SP_TEXTURE_2D, SP_FORMAT_R32F)));
    assert_refused("u0: texture \"unnamed\": it is a Texture2D, not a Texture2DArray",
                   dispatch(device));
    sp_texture cube = make_writable(device, SP_TEXTURE_CUBE, SP_FORMAT_R32F);
    assert_ok(sp_set_writable_texture(device, 0, cube) && dispatch(device));
    const sp_image *face = sp_readback_image(device, sp_texture_read_later(device, cube, 0, 5));
    assert_ok(face);
    assert_near(*(const float *)face->data, 2, 0);
}

static void atomics_need_one_channel_of_32_bits(void **state)
{
    fixture *test = *state;
    sp_device *device =
        use_compute(test, COMPUTING("RWBuffer<uint> b;", "InterlockedAdd(b[0], 1);"));
    assert_ok(sp_set_writable_buffer(device, 0, make_typed(device, SP_FORMAT_R16_UINT)));
    assert_refused("R16_UINT, but atomics need R32_UINT or R32_INT", dispatch(device));
    use_compute(test, COMPUTING("RWTexture2D<int> t;", "InterlockedMax(t[uint2(0, 0)], 1);"));
    assert_ok(sp_set_writable_texture(device, 0,
                                      make_writable(device, SP_TEXTURE_2D, SP_FORMAT_RG32_INT)));
    assert_refused("RG32_INT, but atomics need", dispatch(device));
}

static void the_colour_targets_take_the_first_u_registers(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    static const char source[] =
        "RWBuffer<float> b : register(u0); void main(float4 p : SV_Position) { b[p.x] = 1; }";
    assert_ok(sp_pass_begin(device, NULL) && quad_bind(device, &test->quad));
    use_pixel_shader(test, source);
    assert_refused("take the u registers below u1", quad_draw(device, &test->quad));
    assert_ok(sp_pass_end(device) &&
              sp_pass_begin(device, &(sp_pass_desc){.width = 1, .height = 1}));
    assert_ok(quad_bind(device, &test->quad));
    use_pixel_shader(test, source);
    assert_ok(quad_draw(device, &test->quad));
}

static void a_register_with_nothing_bound_reads_as_zeros(void **state)
{
    static const char *const cases[][2] = {
        {"Buffer<float4>", "r[0].w"},
        {"StructuredBuffer<float3>", "r[0].z"},
        {"ByteAddressBuffer", "r.Load(0)"},
        {"Texture1DArray<int4>", "r.Load(0).w"},
        {"Texture3D<uint4>", "r.Load(0).w"},
        {"Texture2DMS<float4>", "r.Load(0, 0).w"},
        {"TextureCubeArray", "r.SampleLevel(s, 1, 0).w"},
        {"RWTexture2D<float4>", "r[uint2(0, 0)].w"},
        {"RWStructuredBuffer<uint>", "(r[result[1]] = 3, r[result[2]])"},
        {"RWTexture2D<uint>", "(r[(uint2)result[1]] = 3, r[(uint2)result[2]])"},
    };
    fixture *test = *state;
    sp_buffer result = make_storage(test->device, 12, 4);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        char source[512];
        snprintf(source, sizeof source,
                 COMPUTING(OUTPUT "SamplerState s; %s r;", "result[0] += 1 + %s;"), cases[i][0],
                 cases[i][1]);
        sp_device *device = use_compute(test, source);
        float sum;
        assert_ok(sp_set_writable_buffer(device, 7, result) && dispatch(device));
        assert_ok(sp_buffer_read(device, result, 0, &sum, sizeof sum));
        assert_near(sum, (double)i + 1, 0);
    }
}

static void a_pass_starts_with_no_buffer_in_any_register(void **state)
{
    fixture *test = *state;
    static const char source[] = COMPUTING(
        "RWBuffer<int> u : register(u7); Buffer<int> t : register(t127);", "u[0] = t[0];");
    sp_device *device = use_compute(test, source);
    sp_buffer wrong = make_storage(device, 4, 0);
    assert_ok(sp_set_buffer(device, SP_STAGE_ALL, 127, wrong) &&
              sp_set_writable_buffer(device, 7, wrong));
    assert_refused("it is not typed", dispatch(device));
    assert_ok(sp_pass_end(device));
    assert_ok(dispatch(use_compute(test, source)));
}

int run_register_tests(void)
{
    const struct CMUnitTest registers[] = {
        fixture_test(a_register_takes_only_storage_buffers_and_writable_textures),
        fixture_test(a_buffer_must_be_what_the_shader_declares),
        fixture_test(a_texture_must_be_what_the_shader_declares),
        fixture_test(atomics_need_one_channel_of_32_bits),
        fixture_test(the_colour_targets_take_the_first_u_registers),
        fixture_test(a_register_with_nothing_bound_reads_as_zeros),
        fixture_test(a_pass_starts_with_no_buffer_in_any_register),
    };
    return cmocka_run_group_tests(registers, NULL, NULL);
}
