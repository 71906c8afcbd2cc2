// Blending, samplers, shaders and scissors.
#include "canvas.h"

#include "effect.hlsl.h"

// Draws (1, 0.4, 0) at alpha 0.6, half from the texture and half from the tint, over opaque
// (0.2, 0.4, 0.8).
static const sp_image *blend(canvas *c, sp_sprite_style style)
{
    sp_image texel = {.width = 1, .height = 1, .data = (uint8_t[]){255, 255, 0, 204}};
    sp_texture texture = sp_texture_create(c->device, &(sp_texture_desc){.image = &texel});
    sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &(sp_color){0.2f, 0.4f, 0.8f, 1}});
    assert_ok(sp_sprite_batch_set_style(c->batch, &style));
    sp_draw_sprite(c->batch, &(sp_sprite){texture, .tint = &(sp_color){1, 0.4f, 1, 0.75f}});
    sp_draw_rect(c->batch, (sp_rect){1, 0, 1, 1}, sp_rgba(1, 0.4f, 0, 0.6f), NULL);
    return canvas_end(c);
}

static void each_blend_gives_its_formula_and_leaves_the_target_opaque(void **state)
{
    static const sp_color expected[] = {
        [SP_SPRITE_BLEND_ALPHA] = {0.68f, 0.4f, 0.32f, 1},
        [SP_SPRITE_BLEND_ADDITIVE] = {0.8f, 0.64f, 0.8f, 1},
        [SP_SPRITE_BLEND_MULTIPLY] = {0.2f, 0.256f, 0.32f, 1},
        [SP_SPRITE_BLEND_OPAQUE] = {1, 0.4f, 0, 1},
    };
    for (int mode = 0; mode < 4; mode++) {
        const sp_image *image = blend(*state, (sp_sprite_style){.blend = (sp_sprite_blend)mode});
        assert_pixel(image, 0, 0, STEP, expected[mode]);
        assert_pixel(image, 1, 0, STEP, expected[mode]);
        assert_near(test_pixel(image, 0, 0).a, 1, 0);
    }
}

static void a_blend_state_gets_a_premultiplied_source(void **state)
{
    sp_blend_state subtract = {{SP_FACTOR_ONE, SP_FACTOR_ONE, SP_BLEND_OP_REVERSE_SUBTRACT}};
    assert_pixel(blend(*state, (sp_sprite_style){.blend_state = &subtract}), 0, 0, STEP,
                 sp_rgba(0, 0.16f, 0.8f, 0.6f));
}

static void random_texels_are_within_two_steps_of_the_computed_blend(void **state)
{
    canvas *c = *state;
    uint8_t texels[64 * 64][4];
    uint64_t seed = 3;
    for (int i = 0; i < 64 * 64 * 4; i++) {
        texels[i / 4][i % 4] = (uint8_t)test_random(&seed);
    }
    sp_texture_desc desc = {&(sp_image){.width = 64, .height = 64, .data = texels},
                            .generate_mips = true};
    sp_color back = {0.2f, 1, 0.6f, 1};
    sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &back});
    sp_draw_sprite(c->batch, &(sp_sprite){sp_texture_create(c->device, &desc)});
    const sp_image *image = canvas_end(c);
    for (int i = 0; i < 64 * 64; i++) {
        sp_color color = sp_rgb(texels[i][0] * STEP, texels[i][1] * STEP, texels[i][2] * STEP);
        assert_pixel(image, i % 64, i / 64, 2 * STEP,
                     sp_color_lerp(back, color, texels[i][3] * STEP));
    }
}

static void a_wrapping_sampler_tiles_a_large_source(void **state)
{
    canvas *c = canvas_begin(state);
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.sampler = sp_sampler_create(
                                                               c->device, &(sp_sampler_desc){0})});
    sp_draw_sprite(c->batch,
                   &(sp_sprite){letter_texture(c->device, "RG BW"), &(sp_rect){-1, 0, 5, 3}});
    assert_letters(canvas_end(c), 0, 0, "GRGRGK WBWBWK GRGRGK KKKKKK");
}

static void a_pixel_shader_shades_sprites_with_its_constants(void **state)
{
    canvas *c = canvas_begin(state);
    effect_Effect constants = {.Added = {0, 1, 0, 0}};
    sp_sprite_style style = {
        .pixel_shader = &effect_SwapPS,
        .constants = sp_buffer_create(
            c->device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof constants, &constants}),
    };
    sp_texture blue = letter_texture(c->device, "B");
    sp_sprite_batch_set_style(c->batch, &style);
    sp_draw_sprite(c->batch, &(sp_sprite){blue});
    sp_draw_rect(c->batch, (sp_rect){1, 0, 1, 1}, SP_RED, NULL);
    sp_sprite_batch_set_style(c->batch, NULL);
    sp_draw_sprite(c->batch, &(sp_sprite){blue, .position = {2, 0}});
    assert_letters(canvas_end(c), 0, 0, "YRB");
}

static void a_scissor_is_in_the_units_of_the_view(void **state)
{
    canvas *c = *state;
    sp_sprite_batch_begin(c->batch,
                          &(sp_view2d){.clear = &(sp_color){0}, .scale = 2, .y_up = true});
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.scissor = &(sp_rect){0}});
    sp_draw_rect(c->batch, (sp_rect){0, 0, 64, 64}, SP_RED, NULL);
    sp_sprite_batch_set_style(c->batch, &(sp_sprite_style){.scissor = &(sp_rect){-3, 2, 8, 4}});
    sp_draw_rect(c->batch, (sp_rect){0, 0, 64, 64}, SP_RED, NULL);
    assert_ink(canvas_end(c), 0, 52, 10, 8);
}

static void drawing_through_a_clear_texture_is_like_drawing_directly(void **state)
{
    canvas *c = *state;
    sp_texture layer = test_target(c->device, SP_FORMAT_RGBA8, 2, 2);
    sp_sprite_batch_begin(c->batch, &(sp_view2d){layer, .clear = &(sp_color){1, 1, 1, 0}});
    sp_draw_rect(c->batch, (sp_rect){0, 0, 2, 1}, sp_rgba(1, 0, 0, 0.6f), NULL);
    assert_ok(sp_sprite_batch_end(c->batch));
    sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &(sp_color){0, 0, 1, 1}});
    sp_draw_sprite(c->batch, &(sp_sprite){layer});
    const sp_image *image = canvas_end(c);
    assert_pixel(image, 0, 0, STEP, sp_rgb(0.6f, 0, 0.4f));
    assert_pixel(image, 0, 1, 0, SP_BLUE);
}

static void a_batch_draws_over_a_pass_in_progress_whatever_its_depth(void **state)
{
    canvas *c = *state;
    sp_pass_desc pass = {.colors = {{.clear = {0, 0, 1, 1}}}, .depth = {.clear_to_zero = true}};
    assert_ok(sp_pass_begin(c->device, &pass));
    sp_set_viewport(c->device, (sp_rect){9, 9, 9, 9}, 0, 1);
    sp_sprite_batch_begin(c->batch, NULL);
    sp_draw_sprite(c->batch, &(sp_sprite){letter_texture(c->device, "R.G")});
    assert_ok(sp_sprite_batch_end(c->batch));
    assert_ok(sp_pass_end(c->device));
    sp_sprite_batch_begin(c->batch, NULL);
    sp_draw_rect(c->batch, (sp_rect){3, 0, 1, 1}, SP_WHITE, NULL);
    assert_letters(canvas_end(c), 0, 0, "RBGWB");
}

static const struct CMUnitTest tests[] = {
    canvas_test(each_blend_gives_its_formula_and_leaves_the_target_opaque),
    canvas_test(a_blend_state_gets_a_premultiplied_source),
    canvas_test(random_texels_are_within_two_steps_of_the_computed_blend),
    canvas_test(a_wrapping_sampler_tiles_a_large_source),
    canvas_test(a_pixel_shader_shades_sprites_with_its_constants),
    canvas_test(a_scissor_is_in_the_units_of_the_view),
    canvas_test(drawing_through_a_clear_texture_is_like_drawing_directly),
    canvas_test(a_batch_draws_over_a_pass_in_progress_whatever_its_depth),
};
TEST_LIST(style_tests, tests);
