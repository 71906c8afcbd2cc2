// What the tests of fog and the sky share.
#ifndef SP_TESTS_SCENE_AIR_STAGE_H
#define SP_TESTS_SCENE_AIR_STAGE_H

#include "scene/stage.h"

#include <southpaw/environment.h>
#include <southpaw/pbr.h>
#include <southpaw/sky.h>

#define assert_fails(result, text) (assert_false(result), assert_error_has(text))

enum {
    MIDDLE = TEST_SCREEN_SIZE / 2
};

// A view that leaves linear light in a target of floats.
static inline sp_view_desc air_linear_view(sp_scene *scene)
{
    sp_texture target =
        test_target(sp_scene_device(scene), SP_FORMAT_RGBA32F, TEST_SCREEN_SIZE, TEST_SCREEN_SIZE);
    return (sp_view_desc){.target = target, .tone_map = SP_TONE_MAP_NONE};
}

static inline sp_material air_pbr(sp_scene *scene, sp_pbr_desc desc)
{
    sp_material material = sp_pbr_create(scene, &desc);
    assert_ok(material.id);
    return material;
}

#endif
