// TexturePacker's and Aseprite's files.
#include "canvas.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FRAME "'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}"
#define META "'meta': {'image': 'shéet.png'}"
#define TAG(fields) "{'frames': [{" FRAME "}], 'meta': {'frameTags': [{'name': 't', " fields "}]}}"

// Saves a sheet, and `json` with its single quotes made double, and loads them.
static sp_atlas *load(canvas *c, const char *json)
{
    sp_image *sheet = letter_image("WYRK WBGK WWYK");
    assert_ok(sp_image_save(sheet, "shéet.png"));
    sp_image_destroy(sheet);
    char text[1024];
    size_t size = strlen(json);
    for (size_t i = 0; i < size; i++) {
        text[i] = json[i] == '\'' ? '"' : json[i];
    }
    assert_ok(sp_file_write("my atlas.json", text, size));
    return sp_atlas_load(c->device, "./my atlas.json");
}

static void a_rotated_and_trimmed_frame_is_restored_and_flips_as_a_whole(void **state)
{
    canvas *c = canvas_begin(state);
    sp_atlas *atlas = load(c, "{'frames': {'a': {'frame': {'x': 1, 'y': 0, 'w': 3, 'h': 2},"
                              "'rotated': true, 'spriteSourceSize': {'x': 2, 'y': 1},"
                              "'sourceSize': {'w': 5, 'h': 3}, 'pivot': {'x': 0.5, 'y': 1}}},"
                              "'animations': {'twice': ['a', 'a']}, " META "}");
    assert_ok(atlas);
    const sp_sprite_frame *frame = &sp_atlas_find_animation(atlas, "twice")->frames[1];
    assert_near(frame->pivot.x, 0.5, 0);
    sp_draw_sprite(c->batch, &(sp_sprite){.frame = frame});
    sp_draw_sprite(
        c->batch, &(sp_sprite){.frame = frame, .position = {0, 3}, .flip_x = true, .flip_y = true});
    assert_letters(canvas_end(c), 0, 0, "KKKKK KKRGY KKYBW WBYKK YGRKK KKKKK");
    sp_atlas_destroy(atlas);
}

static void tags_and_durations_load_from_a_file_saved_on_windows(void **state)
{
    sp_atlas *atlas =
        load(*state,
             "\xef\xbb\xbf{'frames': [\r\n{'filename': 'a', " FRAME ", 'duration': 250},\r\n"
             "{'filename': 'b', " FRAME ", 'duration': 50}],\r\n"
             "'meta': {'image': 'C:\\\\Art\\\\shéet.png', 'frameTags': [{'name': 'Go', 'from': 0,"
             "'to': 1, 'direction': 'pingpong_reverse', 'repeat': '2'}]}}\r\n\r\n");
    assert_ok(atlas);
    const sp_sprite_animation *animation = sp_atlas_find_animation(atlas, "Go");
    assert_string_equal(sp_sprite_animation_frame(animation, 0.06)->name, "a");
    assert_near(sp_sprite_animation_duration(animation), 0.35, 1e-6);
    sp_atlas_destroy(atlas);
}

static void a_bad_atlas_gets_an_error_with_the_file_and_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "line 1: malformed JSON"},
        {"{\n'frames': [\n{,}]}", "line 3: malformed JSON"},
        {"{'frames': [{" FRAME "}], " META "}\n}", "line 2: malformed JSON"},
        {"[1, 2]", "no \"frames\""},
        {"{'frames': [{" FRAME "}]}", "no \"image\""},
        {"{'frames': [{" FRAME "}], 'meta': {'image': 'gone.png'}}", "gone.png"},
        {"{'frames': {'a': 1}}", "(\"a\"): \"frame\" is missing"},
        {"{'frames': {'a': {'frame': {'x': -1}}}}", "\"x\" is -1"},
        {"{'frames': {'a': {'frame': {'x': 1e99}}}}", "\"x\" is 1e+99"},
        {"{'frames': {'a': {'frame': {'x': 0, 'y': '0'}}}}", "\"y\" is not a number"},
        {"{'frames': {'a': {" FRAME ", 'rotated': 90}}}", "\"rotated\""},
        {"{'frames': {'far': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 1}, 'rotated': true}}," META
         "}",
         "(\"far\"), 1x4 at (0, 0), lies outside the 4x3 image"},
        {"{'frames': {'a': {" FRAME "}}, 'animations': {'w': ['b']}}", "no frame \"b\""},
        {TAG("'from': 0, 'to': 1"), "tag \"t\": it runs from 0 to 1"},
        {TAG("'from': 0, 'to': 0, 'direction': 'up'"), "\"direction\""},
        {TAG("'from': 0, 'to': 0, 'repeat': 'x'"), "\"repeat\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_null(load(*state, cases[i][0]));
        assert_error_has("my atlas.json: ");
        assert_error_has(cases[i][1]);
    }
    assert_null(sp_atlas_load(((canvas *)*state)->device, "absent.json"));
    assert_error_has("absent.json");
}

enum {
    FILE_COLUMN = 0,
    FRAMES_COLUMN = 4,
    ROTATED_COLUMN,
    TRIMMED_COLUMN,
    TAGS_COLUMN,
    DURATIONS_COLUMN,
    COLUMN_COUNT,
};

static void assert_tags(sp_atlas_info info, const char *expected)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    char tags[256] = "";
    for (int i = 0; *expected && i < info.animation_count; i++) {
        const sp_sprite_animation *tag = &info.animations[i];
        int from = (int)(tag->frames - info.frames);
        snprintf(tags + strlen(tags), sizeof tags - strlen(tags), "%s%s:%d-%d:%s", i ? ", " : "",
                 tag->name, from, from + tag->frame_count - 1, directions[tag->direction]);
    }
    assert_string_equal(tags, expected);
}

static void assert_matches_row(sp_device *device, char *columns[COLUMN_COUNT])
{
    char path[256];
    snprintf(path, sizeof path, "atlases/%s", columns[FILE_COLUMN]);
    sp_atlas *atlas = sp_atlas_load(device, test_data_path(path));
    assert_ok(atlas);
    sp_atlas_info info = sp_atlas_describe(atlas);
    assert_int_equal(info.frame_count, strtol(columns[FRAMES_COLUMN], NULL, 10));
    int rotated = 0;
    char *duration = columns[DURATIONS_COLUMN];
    for (int i = 0; i < info.frame_count; i++) {
        rotated += info.frames[i].rotated;
        assert_near(info.frames[i].duration * 1000, strtod(duration, &duration), 1e-3);
        duration += *duration == ',';
    }
    assert_int_equal(rotated, strtol(columns[ROTATED_COLUMN], NULL, 10));
    assert_tags(info, columns[TAGS_COLUMN]);
    sp_atlas_destroy(atlas);
}

static void the_tools_own_atlases_match_their_index(void **state)
{
    size_t size;
    char *index = sp_file_read(test_data_path("atlases/index.tsv"), 1 << 20, &size);
    assert_ok(index);
    int rows = 0;
    for (char *line = strchr(index, '\n'); line && line[1]; line = strchr(line + 1, '\n'), rows++) {
        char *columns[COLUMN_COUNT];
        for (int i = 0; i < COLUMN_COUNT; i++) {
            columns[i] = ++line;
            line += strcspn(line, "\t");
            *line = 0;
        }
        assert_matches_row(((canvas *)*state)->device, columns);
    }
    assert_int_equal(rows, 6);
    free(index);
}

// The pictures stay out of the digest, which must not depend on outside data being there.
static sp_image *draw_alone(canvas *c, sp_sprite sprite)
{
    sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &(sp_color){0}});
    assert_ok(sp_draw_sprite(c->batch, &sprite) && sp_sprite_batch_end(c->batch));
    return sp_texture_read(c->device, sp_device_screen(c->device), 0, 0);
}

static void cityscene_frames_draw_like_their_originals(void **state)
{
    canvas *c = *state;
    sp_atlas *atlas = sp_atlas_load(c->device, test_data_path("atlases/cityscene/cityscene.json"));
    sp_atlas_info info = sp_atlas_describe(atlas);
    assert_int_equal(info.frame_count, 9);
    for (const sp_sprite_frame *frame = info.frames; frame < info.frames + 9; frame++) {
        char path[256];
        snprintf(path, sizeof path, "atlases/cityscene/originals/%s.png", frame->name);
        assert_ok(sp_device_resize(c->device, (int)frame->size.x, (int)frame->size.y));
        sp_image *original =
            draw_alone(c, (sp_sprite){sp_texture_load(c->device, test_data_path(path))});
        sp_image *packed = draw_alone(c, (sp_sprite){.frame = frame});
        test_assert_alike(packed, original, (test_tolerance){.steps = 1});
        sp_image_destroy(original);
        sp_image_destroy(packed);
    }
    sp_atlas_destroy(atlas);
}

static const struct CMUnitTest tests[] = {
    canvas_test(a_rotated_and_trimmed_frame_is_restored_and_flips_as_a_whole),
    canvas_test(tags_and_durations_load_from_a_file_saved_on_windows),
    canvas_test(a_bad_atlas_gets_an_error_with_the_file_and_the_cause),
    canvas_test(the_tools_own_atlases_match_their_index),
    canvas_test(cityscene_frames_draw_like_their_originals),
};
TEST_LIST(atlas_file_tests, tests);
