// The order of drawing, and how many draws it takes.
#include "canvas.h"

static void sprites_that_tie_keep_their_order(void **state)
{
    canvas *c = *state;
    sp_texture red = letter_texture(c->device, "RR RR");
    sp_texture green = letter_texture(c->device, "G");
    for (int frame = 0; frame < 2; frame++) {
        canvas_begin(state);
        for (int i = 0; i < 500; i++) {
            sp_vec2 position = {2 * (i % 25), 2 * (int)(i / 25.0f)};
            sp_draw_sprite(c->batch, &(sp_sprite){red, .position = position, .z = 3});
            sp_draw_sprite(c->batch, &(sp_sprite){green, .position = position, .z = 3});
        }
        sp_draw_sprite(c->batch, &(sp_sprite){red, .z = -1});
        const sp_image *image = canvas_end(c);
        for (int i = 0; i < 500; i++) {
            assert_letters(image, 2 * (i % 25), 2 * (i / 25), "GR RR");
        }
    }
}

// Each pixel adds up one step from each sprite on it, so a lost sprite shows.
static void check_count(void **state, int count)
{
    canvas *c = canvas_begin(state);
    sp_texture white = letter_texture(c->device, "W");
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.blend = SP_SPRITE_BLEND_ADDITIVE});
    for (int i = 0; i < count - 1; i++) {
        sp_draw_sprite(c->batch, &(sp_sprite){white, .position = {i & 63, i >> 6 & 63},
                                              .tint = &(sp_color){STEP, 0, 0, 1}});
    }
    sp_sprite_batch_set_style(c->batch, NULL);
    sp_draw_sprite(c->batch, &(sp_sprite){white, .size = &(sp_vec2){64, 64},
                                          .tint = &(sp_color){0, 0, 1, 1}, .layer = -1});
    const sp_image *image = canvas_end(c);
    assert_near(ink_amount(image) * 255, count - 1, 0.4);
    assert_near(test_pixel(image, 63, 63).b, 1, 0);
}

static void any_number_of_sprites_is_drawn_in_order(void **state)
{
    check_count(state, 8193);
    check_count(state, 16385);
    check_count(state, 70000);
}

static void order_holds_from_one_upload_to_the_next(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture red = letter_texture(c->device, "RR");
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "G"), .layer = 1});
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.scissor = &(sp_rect){0}});
    for (int i = 0; i < 1 << 20; i++) {
        sp_draw_sprite(c->batch, &(sp_sprite){red});
    }
    sp_sprite_batch_set_style(c->batch, NULL);
    sp_draw_sprite(c->batch, &(sp_sprite){red, .layer = -1});
    assert_letters(canvas_end(c), 0, 0, "GRK");
}

static void a_hundred_thousand_sprites_of_one_texture_take_one_draw(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture texture = letter_texture(c->device, "RG");
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        sp_draw_sprite(c->batch, &(sp_sprite){texture, i % 2 ? &(sp_rect){0, 0, 1, 1} : NULL,
                                              .position = {i % 640, 0}, .layer = i % 3,
                                              .z = test_random_between(&seed, -1, 1)});
    }
    canvas_end(c);
    assert_int_equal(sp_device_stats(c->device).draws, 1);
    assert_int_equal(sp_device_stats(c->device).triangles, 200000);
}

static void alternating_styles_share_draws_once_sorted(void **state)
{
    canvas *c = canvas_begin(state);
    sp_texture texture = letter_texture(c->device, "R");
    for (int i = 0; i < 100; i++) {
        sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.blend = (sp_sprite_blend)(i % 2)});
        sp_draw_sprite(c->batch, &(sp_sprite){texture, .layer = i % 2});
    }
    canvas_end(c);
    assert_int_equal(sp_device_stats(c->device).draws, 2);
}

typedef struct depth {
    int layer;
    float z;
} depth;

static depth random_depth(uint64_t *seed, int round)
{
    static const int layers[] = {0, -1, 1, 7, INT32_MIN, INT32_MAX};
    static const float zs[] = {0, -0.0f, 1, -1, 1e-40f, -1e30f, INFINITY, 0.5f};
    int layer = layers[test_random(seed) % (round % 2 ? 6 : 3)];
    return (depth){layer, round < 2 ? zs[test_random(seed) % 8] : test_random_between(seed, -9, 9)};
}

static void the_highest_layer_then_z_then_the_latest_shows_among_sprites_and_shapes(void **state)
{
    uint64_t seed = 2;
    for (int round = 0; round < 4; round++) {
        canvas *c = canvas_begin(state);
        sp_texture white = letter_texture(c->device, "W");
        depth top[64];
        sp_color shown[64];
        for (int i = 0; i < 64 * 6; i++) {
            int x = i % 64;
            depth d = random_depth(&seed, round);
            sp_color color = {(i >> 6) / 5.0f, 1, 0, 1};
            if (test_random(&seed) % 2) {
                sp_draw_rect(c->batch, (sp_rect){x, 0, 1, 1}, color,
                             &(sp_pen){.layer = d.layer, .z = d.z});
            } else {
                sp_draw_sprite(c->batch, &(sp_sprite){white, .position = {x, 0}, .tint = &color,
                                                      .layer = d.layer, .z = d.z});
            }
            if (i < 64 || d.layer > top[x].layer || (d.layer == top[x].layer && d.z >= top[x].z)) {
                top[x] = d;
                shown[x] = color;
            }
        }
        const sp_image *image = canvas_end(c);
        for (int x = 0; x < 64; x++) {
            assert_pixel(image, x, 0, STEP, shown[x]);
        }
    }
}

static const struct CMUnitTest tests[] = {
    canvas_test(sprites_that_tie_keep_their_order),
    canvas_test(any_number_of_sprites_is_drawn_in_order),
    canvas_test(order_holds_from_one_upload_to_the_next),
    canvas_test(a_hundred_thousand_sprites_of_one_texture_take_one_draw),
    canvas_test(alternating_styles_share_draws_once_sorted),
    canvas_test(the_highest_layer_then_z_then_the_latest_shows_among_sprites_and_shapes),
};
TEST_LIST(order_tests, tests);
