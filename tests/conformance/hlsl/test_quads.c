// Derivatives, and each method of a texture. How texels are filtered is the device's business.
#include "probe.h"
#include "tests.h"

#include "quads.hlsl.h"

#include <string.h>

enum {
    MIPS = 3
};

static void choose_bytes(probe *p)
{
    uint64_t seed = 3;
    for (int n = 0; n < PROBE_LANES * 4; n++) {
        p->operands[0][n / 4][n % 4] = test_random(&seed) % (n % 3 ? 256 : 16);
    }
}

void test_derivatives_are_differences_within_quads(void **state)
{
    probe p;
    double fine[PROBE_LANES][4];
    double plain[PROBE_LANES][4];
    probe_begin(&p, state, NULL, &quads_Derivatives);
    choose_bytes(&p);
    for (int lane = 0; lane < PROBE_LANES; lane++) {
        double across = p.operands[0][lane | 1][0] - p.operands[0][lane & ~1][0];
        double down = p.operands[0][lane | PROBE_SIDE][0] - p.operands[0][lane & ~PROBE_SIDE][0];
        memcpy(fine[lane], (double[]){across, down, 3, -5}, sizeof fine[lane]);
        memcpy(plain[lane], (double[]){3, -5, 8, 0}, sizeof plain[lane]);
    }
    probe_run(&p, 0);
    probe_expect(&p, "fine and coarse", fine, 0);
    probe_run(&p, 1);
    probe_expect(&p, "plain", plain, 0);
    probe_end(&p);
}

void test_derivatives_in_a_branch_see_what_it_stores_in_a_large_array(void **state)
{
    if (sp_device_describe(*state).backend != SP_BACKEND_CPU) {
        skip();
    }
    probe p;
    double expected[PROBE_LANES][4] = {0};
    probe_begin(&p, state, NULL, &quads_SlopeInArray);
    choose_bytes(&p);
    for (int lane = 0; lane < PROBE_LANES; lane++) {
        expected[lane][0] = p.operands[0][lane][0] < 128 ? 3 : 0;
        expected[lane][1] = 1;
    }
    probe_run(&p, 0);
    probe_expect(&p, "slopes", expected, 0);
    probe_end(&p);
}

void test_a_quad_does_not_depend_on_the_rest_of_its_batch(void **state)
{
    if (sp_device_describe(*state).backend != SP_BACKEND_CPU) {
        skip();
    }
    probe p;
    probe_lanes together;
    probe_begin(&p, state, NULL, &quads_Divergent);
    choose_bytes(&p);
    probe_run(&p, 0);
    memcpy(together, p.results, sizeof together);
    for (int quad = 0; quad < PROBE_LANES / 4; quad++) {
        p.scissor = (sp_irect){2 * quad % PROBE_SIDE, 2 * quad / PROBE_SIDE * 2, 2, 2};
        probe_run(&p, 0);
        for (int row = 0; row < 2; row++) {
            int lane = (p.scissor.y + row) * PROBE_SIDE + p.scissor.x;
            assert_memory_equal(p.results + lane, together + lane, 2 * sizeof *together);
        }
    }
}

// Each texel tells where it is.
static double texel(int x, int y, int mip, int layer, int k)
{
    int last = (PROBE_SIDE >> mip) - 1;
    x &= last;
    y &= last;
    return (double[]){x, y, 256 * mip + 16 * y + x, 256 * layer + 16 * x + y}[k];
}

// A gather goes counter-clockwise from the bottom left of its four texels.
static double gathered(int x, int y, int channel, int k)
{
    return texel(x + (k == 1 || k == 2), y + (k < 2), 0, 0, channel);
}

static double is_far(int x, int y)
{
    return (x % PROBE_SIDE + 2 * (y % PROBE_SIDE)) % 3 == 0;
}

static sp_texture make_texture(sp_device *device, sp_texture_kind kind, int layers)
{
    sp_image shape = {SP_FORMAT_RGBA32F,      PROBE_SIDE, PROBE_SIDE, MIPS, layers,
                      kind == SP_TEXTURE_CUBE};
    sp_image *image = sp_image_create(&shape);
    assert_ok(image);
    float *next = image->data;
    for (int level = 0; level < layers * MIPS; level++) {
        int side = PROBE_SIDE >> level % MIPS;
        for (int n = 0; n < side * side * 4; n++) {
            *next++ = texel(n / 4 % side, n / 4 / side, level % MIPS, level / MIPS, n % 4);
        }
    }
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){image, kind});
    sp_image_destroy(image);
    assert_ok(texture.id);
    return texture;
}

static sp_texture draw_depth(void **state)
{
    probe p;
    probe_begin(&p, state, NULL, &quads_WriteDepth);
    p.depth = test_target(p.device, SP_FORMAT_D32F, PROBE_SIDE, PROBE_SIDE);
    probe_run(&p, 0);
    return p.depth;
}

#define CASE(name, hlsl, in_c)                                                                     \
    static double expect_##name(int x, int y, int k)                                               \
    {                                                                                              \
        (void)x, (void)y, (void)k;                                                                 \
        return in_c;                                                                               \
    }
#define RARE CASE
#include "texture_cases.inc"
#undef CASE
#undef RARE

static const struct texture_case {
    const char *name;
    double (*compute)(int x, int y, int k);
    bool rare;
} texture_cases[] = {
#define CASE(name, hlsl, in_c) {#name, expect_##name},
#define RARE(name, hlsl, in_c) {#name, expect_##name, true},
#include "texture_cases.inc"
#undef CASE
#undef RARE
};

static void check_textures(void **state, bool rare)
{
    probe p;
    probe_begin(&p, state, NULL, rare ? &quads_RareTextures : &quads_Textures);
    p.textures[0] = make_texture(p.device, SP_TEXTURE_2D, 1);
    p.textures[1] = make_texture(p.device, SP_TEXTURE_2D_ARRAY, 3);
    p.textures[2] = make_texture(p.device, SP_TEXTURE_CUBE, 6);
    p.textures[3] = draw_depth(state);
    sp_sampler_desc sampler = {SP_FILTER_POINT, SP_FILTER_POINT, SP_FILTER_POINT};
    p.samplers[0] = sp_sampler_create(p.device, &sampler);
    sampler.compare = SP_COMPARE_LESS;
    p.samplers[1] = sp_sampler_create(p.device, &sampler);
    for (size_t which = 0; which < sizeof texture_cases / sizeof *texture_cases; which++) {
        if (texture_cases[which].rare != rare) {
            continue;
        }
        double expected[PROBE_LANES][4];
        for (int n = 0; n < PROBE_LANES * 4; n++) {
            expected[n / 4][n % 4] =
                texture_cases[which].compute(n / 4 % PROBE_SIDE, n / 4 / PROBE_SIDE, n % 4);
        }
        probe_run(&p, (int)which);
        probe_expect(&p, texture_cases[which].name, expected, 0);
    }
    probe_end(&p);
}

void test_texture_methods_read_the_right_texels(void **state)
{
    check_textures(state, false);
}

void test_rare_texture_methods_read_the_right_texels(void **state)
{
    check_textures(state, true);
}
