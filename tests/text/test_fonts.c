// Font files, and the system's fonts. What those draw differs between machines, so it is measured
// and never read through the harness.
#include "lists.h"

#include "base/file.h"
#include "box_font.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include "base/files/disk.h"

#include <windows.h>
#endif

static float width_of(void **state, sp_font *font, const char *text)
{
    return sp_measure_text(((canvas *)*state)->batch, &(sp_text_desc){font}, text).width;
}

static void a_font_loads_from_a_file_with_any_name(void **state)
{
    box_font_file *file = box_font_write(BOX_KERN);
    assert_ok(sp_file_write("字 é.TTF", file->bytes, file->size));
    sp_font *font = sp_font_load("字 é.TTF");
    assert_near(width_of(state, font, "ab"), 16, 0);
    sp_font_destroy(font);
    free(file);
}

static void a_broken_font_gets_an_error_with_the_file_and_the_cause(void **state)
{
    (void)state;
    box_font_file *file = box_font_write(BOX_KERN);
    assert_ok(sp_file_write("cut.ttf", file->bytes, file->size / 2));
    assert_null(sp_font_load("cut.ttf"));
    assert_error_has("cut.ttf: it is not a font, or is broken (");
    assert_null(sp_font_load("absent.ttf"));
    assert_error_has("absent.ttf");
    assert_null(sp_font_load(NULL));
    assert_null(
        sp_font_create(&(sp_font_desc){.data = file->bytes, .size = file->size, .index = 3}));
    assert_error_has("face 3");
    free(file);
}

static void damaged_kerning_never_breaks_a_font(void **state)
{
    enum {
        GPOS_SIZE = 160
    };
    uint64_t seed = 7;
    for (int round = 0; round < 100; round++) {
        box_font_file *file = box_font_write(BOX_GPOS);
        for (int i = 0; i < 3; i++) {
            size_t at = file->size - 1 - test_random(&seed) % GPOS_SIZE;
            file->bytes[at] = (uint8_t)test_random(&seed);
        }
        sp_font *font = sp_font_create(&(sp_font_desc){.data = file->bytes, .size = file->size});
        assert_ok(font);
        assert_true(width_of(state, font, "AVAaV") > 0);
        sp_font_destroy(font);
        free(file);
    }
}

static void a_monochrome_font_has_no_grey(void **state)
{
    canvas *c = canvas_begin(state);
    box_font_file *file = box_font_write(BOX_KERN);
    sp_font *font = sp_font_create(
        &(sp_font_desc){.data = file->bytes, .size = file->size, .monochrome = true});
    sp_draw_text(c->batch, &(sp_text_desc){font, 21, .position = {3.4f, 0.3f}}, "a");
    const sp_image *image = canvas_end(c);
    sp_irect ink = ink_bounds(image);
    assert_in_range(ink.width, 7, 9);
    assert_near(ink_amount(image), ink.width * ink.height, 0);
    sp_font_destroy(font);
    free(file);
}

static void families_come_from_the_system(void **state)
{
    sp_font *mono = sp_font_create(&(sp_font_desc){.family = "monospace"});
    sp_font *bold = sp_font_create(&(sp_font_desc){.bold = true});
    assert_ok(mono && bold);
    assert_near(width_of(state, mono, " iiii "), width_of(state, mono, " WWWW "), 1e-3);
    assert_true(width_of(state, NULL, "iiii") < width_of(state, NULL, "WWWW") / 2);
    assert_true(width_of(state, NULL, "iiii") < width_of(state, bold, "iiii"));
    assert_true(width_of(state, NULL, " AV ") <
                width_of(state, NULL, " A") + width_of(state, NULL, "V "));
    sp_font_destroy(mono);
    sp_font_destroy(bold);
}

static void a_missing_character_comes_from_the_fallback_and_then_the_system(void **state)
{
    sp_font *boxes = box_font(BOX_KERN);
    assert_near(width_of(state, boxes, " WWW ") - width_of(state, boxes, "  "),
                width_of(state, NULL, " WWW ") - width_of(state, NULL, "  "), 1e-3);
    assert_near(width_of(state, boxes, "\U0010fffd"), 8, 0);

    sp_font *mono = sp_font_create(&(sp_font_desc){.family = "monospace"});
    box_font_file *file = box_font_write(BOX_KERN);
    sp_font *both =
        sp_font_create(&(sp_font_desc){.data = file->bytes, .size = file->size, .fallback = mono});
    assert_near(width_of(state, both, "alla"), 16 + width_of(state, mono, "ll"), 1e-3);
    sp_font_destroy(both);
    sp_font_destroy(mono);
    sp_font_destroy(boxes);
    free(file);
}

static void with_no_font_text_fails_clearly_and_the_rest_is_drawn(void **state)
{
#ifdef _WIN32
    (void)state;
    skip();
#else
    static const char no_folders[] = "<fontconfig><cachedir>.</cachedir></fontconfig>";
    assert_ok(sp_file_write("fonts.conf", no_folders, strlen(no_folders)));
    char *path = realpath("fonts.conf", NULL);
    setenv("FONTCONFIG_FILE", path, true);
    free(path);
    canvas *c = canvas_begin(state);
    bool drawn = sp_draw_text(c->batch, NULL, "a") || sp_draw_text(c->batch, NULL, "b");
    unsetenv("FONTCONFIG_FILE");
    assert_false(drawn);
    assert_error_has("no font is installed");
    assert_int_equal(c->messages--, 1);
    assert_true(sp_draw_rect(c->batch, (sp_rect){1, 2, 3, 4}, SP_RED, NULL));
    assert_ok(sp_sprite_batch_end(c->batch));
    sp_image *image = sp_texture_read(c->device, sp_device_screen(c->device), 0, 0);
    assert_ink(image, 1, 2, 3, 4);
    sp_image_destroy(image);
#endif
}

#ifdef _WIN32
// No code page has both of these letters.
static void a_font_installed_for_one_user_is_found_whatever_the_users_name(void **state)
{
    box_font_file *file = box_font_write(BOX_KERN);
    char folder[SP_PATH_SIZE] = "";
    static const char *const parts[] = {"字 ש", "/Microsoft", "/Windows", "/Fonts"};
    for (int i = 0; i < 4; i++) {
        strncat(folder, parts[i], SP_PATH_SIZE / 2);
        sp_disk_make_folder(folder);
    }
    assert_ok(sp_file_write("字 ש/Microsoft/Windows/Fonts/é.TTF", file->bytes, file->size));
    free(file);
    wchar_t before[MAX_PATH] = L"";
    GetEnvironmentVariableW(L"LOCALAPPDATA", before, MAX_PATH);
    SetEnvironmentVariableW(L"LOCALAPPDATA", L"字 ש");
    sp_font *font = sp_font_create(&(sp_font_desc){.family = "monospace"});
    float width = width_of(state, font, "\u4e00\u4e01");
    SetEnvironmentVariableW(L"LOCALAPPDATA", before);
    assert_near(width, 32, 0);
    sp_font_destroy(font);
}
#endif

static const struct CMUnitTest tests[] = {
    canvas_test(a_font_loads_from_a_file_with_any_name),
    canvas_test(a_broken_font_gets_an_error_with_the_file_and_the_cause),
    canvas_test(damaged_kerning_never_breaks_a_font),
    canvas_test(a_monochrome_font_has_no_grey),
    canvas_test(families_come_from_the_system),
#ifdef _WIN32
    canvas_test(a_font_installed_for_one_user_is_found_whatever_the_users_name),
#endif
    canvas_test(a_missing_character_comes_from_the_fallback_and_then_the_system),
    canvas_test(with_no_font_text_fails_clearly_and_the_rest_is_drawn),
};
TEST_LIST(font_tests, tests);
