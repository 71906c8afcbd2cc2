// What ImGui makes of an input script, and what it leaves for the game.
#include "imgui/session.hpp"

#include <stdio.h>

#define CLICK(frame) #frame " button left down\n" #frame " button left up\n"
#define TAP(frame, name) #frame " key " #name " down\n" #frame " key " #name " up\n"
#define CONTROL(frame, name)                                                                       \
#frame " key right_control down\n" TAP(frame, name) #frame " key right_control up\n"

// A window over the left half of the screen, whose first widget is at (8, 8).
template <typename Widgets> static void play_in_panel(const session &running, Widgets widgets)
{
    play(running, [&](int frame) {
        ImGui::SetNextWindowPos(ImVec2(0, 0));
        ImGui::SetNextWindowSize(ImVec2(100, 100));
        ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
        widgets(frame);
        ImGui::End();
    });
}

static void each_quick_click_lands_where_it_was_made(void **)
{
    session running = start("0 scale 2\n2 pointer 30 30\n" CLICK(2)
                                CLICK(2) "2 pointer 90 30\n" CLICK(2) "2 leave\n12 end\n");
    int clicks[2] = {};
    play_in_panel(running, [&](int frame) {
        clicks[0] += ImGui::Button("a", ImVec2(20, 20));
        ImGui::SameLine();
        clicks[1] += ImGui::Button("b", ImVec2(20, 20));
        assert_true(frame > 8 || sp_imgui_is_busy(running.ui));
    });
    assert_int_equal(clicks[0], 2);
    assert_int_equal(clicks[1], 1);
    assert_false(ImGui::IsMousePosValid());
    assert_false(sp_imgui_is_busy(running.ui));
    finish(running);
}

static void editing_in_one_frame_keeps_its_order(void **)
{
    session running =
        start("0 clipboard \"ç\"\n2 pointer 20 15\n" CLICK(2) "2 text \"abc\"\n" TAP(2, left) TAP(
            2, backspace) "2 text \"é\"\n" CONTROL(2, v) CONTROL(2, a) CONTROL(2, c) "20 end\n");
    char text[32] = "";
    play_in_panel(running, [&](int) { ImGui::InputText("##text", text, sizeof text); });
    assert_string_equal(text, "aéçc");
    assert_string_equal(sp_app_clipboard(running.app), "aéçc");
    finish(running);
}

static void time_wheel_and_modifiers_arrive(void **)
{
    session running =
        start("0 dt 0.25\n1 key right_alt down\n1 key left_super down\n1 wheel 1.5 2\n"
              "2 focus off\n2 dt 0\n");
    play(running, [](int frame) {
        const ImGuiIO &io = ImGui::GetIO();
        assert_near(ImGui::GetTime(), frame == 0 ? 0.25 : 0.5, 1e-5);
        assert_near(io.MouseWheel, frame == 1 ? 1.5 : 0, 0);
        // ImGui counts to the left.
        assert_near(io.MouseWheelH, frame == 1 ? -2 : 0, 0);
        assert_int_equal(io.KeyAlt, frame == 1);
        assert_int_equal(io.KeySuper, frame == 1);
        assert_false(io.KeyCtrl || io.KeyShift);
    });
    finish(running);
}

static void a_gamepad_works_the_widgets(void **)
{
    session running =
        start("0 gamepad 3 on\n3 gamepad_button 3 down down\n3 gamepad_button 3 down up\n"
              "6 gamepad_button 3 south down\n6 gamepad_button 3 south up\n9 end\n");
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
    int presses[2] = {};
    play_in_panel(running, [&](int) {
        presses[0] += ImGui::Button("a");
        presses[1] += ImGui::Button("b");
        assert_false(sp_gamepad_pressed(sp_imgui_game_input(running.ui), 3, SP_GAMEPAD_SOUTH));
    });
    assert_int_equal(presses[0], 0);
    assert_int_equal(presses[1], 1);
    finish(running);
}

// W is held from before the field is clicked until after, and S is pressed while it is active.
static void the_game_gets_what_imgui_leaves(void **)
{
    session running = start("1 key w down\n2 pointer 20 15\n2 wheel 1\n" CLICK(
        3) "6 key s down\n6 text \"s\"\n"
           "7 key w up\n8 pointer 150 50\n" CLICK(9) "12 key d down\n12 wheel 1\n");
    char text[32] = "";
    play_in_panel(running, [&](int frame) {
        ImGui::InputText("##text", text, sizeof text);
        const sp_input *game = sp_imgui_game_input(running.ui);
        assert_int_equal(sp_key_held(game, SP_KEY_W), frame >= 1 && frame < 7);
        assert_false(sp_key_held(game, SP_KEY_S));
        assert_string_equal(sp_input_text(game), "");
        assert_int_equal(sp_key_pressed(game, SP_KEY_D), frame == 12);
        assert_int_equal(sp_mouse_inside(game), frame >= 8);
        assert_int_equal(sp_mouse_pressed(game, SP_MOUSE_LEFT), frame == 9);
        assert_near(sp_mouse_wheel(game).y, frame == 12, 0);
    });
    assert_string_equal(text, "s");
    finish(running);
}

// The field's text starts at (8 + 4, 8 + 3), and each letter is 7 by 13.
static void the_cursor_and_the_caret_are_borrowed_and_given_back(void **)
{
    session running = start("0 scale 2\n0 resize 400 200\n2 pointer 40 30\n" CLICK(
        3) "5 text \"abc\"\n"
           "9 pointer 300 50\n" TAP(9, enter) "13 end\n");
    assert_ok(sp_app_set_cursor(running.app, SP_CURSOR_CROSSHAIR));
    sp_app_set_text_input(running.app, false, nullptr);
    char text[32] = "";
    play_in_panel(running, [&](int frame) {
        ImGui::InputText("##text", text, sizeof text);
        sp_app_info info = sp_app_describe(running.app);
        if (frame == 8) {
            assert_int_equal(info.cursor, SP_CURSOR_TEXT);
            assert_true(info.text_input);
            assert_near(info.caret.x, 2 * (12 + 3 * 7), 2);
            assert_near(info.caret.y, 2 * 11, 0);
            assert_int_equal(info.caret.height, 2 * 13);
        }
    });
    assert_int_equal(sp_app_describe(running.app).cursor, SP_CURSOR_CROSSHAIR);
    assert_false(sp_app_describe(running.app).text_input);
    finish(running);
}

static void nothing_sticks_across_frames_without_imgui(void **)
{
    session running = start("0 key left_shift down\n0 button right down\n1 key left_shift up\n"
                            "1 button right up\n1 key left_alt down\n1 pointer 7 9\n2 end\n");
    while (sp_app_frame(running.app)) {
        if (sp_app_describe(running.app).frame != 1) {
            sp_imgui_begin(running.ui);
            sp_imgui_end(running.ui);
        }
    }
    const ImGuiIO &io = ImGui::GetIO();
    assert_true(io.KeyAlt && !io.KeyShift && !io.MouseDown[1]);
    assert_near(io.MousePos.y, 9, 0);
    const sp_input *game = sp_imgui_game_input(running.ui);
    assert_true(sp_key_held(game, SP_KEY_LEFT_ALT) && !sp_key_held(game, SP_KEY_LEFT_SHIFT));
    finish(running);
}

static void a_replay_neither_reads_nor_writes_settings(void **)
{
    static const char saved[] = "[Window][w]\nPos=33,44\n";
    FILE *file = fopen("imgui.ini", "wb");
    fputs(saved, file);
    fclose(file);
    session running = start("0 dt 10\n2 end\n");
    play(running, [](int) {
        ImGui::Begin("w");
        assert_true(ImGui::GetWindowPos().x != 33);
        ImGui::End();
    });
    finish(running);
    char text[256] = "";
    file = fopen("imgui.ini", "rb");
    assert_int_equal(fread(text, 1, sizeof text - 1, file), sizeof saved - 1);
    fclose(file);
    assert_string_equal(text, saved);
}

#if IMGUI_VERSION_NUM >= 18700
static void each_key_has_its_namesake(void **)
{
    static const char *const names[][2] = {
        {"z", "Z"},
        {"9", "9"},
        {"0", "0"},
        {"escape", "Escape"},
        {"f12", "F12"},
        {"left_bracket", "LeftBracket"},
        {"slash", "Slash"},
        {"keypad_minus", "KeypadSubtract"},
        {"keypad_enter", "KeypadEnter"},
        {"keypad_9", "Keypad9"},
        {"right_super", "RightSuper"},
    };
    for (const auto &name : names) {
        char events[64];
        snprintf(events, sizeof events, "0 key %s down\n", name[0]);
        session running = start(events);
        int key = ImGuiKey_Tab;
        play(running, [&](int) {
            while (key < ImGuiKey_GamepadStart && !ImGui::IsKeyDown(static_cast<ImGuiKey>(key))) {
                key++;
            }
        });
        assert_string_equal(ImGui::GetKeyName(static_cast<ImGuiKey>(key)), name[1]);
        finish(running);
    }
}
#endif

const CMUnitTest input_tests[] = {
    imgui_test(each_quick_click_lands_where_it_was_made),
    imgui_test(editing_in_one_frame_keeps_its_order),
    imgui_test(time_wheel_and_modifiers_arrive),
    imgui_test(a_gamepad_works_the_widgets),
    imgui_test(the_game_gets_what_imgui_leaves),
    imgui_test(the_cursor_and_the_caret_are_borrowed_and_given_back),
    imgui_test(nothing_sticks_across_frames_without_imgui),
    imgui_test(a_replay_neither_reads_nor_writes_settings),
#if IMGUI_VERSION_NUM >= 18700
    imgui_test(each_key_has_its_namesake),
#endif
    {},
};
