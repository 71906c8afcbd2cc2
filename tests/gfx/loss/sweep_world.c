// A game's frame, which knows nothing of losses: all that it shows is the library's to bring back.
#include "loss.h"

#include "model/samples.h"

#include <southpaw/southpaw.h>

#include <stdlib.h>

enum {
    // Each recovery compiles the world's shaders again, which takes a driver seconds. This is more
    // than a frame's calls.
    STRIDE_ON_A_DRIVER = 1000
};

typedef struct world {
    sp_scene *scene;
    sp_model *puppet;
    sp_mesh changing;
    sp_lines *lines;
    sp_sprite_batch *batch;
    sp_atlas *atlas;
    sp_texture badge; // Of straight alpha, so sprites read it back to make a twin.
} world;

static void add(sp_scene *scene, sp_mesh mesh, sp_material material, sp_vec3 position)
{
    assert_ok(mesh.id && material.id &&
              sp_object_create(scene, &(sp_object_desc){mesh, material, .position = position}).id);
}

static sp_material create_own_material(sp_scene *scene)
{
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        .source =
            "#include \"southpaw/hlsl/scene.hlsli\"\n"
            "float4 PS(ScenePixel pixel) : SV_Target { return float4(frac(pixel.world), 1); }"});
    assert_ok(shader);
    sp_material material = sp_material_create(scene, &(sp_material_desc){.shaders.pixel = shader});
    sp_shader_destroy(shader);
    return material;
}

static void light(sp_scene *scene)
{
    uint32_t texels[] = {0xffff8040, 0xff4080ff, 0xff206020, 0xff808080};
    sp_environment *sky = sp_environment_create(
        sp_scene_device(scene), &(sp_image){.width = 2, .height = 2, .data = texels});
    assert_ok(sky && sp_scene_set_environment(scene, &(sp_environment_light){sky}));
    sp_environment_destroy(sky);
    sp_light_desc sun = {.direction = {1, -2, 1},
                         .diffuse = {0.4f, 0.4f, 0.3f},
                         .shadows = true,
                         .shadow_distance = 20,
                         .cascades = 2};
    sp_light_desc lamp = {SP_LIGHT_POINT, {2, 3, -1},      .diffuse = {0.5f, 0.2f, 0.2f},
                          .range = 12,    .shadows = true, .shadow_size = 32};
    assert_ok(sp_light_create(scene, &sun).id && sp_light_create(scene, &lamp).id);
}

// The ball never moves, so its shadows are drawn only once.
static void furnish(world *made)
{
    sp_scene *scene = made->scene;
    sp_texture checker =
        sp_texture_checker(sp_scene_device(scene), SP_WHITE, sp_rgb(0.6f, 0.6f, 1));
    add(scene, sp_mesh_from_shape(scene, &(sp_shape){SP_SHAPE_PLANE, {9, 0, 9}}),
        sp_material_create(scene, &(sp_material_desc){.texture = checker}), (sp_vec3){0});
    add(scene,
        sp_mesh_from_shape(scene,
                           &(sp_shape){SP_SHAPE_SPHERE, .radius = 0.8f, .columns = 8, .rows = 6}),
        sp_pbr_create(scene, &(sp_pbr_desc){.metallic = 1}), (sp_vec3){-1.5f, 1.2f, -1});
    made->changing = sp_mesh_from_shape(scene, &(sp_shape){0});
    add(scene, made->changing, create_own_material(scene), (sp_vec3){2, 0.5f, -1});
    made->puppet = sp_model_load(scene, write_puppet(), NULL);
    sp_object copy = sp_model_place(made->puppet, &(sp_object_desc){.position = {0, 1, 3}});
    assert_ok(copy.id && sp_clip_play(scene, copy, "Raise", NULL));
    sp_billboard spot = {{0, 0.5f, -2}};
    assert_ok(sp_billboards_create(scene, &(sp_billboards_desc){&spot, 1}).id);
    sp_lines_add_axes(made->lines, sp_mat4_identity(), 3);
}

static void *create(sp_device *device)
{
    uint32_t texels[] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0x80ffffff};
    sp_atlas_entry entry = {.name = "flag",
                            .image = &(sp_image){.width = 2, .height = 2, .data = texels}};
    world *made = calloc(1, sizeof *made);
    assert_non_null(made);
    *made = (world){
        sp_scene_create(device, &(sp_scene_desc){.shadow_size = 128}),
        .lines = sp_lines_create(device, NULL),
        .batch = sp_sprite_batch_create(device, NULL),
        .atlas = sp_atlas_create(device, &(sp_atlas_desc){&entry, 1}),
    };
    assert_ok(made->scene && made->lines && made->batch && made->atlas);
    light(made->scene);
    furnish(made);
    return made;
}

static void change(void *user, int step)
{
    world *all = user;
    sp_device *device = sp_scene_device(all->scene);
    sp_geometry *box = sp_geometry_create(&(sp_shape){.size.y = 0.5f + (float)(step % 8) / 8});
    assert_ok(box && sp_mesh_set_geometry(all->scene, all->changing, box));
    sp_geometry *read = sp_mesh_read(all->scene, all->changing);
    assert_ok(read);
    assert_memory_equal(read->vertices, box->vertices,
                        (size_t)box->vertex_count * sizeof(sp_vertex));
    sp_geometry_destroy(read);
    sp_geometry_destroy(box);
    assert_ok(sp_scene_animate(all->scene, 0.1f));

    uint32_t texel = 0x80000000 | 0x070503u * (uint32_t)(step % 32 + 4);
    sp_texture_destroy(device, all->badge);
    all->badge = sp_texture_create(
        device, &(sp_texture_desc){&(sp_image){.width = 1, .height = 1, .data = &texel}});
    assert_ok(all->badge.id);
}

static sp_camera eye(void)
{
    sp_camera camera = {.position = {0, 4, -6}};
    sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0});
    return camera;
}

// Each step's text has a new glyph, beside one from the first step.
static void draw(void *user, int step)
{
    const world *all = user;
    sp_camera camera = eye();
    assert_ok(sp_scene_draw(
        all->scene, &camera,
        &(sp_view_desc){.lines = all->lines, .show_environment = true, .bloom.strength = 1}));
    const sp_vec2 size = {10, 10};
    sp_sprite flag = {.frame = sp_atlas_describe(all->atlas).frames, .size = &size};
    sp_sprite badge = {all->badge, .position = {12, 0}, .size = &size};
    int alphabets = step / 26;
    sp_text_desc fresh = {.size = 10 + (float)alphabets, .position = {44, 0}};
    assert_ok(sp_sprite_batch_begin(all->batch, NULL) && sp_draw_sprite(all->batch, &flag) &&
              sp_draw_sprite(all->batch, &badge) &&
              sp_draw_text(all->batch, &(sp_text_desc){.position = {26, 0}}, "&") &&
              sp_draw_textf(all->batch, &fresh, "%c", 'A' + step % 26) &&
              sp_sprite_batch_end(all->batch));
}

static void destroy(void *user)
{
    world *all = user;
    sp_atlas_destroy(all->atlas);
    sp_sprite_batch_destroy(all->batch);
    sp_lines_destroy(all->lines);
    sp_model_destroy(all->puppet);
    sp_scene_destroy(all->scene);
    free(all);
}

static void all_that_the_library_made_or_loaded_comes_back_by_itself(void **state)
{
    bool every =
        sp_device_describe(*state).backend == SP_BACKEND_CPU || getenv("SOUTHPAW_TEST_EXHAUSTIVE");
    int losses =
        sweep(&(swept_program){create, change, draw, destroy}, every ? 1 : STRIDE_ON_A_DRIVER);
    assert_true(losses >= (every ? 10 : 1));
}

static void shadows_that_a_view_reuses_come_back_too(void **state)
{
    (void)state;
    sp_device *device = start_survivor();
    world *all = create(device);
    sp_camera camera = eye();
    const sp_view_desc reusing = {.shadows = SP_SHADOWS_REUSE};
    assert_ok(sp_scene_draw(all->scene, &camera, NULL));
    const sp_image *expected = test_read(device, sp_device_screen(device));
    lose_and_recover(device);
    assert_ok(sp_scene_draw(all->scene, &camera, &reusing));
    test_assert_alike(test_read(device, sp_device_screen(device)), expected, (test_tolerance){0});
    assert_int_equal(heard.warnings, 1);
    destroy(all);
}

const struct CMUnitTest reuse_tests[] = {
    loss_test(shadows_that_a_view_reuses_come_back_too),
    {0},
};

const struct CMUnitTest world_sweep_tests[] = {
    loss_test(all_that_the_library_made_or_loaded_comes_back_by_itself),
    {0},
};
