#include "ground.h"

sp_object ground_floor(sp_scene *scene, float side)
{
    return stage_object(
        scene, (sp_object_desc){stage_mesh(scene, (sp_shape){SP_SHAPE_PLANE, {side, 0, side}})});
}

sp_object ground_box(sp_scene *scene, sp_vec3 center, sp_vec3 size)
{
    return stage_object(
        scene, (sp_object_desc){stage_mesh(scene, (sp_shape){.size = size}), .position = center});
}

sp_object ground_ball(sp_scene *scene, sp_vec3 center, float radius)
{
    sp_mesh ball = stage_mesh(scene, (sp_shape){SP_SHAPE_SPHERE, .radius = radius});
    return stage_object(scene, (sp_object_desc){ball, .position = center});
}

sp_camera ground_camera(float x, float z, float side)
{
    return (sp_camera){
        {x, 0.01f, z}, {1, 0, 0, 1}, SP_PROJECTION_ORTHOGRAPHIC, .height = side, .far_z = 1};
}

const sp_image *ground_inspect(sp_scene *scene, float x, float z, float side)
{
    return stage_shoot(scene, ground_camera(x, z, side),
                       &(sp_view_desc){.shadows = SP_SHADOWS_REUSE, .background = SP_RED});
}

bool ground_is_dark(sp_scene *scene, float x, float z)
{
    return test_pixel(ground_inspect(scene, x, z, 0.1f), SIDE / 2, SIDE / 2).r == 0;
}

int ground_maps_drawn(sp_scene *scene, sp_camera camera)
{
    assert_ok(sp_scene_draw(scene, &camera, NULL));
    return sp_scene_last_stats(scene).shadow_maps;
}

int main(void)
{
    const struct CMUnitTest *const groups[] = {cascade_tests, lamp_tests, redrawing_tests};
    return test_run_groups(groups, sizeof groups / sizeof groups[0]);
}
