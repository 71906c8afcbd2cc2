// Seeded draws with random state, against a rasterizer that visits every sample of every triangle.
//
// Corners lie on the subpixel grid and within the target, and each triangle has one depth and one
// colour, so coverage, depth and stencil have exactly one right answer.
#include "conformance/device/suite.h"

enum {
    MAX_TRIANGLES = 2000,
    MAX_SAMPLES = 333 * 257,
    DEPTH_LEVELS = 32
};

typedef struct sample {
    sp_color color;
    float depth;
    uint8_t stencil;
} sample;

typedef struct triangle {
    point corners[3];
    float depth;
    sp_color color;
    bool discarded;
} triangle;

typedef struct draw_state {
    sp_pipeline_desc pipeline;
    sp_irect scissor;
    uint8_t reference;
} draw_state;

typedef struct trial {
    uint64_t seed;
    int width;
    int height;
    int samples;
    sp_format depth_format;
    int draws;
    int triangles; // In each draw.
    int variety;   // One draw in this many has random state, and the rest the default; 0 for none.
} trial;

static int random_below(uint64_t *seed, int limit)
{
    return (int)(test_random(seed) % (uint32_t)limit);
}

static bool one_in(uint64_t *seed, int count)
{
    return random_below(seed, count) == 0;
}

static sp_compare random_compare(uint64_t *seed)
{
    return (sp_compare)(SP_COMPARE_LESS + random_below(seed, SP_COMPARE_ALWAYS - 1));
}

static sp_stencil_face random_face(uint64_t *seed)
{
    sp_stencil_face face = {.compare = random_compare(seed)};
    face.fail = (sp_stencil_op)random_below(seed, 8);
    face.depth_fail = (sp_stencil_op)random_below(seed, 8);
    face.pass = (sp_stencil_op)random_below(seed, 8);
    return face;
}

// Blends whose errors do not grow as they are stacked.
static sp_blend_state random_blend(uint64_t *seed)
{
    static const sp_blend_equation equations[] = {
        {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA},
        {SP_FACTOR_ONE, SP_FACTOR_INV_SRC_ALPHA},
        {SP_FACTOR_ONE, SP_FACTOR_ONE, SP_BLEND_OP_SUBTRACT},
        {SP_FACTOR_ONE, SP_FACTOR_ONE, SP_BLEND_OP_MIN},
    };
    sp_blend_equation equation = equations[random_below(seed, SP_COUNT_OF(equations))];
    return (sp_blend_state){equation, equation};
}

static void vary_state(uint64_t *seed, const trial *plan, draw_state *state)
{
    sp_pipeline_desc *pipeline = &state->pipeline;
    pipeline->raster.cull = (sp_cull)random_below(seed, 3);
    pipeline->raster.front_counter_clockwise = one_in(seed, 2);
    pipeline->depth.compare = one_in(seed, 2) ? random_compare(seed) : SP_COMPARE_LESS_EQUAL;
    pipeline->depth.read_only = one_in(seed, 4);
    pipeline->pixel_shader = one_in(seed, 4) ? &suite_PSCutout : &suite_PSColor;
    if (one_in(seed, 3)) {
        pipeline->blend[0] = random_blend(seed);
    }
    if (one_in(seed, 6)) {
        pipeline->blend[0].keep_channels = (unsigned)random_below(seed, 16);
    }
    if (plan->depth_format == SP_FORMAT_D24S8 && one_in(seed, 2)) {
        pipeline->stencil.front = random_face(seed);
        pipeline->stencil.back = random_face(seed);
        state->reference = (uint8_t)random_below(seed, 3);
        // These allow an early depth test, and a loop that lists no fragments.
        if (one_in(seed, 2)) {
            pipeline->stencil.front.fail = pipeline->stencil.front.depth_fail = SP_STENCIL_KEEP;
            pipeline->stencil.back.fail = pipeline->stencil.back.depth_fail = SP_STENCIL_KEEP;
        }
        if (one_in(seed, 4)) {
            pipeline->blend[0].keep_channels = SP_CHANNEL_ALL;
        }
    }
    if (one_in(seed, 3)) {
        state->scissor.x = random_below(seed, plan->width / 2);
        state->scissor.y = random_below(seed, plan->height / 2);
        state->scissor.width = random_below(seed, plan->width - state->scissor.x);
        state->scissor.height = random_below(seed, plan->height - state->scissor.y);
    }
}

static int64_t random_near(uint64_t *seed, int64_t centre, int reach, int size, int grid)
{
    int64_t place = (centre + random_below(seed, 2 * reach + 1) - reach) / grid * grid;
    return place < 0 ? 0 : place > size * SUBPIXELS ? size * SUBPIXELS : place;
}

// From less than a pixel to the whole target, and often with edges through samples.
static triangle random_triangle(uint64_t *seed, const trial *plan)
{
    int reach =
        (SUBPIXELS / 2) << random_below(seed, one_in(seed, plan->triangles / 4 + 1) ? 12 : 6);
    int grid = one_in(seed, 3) ? SUBPIXELS / (plan->samples == 1 ? 2 : 8) : 1;
    point centre = {random_below(seed, plan->width * SUBPIXELS), 0};
    centre.y = random_below(seed, plan->height * SUBPIXELS);
    triangle made = {.color = random_color(seed)};
    made.depth = (float)(1 + random_below(seed, DEPTH_LEVELS - 1)) / DEPTH_LEVELS;
    made.discarded = one_in(seed, 2);
    for (int i = 0; i < 3; i++) {
        made.corners[i].x = random_near(seed, centre.x, reach, plan->width, grid);
        made.corners[i].y = random_near(seed, centre.y, reach, plan->height, grid);
    }
    return made;
}

static void shade_sample(const draw_state *state, const triangle *shape, bool front, sample *at)
{
    const sp_pipeline_desc *pipeline = &state->pipeline;
    const sp_stencil_face *face = front ? &pipeline->stencil.front : &pipeline->stencil.back;
    sp_stencil_op op = face->pass;
    if (face->compare && !rule_compare(face->compare, state->reference, at->stencil)) {
        op = face->fail;
    } else if (!rule_compare(pipeline->depth.compare, shape->depth, at->depth)) {
        op = face->depth_fail;
    } else {
        at->depth = pipeline->depth.read_only ? at->depth : shape->depth;
        at->color = rule_store(SP_FORMAT_RGBA8,
                               rule_blend(&pipeline->blend[0], shape->color, at->color, WHITE));
    }
    at->stencil = rule_stencil(op, at->stencil, state->reference);
}

static void rasterize(const trial *plan, const draw_state *state, const triangle *shape,
                      sample *samples)
{
    const point *corners = shape->corners;
    const sp_raster_state *raster = &state->pipeline.raster;
    bool front =
        (rule_area(corners[0], corners[1], corners[2]) > 0) != raster->front_counter_clockwise;
    if (raster->cull == (front ? SP_CULL_FRONT : SP_CULL_BACK) ||
        (shape->discarded && state->pipeline.pixel_shader == &suite_PSCutout)) {
        return;
    }
    point low = corners[0];
    point high = corners[0];
    for (int i = 1; i < 3; i++) {
        low = (point){corners[i].x < low.x ? corners[i].x : low.x,
                      corners[i].y < low.y ? corners[i].y : low.y};
        high = (point){corners[i].x > high.x ? corners[i].x : high.x,
                       corners[i].y > high.y ? corners[i].y : high.y};
    }
    sp_irect scissor = state->scissor;
    for (int y = (int)(low.y / SUBPIXELS);
         y <= high.y / SUBPIXELS && y < scissor.y + scissor.height; y++) {
        for (int x = (int)(low.x / SUBPIXELS);
             x <= high.x / SUBPIXELS && x < scissor.x + scissor.width; x++) {
            for (int i = 0; i < plan->samples && x >= scissor.x && y >= scissor.y; i++) {
                if (rule_covers(corners, rule_sample_position(x, y, i, plan->samples))) {
                    shade_sample(state, shape, front,
                                 &samples[(y * plan->width + x) * plan->samples + i]);
                }
            }
        }
    }
}

static void draw_both(sp_device *device, const trial *plan, uint64_t *seed, sample *samples)
{
    static vertex vertices[MAX_TRIANGLES][3];
    draw_state state = {.pipeline.depth.compare = SP_COMPARE_LESS,
                        .scissor = {0, 0, plan->width, plan->height}};
    if (plan->variety && one_in(seed, plan->variety)) {
        vary_state(seed, plan, &state);
    }
    // Mesa 22.3's llvmpipe lets samples through in the row above a scissor.
    if (plan->samples > 1 && sp_device_describe(device).backend != SP_BACKEND_CPU) {
        state.scissor = (sp_irect){0, 0, plan->width, plan->height};
    }
    for (int i = 0; i < plan->triangles; i++) {
        triangle shape = random_triangle(seed, plan);
        rasterize(plan, &state, &shape, samples);
        for (int j = 0; j < 3; j++) {
            vertices[i][j] =
                vertex_at(device, (float)shape.corners[j].x / SUBPIXELS,
                          (float)shape.corners[j].y / SUBPIXELS, shape.depth, shape.color);
            vertices[i][j].coords.x = shape.discarded ? -1 : 1;
        }
    }
    use_pipeline(device, state.pipeline);
    sp_set_scissor(device, state.scissor);
    sp_set_stencil_reference(device, state.reference);
    draw_vertices(device, vertices[0], plan->triangles * 3);
}

static void check_samples(const trial *plan, const sample *samples, const sp_image *color,
                          const sp_image *depth)
{
    static sp_color colors[MAX_SAMPLES];
    static float depths[MAX_SAMPLES];
    for (int i = 0; i < plan->width * plan->height; i++) {
        const sample *pixel = &samples[i * plan->samples];
        colors[i] = pixel[0].color;
        depths[i] = pixel[0].depth;
        for (int j = 1; j < plan->samples; j++) {
            colors[i] = sp_color_lerp(colors[i], pixel[j].color, 1 / (float)(j + 1));
        }
    }
    // Only blending and resolving may round differently.
    test_assert_alike(
        color, &(sp_image){SP_FORMAT_RGBA32F, plan->width, plan->height, .data = colors},
        (test_tolerance){(plan->variety ? 2.0f : 1e-3f) + (float)(plan->samples > 1)});
    if (depth) {
        test_assert_alike(depth,
                          &(sp_image){SP_FORMAT_R32F, plan->width, plan->height, .data = depths},
                          (test_tolerance){255 / 65535.0f});
    }
}

static void run_trial(sp_device *device, trial plan)
{
    sp_texture_desc color = {
        .width = plan.width, .height = plan.height, .samples = plan.samples, .render_target = true};
    sp_texture_desc depth = color;
    depth.format = plan.depth_format;
    sp_texture result = test_target(device, SP_FORMAT_RGBA8, plan.width, plan.height);
    sp_pass_desc pass = {.colors[0] = {result, .clear = BLUE},
                         .depth.texture = make_texture(device, depth)};
    if (plan.samples > 1) {
        pass.colors[0] =
            (sp_color_target){make_texture(device, color), .clear = BLUE, .resolve = result};
    }
    size_t count = (size_t)plan.width * plan.height * plan.samples;
    static sample samples[MAX_SAMPLES];
    assert_true(count <= MAX_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        samples[i] = (sample){BLUE, 1, 0};
    }
    uint64_t seed = plan.seed;
    assert_ok(sp_pass_begin(device, &pass));
    for (int i = 0; i < plan.draws; i++) {
        if (one_in(&seed, 8)) {
            pass.colors[0].keep = pass.depth.keep = true;
            assert_ok(sp_pass_end(device) && sp_pass_begin(device, &pass));
        }
        draw_both(device, &plan, &seed, samples);
    }
    const sp_image *picture = end_target(device, result);
    check_samples(&plan, samples, picture,
                  plan.samples == 1 ? test_read(device, pass.depth.texture) : NULL);
}

static void thousands_of_opaque_triangles_cover_exactly_their_pixels(void **state)
{
    run_trial(*state, (trial){1, 333, 257, 1, SP_FORMAT_D24S8, 4, 2000});
    // Not three a draw: Mesa 22.3's llvmpipe can lose the first of three if the last is flat.
    run_trial(*state, (trial){2, 129, 67, 1, SP_FORMAT_D24S8, 50, 4});
}

static void opaque_draws_mix_with_every_other_kind_in_order(void **state)
{
    run_trial(*state, (trial){3, 321, 199, 1, SP_FORMAT_D32F, 20, 300, 2});
    run_trial(*state, (trial){4, 67, 131, 1, SP_FORMAT_D16, 20, 12, 2});
}

static void random_depth_stencil_and_blend_states_give_the_computed_picture(void **state)
{
    run_trial(*state, (trial){5, 191, 130, 1, SP_FORMAT_D24S8, 14, 200, 1});
    // A driver would take seconds to compile so many states.
    if (sp_device_describe(*state).backend == SP_BACKEND_CPU) {
        run_trial(*state, (trial){9, 70, 66, 1, SP_FORMAT_D24S8, 300, 12, 1});
        run_trial(*state, (trial){10, 70, 66, 4, SP_FORMAT_D24S8, 150, 12, 1});
    }
    run_trial(*state, (trial){6, 63, 65, 1, SP_FORMAT_D24S8, 14, 10, 1});
}

static void random_draws_cover_exactly_their_samples(void **state)
{
    run_trial(*state, (trial){7, 131, 97, 4, SP_FORMAT_D32F, 3, 1000});
    run_trial(*state, (trial){8, 99, 70, 4, SP_FORMAT_D24S8, 16, 60, 2});
}

const struct CMUnitTest random_draw_tests[] = {
    device_test(thousands_of_opaque_triangles_cover_exactly_their_pixels),
    device_test(opaque_draws_mix_with_every_other_kind_in_order),
    device_test(random_depth_stencil_and_blend_states_give_the_computed_picture),
    device_test(random_draws_cover_exactly_their_samples),
    {0},
};
