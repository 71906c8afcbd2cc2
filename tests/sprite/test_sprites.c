// Where a sprite lands, and which texels it shows.
#include "canvas.h"

static void a_source_rectangle_shows_nothing_of_its_neighbours(void **state)
{
    for (int half = 0; half < 2; half++) {
        canvas *c = canvas_begin(state);
        sp_draw_sprite(c->batch, &(sp_sprite){.texture = letter_texture(c->device, "RRBB RRBB"),
                                              .source = &(sp_rect){0, 0, 2, 2},
                                              .position = {half ? 10.5f - 32 : 0, 0},
                                              .size = &(sp_vec2){64, 64}});
        const sp_image *image = canvas_end(c);
        for (int x = 0; x < 64; x++) {
            assert_pixel(image, x, 30, 0, !half || x < 42 ? SP_RED : SP_BLACK);
        }
    }
}

static void a_shrunken_source_takes_nothing_from_the_mips(void **state)
{
    canvas *c = canvas_begin(state);
    sp_image *image = letter_image("RRRBBBBB RRRBBBBB RRRBBBBB RRRBBBBB");
    sp_texture texture =
        sp_texture_create(c->device, &(sp_texture_desc){.image = image, .generate_mips = true});
    sp_image_destroy(image);
    sp_draw_sprite(c->batch,
                   &(sp_sprite){texture, &(sp_rect){0, 0, 3, 4}, .size = &(sp_vec2){1, 1}});
    assert_letters(canvas_end(c), 0, 0, "RK KK");
}

static void clear_texels_leave_no_dark_fringe(void **state)
{
    canvas *c = *state;
    sp_image *file = letter_image("W.");
    assert_ok(sp_image_save(file, "fringe.png"));
    sp_image_destroy(file);
    sp_texture texture = sp_texture_load(c->device, "fringe.png");
    sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &(sp_color){1, 1, 1, 1}});
    sp_draw_sprite(c->batch, &(sp_sprite){texture, .size = &(sp_vec2){64, 8}});
    sp_draw_sprite(c->batch, &(sp_sprite){texture, .position = {0, 8}, .size = &(sp_vec2){1, 1}});
    const sp_image *image = canvas_end(c);
    for (int x = 0; x < 64; x++) {
        assert_pixel(image, x, 4, STEP, SP_WHITE);
    }
    assert_pixel(image, 0, 8, STEP, SP_WHITE);
}

static void flips_mirror_a_sprite_where_it_stands(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture texture = letter_texture(c->device, "RGBW YYYR");
    sp_draw_sprite(c->batch, &(sp_sprite){texture, .position = {10, 0}, .flip_x = true});
    sp_draw_sprite(c->batch, &(sp_sprite){texture, .position = {10, 2}, .flip_y = true});
    assert_letters(canvas_end(c), 9, 0, "KWBGRK KRYYYK KYYYRK KRGBWK KKKKKK");
}

static void a_sprite_on_whole_pixels_is_exactly_its_texture(void **state)
{
    static const char board[] =
        "WBWBWBWB BWBWBWBW WBWBWBWB BWBWBWBW WBWBWBWB BWBWBWBW WBWBWBWB BWBWBWBW";
    canvas *c = *state;
    sp_texture target = test_target(c->device, SP_FORMAT_RGBA8, 33, 17);
    sp_sprite_batch_begin(c->batch, &(sp_view2d){target, .clear = &(sp_color){0, 0, 0, 1}});
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, board), .position = {3, 5}});
    assert_ok(sp_sprite_batch_end(c->batch));
    const sp_image *image = test_read(c->device, target);
    assert_letters(image, 3, 5, board);
    assert_near(ink_amount(image), 32, 0);
}

static void the_origin_stays_put_under_turning_and_scaling(void **state)
{
    canvas *c = *state;
    sp_texture texture = letter_texture(c->device, "BBBB BBRB");
    assert_ok(sp_device_resize(c->device, 440, 140));
    for (int turn = 0; turn < 5; turn++) {
        canvas_begin(state);
        sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.filter = SP_FILTER_POINT});
        sp_draw_sprite(c->batch, &(sp_sprite){texture, .position = {400, 100},
                                              .origin = {0.625f, 0.75f}, .rotation = 1.3f * turn,
                                              .scale = &(sp_vec2){6 + turn, 14 - turn}});
        sp_irect red = ink_bounds(canvas_end(c));
        assert_near(red.x + red.width / 2.0, 400, 0.5);
        assert_near(red.y + red.height / 2.0, 100, 0.5);
    }
}

static void a_sprite_scales_and_then_turns_from_x_towards_y(void **state)
{
    canvas *c = canvas_begin(state);
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.filter = SP_FILTER_POINT});
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "RG BW"), .position = {3, 0},
                                          .rotation = SP_PI / 2, .scale = &(sp_vec2){2, 1}});
    assert_letters(canvas_end(c), 0, 0, "KBRK KBRK KWGK KWGK KKKK");
}

static void a_zero_scale_tint_or_source_draws_nothing(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture white = letter_texture(c->device, "WW WW");
    assert_true(sp_draw_sprite(c->batch, &(sp_sprite){white, .scale = &(sp_vec2){0}}));
    assert_true(sp_draw_sprite(c->batch, &(sp_sprite){white, .tint = &(sp_color){0}}));
    assert_true(sp_draw_sprite(c->batch, &(sp_sprite){white, .source = &(sp_rect){0}}));
    assert_ink(canvas_end(c), 0);
}

static void sprites_that_are_not_finite_leave_the_others_unharmed(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture blue = letter_texture(c->device, "B");
    sp_draw_sprite(c->batch, &(sp_sprite){blue, .position = {NAN, 1}, .z = NAN});
    sp_draw_sprite(c->batch, &(sp_sprite){blue, .position = {1e30f, INFINITY}});
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "R"), .layer = 1});
    assert_ink(canvas_end(c), 0, 0, 1, 1);
}

static void an_updated_texture_shows_its_new_texels(void **state)
{
    static const char *const pictures[] = {"RG", "BW", "R.", ".G", "YY"};
    canvas *c = *state;
    sp_texture texture = letter_texture(c->device, "KK");
    for (int i = 0; i < 5; i++) {
        sp_image *picture = letter_image(pictures[i]);
        // A clear texel's colour shows unless it is premultiplied away.
        ((uint8_t *)picture->data)[i == 2 ? 4 : 0] |= i == 2 || i == 3 ? 255 : 0;
        assert_ok(sp_texture_update(c->device, texture, picture, NULL));
        sp_image_destroy(picture);
        sp_draw_sprite(canvas_begin(state)->batch, &(sp_sprite){texture});
        assert_letters(canvas_end(c), 0, 0, i == 2 ? "RK" : i == 3 ? "KG" : pictures[i]);
    }
}

static void a_twin_is_made_only_when_needed_and_goes_with_its_texture(void **state)
{
    sp_device *device = ((canvas *)*state)->device;
    sp_texture opaque = letter_texture(device, "RG");
    assert_int_equal(sp_texture_premultiplied(device, opaque).id, opaque.id);
    sp_texture holed = letter_texture(device, "R.");
    sp_texture twin = sp_texture_premultiplied(device, holed);
    assert_true(sp_texture_describe(device, twin).premultiplied);
    assert_int_equal(sp_texture_premultiplied(device, holed).id, twin.id);
    sp_texture_destroy(device, holed);
    assert_int_equal(sp_texture_describe(device, twin).width, 0);
}

static void a_compressed_texture_blends_with_straight_alpha(void **state)
{
    canvas *c = canvas_begin(state);
    uint8_t red_with_alpha_102[16] = {102, 102, [8] = 0x00, 0xf8, 0x00, 0xf8};
    sp_image block = {SP_FORMAT_BC3, 4, 4, .data = red_with_alpha_102};
    sp_draw_sprite(c->batch,
                   &(sp_sprite){sp_texture_create(c->device, &(sp_texture_desc){.image = &block})});
    assert_pixel(canvas_end(c), 1, 1, STEP, sp_rgb(0.4f, 0, 0));
}

static void mistakes_are_refused_by_name_and_logged_once(void **state)
{
    canvas *c = *state;
    sp_texture red = letter_texture(c->device, "R");
    sp_texture stale = letter_texture(c->device, "R");
    sp_texture_destroy(c->device, stale);
    assert_false(sp_draw_sprite(c->batch, &(sp_sprite){red}));
    assert_error_has("has not begun");
    canvas_begin(state);
    for (int frame = 0; frame < 3; frame++) {
        assert_false(sp_sprite_batch_begin(c->batch, NULL));
        assert_error_has("already begun");
        assert_false(sp_draw_sprite(c->batch, &(sp_sprite){0}));
        assert_error_has("no texture");
        assert_false(sp_draw_sprite(c->batch, &(sp_sprite){stale}));
        assert_error_has("stale");
        assert_false(sp_draw_sprite(c->batch, &(sp_sprite){red, &(sp_rect){1, 0, -1, 1}}));
        assert_error_has("flip_x");
    }
    assert_int_equal(c->messages, 5);
    c->messages = 0;
    assert_true(sp_draw_sprite(c->batch, &(sp_sprite){red}));
    assert_ink(canvas_end(c), 0, 0, 1, 1);
}

static void a_texture_destroyed_too_soon_fails_only_its_own_sprites(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture doomed = letter_texture(c->device, "RR");
    sp_draw_sprite(c->batch, &(sp_sprite){doomed});
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "R"), .position = {5, 5}});
    sp_texture_destroy(c->device, doomed);
    assert_false(sp_sprite_batch_end(c->batch));
    assert_int_equal(c->messages--, 1);
    assert_ink(test_read(c->device, sp_device_screen(c->device)), 5, 5, 1, 1);
}

static void every_call_survives_a_missing_batch(void **state)
{
    (void)state;
    assert_null(sp_sprite_batch_create(NULL, NULL));
    assert_false(sp_sprite_batch_begin(NULL, NULL));
    assert_false(sp_sprite_batch_set_style(NULL, NULL));
    assert_false(sp_draw_sprite(NULL, &(sp_sprite){.texture = {1}}));
    assert_false(sp_draw_rect(NULL, (sp_rect){0, 0, 1, 1}, SP_RED, NULL));
    assert_false(sp_draw_circle(NULL, (sp_vec2){0}, 1, SP_RED, NULL));
    assert_false(sp_draw_line(NULL, (sp_vec2){0}, (sp_vec2){1, 1}, SP_RED, NULL));
    assert_false(sp_draw_textf(NULL, NULL, "%d", 1));
    assert_near(sp_measure_text(NULL, NULL, "a").height, 0, 0);
    assert_false(sp_sprite_batch_end(NULL));
    assert_error_has("NULL");
    sp_sprite_batch_destroy(NULL);
}

static const struct CMUnitTest tests[] = {
    canvas_test(a_source_rectangle_shows_nothing_of_its_neighbours),
    canvas_test(a_shrunken_source_takes_nothing_from_the_mips),
    canvas_test(clear_texels_leave_no_dark_fringe),
    canvas_test(flips_mirror_a_sprite_where_it_stands),
    canvas_test(a_sprite_on_whole_pixels_is_exactly_its_texture),
    canvas_test(the_origin_stays_put_under_turning_and_scaling),
    canvas_test(a_sprite_scales_and_then_turns_from_x_towards_y),
    canvas_test(a_zero_scale_tint_or_source_draws_nothing),
    canvas_test(sprites_that_are_not_finite_leave_the_others_unharmed),
    canvas_test(an_updated_texture_shows_its_new_texels),
    canvas_test(a_twin_is_made_only_when_needed_and_goes_with_its_texture),
    canvas_test(a_compressed_texture_blends_with_straight_alpha),
    canvas_test(mistakes_are_refused_by_name_and_logged_once),
    canvas_test(a_texture_destroyed_too_soon_fails_only_its_own_sprites),
    canvas_test(every_call_survives_a_missing_batch),
};
TEST_LIST(sprite_tests, tests);
