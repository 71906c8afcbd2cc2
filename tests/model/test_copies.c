// What each placed copy has to itself, and what the builder makes of a file's materials.
#include "base/file.h"
#include "conformance/harness.h"
#include "math/samples.h"
#include "model/samples.h"

#include <southpaw/model.h>
#include <southpaw/pbr.h>

#include <stdlib.h>

static const float TOLERANCE = 2 / 255.0f;
static const sp_camera FRONT = {
    .position = {0, 0, -5}, .projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 8};

typedef struct stage {
    sp_scene *scene;
    sp_model *model;
    sp_object left; // At X = -2 and 2.
    sp_object right;
} stage;

static stage set_stage(sp_device *device, const char *path, const sp_model_desc *desc)
{
    stage set = {sp_scene_create(device, NULL)};
    set.model = sp_model_load(set.scene, path, desc);
    set.left = sp_model_place(set.model, &(sp_object_desc){.position = {-2, 0, 0}});
    set.right = sp_model_place(set.model, &(sp_object_desc){.position = {2, 0, 0}});
    assert_ok(set.left.id && set.right.id);
    return set;
}

static void clear_stage(const stage *set)
{
    sp_model_destroy(set->model);
    sp_scene_destroy(set->scene);
}

// The screen has 8 pixels to a unit, and the origin in its middle.
static void assert_shown(const stage *set, float x, float y, sp_color expected)
{
    sp_device *device = sp_scene_device(set->scene);
    sp_view_desc view = {.background = SP_BLACK, .tone_map = SP_TONE_MAP_NONE};
    assert_ok(sp_scene_draw(set->scene, &FRONT, &view));
    assert_pixel(test_read(device, sp_device_screen(device)), (int)(32 + 8 * x), (int)(32 - 8 * y),
                 TOLERANCE, expected);
}

static void each_copy_has_its_own_pose_and_plays_the_clips_by_name(void **state)
{
    stage set = set_stage(*state, write_puppet(), NULL);
    assert_vector(sp_scene_bounds(set.scene, set.left).max, 1e-6, (sp_vec3){-0.5f, 2, 0});
    assert_ok(sp_clip_play(set.scene, set.left, "Raise", NULL));
    assert_ok(sp_clip_play(set.scene, set.right, "Lean", NULL));
    assert_ok(sp_scene_animate(set.scene, 1));
    assert_vector(sp_scene_bounds(set.scene, set.left).max, 1e-6, (sp_vec3){-0.5f, 3, 0});
    assert_vector(sp_scene_bounds(set.scene, set.right).max, 1e-6, (sp_vec3){4, 2, 0});
    assert_shown(&set, -1.5f, 2.5f, sp_rgb(1, 0, 0));
    assert_shown(&set, 3, 2.5f, SP_BLACK);
    assert_shown(&set, 3.75f, 1.5f, sp_rgb(1, 0, 0));

    assert_ok(sp_clip_stop(set.scene, set.right, NULL, 0));
    assert_ok(sp_scene_animate(set.scene, 0));
    assert_vector(sp_scene_bounds(set.scene, set.right).max, 1e-6, (sp_vec3){3.5f, 2, 0});
    clear_stage(&set);
}

static void a_model_that_is_stood_up_stays_up_as_it_plays(void **state)
{
    stage set = set_stage(*state, write_puppet(), &(sp_model_desc){.z_up = true});
    assert_vector(sp_model_describe(set.model).bounds.max, 0, (sp_vec3){1.5f, 0, 2});
    assert_ok(sp_clip_seek(set.scene, set.left, "Raise", 2));
    assert_vector(sp_scene_bounds(set.scene, set.left).max, 1e-6, (sp_vec3){-0.5f, 0, 4});
    clear_stage(&set);
}

static void a_variant_changes_one_copy_and_can_be_undone(void **state)
{
    stage set = set_stage(*state, write_puppet(), NULL);
    assert_ok(sp_model_set_variant(set.model, set.left, "Green"));
    assert_shown(&set, -2, 0, sp_rgb(0, 1, 0));
    assert_shown(&set, 2, 0, sp_rgb(1, 0, 0));
    assert_ok(sp_model_set_variant(set.model, set.left, NULL));
    assert_shown(&set, -2, 0, sp_rgb(1, 0, 0));
    assert_false(sp_model_set_variant(set.model, set.left, "Blue"));
    assert_error_has("no variant \"Blue\"; it has 0 \"Green\"");
    sp_object_destroy(set.scene, set.right);
    assert_false(sp_model_set_variant(set.model, set.right, "Green"));
    assert_error_has("sp_model_place");
    clear_stage(&set);
}

static void a_camera_follows_its_copy_whatever_its_scale(void **state)
{
    stage set = set_stage(*state, write_puppet(), NULL);
    sp_camera camera = {0};
    assert_ok(sp_model_find_camera(set.model, set.right, NULL, &camera));
    assert_vector(camera.position, 0, (sp_vec3){2, 0, -5});
    assert_vector(sp_camera_axes(&camera).look, 1e-6, (sp_vec3){0, 0, 1});
    assert_near(camera.fov, 0.5, 0);
    sp_object_set_transform(set.scene, set.right, sp_mat4_rotation_y(SP_PI / 2));
    assert_ok(sp_model_find_camera(set.model, set.right, "Eye", &camera));
    assert_vector(camera.position, 1e-6, (sp_vec3){-5, 0, 0});
    assert_vector(sp_camera_axes(&camera).look, 1e-6, (sp_vec3){1, 0, 0});
    sp_object_destroy(set.scene, sp_scene_find(set.scene, set.right, "Eye"));
    assert_false(sp_model_find_camera(set.model, set.right, "Eye", &camera));
    assert_error_has("destroyed");
    clear_stage(&set);
}

static void lights_come_only_when_asked_for_and_go_with_their_copy(void **state)
{
    for (int lights = 0; lights < 2; lights++) {
        stage set = set_stage(*state, write_puppet(), &(sp_model_desc){.lights = lights});
        sp_light_create(set.scene, &(sp_light_desc){.diffuse = SP_BLACK});
        sp_mesh box = sp_mesh_from_shape(set.scene, NULL);
        sp_object_create(set.scene, &(sp_object_desc){box, .position = {0, -3, 0}});
        sp_object_destroy(set.scene, set.left);
        assert_shown(&set, 0, -3, lights ? SP_WHITE : SP_BLACK);
        sp_object_destroy(set.scene, set.right);
        assert_shown(&set, 0, -3, SP_BLACK);
        clear_stage(&set);
    }
}

static void a_texture_can_come_from_memory(void **state)
{
    write_texture("blue.png", 0x0000ffff, 0x0000ffff, 0x0000ffff, 0x0000ffff);
    sp_model_file files[2] = {{"puppet.png"}};
    void *bytes = sp_file_read("blue.png", 1 << 20, &files[0].size);
    files[0].data = bytes;
    stage set = set_stage(*state, write_puppet(), &(sp_model_desc){.files = files});
    free(bytes);
    assert_shown(&set, 2, 0, sp_rgb(0, 0, 1));
    clear_stage(&set);
}

static void count_warning(void *user, sp_log_level level, const char *message)
{
    (void)message;
    *(int *)user += level == SP_LOG_WARNING;
}

static void an_image_is_read_once_and_is_srgb_only_where_it_is_a_colour(void **state)
{
    write_texture("a.png", 1, 2, 3, 4);
    const char *path = write_gltf(
        "'nodes': [{'name': 'a', 'mesh': 0}], 'images': [{'uri': 'a.png'}, {'uri': 'gone.png'}],"
        "'textures': [{'source': 0}, {'source': 0}, {'source': 1}], 'materials': [{"
        "'pbrMetallicRoughness': {'roughnessFactor': 0, 'baseColorTexture': {'index': 0},"
        "'metallicRoughnessTexture': {'index': 0}}, 'occlusionTexture': {'index': 1},"
        "'normalTexture': {'index': 2}, 'emissiveTexture': {'index': 2},"
        "'emissiveFactor': [1, 1, 1]}]");
    int warnings = 0;
    stage set = set_stage(*state, path, &(sp_model_desc){.logger = {count_warning, &warnings}});
    sp_object object = sp_scene_find(set.scene, set.left, "a");
    sp_pbr_desc desc = sp_pbr_describe(set.scene, sp_object_describe(set.scene, object).material);
    sp_pbr_map color = desc.maps[SP_PBR_MAP_COLOR];
    sp_pbr_map occlusion = desc.maps[SP_PBR_MAP_OCCLUSION];
    assert_int_equal(sp_texture_describe(*state, color.texture).format, SP_FORMAT_RGBA8_SRGB);
    assert_int_equal(sp_texture_describe(*state, occlusion.texture).format, SP_FORMAT_RGBA8);
    assert_int_equal(sp_texture_describe(*state, occlusion.texture).mips, 2);
    assert_int_equal(occlusion.texture.id, desc.maps[SP_PBR_MAP_METALLIC_ROUGHNESS].texture.id);
    assert_int_equal(occlusion.sampler.id, color.sampler.id);
    assert_near(desc.roughness, 0, 0);
    assert_near(desc.emissive.r, 0, 0);
    assert_int_equal(warnings, 1);
    clear_stage(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(each_copy_has_its_own_pose_and_plays_the_clips_by_name),
        device_test(a_model_that_is_stood_up_stays_up_as_it_plays),
        device_test(a_variant_changes_one_copy_and_can_be_undone),
        device_test(a_camera_follows_its_copy_whatever_its_scale),
        device_test(lights_come_only_when_asked_for_and_go_with_their_copy),
        device_test(a_texture_can_come_from_memory),
        device_test(an_image_is_read_once_and_is_srgb_only_where_it_is_a_colour),
    };
    return run_device_tests(tests);
}
