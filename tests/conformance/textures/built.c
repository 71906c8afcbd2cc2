// The shader of built.hlsl.
#include "built.hlsl.h"
#include "conformance/textures/suite.h"

enum {
    THREADS = 8,
    READS = 7,
};

typedef struct sources {
    sp_image *rows;
    sp_image *volume;
    sp_image *cubes;
    sp_image *numbers;
    sp_image *colors;
} sources;

static void bind_sources(sp_device *device, const sources *from, sp_texture samples,
                         sp_texture depths)
{
    const sp_texture textures[] = {
        make_texture(device, (sp_texture_desc){from->rows, SP_TEXTURE_1D_ARRAY}),
        make_texture(device, (sp_texture_desc){from->volume}),
        make_texture(device, (sp_texture_desc){from->cubes, SP_TEXTURE_CUBE_ARRAY}),
        samples,
        depths,
        make_texture(device, (sp_texture_desc){from->numbers}),
    };
    for (int i = 0; i < 6; i++) {
        assert_ok(sp_set_texture(device, SP_STAGE_COMPUTE, i, textures[i]));
    }
    sp_buffer colors =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_STORAGE, sp_image_size(from->colors),
                                                   from->colors->data, .typed = true,
                                                   .format = from->colors->format});
    sp_sampler plain =
        sp_sampler_create(device, &(sp_sampler_desc){SP_FILTER_POINT, SP_FILTER_POINT});
    sp_sampler at_most =
        sp_sampler_create(device, &(sp_sampler_desc){.compare = SP_COMPARE_LESS_EQUAL});
    assert_ok(sp_set_buffer(device, SP_STAGE_COMPUTE, 6, colors) &&
              sp_set_sampler(device, SP_STAGE_COMPUTE, 0, plain) &&
              sp_set_sampler(device, SP_STAGE_COMPUTE, 1, at_most));
}

static void check_results(const sp_image *results, const sources *from)
{
    for (int id = 0; id < THREADS; id++) {
        double passed = id <= 4;
        const texel expected[READS] = {
            texel_at(from->rows, 0, id, 0, 1),          texel_at(from->volume, 0, 0, 0, id),
            texel_at(from->cubes, 0, 0, 0, 6 * id + 3), {{0, 1, 0, 1}},
            {{passed, passed, passed, passed}},         texel_at(from->numbers, 0, id, 0, 0),
            texel_at(from->colors, 0, id, 0, 0),
        };
        for (int row = 0; row < READS; row++) {
            assert_loaded(results->format, texel_at(results, 0, id, row, 0), expected[row], row);
        }
    }
}

static void a_built_shader_reaches_every_kind_of_texture(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_CUBE_ARRAYS);
    sp_texture samples =
        make_texture(device, (sp_texture_desc){.width = 2, .height = 2, .samples = 4});
    sp_texture depths = test_target(device, SP_FORMAT_D32F, 2, 2);
    assert_ok(
        sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {samples, .clear = {0, 1, 0, 1}}}) &&
        sp_pass_end(device) && sp_pass_begin(device, &(sp_pass_desc){.depth.texture = depths}) &&
        sp_pass_end(device));
    sources from = {
        random_unit_image((sp_image){SP_FORMAT_RGBA16F, THREADS, 1, 1, 2}, 1),
        random_unit_image((sp_image){SP_FORMAT_RGBA16F, 1, 1, .depth = THREADS}, 2),
        random_unit_image((sp_image){SP_FORMAT_RGBA16F, 1, 1, 1, 6 * THREADS, true}, 3),
        random_image((sp_image){SP_FORMAT_RG16_INT, THREADS, 1}, 4),
        random_image((sp_image){SP_FORMAT_RGBA16F, THREADS, 1}, 5),
    };
    sp_texture results = make_blank(device, (sp_image){SP_FORMAT_RGBA32F, THREADS, READS},
                                    (sp_texture_desc){.writable = true});
    sp_texture total = make_blank(device, (sp_image){SP_FORMAT_R32_UINT, 1, 1, .depth = 2},
                                  (sp_texture_desc){.kind = SP_TEXTURE_3D, .writable = true});
    sp_pipeline pipeline =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &built_CS});
    assert_ok(pipeline.id && sp_compute_begin(device, NULL));
    bind_sources(device, &from, samples, depths);
    assert_ok(sp_set_writable_texture(device, 0, results) &&
              sp_set_writable_texture(device, 1, total) && sp_set_pipeline(device, pipeline) &&
              sp_dispatch(device, 1, 1, 1) && sp_pass_end(device));
    check_results(test_read(device, results), &from);
    assert_near(texel_at(test_read_level(device, total, 0, 1), 0, 0, 0, 0).c[0], 7 * 8 / 2.0, 0);
    sp_image *const images[] = {from.rows, from.volume, from.cubes, from.numbers, from.colors};
    for (size_t i = 0; i < SP_COUNT_OF(images); i++) {
        sp_image_destroy(images[i]);
    }
}

const struct CMUnitTest built_tests[] = {
    device_test(a_built_shader_reaches_every_kind_of_texture),
    {0},
};
