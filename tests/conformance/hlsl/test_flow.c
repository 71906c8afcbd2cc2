// Branches, loops and discard, where neighbouring lanes go different ways.
#include "probe.h"
#include "tests.h"

#include "flow.hlsl.h"
#ifdef TEST_HAS_SPIRV
#include "optimized.spv.h"
#include "plain.spv.h"
#endif

#define uint uint32_t
#include "flow_cases.inc"

static const struct flow_case {
    const char *name;
    uint32_t (*compute)(uint32_t x, uint32_t y, uint32_t n);
} flow_cases[] = {
#define CASE(name) {#name, name},
    FLOW_CASES};

// With a `spread` of 1 every lane is alike, so that whole branches are skipped.
static void choose_bytes(probe *p, uint64_t seed, uint32_t spread)
{
    for (int k = 0; k < 4; k++) {
        uint32_t first = test_random(&seed);
        for (int lane = 0; lane < PROBE_LANES; lane++) {
            p->operands[0][lane][k] = (first + test_random(&seed) % spread) % 256;
        }
    }
}

static void expect_in_every_channel(double expected[4], double value)
{
    for (int k = 0; k < 4; k++) {
        expected[k] = value;
    }
}

static void check_cases(void **state, const sp_shader *vertex, const sp_shader *pixel)
{
    static const uint32_t spreads[] = {256, 1, 2};
    probe p;
    probe_begin(&p, state, vertex, pixel);
    for (size_t run = 0; run < 3 * (sizeof flow_cases / sizeof *flow_cases); run++) {
        const struct flow_case *test = &flow_cases[run / 3];
        double expected[PROBE_LANES][4];
        choose_bytes(&p, run, spreads[run % 3]);
        for (int lane = 0; lane < PROBE_LANES; lane++) {
            const float *a = p.operands[0][lane];
            expect_in_every_channel(expected[lane], test->compute(a[0], a[1], 3) & 0xffffff);
        }
        probe_run(&p, (int)run / 3);
        probe_expect(&p, test->name, expected, 0);
    }
    probe_end(&p);
}

void test_pixel_shaders_branch_and_loop_as_c_does(void **state)
{
    check_cases(state, NULL, &flow_InPixels);
}

void test_vertex_shaders_branch_and_loop_as_c_does(void **state)
{
    check_cases(state, &flow_InVertices, &flow_Show);
}

void test_spirv_from_another_compiler_branches_and_loops_as_c_does(void **state)
{
#ifdef TEST_HAS_SPIRV
    check_cases(state, NULL, &plain_InPixels);
    check_cases(state, NULL, &optimized_InPixels);
#else
    (void)state;
    skip();
#endif
}

void test_discard_drops_only_its_own_pixel(void **state)
{
    probe p;
    double expected[PROBE_LANES][4];
    probe_begin(&p, state, NULL, &flow_Discards);
    choose_bytes(&p, 1, 256);
    for (int lane = 0; lane < PROBE_LANES; lane++) {
        const float *a = p.operands[0][lane];
        bool kept = a[0] >= 20 && a[0] < 230 && a[1] >= 20 && a[2] >= 40;
        expect_in_every_channel(expected[lane], kept ? a[3] + 3 : PROBE_CLEAR);
    }
    probe_run(&p, 0);
    probe_expect(&p, "discards", expected, 0);
    probe_end(&p);
}

// A GPU might hang on these.
static void begin_endless(probe *p, void **state, float outer, float inner)
{
    if (sp_device_describe(*state).backend != SP_BACKEND_CPU) {
        skip();
    }
    probe_begin(p, state, NULL, &flow_Endless);
    p->scissor = (sp_irect){0, 0, 1, 1};
    for (int lane = 0; lane < PROBE_LANES; lane++) {
        p->operands[0][lane][0] = lane == 0 ? outer : -1;
        p->operands[0][lane][1] = lane == 0 ? inner : -1;
    }
    probe_run(p, 0);
}

void test_an_endless_loop_ends_on_the_cpu(void **state)
{
    probe p;
    begin_endless(&p, state, 1, -1);
    assert_true(p.results[0][0] != PROBE_CLEAR);
}

// If the rest of the quad counted, this would take 2^32 turns.
void test_pixels_that_are_not_drawn_do_not_prolong_loops_on_the_cpu(void **state)
{
    probe p;
    begin_endless(&p, state, 5, 7);
    assert_near(p.results[0][0], 35, 0);
}
