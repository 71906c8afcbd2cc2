// Destroying shaders that pipelines, materials and sprites use.
#include "gfx/shaders/tests.h"

#include "built.hlsl.h"

#include <stdio.h>

enum {
    ROUNDS = 12
};

// Shaders of one size tend to take each other's addresses.
static sp_shader *grey_shader(int level)
{
    char source[128];
    snprintf(source, sizeof source, RETURNING("float4((%d / 255.0).xxx, 1)"), level);
    return compile_text(source);
}

static void assert_screen_grey(sp_device *device, int level)
{
    int middle = sp_device_describe(device).width / 2;
    float grey = (float)level / 255;
    const sp_image *screen = test_read(device, sp_device_screen(device));
    assert_pixel(screen, middle, middle, 0, (sp_color){grey, grey, grey, 1});
}

void a_shader_may_be_destroyed_inside_a_pass(void **state)
{
    sp_device *device = *state;
    sp_texture target = test_target(device, SP_FORMAT_RGBA32F, ROUNDS, 1);
    sp_buffer three = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(sp_vec4), &(sp_vec4){3}});
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){{{target}}}));
    for (int i = 0; i < ROUNDS; i++) {
        char source[256];
        snprintf(source, sizeof source,
                 "cbuffer C : register(b%d) { float c; }" RETURNING("c * %d"), i % 4, i + 1);
        sp_shader *shader = compile_text(source);
        sp_pipeline pipeline = pipeline_of(device, NULL, shader);
        sp_shader_destroy(shader);
        assert_ok(sp_set_pipeline(device, pipeline) &&
                  sp_set_constants(device, SP_STAGE_PIXEL, i % 4, three) &&
                  sp_set_scissor(device, (sp_irect){i, 0, 1, 1}) &&
                  sp_draw(device, &(sp_draw_desc){.count = 3}));
        sp_pipeline_destroy(device, pipeline);
    }
    assert_ok(sp_pass_end(device));
    const sp_image *row = test_read(device, target);
    for (int i = 0; i < ROUNDS; i++) {
        assert_near(test_pixel(row, i, 0).r, 3 * (i + 1), 0);
    }
}

void a_built_or_destroyed_shader_cannot_be_destroyed(void **state)
{
    sp_shader_destroy(NULL);
    sp_shader_destroy((sp_shader *)&built_Flat);
    assert_error_has("built.hlsl:Flat was built into the program");
    sp_shader *shader = compile_text(RETURNING("4"));
    sp_pipeline pipeline = pipeline_of(*state, NULL, shader);
    assert_false(sp_shader_describe(shader).destroyed);
    sp_shader_destroy(shader);
    assert_true(sp_shader_describe(shader).destroyed);
    sp_shader_destroy(shader);
    assert_error_has("already destroyed");
    assert_red(*state, pipeline, 4);
}

static sp_scene *scene_with_box(sp_device *device, sp_material *material)
{
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_mesh box = sp_mesh_from_shape(scene, &(sp_shape){.kind = SP_SHAPE_BOX});
    *material = sp_material_create(scene, NULL);
    assert_ok(sp_object_create(scene, &(sp_object_desc){box, *material, .position = {0, 0, 2}}).id);
    return scene;
}

void a_material_keeps_its_shader_and_never_gets_an_older_one(void **state)
{
    sp_material material;
    sp_scene *scene = scene_with_box(*state, &material);
    for (int level = 1; level <= ROUNDS; level++) {
        sp_material_desc desc = sp_material_describe(scene, material);
        sp_shader *shader = grey_shader(level);
        desc.shaders.pixel = shader;
        assert_ok(sp_material_set(scene, material, &desc));
        sp_shader_destroy(shader);
        assert_ok(sp_scene_draw(scene, &(sp_camera){0}, NULL));
        assert_ok(sp_scene_draw(scene, &(sp_camera){0}, NULL));
        assert_screen_grey(*state, level);
    }
    sp_scene_destroy(scene);
}

static bool add_sprite(sp_device *device, sp_sprite_batch *batch, const sp_shader *shader)
{
    sp_texture texture = sp_texture_checker(device, SP_WHITE, SP_WHITE);
    return sp_sprite_batch_begin(batch, NULL) &&
           sp_sprite_batch_set_style(batch, &(sp_sprite_style){.pixel_shader = shader}) &&
           sp_draw_sprite(batch, &(sp_sprite){texture, .size = &(sp_vec2){100, 100}});
}

void a_sprite_keeps_its_shader_and_never_gets_an_older_one(void **state)
{
    sp_sprite_batch *batch = sp_sprite_batch_create(*state, NULL);
    for (int level = 1; level <= ROUNDS; level++) {
        sp_shader *shader = grey_shader(level);
        assert_ok(add_sprite(*state, batch, shader));
        sp_shader_destroy(shader);
        assert_ok(sp_sprite_batch_end(batch));
        assert_screen_grey(*state, level);
    }
    sp_sprite_batch_destroy(batch);
}

static void assert_screen_red(sp_device *device, float red)
{
    sp_image *screen = sp_texture_read(device, sp_device_screen(device), 0, 0);
    assert_ok(screen);
    float found = test_pixel(screen, 4, 4).r;
    sp_image_destroy(screen);
    assert_near(found, red, 0.5 / 255);
}

#define SURFACE(red)                                                                               \
    "#include \"southpaw/hlsl/scene.hlsli\"\n"                                                     \
    "float4 PS(ScenePixel p) : SV_Target { return SceneOutput(float4(" red ", p.uv, 1)); }"
#define EFFECT(red)                                                                                \
    "#include \"southpaw/hlsl/sprite.hlsli\"\n"                                                    \
    "float4 PS(SpritePixel p) : SV_Target { return SampleSprite(p, p.uv) * float4(" red            \
    ", 1, 1, 1); }"

void materials_and_sprites_follow_their_shaders_files(void **state)
{
    sp_device *device = *state;
    write_source("surface.hlsl", SURFACE("0.2"));
    write_source("effect.hlsl", EFFECT("0.4"));
    sp_shader *surface = compile_file("surface.hlsl", NULL);
    sp_shader *effect = compile_file("effect.hlsl", NULL);
    sp_material material;
    sp_scene *scene = scene_with_box(device, &material);
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    sp_material_desc desc = sp_material_describe(scene, material);
    desc.shaders.pixel = surface;
    assert_ok(sp_material_set(scene, material, &desc));
    for (int round = 0; round < 2; round++) {
        assert_ok(sp_scene_draw(scene, &(sp_camera){0}, NULL));
        assert_screen_red(device, round ? 0.6f : 0.2f);
        assert_ok(add_sprite(device, batch, effect) && sp_sprite_batch_end(batch));
        assert_screen_red(device, round ? 0.8f : 0.4f);
        write_source("surface.hlsl", SURFACE("0.6"));
        write_source("effect.hlsl", EFFECT("0.8"));
        assert_presents(device, round ? 0 : 2, NULL);
    }
    sp_sprite_batch_destroy(batch);
    sp_scene_destroy(scene);
    sp_shader_destroy(surface);
    sp_shader_destroy(effect);
}
