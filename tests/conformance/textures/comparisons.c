// GatherCmp, and comparing within a cube array [22.4.3].
#include "conformance/textures/suite.h"

enum {
    SIDE = 8
};

static double depth_at(int x, int y, int layer)
{
    return ((x * 5 + y * 3 + x * y + layer * 7) % 16 + 0.5) / 16;
}

static sp_texture draw_depths(sp_device *device, sp_format format, sp_texture_kind kind, int layers)
{
    sp_texture texture = make_blank(device, (sp_image){format, SIDE, SIDE, .layers = layers},
                                    (sp_texture_desc){.kind = kind});
    for (int layer = 0; layer < layers; layer++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth = {texture, layer}}));
        draw_code(device,
                  text("float main(float4 p : SV_Position) : SV_Depth\n"
                       "{\n"
                       "    uint2 n = uint2(p.xy);\n"
                       "    return ((n.x * 5 + n.y * 3 + n.x * n.y + %d) %% 16 + 0.5) / 16;\n"
                       "}",
                       layer * 7),
                  (sp_pipeline_desc){0});
        assert_ok(sp_pass_end(device));
    }
    return texture;
}

// Each input is the top left texel of four, a layer, and a reference that equals no depth.
static void choose_footprints(probe *job, int last, int layers)
{
    uint64_t seed = 1;
    for (int i = 0; i < PROBE_COUNT; i++) {
        job->inputs[i].x = (float)random_int(&seed, 0, last);
        job->inputs[i].y = (float)random_int(&seed, 0, last);
        job->inputs[i].z = (float)random_int(&seed, 0, layers - 1);
        job->inputs[i].w = (float)random_int(&seed, 0, 16) / 16;
    }
}

static texel gathered(const probe *job, int i, int shift_x, int shift_y)
{
    static const int corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    sp_vec4 at = job->inputs[i];
    texel result;
    for (int c = 0; c < 4; c++) {
        double depth = depth_at(((int)at.x + corners[c][0] + shift_x + SIDE) % SIDE,
                                ((int)at.y + corners[c][1] + shift_y + SIDE) % SIDE, (int)at.z);
        result.c[c] = job->sampler.compare == SP_COMPARE_LESS ? at.w < depth : at.w >= depth;
    }
    return result;
}

static void check_gathers(sp_device *device, probe *job, int shift_x, int shift_y)
{
    run_probe(device, job);
    sp_format format = sp_texture_describe(device, job->texture).format;
    for (int i = 0; i < PROBE_COUNT; i++) {
        assert_texel(format, job->results[i], gathered(job, i, shift_x, shift_y), 0, i);
    }
}

static void gather_cmp_compares_four_texels_of_each_depth_format(void **state)
{
    static const sp_format formats[] = {SP_FORMAT_D16, SP_FORMAT_D24S8, SP_FORMAT_D32F};
    for (int i = 0; i < 6; i++) {
        probe job = {"Texture2D", "t.GatherCmp(s, (p.xy + 1) / 8, p.w)",
                     draw_depths(*state, formats[i / 2], SP_TEXTURE_2D, 1),
                     .sampler.compare = i % 2 ? SP_COMPARE_LESS : SP_COMPARE_GREATER_EQUAL};
        choose_footprints(&job, SIDE - 1, 1);
        check_gathers(*state, &job, 0, 0);
    }
}

static void gather_cmp_takes_a_layer_and_an_offset(void **state)
{
    probe job = {"Texture2DArray", "t.GatherCmp(s, float3((p.xy + 1) / 8, p.z), p.w, int2(3, -2))",
                 draw_depths(*state, SP_FORMAT_D32F, SP_TEXTURE_2D_ARRAY, 3),
                 .sampler.compare = SP_COMPARE_LESS};
    choose_footprints(&job, SIDE - 1, 3);
    check_gathers(*state, &job, 3, -2);
}

// Toward the corner between the four texels, on face z % 6 of cube z / 6.
static const char direction_source[] =
    "float2 f = (p.xy + 1) / 4 - 1;\n"
    "uint face = (uint)n.z % 6;\n"
    "float side = face % 2 ? -1 : 1;\n"
    "float3 d = face < 2 ? float3(side, -f.y, -side * f.x)\n"
    "         : face < 4 ? float3(f.x, side, side * f.y) : float3(side * f.x, -f.y, side);\n"
    "float4 e = float4(d, (uint)n.z / 6);";

static void gather_cmp_reads_a_cube(void **state)
{
    probe job = {"TextureCube", "t.GatherCmp(s, d, p.w)",
                 draw_depths(*state, SP_FORMAT_D16, SP_TEXTURE_CUBE, 6),
                 .sampler.compare = SP_COMPARE_LESS, .before = direction_source};
    choose_footprints(&job, SIDE - 2, 6);
    check_gathers(*state, &job, 0, 0);
}

static void a_cube_array_is_compared_by_gathering_and_by_filtering(void **state)
{
    test_need_features(*state, SP_FEATURE_CUBE_ARRAYS);
    probe job = {"TextureCubeArray", "t.GatherCmp(s, e, p.w)",
                 draw_depths(*state, SP_FORMAT_D32F, SP_TEXTURE_CUBE_ARRAY, 12),
                 .sampler.compare = SP_COMPARE_LESS, .before = direction_source};
    choose_footprints(&job, SIDE - 2, 12);
    check_gathers(*state, &job, 0, 0);

    job.expression = "t.SampleCmpLevelZero(s, e, p.w)";
    run_probe(*state, &job);
    for (int i = 0; i < PROBE_COUNT; i++) {
        texel four = gathered(&job, i, 0, 0);
        assert_near(job.results[i].c[0], (four.c[0] + four.c[1] + four.c[2] + four.c[3]) / 4,
                    1.0 / 128);
    }
}

const struct CMUnitTest comparison_tests[] = {
    device_test(gather_cmp_compares_four_texels_of_each_depth_format),
    device_test(gather_cmp_takes_a_layer_and_an_offset),
    device_test(gather_cmp_reads_a_cube),
    device_test(a_cube_array_is_compared_by_gathering_and_by_filtering),
    {0},
};
