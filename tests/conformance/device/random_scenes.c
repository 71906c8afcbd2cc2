// Seeded scenes in perspective, with textures, instances and clipping. Their pictures are too
// involved to compute, so they are compared with the CPU back end's on one thread.
#include "conformance/device/suite.h"

enum {
    MAX_INSTANCES = 600,
    MESH_VERTICES = 12
};

typedef struct scene {
    uint64_t seed;
    sp_topology topology;
    int instances; // In each draw.
    float size;    // Of a mesh, in a view 20 deep.
    bool blended;
    bool wireframe;
} scene;

static sp_vec4 random_offset(uint64_t *seed, float reach)
{
    sp_vec4 offset = {0};
    offset.x = test_random_between(seed, -reach, reach);
    offset.y = test_random_between(seed, -reach, reach);
    offset.z = test_random_between(seed, -reach, reach);
    return offset;
}

// Smooth enough that the drivers' approximate levels of detail change little.
static sp_texture make_waves(sp_device *device, int width, int height)
{
    static uint8_t texels[64 * 64][4];
    for (int i = 0; i < width * height; i++) {
        int row = i / width;
        float across = sp_sin(2 * SP_PI * (float)(i % width) / (float)width);
        float down = sp_cos(2 * SP_PI * (float)row / (float)height);
        const float channels[] = {across, down, across * down, -across};
        for (int j = 0; j < 4; j++) {
            texels[i][j] = (uint8_t)(170 + 80 * channels[j]);
        }
    }
    sp_image image = {.width = width, .height = height, .data = texels};
    return make_texture(device, (sp_texture_desc){&image, .generate_mips = true});
}

static void draw_meshes(sp_device *device, const scene *plan, uint64_t *seed)
{
    vertex mesh[MESH_VERTICES];
    uint16_t indices[MESH_VERTICES];
    for (int i = 0; i < MESH_VERTICES; i++) {
        mesh[i].position = random_offset(seed, plan->size);
        mesh[i].position.w = 1;
        mesh[i].color = sp_color_lerp(random_color(seed), WHITE, 0.5f);
        mesh[i].coords = random_offset(seed, 0.5f);
        indices[i] = (uint16_t)(i * 5 % MESH_VERTICES);
    }
    static instance instances[MAX_INSTANCES];
    for (int i = 0; i < plan->instances; i++) {
        instances[i].shift = random_offset(seed, 10);
        instances[i].shift.z += 9;
        instances[i].shade = sp_color_lerp(random_color(seed), WHITE, 0.3f);
    }
    sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, mesh, sizeof mesh), 0);
    sp_set_vertices(device, 1, make_buffer(device, SP_BUFFER_VERTEX, instances, sizeof instances),
                    0);
    sp_draw_desc draw = {.count = MESH_VERTICES};
    if (test_random(seed) % 2) {
        draw.indices = make_buffer(device, SP_BUFFER_INDEX16, indices, sizeof indices);
    }
    assert_ok(sp_draw_instanced(device, &draw, plan->instances));
}

static sp_texture draw_scene(sp_device *device, const void *user)
{
    const scene *plan = user;
    const sp_blend_equation over = {SP_FACTOR_SRC_ALPHA, SP_FACTOR_INV_SRC_ALPHA};
    const sp_texture textures[] = {make_waves(device, 64, 32), make_waves(device, 45, 27)};
    uint64_t seed = plan->seed;
    sp_mat4 projection = sp_mat4_perspective(1.2f, 1.4f, 0.5f, 17);
    assert_ok(
        sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = BLUE, .depth.discard = true}));
    use_constants(device, SP_STAGE_VERTEX, suite_Transform_slot, &projection, sizeof projection);
    for (int i = 0; i < 6; i++) {
        sp_pipeline_desc pipeline = {
            .vertex_shader = &suite_VSInstanced,
            .pixel_shader = i % 3 ? &suite_PSTextured : &suite_PSColor,
            .topology = plan->topology,
            .raster = {.cull = (sp_cull)(i % 3), .wireframe = plan->wireframe},
        };
        if (plan->blended && i >= 3) {
            pipeline.blend[0] = (sp_blend_state){over, over};
            pipeline.depth.read_only = true;
        }
        use_pipeline(device, pipeline);
        sp_set_texture(device, SP_STAGE_PIXEL, 0, textures[i % 2]);
        draw_meshes(device, plan, &seed);
    }
    assert_ok(sp_pass_end(device));
    return sp_device_screen(device);
}

// Outliers are pixels on an edge that clipping has moved, or where two depths almost tie.
static void compare(int samples, scene plan, int outliers_in_1000)
{
    const int width = 301;
    const int height = 215;
    sp_device *device =
        test_device((sp_device_desc){.width = width, .height = height, .samples = samples});
    const sp_image *picture = test_compare_with_cpu(
        device, draw_scene, &plan, (test_tolerance){4, width * height * outliers_in_1000 / 1000});
    int drawn = 0;
    for (int i = 0; i < width * height; i++) {
        drawn += test_pixel(picture, i % width, i / width).r > 0;
    }
    assert_true(drawn > width * height * outliers_in_1000 * 10 / 1000);
}

static void thousands_of_small_textured_triangles_agree(void **state)
{
    (void)state;
    compare(1, (scene){1, SP_TOPOLOGY_TRIANGLES, 600, 0.4f}, 5);
}

static void large_strips_that_cross_the_near_and_far_planes_agree(void **state)
{
    (void)state;
    compare(1, (scene){2, SP_TOPOLOGY_TRIANGLE_STRIP, 5, 4}, 5);
    compare(1, (scene){3, SP_TOPOLOGY_TRIANGLE_STRIP, 10, 3, .blended = true}, 5);
}

static void multisampled_scenes_agree(void **state)
{
    (void)state;
    compare(4, (scene){4, SP_TOPOLOGY_TRIANGLES, 60, 1.5f, .blended = true}, 5);
}

static void lines_points_and_wireframe_agree(void **state)
{
    compare(1, (scene){5, SP_TOPOLOGY_POINTS, 600, 1}, 1);
    compare(1, (scene){6, SP_TOPOLOGY_LINE_STRIP, 30, 2}, 5);
    if (sp_device_describe(*state).wireframe) {
        compare(1, (scene){7, SP_TOPOLOGY_TRIANGLES, 80, 1.5f, .wireframe = true}, 5);
    }
}

const struct CMUnitTest random_scene_tests[] = {
    device_test(thousands_of_small_textured_triangles_agree),
    device_test(large_strips_that_cross_the_near_and_far_planes_agree),
    device_test(multisampled_scenes_agree),
    device_test(lines_points_and_wireframe_agree),
    {0},
};
