// Skins and morph weights: what is drawn, and all that must agree with it.
#include "puppet.h"

#include "custom.hlsl.h"
#include "poser.hlsl.h"

#include <string.h>

#define RED sp_rgb(1, 0, 0)
#define NOTHING ((sp_color){0})

// The pixel of FRONT_CAMERA's picture at a place in the world.
#define assert_shown(picture, x, y, color)                                                         \
    assert_pixel(picture, (int)(32 + 8 * (x)), (int)(32 - 8 * (y)), STEP, color)

static puppet add_puppet(sp_scene *scene, sp_material material)
{
    puppet made = puppet_create(scene, material);
    assert_ok(made.root.id);
    return made;
}

static sp_object add_mesh(sp_scene *scene, const sp_geometry *geometry, sp_material material)
{
    sp_mesh mesh = sp_mesh_create(scene, geometry);
    assert_ok(mesh.id);
    return stage_object(scene, (sp_object_desc){mesh, material});
}

static void joints_place_a_skinned_mesh_and_its_own_transform_does_not(void **state)
{
    puppet doll = add_puppet(*state, stage_paint(*state, RED));
    sp_mat4 astray = sp_mat4_compose((sp_vec3){-0.01f, 0.01f, 0}, (sp_quat){0}, (sp_vec3){9, 9, 9});
    assert_ok(sp_object_set_transform(*state, doll.body, astray));
    assert_ok(sp_object_set_position(*state, doll.head, (sp_vec3){2, 3, 0}));
    assert_bounds(sp_scene_bounds(*state, doll.root), -1, -1, 3, 3);
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, 2, 2.8, RED);
    assert_shown(picture, -0.5, -0.8, RED);
    assert_shown(picture, -0.8, 0.8, NOTHING);

    assert_ok(sp_object_set_skin(*state, doll.body, (sp_skin){0}));
    assert_bounds(sp_scene_bounds(*state, doll.root), 8.99f, 8.99f, 9.01f, 9.01f);
    assert_shown(stage_shoot(*state, FRONT_CAMERA, NULL), 2, 2.8, NOTHING);
}

// Twelve of 300 joints pull each vertex. Joint j stands at (j / 100, 0, 0), so the weights, which
// add up to 6, give (289 + ... + 299) * 0.5 / 100 / 6 = 2.695 with joint 0.
static void many_joints_and_influences_are_averaged(void **state)
{
    enum {
        JOINTS = 300,
        SETS = 4
    };
    sp_influence influences[4 * SETS] = {0};
    for (int i = 0; i < 4 * SETS * 4; i++) {
        int place = i % (4 * SETS);
        influences[i / 4].joints[i % 4] = (uint16_t)(place < 4    ? 60000
                                                     : place == 4 ? 0
                                                                  : 284 + place);
        influences[i / 4].weights[i % 4] = place < 4 ? 0 : 0.5f;
    }
    sp_geometry square = puppet_square();
    square.influences = influences;
    square.influence_sets = SETS;
    sp_object body = add_mesh(*state, &square, stage_paint(*state, RED));
    sp_object joints[JOINTS];
    sp_mat4 binds[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = stage_object(*state, (sp_object_desc){.position = {(float)i / 100, 0, 0}});
        binds[i] = sp_mat4_identity();
    }
    sp_skin skin = sp_skin_create(*state, &(sp_skin_desc){joints, JOINTS, binds});
    assert_ok(skin.id && sp_object_set_skin(*state, body, skin));
    assert_bounds(sp_scene_bounds(*state, body), 1.695f, -1, 3.695f, 1);
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, 1.55, 0, NOTHING);
    assert_shown(picture, 1.8, 0, RED);
    assert_shown(picture, 3.55, 0, RED);
    assert_shown(picture, 3.8, 0, NOTHING);
}

static void targets_are_added_before_the_joints_move_them(void **state)
{
    puppet doll = add_puppet(*state, stage_paint(*state, RED));
    assert_ok(sp_object_set_weights(*state, doll.body, (float[]){2, -0.5f}, 2));
    assert_ok(sp_object_set_transform(*state, doll.hip, sp_mat4_rotation_z(SP_PI / 2)));
    assert_bounds(sp_scene_bounds(*state, doll.root), -3, -1, 1, 0.5f);
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, -2.9, 0.4, RED);
    assert_shown(picture, 0, 0.7, NOTHING);
    assert_int_equal(sp_scene_pick(*state, (sp_ray){{-2.9f, 0, -5}, {0, 0, 1}}).object.id,
                     doll.body.id);
}

static void a_groups_weights_hold_for_children_that_have_none(void **state)
{
    puppet doll = add_puppet(*state, (sp_material){0});
    sp_object_desc desc = {sp_object_describe(*state, doll.body).mesh, stage_paint(*state, RED)};
    sp_object_destroy(*state, doll.root);
    desc.parent = stage_object(*state, (sp_object_desc){0});
    desc.position.x = -2;
    sp_object follower = stage_object(*state, desc);
    desc.position.x = 2;
    sp_object own = stage_object(*state, desc);
    assert_ok(sp_object_set_weights(*state, desc.parent, (float[]){2}, 1));
    assert_ok(sp_object_set_weights(*state, own, NULL, 1));
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, -2, 2.8, RED);
    assert_shown(picture, 2, 2.8, NOTHING);
    assert_int_equal(sp_scene_last_stats(*state).draws, 1);

    assert_ok(sp_object_set_parent(*state, follower, (sp_object){0}));
    picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, -2, 2.8, NOTHING);
    assert_shown(picture, -2, 0.8, RED);
}

static void clones_have_their_own_poses_in_one_draw(void **state)
{
    puppet doll = add_puppet(*state, stage_paint(*state, RED));
    assert_ok(sp_clip_play(*state, doll.root, "Grow", NULL));
    sp_object copy = sp_object_clone(*state, doll.root);
    assert_ok(sp_object_set_position(*state, copy, (sp_vec3){-3, 0, 0}));
    assert_ok(sp_clip_seek(*state, doll.root, "Slide", 2) && sp_scene_animate(*state, 1));
    assert_bounds(sp_scene_bounds(*state, doll.root), 1, -1, 3, 1);
    assert_bounds(sp_scene_bounds(*state, copy), -4, -1, -1.75f, 1.5f);
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, -3, 1.3, RED);
    assert_shown(picture, 2, 0.8, RED);
    assert_shown(picture, 2, 1.3, NOTHING);
    assert_int_equal(sp_scene_last_stats(*state).draws, 1);

    sp_object_destroy(*state, doll.root);
    assert_ok(sp_scene_animate(*state, 1));
    assert_shown(stage_shoot(*state, FRONT_CAMERA, NULL), -3, 1.8, RED);
}

static void a_mirrored_character_still_shows_its_front(void **state)
{
    puppet doll = add_puppet(*state, stage_paint(*state, RED));
    sp_mat4 mirror = sp_mat4_compose((sp_vec3){-1, 1, 1}, (sp_quat){0}, (sp_vec3){0});
    assert_ok(sp_object_set_transform(*state, doll.root, mirror));
    assert_ok(sp_clip_seek(*state, doll.root, "Slide", 2));
    assert_shown(stage_shoot(*state, FRONT_CAMERA, NULL), -2, 0, RED);
    assert_true(sp_scene_pick(*state, (sp_ray){{-2, 0.5f, -5}, {0, 0, 1}}).object.id);
}

static void culling_picking_and_collision_follow_the_pose(void **state)
{
    puppet doll = add_puppet(*state, stage_paint(*state, RED));
    assert_ok(sp_object_set_position(*state, doll.root, (sp_vec3){50, 0, 0}));
    stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).culled, 1);

    assert_ok(sp_object_set_position(*state, doll.hip, (sp_vec3){-50, 0, 2}));
    assert_shown(stage_shoot(*state, FRONT_CAMERA, NULL), 0, 0, RED);
    sp_hit hit = sp_scene_pick(*state, (sp_ray){{-0.5f, 0.5f, -5}, {0, 0, 1}});
    assert_int_equal(hit.object.id, doll.body.id);
    assert_near(hit.distance, 7, 1e-5);
    assert_false(sp_scene_pick(*state, (sp_ray){{50, 0, -5}, {0, 0, 1}}).object.id);
    sp_controller walker = {SP_CONTROLLER_FREE, .collide_with = *state, .radius = 0.5f};
    sp_controller_move(&walker, &(sp_motion){.move = {0, 0, 9}});
    assert_near(walker.position.z, 1.5, 0.01);

    // Only its second target brings it into sight.
    assert_ok(sp_object_set_position(*state, doll.hip, (sp_vec3){-70, 0, 0}));
    assert_ok(sp_object_set_weights(*state, doll.body, (float[]){0, 20}, 2));
    assert_shown(stage_shoot(*state, FRONT_CAMERA, NULL), 0, 0, RED);
}

// The light comes from the left at 45 degrees, and the wall is 2 behind.
static void shadows_follow_the_pose(void **state)
{
    puppet doll = add_puppet(*state, stage_paint(*state, RED));
    stage_card(*state, (sp_material){0}, (sp_vec3){0, 0, 2}, 8);
    stage_light(*state, (sp_light_desc){.direction = {1, 0, 1}, .shadows = true});
    sp_color lit = sp_rgb(0.7071f, 0.7071f, 0.7071f);
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, 2, 0, SP_BLACK);
    assert_shown(picture, 2, 2.5, lit);
    assert_ok(sp_object_set_position(*state, doll.head, (sp_vec3){0, 3, 0}));
    assert_shown(stage_shoot(*state, FRONT_CAMERA, NULL), 2, 2.5, SP_BLACK);
}

static void a_sword_follows_its_joint_and_a_lost_joint_stays(void **state)
{
    puppet doll = add_puppet(*state, (sp_material){0});
    sp_object sword =
        stage_object(*state, (sp_object_desc){.parent = doll.head, .position = {0, 0, 1}});
    assert_ok(sp_clip_seek(*state, doll.root, "Slide", 1));
    assert_vec3(sp_vec3_transform_point((sp_vec3){0}, sp_object_describe(*state, sword).world), 1,
                1, 1, 1e-6);
    assert_bounds(sp_scene_bounds(*state, doll.root), 0, -1, 2, 1);

    sp_object_destroy(*state, doll.hip);
    sp_object stranger = stage_object(*state, (sp_object_desc){.position = {7, 7, 7}});
    assert_ok(sp_clip_seek(*state, doll.root, "Slide", 2));
    assert_bounds(sp_scene_bounds(*state, doll.root), 0, -1, 2, 1);
    assert_near(sp_object_describe(*state, stranger).world.m[3][0], 7, 0);
}

// Turned 30 degrees about Y, the normal (0, 0, -1) becomes (-0.5, 0, -0.866).
static void custom_shaders_see_the_pose(void **state)
{
    sp_material_desc desc = {.shaders.pixel = &poser_ShowNormal};
    sp_material material = stage_material(*state, desc);
    puppet doll = add_puppet(*state, material);
    sp_mat4 turned = sp_mat4_rotation_y(SP_PI / 6);
    turned.m[3][0] = 2;
    assert_ok(sp_object_set_transform(*state, doll.hip, turned));
    stage_card(*state, material, (sp_vec3){-2, 0, 0}, 1);
    for (int own_vertex_shader = 0; own_vertex_shader < 2; own_vertex_shader++) {
        desc.shaders.vertex = own_vertex_shader ? &poser_VS : NULL;
        assert_ok(sp_material_set(*state, material, &desc));
        const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
        assert_shown(picture, 2, 0, sp_rgb(0.25f, 0.5f, 0.067f));
        assert_shown(picture, -2, 0, sp_rgb(0.5f, 0.5f, 0));
    }
}

static void count_warning(void *count, sp_log_level level, const char *message)
{
    *(int *)count += level == SP_LOG_WARNING && strstr(message, "SceneApplyPose") ? 1 : 100;
}

static void a_vertex_shader_that_ignores_the_pose_is_warned_of_once(void **state)
{
    sp_device *device = sp_scene_device(*state);
    int count = 0;
    sp_scene *scene = sp_scene_create(device, &(sp_scene_desc){.logger = {count_warning, &count}});
    add_puppet(scene, stage_material(scene, (sp_material_desc){.shaders.vertex = &poser_VS}));
    assert_ok(sp_scene_draw(scene, NULL, NULL));
    assert_int_equal(count, 0);

    sp_material_desc desc = {.shaders.vertex = &custom_VS};
    desc.shaders.constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(custom_Settings), .dynamic = true});
    puppet doll = add_puppet(scene, stage_material(scene, desc));
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(sp_clip_seek(scene, doll.root, NULL, (float)frame) &&
                  sp_scene_draw(scene, NULL, NULL));
    }
    assert_int_equal(count, 1);
    sp_scene_destroy(scene);
}

static void tangents_and_further_sets_reach_a_shader(void **state)
{
    sp_material_desc desc = {.alpha_mode = SP_ALPHA_COPY,
                             .shaders = {&poser_VS, &poser_ShowTangent}};
    sp_material material = stage_material(*state, desc);
    sp_geometry square = puppet_square();
    sp_object bare = add_mesh(*state, &square, material);
    square.tangents = (sp_vec4[]){{1, 0, 0, -1}, {1, 0, 0, -1}, {1, 0, 0, -1}, {1, 0, 0, -1}};
    square.more_uvs[1] = (sp_vec2[]){{0.25f, 0}, {0.25f, 0}, {0.25f, 0}, {0.25f, 0}};
    sp_object rich = add_mesh(*state, &square, material);
    assert_ok(sp_object_set_position(*state, bare, (sp_vec3){-2, 0, 0}));
    assert_ok(sp_object_set_transform(*state, rich, sp_mat4_rotation_z(SP_PI / 2)));
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, -2, 0, ((sp_color){0.5f, 0.5f, 0.5f, 0.5f}));
    assert_shown(picture, 0, 0, ((sp_color){0.5f, 1, 0.5f, 0}));

    // A pixel's centre is 1/16 right of and below the point, and u grows by 1/2 in a unit.
    desc.shaders.pixel = &poser_ShowSets;
    assert_ok(sp_material_set(*state, material, &desc));
    picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, -2, 0, sp_rgb(0.53125f, 0.53125f, 0.53125f));
    assert_shown(picture, 0, 0, sp_rgb(0.46875f, 0.25f, 0.46875f));
}

static void lines_and_points_are_drawn_but_not_picked_and_cast_no_shadow(void **state)
{
    sp_vertex ends[] = {{{-1.9375f, 0.0625f, 0}}, {{1.9375f, 0.0625f, 0}}};
    sp_geometry geometry = {ends, 2, .topology = SP_TOPOLOGY_LINES};
    sp_object line = add_mesh(*state, &geometry, stage_paint(*state, RED));
    geometry.topology = SP_TOPOLOGY_POINTS;
    sp_object dots = add_mesh(*state, &geometry, stage_paint(*state, RED));
    assert_ok(sp_object_set_position(*state, dots, (sp_vec3){0, 2, 0}));
    const sp_image *picture = stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_shown(picture, 0, 0.0625, RED);
    assert_shown(picture, 1.9375, 2.0625, RED);
    assert_shown(picture, 0, 2.0625, NOTHING);
    assert_bounds(sp_scene_bounds(*state, line), -1.9375f, 0.0625f, 1.9375f, 0.0625f);
    assert_false(sp_scene_pick(*state, (sp_ray){{0, 0.0625f, -5}, {0, 0, 1}}).object.id);

    stage_card(*state, (sp_material){0}, (sp_vec3){0, 0, 2}, 8);
    stage_light(*state, (sp_light_desc){.direction = {0, -1, 1}, .shadows = true});
    stage_shoot(*state, FRONT_CAMERA, NULL);
    assert_int_equal(sp_scene_last_stats(*state).shadow_draws, 1);

    geometry.topology = SP_TOPOLOGY_LINE_STRIP;
    assert_false(sp_mesh_create(*state, &geometry).id);
    assert_error_has("topology must be");
}

static void vertices_are_read_back_as_given_and_as_posed(void **state)
{
    puppet doll = add_puppet(*state, (sp_material){0});
    assert_ok(sp_object_set_weights(*state, doll.body, (float[]){1}, 1));
    assert_ok(sp_object_set_transform(*state, doll.hip, sp_mat4_rotation_y(SP_PI / 2)));
    stage_shoot(*state, FRONT_CAMERA, NULL);
    sp_geometry *given = sp_mesh_read(*state, sp_object_describe(*state, doll.body).mesh);
    assert_ok(given);
    assert_memory_equal(given->vertices, puppet_square().vertices, 4 * sizeof(sp_vertex));
    assert_memory_equal(given->indices, puppet_square().indices, 6 * sizeof(uint32_t));
    assert_true(!given->colors && !given->tangents && given->target_count == 2);
    assert_int_equal(given->influences[2].joints[0], 1);
    assert_vec3(given->targets[1].positions[3], 1, 0, 0, 0);

    sp_geometry *posed = sp_object_read(*state, doll.body);
    assert_ok(posed);
    assert_vec3(posed->vertices[2].position, 0, 2, -1, 1e-6);
    assert_vec3(posed->vertices[2].normal, -1, 0, 0, 1e-6);
    assert_true(!posed->influences && !posed->target_count);

    posed->colors = (sp_color[]){RED, RED, SP_BLACK, RED};
    posed->more_uvs[2] = (sp_vec2[]){{0, 0}, {0, 0}, {3, 4}, {0, 0}};
    sp_geometry *again = sp_mesh_read(*state, sp_mesh_create(*state, posed));
    assert_ok(again);
    assert_memory_equal(again->colors, posed->colors, 4 * sizeof(sp_color));
    assert_true(!again->more_uvs[0] && again->more_uvs[2][2].y == 4);
    sp_geometry_destroy(again);
    sp_geometry_destroy(posed);
    sp_geometry_destroy(given);
}

static void what_does_not_fit_is_refused_by_name(void **state)
{
    puppet doll = add_puppet(*state, (sp_material){0});
    sp_skin short_skin = sp_skin_create(*state, &(sp_skin_desc){&doll.hip, 1});
    assert_false(sp_object_set_skin(*state, doll.body, short_skin));
    assert_error_has("object \"body\": the mesh names joint 1, but the skin has 1");
    assert_false(sp_object_set_mesh(*state, doll.body, stage_mesh(*state, (sp_shape){0})));
    assert_error_has("a skin needs a mesh that has influences");
    assert_false(sp_skin_create(*state, &(sp_skin_desc){(sp_object[]){doll.hip, {0}}, 2}).id);
    assert_error_has("skin: joint 1: the object handle is zero");
    assert_false(sp_object_set_weights(*state, doll.body, (float[]){0, NAN}, 2));
    assert_error_has("weights[1] is");
    assert_null(sp_object_read(*state, doll.root));
    assert_error_has("it has no mesh");

    sp_geometry square = puppet_square();
    square.influences = (sp_influence[4]){[3] = {{0}, {1, -1}}};
    assert_false(sp_mesh_create(*state, &square).id);
    assert_error_has("vertex 3: a weight is -1");
    assert_bounds(sp_scene_bounds(*state, doll.root), -1, -1, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(joints_place_a_skinned_mesh_and_its_own_transform_does_not),
        scene_test(many_joints_and_influences_are_averaged),
        scene_test(targets_are_added_before_the_joints_move_them),
        scene_test(a_groups_weights_hold_for_children_that_have_none),
        scene_test(clones_have_their_own_poses_in_one_draw),
        scene_test(a_mirrored_character_still_shows_its_front),
        scene_test(culling_picking_and_collision_follow_the_pose),
        scene_test(shadows_follow_the_pose),
        scene_test(a_sword_follows_its_joint_and_a_lost_joint_stays),
        scene_test(custom_shaders_see_the_pose),
        scene_test(a_vertex_shader_that_ignores_the_pose_is_warned_of_once),
        scene_test(tangents_and_further_sets_reach_a_shader),
        scene_test(lines_and_points_are_drawn_but_not_picked_and_cast_no_shadow),
        scene_test(vertices_are_read_back_as_given_and_as_posed),
        scene_test(what_does_not_fit_is_refused_by_name),
    };
    return run_device_tests(tests);
}
