// How loaded models look. Most are a square that fills the screen, seen from its front.
#include "conformance/harness.h"
#include "model/samples.h"

#include <southpaw/model.h>

#include <stdio.h>
#include <string.h>

#define RED 0xff0000ff
#define GREEN 0x00ff00ff
#define BLUE 0x0000ffff
#define WHITE 0xffffffff

#define ONE_NODE "'nodes': [{'mesh': 0}],"
#define UNLIT "'extensions': {'KHR_materials_unlit': {}}"
#define IMAGE(uri, sampler)                                                                        \
    "'images': [{'uri': '" uri "'}], 'textures': [{'source': 0, 'sampler': 0}],"                   \
    "'samplers': [{'magFilter': 9728" sampler "}],"
#define TEXTURED(texture, rest)                                                                    \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" texture              \
    "}}," UNLIT rest "}]"
#define MOVED(transform) ", 'extensions': {'KHR_texture_transform': {" transform "}}"

static const float TOLERANCE = 2 / 255.0f;
static const sp_color BACKGROUND = {0, 0, 0, 1};
static const sp_camera FRONT = {
    .position = {0, 0, -5}, .projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 2};

typedef struct messages {
    int count;
    char last[512];
} messages;

static void keep_message(void *user, sp_log_level level, const char *message)
{
    messages *kept = user;
    kept->count += level == SP_LOG_WARNING;
    snprintf(kept->last, sizeof kept->last, "%s", message);
}

static const sp_image *draw(sp_scene *scene)
{
    sp_device *device = sp_scene_device(scene);
    assert_ok(sp_scene_draw(
        scene, &FRONT, &(sp_view_desc){.background = BACKGROUND, .tone_map = SP_TONE_MAP_NONE}));
    return test_read(device, sp_device_screen(device));
}

// Shows a model under one white light. Without `warnings`, there must be none.
static const sp_image *draw_model(sp_device *device, const char *path, sp_vec3 light, bool phong,
                                  messages *warnings)
{
    messages unexpected = {0};
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_light_create(scene, &(sp_light_desc){.direction = light, .specular = SP_BLACK});
    sp_model_desc desc = {.logger = {keep_message, warnings ? warnings : &unexpected},
                          .phong = phong};
    sp_model *model = sp_model_load(scene, path, &desc);
    assert_ok(sp_model_place(model, NULL).id);
    assert_string_equal(unexpected.last, "");
    const sp_image *picture = draw(scene);
    sp_model_destroy(model);
    sp_scene_destroy(scene);
    return picture;
}

// With Phong materials, whose light is simple to work out.
static const sp_image *draw_lit(sp_device *device, const char *path, sp_vec3 light,
                                messages *warnings)
{
    return draw_model(device, path, light, true, warnings);
}

static const sp_image *draw_file(sp_device *device, const char *path)
{
    return draw_lit(device, path, (sp_vec3){0, 0, 1}, NULL);
}

// Checks the middle of each quarter, in rows from the top, against a letter for its colour. Those
// are also the middles of a 2x2 texture's texels, to within a 64th.
static void assert_quarters(const sp_image *picture, const char *letters, float tolerance)
{
    for (int i = 0; i < 4; i++) {
        char letter = letters[i];
        sp_color expected = {letter == 'r' || letter == 'w', letter == 'g' || letter == 'w',
                             letter == 'b' || letter == 'w', 1};
        assert_pixel(picture, i % 2 ? 48 : 15, i / 2 ? 48 : 15, tolerance, expected);
    }
}

// An unlit material must look the same whether it is Phong or physically based.
static void assert_gltf_shows(sp_device *device, const char *members, const char *letters)
{
    const char *path = write_gltf(members);
    assert_quarters(draw_file(device, path), letters, TOLERANCE);
    if (strstr(members, UNLIT)) {
        assert_quarters(draw_model(device, path, (sp_vec3){0, 0, 1}, false, NULL), letters,
                        TOLERANCE);
    }
}

// Filtering mixes in a 64th of two neighbours, and 1/32 in linear light is 0.2 in sRGB.
static void assert_obj_shows(sp_device *device, const char *path, const char *letters)
{
    assert_quarters(draw_file(device, path), letters, 0.2f);
}

static const char *write_obj(const char *material)
{
    char text[512];
    snprintf(text, sizeof text, "\xef\xbb\xbfnewmtl paint\r\n%s", material);
    write_text("paint.mtl", text);
    return write_text("square.obj",
                      "mtllib PAINT.mtl\nusemtl paint\n" OBJ_SQUARE_POINTS OBJ_SQUARE_FACE);
}

static float to_srgb(float linear)
{
    return sp_color_to_srgb(sp_rgb(linear, 0, 0)).r;
}

static sp_color grey_of(float linear)
{
    return sp_rgb(to_srgb(linear), to_srgb(linear), to_srgb(linear));
}

static void textures_are_upright_and_not_mirrored(void **state)
{
    write_texture("four colours.png", RED, GREEN, BLUE, WHITE);
    assert_gltf_shows(*state, ONE_NODE IMAGE("four%20colours.png", "") TEXTURED("", ""), "rgbw");
    assert_obj_shows(*state, write_obj("Kd 0 0 0\nmap_Kd four colours.png\n"), "rgbw");
}

static void an_embedded_texture_is_read(void **state)
{
    // A TGA file of one green pixel.
    assert_gltf_shows(*state,
                      ONE_NODE IMAGE("data:image/png;base64,AAACAAAAAAAAAAAAAQABABgAAP8A", "")
                          TEXTURED("", ""),
                      "gggg");
}

static void a_texture_is_found_where_exporters_leave_it(void **state)
{
    make_sample_folder("Textures");
    write_texture("Textures/Wood.png", GREEN, RED, WHITE, BLUE);
    assert_obj_shows(*state, write_obj("map_Kd .\\textures\\WOOD.PNG\n"), "grwb");
    assert_obj_shows(*state, write_obj("map_Kd C:\\Users\\artist\\wood.png\n"), "grwb");
    assert_obj_shows(*state, write_obj("map_Kd /no/such/folder/Wood.png\n"), "grwb");
}

static void a_missing_or_broken_texture_is_a_warning_that_names_it(void **state)
{
    messages warnings = {0};
    sp_vec3 light = {0, 0, 1};
    const sp_image *picture =
        draw_lit(*state, write_obj("Kd 0 1 0\nmap_Kd gone.png\n"), light, &warnings);
    assert_quarters(picture, "gggg", TOLERANCE);
    assert_string_equal(warnings.last, "square.obj: texture \"gone.png\" was not found");
    write_text("broken.png", "This is no picture.");
    draw_lit(*state, write_obj("map_Kd broken.png\n"), light, &warnings);
    assert_non_null(strstr(warnings.last, "texture \"broken.png\" is left out: broken.png: not a"));
    assert_int_equal(warnings.count, 2);
}

static void wrap_modes_and_texture_transforms_are_followed(void **state)
{
    write_texture("a.png", RED, GREEN, BLUE, WHITE);
#define SHIFTED(sampler) ONE_NODE IMAGE("a.png", sampler) TEXTURED(MOVED("'offset': [1, 1]"), "")
    assert_gltf_shows(*state, SHIFTED(""), "rgbw");
    assert_gltf_shows(*state, SHIFTED(", 'wrapS': 33071"), "ggww");
    assert_gltf_shows(*state, SHIFTED(", 'wrapT': 33648"), "bwrg");
    assert_gltf_shows(*state, ONE_NODE IMAGE("a.png", "") TEXTURED(", 'texCoord': 1", ""), "grwb");
    assert_gltf_shows(*state,
                      ONE_NODE IMAGE("a.png", "")
                          TEXTURED(MOVED("'offset': [0, 0.5], 'scale': [1, 0.5]"), ""),
                      "bwbw");
    // A quarter turn reads (v / 2, 1 - u).
    assert_gltf_shows(*state,
                      ONE_NODE IMAGE("a.png", ", 'wrapT': 33071") TEXTURED(
                          MOVED("'offset': [0, 1], 'rotation': 1.5707963, 'scale': [1, 0.5]"), ""),
                      "brbr");
}

static void gltf_alpha_is_ignored_masked_or_blended(void **state)
{
    write_texture("a.png", 0xffffff00, 0xffffff66, 0xffffff99, WHITE);
#define WITH_ALPHA(rest) ONE_NODE IMAGE("a.png", "") TEXTURED("", rest)
    assert_gltf_shows(*state, WITH_ALPHA(""), "wwww");
    assert_gltf_shows(*state, WITH_ALPHA(", 'alphaMode': 'MASK'"), "..ww");
    assert_gltf_shows(*state, WITH_ALPHA(", 'alphaMode': 'MASK', 'alphaCutoff': 0.75"), "...w");
    assert_gltf_shows(*state, WITH_ALPHA(", 'alphaMode': 'MASK', 'alphaCutoff': 0"), "wwww");
    const sp_image *blended = draw_file(*state, write_gltf(WITH_ALPHA(", 'alphaMode': 'BLEND'")));
    assert_pixel(blended, 48, 15, TOLERANCE, sp_rgb(0.4f, 0.4f, 0.4f));
    assert_gltf_shows(*state,
                      ONE_NODE "'materials': [{'alphaMode': 'BLEND', 'pbrMetallicRoughness': "
                               "{'baseColorFactor': [0, 0, 0, 0]}}]",
                      "....");
}

static void obj_cut_outs_come_from_alpha_or_an_opacity_map(void **state)
{
    write_texture("leaf.png", GREEN, 0x00ff0000, GREEN, GREEN);
    write_texture("gloss.png", 0x00ff0010, 0x00ff0050, 0x00ff0090, 0x00ff00d0);
    write_texture("holes.png", WHITE, WHITE, 0x000000ff, WHITE);
    assert_obj_shows(*state, write_obj("map_Kd leaf.png\n"), "g.gg");
    assert_obj_shows(*state, write_obj("map_Kd leaf.png\nmap_d leaf.png\n"), "g.gg");
    assert_obj_shows(*state, write_obj("map_Kd gloss.png\n"), "gggg");
    assert_obj_shows(*state, write_obj("map_Kd gloss.png\nmap_d holes.png\n"), "gg.g");
    assert_obj_shows(*state, write_obj("Kd 1 0 0\nmap_d holes.png\n"), "rr.r");
    assert_pixel(draw_file(*state, write_obj("Kd 1 0 0\nd 0.4\n")), 15, 48, TOLERANCE,
                 sp_rgb(0.4f, 0, 0));
}

static void colours_are_lit_in_linear_light(void **state)
{
    write_texture("grey.png", 0xbcbcbcff, 0xbcbcbcff, 0xbcbcbcff, 0xbcbcbcff);
    const char *path = write_gltf(
        ONE_NODE IMAGE("grey.png", "") "'materials': [{'emissiveFactor': [0.1, 0.1, 0.1], "
                                       "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0},"
                                       "'baseColorFactor': [0.5, 0.5, 0.5, 1]}}]");
    // Code 0xbc is half of full light.
    assert_pixel(draw_lit(*state, path, (sp_vec3){0.6f, 0, 0.8f}, NULL), 9, 9, TOLERANCE,
                 grey_of(0.5f * 0.5f * 0.8f + 0.1f));
    path =
        write_text("painted.obj",
                   "v -1 -1 0 0.4 0.4 0.4\nv 3 -1 0 0.4 0.4 0.4\nv -1 3 0 0.4 0.4 0.4\nf 1 2 3\n");
    assert_pixel(draw_file(*state, path), 9, 9, TOLERANCE, sp_rgb(0.4f, 0.4f, 0.4f));
}

static void a_normal_map_tilts_to_the_right_and_up(void **state)
{
    // (0.36, 0.48, 0.8)
    write_texture("tilt.png", 0xadbde6ff, 0xadbde6ff, 0xadbde6ff, 0xadbde6ff);
    write_texture("heights.png", 0x202020ff, 0xe0e0e0ff, 0x808080ff, 0x404040ff);
    const char *path =
        write_gltf(ONE_NODE IMAGE("tilt.png", "") "'materials': [{'normalTexture': {'index': 0}}]");
    assert_pixel(draw_lit(*state, path, (sp_vec3){-0.6f, 0, 0.8f}, NULL), 9, 9, TOLERANCE,
                 grey_of(0.856f));
    assert_pixel(draw_lit(*state, path, (sp_vec3){0, 0.6f, 0.8f}, NULL), 9, 9, TOLERANCE,
                 grey_of(0.352f));
    assert_pixel(draw_file(*state, write_obj("Kd 1 1 1\nmap_Bump tilt.png\n")), 9, 9, TOLERANCE,
                 grey_of(0.8f));
    assert_obj_shows(*state, write_obj("Kd 1 1 1\nmap_Bump heights.png\n"), "wwww");
}

static void backs_are_culled_unless_double_sided_and_a_mirrored_node_keeps_its_front(void **state)
{
#define TURNED "'nodes': [{'mesh': 0, 'rotation': [0, 1, 0, 0]}],"
    assert_gltf_shows(*state, TURNED "'materials': [{}]", "....");
    assert_gltf_shows(*state, TURNED "'materials': [{'doubleSided': true}]", "wwww");
    assert_gltf_shows(*state, "'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}], 'materials': [{}]",
                      "wwww");
    assert_obj_shows(*state, write_text("back.obj", OBJ_SQUARE_POINTS "f 4 3 2 1\n"), "wwww");
}

// Two faces that meet in an upright ridge, each turned by the angle of this slope.
static const sp_image *draw_ridge(sp_device *device, const char *slope)
{
    char text[256];
    snprintf(text, sizeof text,
             "v -1 -1 0\nv -1 1 0\nv 0 -1 %s\nv 0 1 %s\nv 1 -1 0\nv 1 1 0\nf 1 3 4 2\nf 3 5 6 4\n",
             slope, slope);
    return draw_lit(device, write_text("ridge.obj", text), (sp_vec3){0.6f, 0, 0.8f}, NULL);
}

static void missing_normals_are_smooth_over_bends_and_sharp_at_creases(void **state)
{
    const sp_image *gentle = draw_ridge(*state, "0.25");
    assert_pixel(gentle, 31, 9, TOLERANCE, grey_of(0.8f));
    assert_pixel(gentle, 32, 9, TOLERANCE, grey_of(0.8f));
    const sp_image *sharp = draw_ridge(*state, "0.75");
    assert_pixel(sharp, 31, 9, TOLERANCE, grey_of(1));
    assert_pixel(sharp, 32, 9, TOLERANCE, grey_of(0.28f));
}

static void a_mesh_of_more_than_65536_vertices_draws_whole(void **state)
{
    enum {
        SIDE = 257
    };
    FILE *file = fopen("grid.obj", "wb");
    assert_non_null(file);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            fprintf(file, "v %.9g %.9g 0\n", x / 128.0 - 1, y / 128.0 - 1);
            if (x > 0 && y > 0) {
                fprintf(file, "f %d %d -1 -2\n", -SIDE - 2, -SIDE - 1);
            }
        }
    }
    assert_int_equal(fclose(file), 0);
    const sp_image *picture = draw_file(*state, "grid.obj");
    for (int i = 0; i < TEST_SCREEN_SIZE * TEST_SCREEN_SIZE; i++) {
        assert_pixel(picture, i % TEST_SCREEN_SIZE, i / TEST_SCREEN_SIZE, TOLERANCE, SP_WHITE);
    }
}

static void copies_share_draws_keep_their_nodes_and_go_with_the_model(void **state)
{
    sp_scene *scene = sp_scene_create(*state, NULL);
    sp_model *model = sp_model_load(
        scene,
        write_gltf("'materials': [{" UNLIT
                   "}], 'nodes': [{'name': 'arm', 'children': [1], 'scale': [0.5, 0.5, 1]},"
                   "{'name': 'hand', 'mesh': 0, 'translation': [0, 1, 2]}]"),
        NULL);
    assert_int_equal(sp_model_describe(model).triangles, 2);
    assert_quarters(draw(scene), "....", 0);
    sp_object left = sp_model_place(model, &(sp_object_desc){.position = {-0.5f, 0, 0}});
    for (int i = 0; i < 100; i++) {
        sp_object_destroy(scene, sp_model_place(model, NULL));
    }
    sp_model_place(model, &(sp_object_desc){.position = {0.5f, -1, 0}});
    assert_quarters(draw(scene), "w..w", 0);
    assert_int_equal(sp_scene_last_stats(scene).draws, 1);

    sp_object_info hand = sp_object_describe(scene, sp_scene_find(scene, left, "hand"));
    assert_string_equal(sp_object_describe(scene, hand.parent).name, "arm");
    assert_near(hand.world.m[3][2], -2, 0);
    sp_model_destroy(model);
    assert_quarters(draw(scene), "....", 0);
    sp_scene_destroy(scene);
}

static void a_failed_load_can_be_passed_on_and_keeps_its_error(void **state)
{
    sp_scene *scene = sp_scene_create(*state, NULL);
    sp_model *model = sp_model_load(scene, "absent.glb", NULL);
    assert_int_equal(sp_model_place(model, NULL).id, 0);
    assert_int_equal(sp_model_describe(model).triangles, 0);
    sp_model_destroy(model);
    assert_error_has("absent.glb: No such file");
    assert_null(sp_model_load(scene, write_deep_gltf(1), &(sp_model_desc){.anisotropy = 17}));
    assert_error_has("square.gltf");
    assert_error_has("anisotropy");
    assert_null(sp_model_load(NULL, "square.gltf", NULL));
    sp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(textures_are_upright_and_not_mirrored),
        device_test(an_embedded_texture_is_read),
        device_test(a_texture_is_found_where_exporters_leave_it),
        device_test(a_missing_or_broken_texture_is_a_warning_that_names_it),
        device_test(wrap_modes_and_texture_transforms_are_followed),
        device_test(gltf_alpha_is_ignored_masked_or_blended),
        device_test(obj_cut_outs_come_from_alpha_or_an_opacity_map),
        device_test(colours_are_lit_in_linear_light),
        device_test(a_normal_map_tilts_to_the_right_and_up),
        device_test(backs_are_culled_unless_double_sided_and_a_mirrored_node_keeps_its_front),
        device_test(missing_normals_are_smooth_over_bends_and_sharp_at_creases),
        device_test(a_mesh_of_more_than_65536_vertices_draws_whole),
        device_test(copies_share_draws_keep_their_nodes_and_go_with_the_model),
        device_test(a_failed_load_can_be_passed_on_and_keeps_its_error),
    };
    return run_device_tests(tests);
}
