// Even texels under the point filter, and views that draw small and then enlarge.
#include "canvas.h"
#include "text/box_font.h"

#include <string.h>

static const sp_color blue = {0, 0, 1, 1};
static const sp_color green = {0, 1, 0, 1};

// --- Even texels ---

enum {
    TILE = 3,
    SHEET = 7, // Not a power of two, so that no coordinate is exact.
};

// A texel's red and green are its column and row.
static sp_texture numbered_texture(sp_device *device)
{
    uint8_t texels[SHEET * SHEET][4];
    for (int i = 0; i < SHEET * SHEET; i++) {
        memcpy(texels[i], (uint8_t[]){i % SHEET, i / SHEET, 0, 255}, 4);
    }
    sp_image image = {.width = SHEET, .height = SHEET, .data = texels};
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){.image = &image});
    assert_ok(texture.id);
    return texture;
}

static void assert_texel(const sp_image *image, int x, int y, int column, int row)
{
    assert_pixel(image, x, y, STEP / 4, sp_rgba(column * STEP, row * STEP, 0, 1));
}

typedef struct tiling {
    int scale;
    sp_vec2 camera;
    bool flip_x;
    bool flip_y;
    bool y_up;
    bool turned; // A quarter, by the sprite's rotation.
} tiling;

static void draw_tiles(canvas *c, sp_texture texture, const tiling *test)
{
    float size = floorf(48.0f / test->scale);
    sp_view2d view = {.clear = &blue,
                      .viewport = &(sp_rect){0, 0, 48, 48},
                      .size = {size, size},
                      .whole_scale = true,
                      .y_up = test->y_up,
                      .camera = &(sp_camera2d){test->camera}};
    sp_sprite_batch_begin(c->batch, &view);
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.filter = SP_FILTER_POINT});
    int reach = (int)size / 2 / TILE + 2;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            sp_vec2 center = {(floorf(test->camera.x / TILE) + column + 0.5f) * TILE,
                              (floorf(test->camera.y / TILE) + row + 0.5f) * TILE};
            sp_draw_sprite(c->batch, &(sp_sprite){texture, &(sp_rect){2, 1, TILE, TILE},
                                                  .position = center, .origin = {0.5f, 0.5f},
                                                  .rotation = test->turned ? SP_PI / 2 : 0,
                                                  .flip_x = test->flip_x, .flip_y = test->flip_y});
        }
    }
}

// How many texels into its tile a pixel is, rightwards or downwards. A centre that is on a boundary
// belongs to what follows it, as under the top-left rule.
static int texels_in(int pixel, double camera, int scale)
{
    int texel = (int)floor((pixel + 0.5 - 24) / scale + camera);
    return (texel % TILE + TILE) % TILE;
}

static void check_tiles(const sp_image *image, const tiling *test)
{
    for (int y = 0; y < 48; y++) {
        for (int x = 0; x < 48; x++) {
            int right = texels_in(x, test->camera.x, test->scale);
            int down = texels_in(y, test->y_up ? -test->camera.y : test->camera.y, test->scale);
            int column = right;
            int row = down;
            if (test->turned) {
                column = test->y_up ? TILE - 1 - down : down;
                row = test->y_up ? right : TILE - 1 - right;
            }
            assert_texel(image, x, y, 2 + (test->flip_x ? TILE - 1 - column : column),
                         1 + (test->flip_y ? TILE - 1 - row : row));
        }
    }
}

static void texels_stay_even_when_their_edges_cross_the_centres_of_pixels(void **state)
{
    canvas *c = *state;
    sp_texture texture = numbered_texture(c->device);
    const tiling places[] = {
        {2, {200.25f, 90}},         {2, {200, 90.75f}},       {1, {200.5f, -90.5f}},
        {3, {-200.5f, 7.5f}},       {4, {200.125f, 0.375f}},  {8, {0.0625f, 90.9375f}},
        {2, {60000.25f, 9000.25f}}, {2, {200.245f, 90.255f}}, {3, {200.4f, 90.1f}},
    };
    for (size_t i = 0; i < sizeof places / sizeof places[0]; i++) {
        for (int variant = 0; variant < 16; variant++) {
            tiling test = {places[i].scale, places[i].camera, variant & 1,
                           variant & 2,     variant & 4,      variant & 8};
            draw_tiles(c, texture, &test);
            check_tiles(canvas_end(c), &test);
        }
    }
}

static void a_background_scrolled_by_its_source_keeps_even_texels(void **state)
{
    canvas *c = canvas_begin(state);
    sp_sampler sampler =
        sp_sampler_create(c->device, &(sp_sampler_desc){.min_filter = SP_FILTER_POINT,
                                                        .mag_filter = SP_FILTER_POINT});
    sp_sprite_batch_set_style(c->batch,
                              &(sp_sprite_style){.filter = SP_FILTER_POINT, .sampler = sampler});
    sp_draw_sprite(c->batch,
                   &(sp_sprite){numbered_texture(c->device), &(sp_rect){200.25f, 30.75f, 32, 32},
                                .scale = &(sp_vec2){2, 2}});
    const sp_image *image = canvas_end(c);
    for (int i = 0; i < 64; i++) {
        assert_texel(image, i, i, (401 + i) / 2 % SHEET, (62 + i) / 2 % SHEET);
    }
}

// --- Pixel art views ---

static void draw_mixture(sp_sprite_batch *batch, sp_texture texture, sp_font *font)
{
    sp_sprite_batch_set_style(batch, &(sp_sprite_style){.filter = SP_FILTER_POINT});
    sp_draw_sprite(batch, &(sp_sprite){texture, .position = {4.3f, 2.1f}, .rotation = 0.6f,
                                       .scale = &(sp_vec2){3, 3}, .layer = 1});
    sp_draw_circle(batch, (sp_vec2){12, 6}, 3.7f, sp_rgba(1, 1, 0, 0.7f), NULL);
    sp_draw_text(batch, &(sp_text_desc){.font = font, .size = 6, .position = {9.4f, 1}}, "AB");
    sp_sprite_batch_set_style(batch, &(sp_sprite_style){.scissor = &(sp_rect){1.4f, 0, 9.3f, 9}});
    sp_draw_line(batch, (sp_vec2){0, 10}, (sp_vec2){19, 3}, SP_RED, NULL);
}

// The reference is an ordinary view on a target of the virtual size.
static void check_enlarged_mixture(sp_device *device, sp_view2d view, sp_irect area)
{
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    sp_texture texture = letter_texture(device, "RG YW");
    sp_font *font = box_font(BOX_GPOS);
    sp_view2d plain = {test_target(device, SP_FORMAT_RGBA8, 20, 12), view.clear, .y_up = view.y_up,
                       .camera = view.camera};
    view.size = (sp_vec2){20, 12};
    view.whole_scale = true;
    view.pixel_art = true;
    for (int i = 0; i < 2; i++) {
        assert_ok(sp_sprite_batch_begin(batch, i ? &view : &plain));
        draw_mixture(batch, texture, font);
        assert_ok(sp_sprite_batch_end(batch));
    }
    const sp_image *expected = test_read(device, plain.target);
    const sp_image *image =
        test_read(device, view.target.id ? view.target : sp_device_screen(device));
    assert_true(ink_amount(expected) > 20);
    int scale = area.width / 20;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            assert_pixel(image, area.x + x, area.y + y, 0,
                         test_pixel(expected, x / scale, y / scale));
        }
    }
    assert_pixel(image, area.x, area.y - 1, 0, SP_BLACK);
    assert_pixel(image, area.x, area.y + area.height, 0, SP_BLACK);
    sp_font_destroy(font);
    sp_sprite_batch_destroy(batch);
}

static void sprites_shapes_text_and_scissors_keep_to_the_virtual_pixels(void **state)
{
    sp_device *device = ((canvas *)*state)->device;
    const sp_irect centred = {2, 14, 60, 36};
    check_enlarged_mixture(device, (sp_view2d){.clear = &blue}, centred);
    check_enlarged_mixture(device, (sp_view2d){.clear = &blue, .y_up = true}, centred);
    check_enlarged_mixture(
        device, (sp_view2d){.clear = &blue, .camera = &(sp_camera2d){{8, 4}, .zoom = 2}}, centred);
    check_enlarged_mixture(device,
                           (sp_view2d){.clear = &blue, .viewport = &(sp_rect){10, 5, 44, 30}},
                           (sp_irect){12, 8, 40, 24});
    check_enlarged_mixture(
        device,
        (sp_view2d){test_target(device, SP_FORMAT_RGBA8, 100, 70), &(sp_color){0, 0, 1, 0.5f}},
        (sp_irect){0, 5, 100, 60});
}

static void a_multisampled_screen_leaves_pixel_art_sharp(void **state)
{
    (void)state;
    sp_device *device = test_device((sp_device_desc){.width = 64, .height = 64, .samples = 4});
    check_enlarged_mixture(device, (sp_view2d){.clear = &blue}, (sp_irect){2, 14, 60, 36});
}

// The length of pixel `index` that lies in a span.
static float share(int index, float start, float length)
{
    return sp_clamp(fminf(index + 1, start + length) - fmaxf(index, start), 0, 1);
}

static void at_a_fractional_scale_each_virtual_pixel_has_the_same_area(void **state)
{
    canvas *c = *state;
    for (int i = 0; i < 10; i++) {
        sp_view2d view = {.clear = &blue, .size = {20, 10}, .pixel_art = true};
        sp_sprite_batch_begin(c->batch, &view);
        sp_draw_rect(c->batch, (sp_rect){2 * i + 1, i, 1, 1}, SP_RED, NULL);
        const sp_image *image = canvas_end(c);
        for (int y = 0; y < 32; y++) {
            for (int x = 0; x < 64; x++) {
                float red = share(x, (2 * i + 1) * 3.2f, 3.2f) * share(y, i * 3.2f, 3.2f);
                assert_pixel(image, x, 16 + y, 2 * STEP, sp_rgba(red, 0, 1 - red, 1));
            }
        }
        assert_letters(image, 0, 15, "K");
        assert_letters(image, 63, 48, "K");
    }
}

static void a_sprite_that_the_camera_follows_stands_still_and_crisp(void **state)
{
    canvas *c = *state;
    sp_texture texture = letter_texture(c->device, "RG");
    for (int step = 0; step <= 16; step++) {
        sp_vec2 hero = {200 + step / 16.0f, -90 + step / 16.0f};
        sp_view2d view = {.clear = &blue,
                          .size = {31, 21},
                          .whole_scale = true,
                          .y_up = step % 3 == 2,
                          .camera = &(sp_camera2d){hero},
                          .pixel_art = true};
        sp_sprite_batch_begin(c->batch, &view);
        sp_draw_sprite(c->batch, &(sp_sprite){texture, .position = hero});
        assert_letters(canvas_end(c), 30, 30, "BBBBBB BRRGGB BRRGGB BBBBBB");
    }
}

static void points_convert_to_where_pixel_art_shows_them(void **state)
{
    canvas *c = *state;
    sp_view2d view = {.clear = &blue,
                      .size = {21, 15},
                      .whole_scale = true,
                      .camera = &(sp_camera2d){{100.3f, 50.8f}},
                      .pixel_art = true};
    sp_sprite_batch_begin(c->batch, &view);
    sp_draw_rect(c->batch, (sp_rect){103, 52, 1, 1}, SP_RED, NULL);
    // The picture is at (0, 9), three times enlarged, and its pixel (10, 7) is the point (100, 51).
    assert_ink(canvas_end(c), 39, 33, 3, 3);
    sp_vec2 pixel = sp_view2d_to_screen(c->device, &view, (sp_vec2){103, 52});
    sp_vec2 point = sp_view2d_to_world(c->device, &view, (sp_vec2){40.5f, 34.5f});
    sp_rect bounds = sp_view2d_bounds(c->device, &view);
    const float pairs[][2] = {{pixel.x, 39},      {pixel.y, 33},      {point.x, 103.5f},
                              {point.y, 52.5f},   {bounds.x, 90},     {bounds.y, 44},
                              {bounds.width, 21}, {bounds.height, 15}};
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        assert_near(pairs[i][0], pairs[i][1], 1e-4);
    }
}

static void fill_blended(canvas *c, sp_sprite_blend blend, sp_rect rect, sp_color color, int layer)
{
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.blend = blend});
    sp_draw_rect(c->batch, rect, color, &(sp_pen){.layer = layer});
}

static void with_no_clear_every_blend_reaches_what_was_there(void **state)
{
    canvas *c = *state;
    const sp_color back = {0.8f, 0.4f, 0.2f, 1};
    for (int multiply = 0; multiply < 2; multiply++) {
        assert_ok(sp_pass_begin(c->device, &(sp_pass_desc){.colors = {{.clear = back}}}));
        assert_ok(sp_pass_end(c->device));
        sp_sprite_batch_begin(c->batch, &(sp_view2d){.size = {4, 2}, .pixel_art = true});
        if (multiply) {
            fill_blended(c, SP_SPRITE_BLEND_MULTIPLY, (sp_rect){0, 0, 4, 2}, sp_rgba(0.5f, 1, 0, 1),
                         1);
        }
        fill_blended(c, SP_SPRITE_BLEND_ALPHA, (sp_rect){1, 0, 1, 2}, sp_rgba(0, 1, 0, 0.5f), 0);
        fill_blended(c, SP_SPRITE_BLEND_ADDITIVE, (sp_rect){2, 0, 1, 2}, sp_rgba(0, 1, 1, 0.4f), 0);
        fill_blended(c, SP_SPRITE_BLEND_OPAQUE, (sp_rect){3, 0, 1, 2}, sp_rgba(1, 0, 1, 0.1f), 0);
        const sp_image *image = canvas_end(c);
        const sp_color expected[] = {
            back, {0.4f, 0.7f, 0.1f, 1}, {0.8f, 0.8f, 0.6f, 1}, {1, 0, 1, 1}};
        for (int i = 0; i < 4; i++) {
            sp_color color = expected[i];
            assert_pixel(image, 16 * i, 16, 2 * STEP,
                         multiply ? sp_rgba(color.r / 2, color.g, 0, 1) : color);
            assert_pixel(image, 16 * i, 15, STEP, back);
        }
    }
}

static void one_batch_serves_many_sizes_in_a_frame(void **state)
{
    canvas *c = *state;
    for (int i = 0; i < 32; i++) {
        int size = 1 + i % 11;
        sp_view2d view = {.clear = i % 2 ? &blue : &green,
                          .viewport = &(sp_rect){i, 0, 1, 1},
                          .size = {size, size},
                          .pixel_art = true};
        assert_ok(sp_sprite_batch_begin(c->batch, &view) && sp_sprite_batch_end(c->batch));
    }
    assert_letters(test_read(c->device, sp_device_screen(c->device)), 0, 0,
                   "GBGBGBGBGBGBGBGBGBGBGBGBGBGBGBGB");
}

static void a_floating_point_target_keeps_its_range(void **state)
{
    canvas *c = *state;
    sp_view2d view = {test_target(c->device, SP_FORMAT_RGBA16F, 8, 8), &blue, .size = {4, 4},
                      .pixel_art = true};
    sp_sprite_batch_begin(c->batch, &view);
    sp_draw_rect(c->batch, (sp_rect){1, 1, 1, 1}, sp_rgba(4, 0, 0, 1), NULL);
    assert_ok(sp_sprite_batch_end(c->batch));
    assert_pixel(test_read(c->device, view.target), 3, 3, 0, sp_rgba(4, 0, 0, 1));
}

static void pixel_art_is_refused_in_a_pass_or_without_a_whole_size(void **state)
{
    canvas *c = *state;
    const sp_vec2 sizes[] = {{0, 0}, {10.5f, 10}, {10, 1e6f}};
    for (int i = 0; i < 3; i++) {
        assert_false(
            sp_sprite_batch_begin(c->batch, &(sp_view2d){.size = sizes[i], .pixel_art = true}));
        assert_error_has("pixel_art needs whole numbers");
        assert_int_equal(c->messages--, 1);
    }
    assert_ok(sp_pass_begin(c->device, NULL));
    assert_ok(sp_sprite_batch_begin(c->batch, &(sp_view2d){.size = {8, 8}, .pixel_art = true}));
    assert_false(sp_sprite_batch_end(c->batch));
    assert_error_has("pixel_art view needs passes of its own");
    assert_int_equal(c->messages--, 1);

    assert_ok(sp_sprite_batch_begin(
        c->batch, &(sp_view2d){.clear = &blue, .size = {8, 8}, .pixel_art = true}));
    sp_draw_rect(c->batch, (sp_rect){1, 2, 1, 1}, SP_RED, NULL);
    assert_ok(sp_pass_end(c->device));
    assert_ink(canvas_end(c), 8, 16, 8, 8);
}

static const struct CMUnitTest tests[] = {
    canvas_test(texels_stay_even_when_their_edges_cross_the_centres_of_pixels),
    canvas_test(a_background_scrolled_by_its_source_keeps_even_texels),
    canvas_test(sprites_shapes_text_and_scissors_keep_to_the_virtual_pixels),
    canvas_test(a_multisampled_screen_leaves_pixel_art_sharp),
    canvas_test(at_a_fractional_scale_each_virtual_pixel_has_the_same_area),
    canvas_test(a_sprite_that_the_camera_follows_stands_still_and_crisp),
    canvas_test(points_convert_to_where_pixel_art_shows_them),
    canvas_test(with_no_clear_every_blend_reaches_what_was_there),
    canvas_test(one_batch_serves_many_sizes_in_a_frame),
    canvas_test(a_floating_point_target_keeps_its_range),
    canvas_test(pixel_art_is_refused_in_a_pass_or_without_a_whole_size),
};
TEST_LIST(pixel_art_tests, tests);
