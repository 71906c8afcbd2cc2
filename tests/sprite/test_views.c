// Cameras, projections and virtual resolutions.
#include "canvas.h"

static const sp_color blue = {0, 0, 1, 1};

static void assert_point(sp_vec2 actual, float x, float y)
{
    assert_near(actual.x, x, 2e-3);
    assert_near(actual.y, y, 2e-3);
}

static void pictures_stay_upright_with_y_up_or_down(void **state)
{
    canvas *c = *state;
    sp_texture texture = letter_texture(c->device, "RG YW");
    sp_mat4 up = sp_mat4_orthographic(0, 64, 0, 64, 0.1f, 100);
    sp_mat4 down = sp_mat4_orthographic(0, 64, 64, 0, -1, 1);
    const sp_view2d views[] = {{.clear = &blue, .y_up = true},
                               {.clear = &blue, .projection = &up},
                               {.clear = &blue, .projection = &down}};
    for (int i = 0; i < 3; i++) {
        sp_sprite_batch_begin(c->batch, &views[i]);
        sp_draw_sprite(c->batch,
                       &(sp_sprite){texture, .position = {5, 10}, .origin = {0.5f, 0.5f}});
        assert_letters(canvas_end(c), 3, i < 2 ? 52 : 8, "BBBB BRGB BYWB BBBB");
    }
}

static void a_camera_centres_zooms_and_turns_the_world(void **state)
{
    canvas *c = *state;
    sp_camera2d camera = {.position = {100, 200}, .zoom = 2, .rotation = SP_PI / 2};
    sp_view2d view = {.clear = &blue, .camera = &camera};
    assert_point(sp_view2d_to_screen(c->device, &view, (sp_vec2){100, 200}), 32, 32);
    assert_point(sp_view2d_to_screen(c->device, &view, (sp_vec2){105, 200}), 32, 22);
    sp_sprite_batch_begin(c->batch, &view);
    sp_draw_rect(c->batch, (sp_rect){100, 200, 5, 2}, SP_RED, NULL);
    assert_ink(canvas_end(c), 32, 22, 4, 10);
    sp_rect bounds = sp_view2d_bounds(c->device, &view);
    assert_point((sp_vec2){bounds.x, bounds.y}, 84, 184);
    assert_point((sp_vec2){bounds.width, bounds.height}, 32, 32);
}

static void screen_to_world_undoes_world_to_screen(void **state)
{
    canvas *c = *state;
    uint64_t seed = 4;
    for (int i = 0; i < 200; i++) {
        float r[6];
        for (int k = 0; k < 6; k++) {
            r[k] = test_random_between(&seed, 1, 50);
        }
        sp_view2d view = {.viewport = i & 1 ? &(sp_rect){3, 4, 40, 50} : NULL,
                          .size = {i & 2 ? 20 : 0, i & 2 ? 10 : 0},
                          .y_up = i & 4,
                          .camera = &(sp_camera2d){{r[0], r[1]}, r[2] / 10, r[3]}};
        sp_vec2 pixel = sp_view2d_to_screen(c->device, &view, (sp_vec2){r[4], r[5]});
        assert_point(sp_view2d_to_world(c->device, &view, pixel), r[4], r[5]);
    }
}

static void a_virtual_resolution_is_centred_between_black_bars(void **state)
{
    canvas *c = *state;
    sp_view2d view = {.clear = &blue, .size = {20, 10}};
    sp_sprite_batch_begin(c->batch, &view);
    sp_draw_rect(c->batch, (sp_rect){10, -99, 999, 999}, SP_RED, NULL);
    const sp_image *image = canvas_end(c);
    assert_ink(image, 32, 16, 32, 32);
    assert_letters(image, 0, 15, "K B");
    assert_letters(image, 0, 47, "B K");
    assert_point(sp_view2d_to_world(c->device, &view, (sp_vec2){64, 48}), 20, 10);
}

static void whole_scaling_makes_every_texel_the_same_size(void **state)
{
    canvas *c = *state;
    sp_sprite_batch_begin(c->batch,
                          &(sp_view2d){.clear = &blue, .size = {17, 9}, .whole_scale = true});
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.filter = SP_FILTER_POINT});
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "RG")});
    assert_letters(canvas_end(c), 5, 17, "KKKKKKKK KRRRGGGB KRRRGGGB KRRRGGGB KBBBBBBB");
}

static void a_viewport_clears_and_draws_only_its_own_pixels(void **state)
{
    canvas *c = *state;
    sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &(sp_color){0, 1, 0, 1}});
    canvas_end(c);
    sp_sprite_batch_begin(c->batch,
                          &(sp_view2d){.clear = &blue, .viewport = &(sp_rect){1, 1, 3, 2}});
    sp_draw_rect(c->batch, (sp_rect){2, 1, 9, 9}, SP_RED, &(sp_pen){.layer = INT32_MIN});
    assert_letters(canvas_end(c), 0, 0, "GGGGG GBBBG GBBRG GGGGG");
}

static void a_display_scale_keeps_the_pointer_and_sprites_together(void **state)
{
    canvas *c = *state;
    sp_view2d view = {.clear = &blue, .scale = 2};
    sp_vec2 point = sp_view2d_to_world(c->device, &view, (sp_vec2){40, 10});
    sp_sprite_batch_begin(c->batch, &view);
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "R"), .position = point});
    assert_ink(canvas_end(c), 40, 10, 2, 2);
}

static void a_bad_view_is_refused_by_name(void **state)
{
    canvas *c = *state;
    sp_mat4 perspective = sp_mat4_perspective(1, 1, 1, 9);
    const struct {
        sp_view2d view;
        const char *error;
    } cases[] = {
        {{.size = {4, 0}}, "size"},
        {{.scale = NAN}, "scale"},
        {{.viewport = &(sp_rect){0}}, "viewport"},
        {{.projection = &perspective}, "orthographic"},
        {{.camera = &(sp_camera2d){.zoom = INFINITY}}, "camera"},
        {{.target = letter_texture(c->device, "R")}, "render target"},
    };
    for (int i = 0; i < 6; i++) {
        assert_false(sp_sprite_batch_begin(c->batch, &cases[i].view));
        assert_error_has(cases[i].error);
        assert_int_equal(c->messages--, 1);
    }
}

static const struct CMUnitTest tests[] = {
    canvas_test(pictures_stay_upright_with_y_up_or_down),
    canvas_test(a_camera_centres_zooms_and_turns_the_world),
    canvas_test(screen_to_world_undoes_world_to_screen),
    canvas_test(a_virtual_resolution_is_centred_between_black_bars),
    canvas_test(whole_scaling_makes_every_texel_the_same_size),
    canvas_test(a_viewport_clears_and_draws_only_its_own_pixels),
    canvas_test(a_display_scale_keeps_the_pointer_and_sprites_together),
    canvas_test(a_bad_view_is_refused_by_name),
};
TEST_LIST(view_tests, tests);
