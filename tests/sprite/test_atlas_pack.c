// Packing loose pictures.
#include "canvas.h"

#include <stdio.h>

enum {
    PICTURE_COUNT = 40
};

// Noise, inside a clear margin of up to three texels at the left and top.
static sp_image *random_picture(uint64_t *seed)
{
    int width = 4 + (int)(test_random(seed) % 12);
    int height = 4 + (int)(test_random(seed) % 12);
    int margin = (int)(test_random(seed) % 4);
    sp_image *image = sp_image_create(&(sp_image){.width = width, .height = height});
    assert_ok(image);
    for (int i = 0; i < width * height; i++) {
        bool inside = i % width >= margin && i / width >= margin;
        ((uint32_t *)image->data)[i] = inside ? test_random(seed) : 0;
    }
    return image;
}

static const sp_image *draw_enlarged(void **state, sp_sprite sprite, int variant)
{
    canvas *c = canvas_begin(state);
    sprite.position = (sp_vec2){32, 32};
    sprite.origin = (sp_vec2){0.5f, 0.5f};
    sprite.scale = &(sp_vec2){2, 4};
    sprite.flip_x = variant & 1;
    sprite.flip_y = variant & 2;
    assert_ok(sp_draw_sprite(c->batch, &sprite));
    return canvas_end(c);
}

static void packed_frames_draw_like_their_pictures_across_several_textures(void **state)
{
    canvas *c = *state;
    sp_atlas_entry entries[PICTURE_COUNT];
    uint64_t seed = 5;
    for (int i = 0; i < PICTURE_COUNT; i++) {
        entries[i] = (sp_atlas_entry){.image = random_picture(&seed)};
    }
    sp_atlas *atlas = sp_atlas_create(c->device, &(sp_atlas_desc){entries, PICTURE_COUNT, 40});
    assert_ok(atlas);
    const sp_sprite_frame *frames = sp_atlas_describe(atlas).frames;
    bool several = false;
    for (int i = 0; i < PICTURE_COUNT; i++) {
        sp_texture loose = sp_texture_create(c->device, &(sp_texture_desc){entries[i].image});
        const sp_image *expected = draw_enlarged(state, (sp_sprite){loose}, i);
        test_assert_alike(draw_enlarged(state, (sp_sprite){.frame = &frames[i]}, i), expected,
                          (test_tolerance){.steps = 2});
        sp_texture_info page = sp_texture_describe(c->device, frames[i].texture);
        assert_true(page.width <= 40 && page.height <= 40);
        several |= frames[i].texture.id != frames[0].texture.id;
        sp_image_destroy((sp_image *)entries[i].image);
    }
    assert_true(several);
    sp_atlas_destroy(atlas);
}

static void entries_give_names_and_animations_in_their_order(void **state)
{
    canvas *c = *state;
    sp_image *clear = letter_image("... ...");
    assert_ok(sp_image_save(clear, "clear.png"));
    const sp_atlas_entry entries[] = {
        {"b", .image = clear, .animation = "walk", .duration = 2},
        {.path = "clear.png", .animation = "idle", .pivot = {0.5f, 1}},
        {"a", .image = clear, .animation = "walk"},
        {"a", .image = clear},
    };
    sp_atlas *atlas = sp_atlas_create(c->device, &(sp_atlas_desc){entries, 4});
    sp_image_destroy(clear);
    sp_atlas_info info = sp_atlas_describe(atlas);
    assert_int_equal(info.animation_count, 2);
    assert_ptr_equal(sp_atlas_find_frame(atlas, "a"), &info.frames[2]);
    assert_near(sp_atlas_find_frame(atlas, "clear.png")->pivot.y, 1, 0);
    const sp_sprite_animation *walk = sp_atlas_find_animation(atlas, "walk");
    assert_string_equal(sp_sprite_animation_frame(walk, 1.9)->name, "b");
    assert_string_equal(sp_sprite_animation_frame(walk, 2.05)->name, "a");
    assert_int_not_equal(walk->frames[1].texture.id, 0);
    assert_null(sp_atlas_find_frame(atlas, "z"));
    assert_error_has("no frame \"z\"");
    assert_null(sp_atlas_find_animation(atlas, "run"));
    assert_error_has("no animation \"run\"");
    sp_atlas_destroy(atlas);
}

static void assert_entry_found(const sp_atlas *atlas, const sp_atlas_entry *entries, int index,
                               int animations)
{
    sp_atlas_info info = sp_atlas_describe(atlas);
    const sp_sprite_frame *frame = sp_atlas_find_frame(atlas, entries[index].name);
    const sp_sprite_animation *animation = sp_atlas_find_animation(atlas, entries[index].animation);
    assert_ptr_equal(frame, &info.frames[index]);
    assert_ptr_equal(animation, &info.animations[index % animations]);
    assert_string_equal(animation->frames[index / animations].name, frame->name);
}

// Their animations interleave, and they fill many textures.
static void twenty_thousand_pictures_keep_their_names_animations_and_texels(void **state)
{
    enum {
        COUNT = 20000,
        ANIMATIONS = 5000
    };
    static char names[COUNT][8];
    static sp_atlas_entry entries[COUNT];
    sp_image *images[] = {letter_image("RG"), letter_image("B Y W"), letter_image("GWR")};
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "%d", COUNT - i);
        entries[i] =
            (sp_atlas_entry){names[i], .image = images[i % 3], .animation = names[i % ANIMATIONS]};
    }
    canvas *c = canvas_begin(state);
    sp_atlas *atlas = sp_atlas_create(c->device, &(sp_atlas_desc){entries, COUNT, .max_size = 64});
    assert_ok(atlas);
    assert_int_equal(sp_atlas_describe(atlas).animation_count, ANIMATIONS);
    for (int i = 0; i < COUNT; i++) {
        assert_entry_found(atlas, entries, i, ANIMATIONS);
    }
    for (int i = 0; i < 20; i++) {
        const sp_sprite_frame *frame = sp_atlas_find_frame(atlas, names[(size_t)i * 1000]);
        sp_draw_sprite(c->batch, &(sp_sprite){.frame = frame, .position = {i * 3, 0}});
    }
    const sp_image *image = canvas_end(c);
    for (int i = 0; i < 20; i++) {
        const char *const letters[] = {"RGK KKK", "BKK YKK WKK", "GWR KKK"};
        assert_letters(image, i * 3, 0, letters[i * 1000 % 3]);
    }
    sp_atlas_destroy(atlas);
    for (int i = 0; i < 3; i++) {
        sp_image_destroy(images[i]);
    }
}

static void an_entry_that_cannot_be_packed_is_named(void **state)
{
    canvas *c = *state;
    sp_image *wide = letter_image("RRRRR");
    sp_atlas_entry entries[] = {{"wide", .image = wide}, {.path = "absent.png"}};
    assert_null(sp_atlas_create(c->device, &(sp_atlas_desc){entries, 2, .max_size = 4}));
    assert_error_has("\"wide\" is 5x1, but max_size is 4");
    assert_null(sp_atlas_create(c->device, &(sp_atlas_desc){entries, 2}));
    assert_error_has("entry 1: absent.png");
    assert_null(sp_atlas_create(c->device, NULL));
    assert_error_has("entries");
    sp_image_destroy(wide);
}

static const struct CMUnitTest tests[] = {
    canvas_test(packed_frames_draw_like_their_pictures_across_several_textures),
    canvas_test(entries_give_names_and_animations_in_their_order),
    canvas_test(twenty_thousand_pictures_keep_their_names_animations_and_texels),
    canvas_test(an_entry_that_cannot_be_packed_is_named),
};
TEST_LIST(atlas_pack_tests, tests);
