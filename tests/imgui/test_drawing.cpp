// What ImGui's draw lists put on the target.
#include "imgui/session.hpp"

static const ImU32 red = IM_COL32(255, 0, 0, 255);
static const ImU32 green = IM_COL32(0, 255, 0, 255);

static ImDrawList *canvas()
{
    return ImGui::GetBackgroundDrawList();
}

static const sp_image *screen_of(const session &running)
{
    return test_read(running.device, sp_device_screen(running.device));
}

static void assert_shows(const sp_image *picture, int x, int y, float r, float g, float b)
{
    assert_pixel(picture, x, y, 1.01f / 255, sp_rgb(r / 255, g / 255, b / 255));
}

// Fails unless the pixels of this colour are exactly those of the box.
static void assert_fills(const sp_image *picture, uint32_t rgba, sp_irect box)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            bool inside =
                x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
            if (inside != (test_rgba_at(picture, x, y) == rgba)) {
                fail_msg("pixel %d,%d is %08x", x, y, test_rgba_at(picture, x, y));
            }
        }
    }
}

static sp_texture make_texture(sp_device *device, const uint8_t *texels, int width,
                               sp_format format = SP_FORMAT_RGBA8, bool premultiplied = false)
{
    sp_image image = {format, width, 1};
    image.data = const_cast<uint8_t *>(texels);
    sp_texture_desc desc = {&image};
    desc.premultiplied = premultiplied;
    return sp_texture_create(device, &desc);
}

static void rectangles_are_scaled_clipped_and_blended(void **)
{
    const struct {
        const char *events;
        const char *flags;
        sp_irect box;
    } cases[] = {
        {"", "", {10, 6, 20, 14}},
        {"", "--msaa 4", {10, 6, 20, 14}},
        {"0 scale 2\n", "", {20, 12, 40, 28}},
        {"1 scale 1.5\n1 resize 150 120\n", "", {15, 9, 30, 21}},
    };
    for (const auto &each : cases) {
        session running = start(each.events, each.flags);
        play(running, [](int) {
            canvas()->PushClipRect(ImVec2(10, -50), ImVec2(30, 20));
            canvas()->AddRectFilled(ImVec2(4, 6), ImVec2(90, 40), red);
            canvas()->PopClipRect();
            canvas()->PushClipRect(ImVec2(500, 0), ImVec2(600, 20));
            canvas()->AddRectFilled(ImVec2(0, 0), ImVec2(600, 40), red);
            canvas()->PopClipRect();
            canvas()->AddRectFilled(ImVec2(0, 0), ImVec2(4, 4), green);
            canvas()->AddRectFilled(ImVec2(0, 0), ImVec2(4, 4), IM_COL32(0, 0, 200, 51));
        });
        const sp_image *picture = screen_of(running);
        assert_fills(picture, 0xff0000ff, each.box);
        assert_shows(picture, 2, 2, 0, 255 * 0.8f, 200 * 0.2f);
        finish(running);
    }
}

// 80,000 vertices need offsets, or 32-bit indices. A second list follows.
static void a_list_may_pass_65536_vertices(void **)
{
    session running = start("");
    play(running, [](int) {
        for (int y = 0; y < 100; y++) {
            for (int x = 0; x < 200; x++) {
                canvas()->AddRectFilled(ImVec2(x, y), ImVec2(x + 1, y + 1), IM_COL32(x, y, 7, 255));
            }
        }
        ImGui::GetForegroundDrawList()->AddRectFilled(ImVec2(0, 0), ImVec2(1, 1), red);
    });
    const sp_image *picture = screen_of(running);
    assert_int_equal(test_rgba_at(picture, 0, 0), 0xff0000ff);
    for (uint32_t i = 1; i < 200 * 100; i++) {
        assert_int_equal(test_rgba_at(picture, i % 200, i / 200),
                         i % 200 << 24 | i / 200 << 16 | 0x7ff);
    }
    finish(running);
}

static void every_kind_of_texture_shows_its_colour(void **)
{
    session running = start("");
    const uint8_t straight[] = {200, 100, 50, 102};
    const uint8_t premultiplied[] = {80, 40, 20, 102};
    const sp_texture textures[] = {
        make_texture(running.device, straight, 1),
        make_texture(running.device, premultiplied, 1, SP_FORMAT_RGBA8, true),
        make_texture(running.device, straight, 1, SP_FORMAT_RGBA8_SRGB),
    };
    play(running, [&](int) {
        canvas()->AddRectFilled(ImVec2(0, 0), ImVec2(30, 10), green);
        for (int i = 0; i < 3; i++) {
            canvas()->AddImage(sp_imgui_texture(textures[i]), ImVec2(10 * i, 0),
                               ImVec2(10 * i + 10, 10));
        }
    });
    for (int i = 0; i < 3; i++) {
        assert_shows(screen_of(running), 10 * i + 5, 5, 80, 40 + 255 * 0.6f, 20);
    }
    finish(running);
}

static void it_fills_the_target_of_the_programs_pass(void **)
{
    session running = start("");
    sp_pass_desc pass = {};
    pass.colors[0].texture = test_target(running.device, SP_FORMAT_RGBA8_SRGB, 100, 100);
    assert_true(sp_app_frame(running.app));
    sp_imgui_begin(running.ui);
    canvas()->AddRectFilled(ImVec2(20, 10), ImVec2(60, 30), red);
    canvas()->AddRectFilled(ImVec2(0, 0), ImVec2(4, 4), IM_COL32(200, 100, 50, 255));
    assert_ok(sp_pass_begin(running.device, &pass));
    sp_imgui_end(running.ui);
    assert_ok(sp_pass_end(running.device));
    const sp_image *picture = test_read(running.device, pass.colors[0].texture);
    assert_fills(picture, 0xff0000ff, {10, 10, 20, 20});
    assert_near(static_cast<const uint8_t *>(picture->data)[1], 100, 1);
    finish(running);
}

struct point_sampling {
    sp_device *device;
    sp_sampler sampler;
};

// Pixel 7 of 20 is a quarter of the way from the first of two texels to the second.
static void a_callbacks_state_lasts_until_it_is_reset(void **)
{
    session running = start("");
    const uint8_t ramp[] = {0, 0, 0, 255, 200, 0, 0, 255};
    ImTextureID texture = sp_imgui_texture(make_texture(running.device, ramp, 2));
    sp_sampler_desc point = {SP_FILTER_POINT, SP_FILTER_POINT};
    point_sampling sampling = {running.device, sp_sampler_create(running.device, &point)};
    play(running, [&](int) {
        canvas()->AddImage(texture, ImVec2(0, 0), ImVec2(20, 10));
        canvas()->AddCallback(
            [](const ImDrawList *, const ImDrawCmd *command) {
                auto *given = static_cast<point_sampling *>(command->UserCallbackData);
                assert_ok(sp_set_sampler(given->device, SP_STAGE_PIXEL, 0, given->sampler));
            },
            &sampling);
        canvas()->AddImage(texture, ImVec2(0, 10), ImVec2(20, 20));
#if IMGUI_VERSION_NUM >= 19280
        canvas()->AddCallback(ImGui::GetPlatformIO().DrawCallback_ResetRenderState, nullptr);
#else
        canvas()->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
#endif
        canvas()->AddImage(texture, ImVec2(0, 20), ImVec2(20, 30));
    });
    const sp_image *picture = screen_of(running);
    assert_shows(picture, 7, 5, 50, 0, 0);
    assert_shows(picture, 7, 15, 0, 0, 0);
    assert_shows(picture, 7, 25, 50, 0, 0);
    finish(running);
}

// The light of a text that first appears in the last frame, in white pixels.
static double ink_of(const char *events)
{
    session running = start(events);
    play(running,
         [](int frame) { canvas()->AddText(ImVec2(4, 4), red, frame < 2 ? "a" : "HELL"); });
    const sp_image *picture = screen_of(running);
    double ink = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        float value = test_pixel(picture, i % picture->width, i / picture->width).r;
        assert_true(value < 0.02f || value > 0.98f);
        ink += value;
    }
    finish(running);
    return ink;
}

// ImGui's font is made of whole pixels.
static void text_stays_sharp_at_twice_the_scale(void **)
{
    double ink = ink_of("2 end\n");
    assert_true(ink > 40);
    assert_near(ink_of("1 scale 2\n2 end\n"), 4 * ink, 1);
}

static void a_destroyed_texture_is_reported(void **)
{
    session running = start("");
    sp_texture texture = test_target(running.device, SP_FORMAT_RGBA8, 1, 1);
    sp_texture_destroy(running.device, texture);
    play(running,
         [&](int) { canvas()->AddImage(sp_imgui_texture(texture), ImVec2(0, 0), ImVec2(9, 9)); });
    assert_said("ImGui was given a texture that is destroyed");
    assert_int_equal(sp_pass_describe(running.device).width, 0);
    finish(running, 1);
}

const CMUnitTest drawing_tests[] = {
    imgui_test(rectangles_are_scaled_clipped_and_blended),
    imgui_test(a_list_may_pass_65536_vertices),
    imgui_test(every_kind_of_texture_shows_its_colour),
    imgui_test(it_fills_the_target_of_the_programs_pass),
    imgui_test(a_callbacks_state_lasts_until_it_is_reset),
    imgui_test(text_stays_sharp_at_twice_the_scale),
    imgui_test(a_destroyed_texture_is_reported),
    {},
};
