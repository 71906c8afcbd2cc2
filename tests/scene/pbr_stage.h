// What the tests of physically based materials share.
#ifndef SP_TESTS_SCENE_PBR_STAGE_H
#define SP_TESTS_SCENE_PBR_STAGE_H

#include "stage.h"

#include <southpaw/environment.h>
#include <southpaw/pbr.h>

#include <string.h>

#define MIDDLE (TEST_SCREEN_SIZE / 2)

#define assert_fails(result, text)                                                                 \
    do {                                                                                           \
        assert_false(result);                                                                      \
        assert_error_has(text);                                                                    \
    } while (0)

static inline sp_material stage_pbr(sp_scene *scene, sp_pbr_desc desc)
{
    sp_material material = sp_pbr_create(scene, &desc);
    assert_ok(material.id);
    return material;
}

static inline void stage_darkness(sp_scene *scene)
{
    assert_ok(sp_scene_set_environment(scene, &(sp_environment_light){.off = true}));
}

// Lights a scene with the same light from every side.
static inline void stage_even_light(sp_scene *scene, float strength)
{
    uint8_t white[8 * 4 * 4];
    memset(white, 255, sizeof white);
    sp_environment *environment = sp_environment_create(
        sp_scene_device(scene), &(sp_image){.width = 8, .height = 4, .data = white});
    assert_ok(environment);
    assert_ok(sp_scene_set_environment(scene, &(sp_environment_light){environment, strength}));
    sp_environment_destroy(environment);
}

// A view that keeps light as it is, in half floats.
static inline sp_view_desc stage_linear_view(sp_scene *scene)
{
    return (sp_view_desc){.target = test_target(sp_scene_device(scene), SP_FORMAT_RGBA16F,
                                                TEST_SCREEN_SIZE, TEST_SCREEN_SIZE),
                          .tone_map = SP_TONE_MAP_NONE};
}

static inline const sp_image *stage_measure(sp_scene *scene, sp_camera camera)
{
    sp_view_desc view = stage_linear_view(scene);
    return stage_shoot(scene, camera, &view);
}

// A map of one texel.
static inline sp_pbr_map stage_flat_map(sp_scene *scene, uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
    return (sp_pbr_map){.texture = stage_texture(scene, 1, 1, (uint8_t[]){r, g, b, a}, false)};
}

#endif
