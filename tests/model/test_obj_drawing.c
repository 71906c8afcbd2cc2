// How OBJ files look, with their materials and textures on disk. Each is a square that fills the
// screen.
#include "base/file.h"
#include "base/memory.h"
#include "conformance/harness.h"
#include "model/samples.h"

#include <southpaw/model.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#endif

enum {
    WARNINGS_SIZE = 1024
};

static char warnings[WARNINGS_SIZE];

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    size_t length = strlen(warnings);
    snprintf(warnings + length, WARNINGS_SIZE - length, "%s",
             level == SP_LOG_WARNING ? message : "");
}

// One white light faces the square.
static const sp_image *draw(sp_device *device, const char *library)
{
    char text[256];
    snprintf(text, sizeof text, "mtllib %s\nusemtl a\n" OBJ_SQUARE_POINTS OBJ_SQUARE_FACE, library);
    *warnings = '\0';
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_light_create(scene, &(sp_light_desc){.direction = {0, 0, 1}, .specular = SP_BLACK});
    sp_model *model = sp_model_load(scene, write_text("square.obj", text),
                                    &(sp_model_desc){.logger = {keep_warning}});
    assert_ok(sp_model_place(model, NULL).id);
    sp_camera camera = {
        .position = {0, 0, -5}, .projection = SP_PROJECTION_ORTHOGRAPHIC, .height = 2};
    assert_ok(
        sp_scene_draw(scene, &camera, &(sp_view_desc){.background = SP_BLACK, .exposure = 0.5f}));
    sp_model_destroy(model);
    sp_scene_destroy(scene);
    return test_read(device, sp_device_screen(device));
}

// Each of its quarters is 4 texels wide, so that filtering leaves their middles pure.
static void write_quarters(const char *path)
{
    static const uint8_t COLORS[][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    sp_image *image = sp_image_create(&(sp_image){.width = 8, .height = 8});
    assert_ok(image);
    for (size_t i = 0; i < 64; i++) {
        memcpy((uint8_t *)image->data + 4 * i, COLORS[i / 32 * 2 + i % 8 / 4], 4);
    }
    assert_ok(sp_image_save(image, path));
    sp_image_destroy(image);
}

static void assert_tiled(const sp_image *picture, int tiles)
{
    assert_string_equal(warnings, "");
    int side = TEST_SCREEN_SIZE / (2 * tiles);
    for (int y = 0; y < 2 * tiles; y++) {
        for (int x = 0; x < 2 * tiles; x++) {
            int quarter = y % 2 * 2 + x % 2;
            assert_pixel(picture, x * side + side / 2, y * side + side / 2, 2 / 255.0f,
                         sp_rgb(quarter % 3 == 0, quarter % 2 == 1, quarter >= 2));
        }
    }
}

static void a_map_with_two_numbers_or_a_trailing_space_is_drawn(void **state)
{
    write_quarters("t.png");
    assert_tiled(draw(*state, write_text("a.mtl", "newmtl a\nmap_Kd -s 1 1 t.png\n")), 1);
    assert_tiled(draw(*state, write_text("a.mtl", "newmtl a\nmap_Kd t.png \n")), 1);
}

static void a_scaled_map_is_tiled(void **state)
{
    write_quarters("t.png");
    assert_tiled(draw(*state, write_text("a.mtl", "newmtl a\nmap_Kd -s 4 4 1 t.png\n")), 4);
}

static void an_offset_moves_a_map_with_v_upward(void **state)
{
    write_quarters("t.png");
    const sp_image *picture =
        draw(*state, write_text("a.mtl", "newmtl a\nmap_Kd -s 0.5 0.5 -o 0 0.5 t.png\n"));
    assert_pixel(picture, 32, 32, 2 / 255.0f, sp_rgb(1, 0, 0));
}

static void a_texture_is_beside_its_material_file_or_else_the_model(void **state)
{
    mkdir("paints", 0777);
    write_quarters("paints/near.png");
    write_texture("near.png", 255, 255, 255, 255);
    write_quarters("far.png");
    assert_tiled(draw(*state, write_text("paints/a.mtl", "newmtl a\nmap_Kd near.png\n")), 1);
    assert_tiled(draw(*state, "paints\\A.mtl"), 1);
    assert_tiled(draw(*state, write_text("paints/a.mtl", "newmtl a\nmap_Kd far.png\n")), 1);
}

static void a_material_that_cannot_be_had_is_grey_with_a_warning(void **state)
{
    static const char WIDE[] = "\xff\xfen\0e\0w\0m\0t\0l\0 \0a\0\n\0";
    assert_ok(sp_file_write("wide.mtl", WIDE, sizeof WIDE - 1));
    const char *const cases[][2] = {
        {"wide.mtl", "\"wide.mtl\" is left out"},
        {write_text("bare.mtl", "Kd 1 0 0\nmap_Kd t.png\n"), "\"bare.mtl\", line 1"},
        {write_text("other.mtl", "newmtl b\nKd 1 0 0\n"), "material \"a\" is not defined"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        // 0.6 in linear light.
        assert_pixel(draw(*state, cases[i][0]), 9, 9, 2 / 255.0f, sp_rgb(0.798f, 0.798f, 0.798f));
        assert_non_null(strstr(warnings, cases[i][1]));
    }
}

static void a_physical_materials_maps_stand_for_its_factors(void **state)
{
    write_texture("white.png", ~0u, ~0u, ~0u, ~0u);
    write_texture("dark.png", 0x666666ff, 0x666666ff, 0x666666ff, 0x666666ff);
    write_texture("light.png", 0xccccccff, 0xccccccff, 0xccccccff, 0xccccccff);
    const char *const cases[][2] = {
        {"Kd 0.1\nmap_Kd white.png\nPr 0\nPm 0\nmap_Pr dark.png\nmap_Pm light.png",
         "Pr 0.4\nPm 0.8"},
        {"Pm 0.8\nmap_Pr dark.png\nbump dark.png", "Pr 0.4\nPm 0.8"},
        {"Pr 0.8\nmap_Pm dark.png", "Pr 0.8\nPm 0.4"},
        {"Pr 0.8\nPm 0.4\nmap_Pm gone.png", "Pr 0.8\nPm 0.4"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        const sp_image *pictures[2];
        for (int side = 0; side < 2; side++) {
            char text[256];
            snprintf(text, sizeof text, "newmtl a\nKd 1\n%s\n", cases[i][side]);
            pictures[side] = draw(*state, write_text("a.mtl", text));
        }
        test_assert_alike(pictures[0], pictures[1], (test_tolerance){.steps = 1});
    }
    write_texture("holes.png", 0xff, 0xff, ~0u, ~0u);
    const sp_image *cut = draw(*state, write_text("a.mtl", "newmtl a\nPr 1\nmap_d holes.png\n"));
    assert_pixel(cut, 16, 16, 0, SP_BLACK);
    assert_true(test_pixel(cut, 16, 48).g > 0.25f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_map_with_two_numbers_or_a_trailing_space_is_drawn),
        device_test(a_scaled_map_is_tiled),
        device_test(an_offset_moves_a_map_with_v_upward),
        device_test(a_texture_is_beside_its_material_file_or_else_the_model),
        device_test(a_material_that_cannot_be_had_is_grey_with_a_warning),
        device_test(a_physical_materials_maps_stand_for_its_factors),
    };
    return run_device_tests(tests);
}
