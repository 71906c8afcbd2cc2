#include "bench.h"

#include "idioms.hlsl.h"

#include <southpaw/shader.h>

#include <math.h>

enum {
    CONSTANT_COUNT = 256,
    TEXTURE_SIDE = 4,
    TEXTURE_MIPS = 3,
};

static sp_buffer make_constants(sp_device *device, const void *words)
{
    sp_buffer_desc desc = {SP_BUFFER_CONSTANT, CONSTANT_COUNT * sizeof(float), words};
    sp_buffer buffer = sp_buffer_create(device, &desc);
    assert_ok(buffer.id);
    return buffer;
}

static sp_texture make_texture(sp_device *device, int slot)
{
    sp_image shape = {SP_FORMAT_RGBA32F, TEXTURE_SIDE, TEXTURE_SIDE, TEXTURE_MIPS};
    sp_image *image = sp_image_create(&shape);
    assert_ok(image);
    sp_color *next = image->data;
    for (int mip = 0; mip < TEXTURE_MIPS; mip++) {
        for (int y = 0; y < TEXTURE_SIDE >> mip; y++) {
            for (int x = 0; x < TEXTURE_SIDE >> mip; x++) {
                *next++ = (sp_color){(float)x, (float)y, (float)mip, (float)slot};
            }
        }
    }
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){image});
    sp_image_destroy(image);
    assert_ok(texture.id);
    return texture;
}

test_bench bench_begin(sp_device *device)
{
    float floats[CONSTANT_COUNT];
    int32_t integers[CONSTANT_COUNT];
    for (int i = 0; i < CONSTANT_COUNT; i++) {
        integers[i] = i + 1;
        floats[i] = (float)integers[i];
    }
    test_bench bench = {device, test_target(device, SP_FORMAT_RGBA32F, BENCH_WIDTH, BENCH_HEIGHT)};
    bench.floats = make_constants(device, floats);
    bench.integers = make_constants(device, integers);
    for (int slot = 0; slot < BENCH_TEXTURES; slot++) {
        bench.textures[slot] = make_texture(device, slot);
    }
    sp_sampler_desc nearest = {SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT};
    bench.sampler = sp_sampler_create(device, &nearest);
    assert_ok(bench.sampler.id);
    return bench;
}

static void bind_registers(const test_bench *bench)
{
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        sp_buffer buffer = slot == 1 ? bench->integers : bench->floats;
        assert_ok(sp_set_constants(bench->device, SP_STAGE_PIXEL, slot, buffer));
    }
    for (int slot = 0; slot < BENCH_TEXTURES; slot++) {
        assert_ok(sp_set_texture(bench->device, SP_STAGE_PIXEL, slot, bench->textures[slot]));
    }
    assert_ok(sp_set_sampler(bench->device, SP_STAGE_PIXEL, 0, bench->sampler));
}

const sp_image *bench_draw(const test_bench *bench, const sp_shader *shader)
{
    sp_device *device = bench->device;
    sp_pipeline_desc desc = {.vertex_shader = &idioms_Cover, .pixel_shader = shader};
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    if (!pipeline.id) {
        return NULL;
    }
    const sp_color clear = {BENCH_CLEAR, BENCH_CLEAR, BENCH_CLEAR, BENCH_CLEAR};
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors = {{bench->target, .clear = clear}}}));
    bind_registers(bench);
    assert_ok(sp_set_pipeline(device, pipeline));
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 3}));
    assert_ok(sp_pass_end(device));
    sp_pipeline_destroy(device, pipeline);
    return test_read(device, bench->target);
}

void bench_expect(test_bench *bench, const sp_shader *shader, const double expected[4])
{
    const sp_image *picture = shader ? bench_draw(bench, shader) : NULL;
    if (!picture) {
        print_error("%s\n", sp_error());
        bench->failures++;
        return;
    }
    sp_color pixel = test_pixel(picture, 2, 1);
    const double found[4] = {pixel.r, pixel.g, pixel.b, pixel.a};
    bool is_right = true;
    for (int i = 0; i < 4; i++) {
        is_right &= fabs(found[i] - expected[i]) <= 1e-3;
    }
    if (!is_right) {
        print_error("%s gives (%.10g, %.10g, %.10g, %.10g), not (%.10g, %.10g, %.10g, %.10g)\n",
                    sp_shader_describe(shader).name, found[0], found[1], found[2], found[3],
                    expected[0], expected[1], expected[2], expected[3]);
        bench->failures++;
    }
}

// Some idioms earn a warning, as they do from Microsoft's compiler.
static void ignore_warning(void *user, sp_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

void bench_expect_at_run_time(test_bench *bench, const char *path, const char *entry,
                              const double expected[4])
{
    sp_shader_desc desc = {.path = path, .entry = entry, .logger.write = ignore_warning};
    sp_shader *shader = sp_shader_create(&desc);
    bench_expect(bench, shader, expected);
    sp_shader_destroy(shader);
}
