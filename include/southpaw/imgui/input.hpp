// Part of <southpaw/imgui.hpp>: gives ImGui the keyboard, mouse and gamepad.
#ifndef SOUTHPAW_IMGUI_INPUT_HPP
#define SOUTHPAW_IMGUI_INPUT_HPP

#include <southpaw/imgui/state.hpp>

#include <float.h>

namespace sp_imgui_detail
{

// Keys that follow each other in both enumerations.
struct key_run {
    sp_key first;
    sp_key last;
    ImGuiKey theirs;
};

template <typename Visit> void for_each_key(Visit visit)
{
    const key_run runs[] = {
        {SP_KEY_TAB, SP_KEY_TAB, ImGuiKey_Tab},
        {SP_KEY_LEFT, SP_KEY_LEFT, ImGuiKey_LeftArrow},
        {SP_KEY_RIGHT, SP_KEY_RIGHT, ImGuiKey_RightArrow},
        {SP_KEY_UP, SP_KEY_UP, ImGuiKey_UpArrow},
        {SP_KEY_DOWN, SP_KEY_DOWN, ImGuiKey_DownArrow},
        {SP_KEY_PAGE_UP, SP_KEY_PAGE_UP, ImGuiKey_PageUp},
        {SP_KEY_PAGE_DOWN, SP_KEY_PAGE_DOWN, ImGuiKey_PageDown},
        {SP_KEY_HOME, SP_KEY_HOME, ImGuiKey_Home},
        {SP_KEY_END, SP_KEY_END, ImGuiKey_End},
        {SP_KEY_INSERT, SP_KEY_INSERT, ImGuiKey_Insert},
        {SP_KEY_DELETE, SP_KEY_DELETE, ImGuiKey_Delete},
        {SP_KEY_BACKSPACE, SP_KEY_BACKSPACE, ImGuiKey_Backspace},
        {SP_KEY_SPACE, SP_KEY_SPACE, ImGuiKey_Space},
        {SP_KEY_ENTER, SP_KEY_ESCAPE, ImGuiKey_Enter},
#if IMGUI_VERSION_NUM < 18700
        {SP_KEY_KEYPAD_ENTER, SP_KEY_KEYPAD_ENTER, ImGuiKey_KeyPadEnter},
        {SP_KEY_A, SP_KEY_A, ImGuiKey_A},
        {SP_KEY_C, SP_KEY_C, ImGuiKey_C},
        {SP_KEY_V, SP_KEY_V, ImGuiKey_V},
        {SP_KEY_X, SP_KEY_Z, ImGuiKey_X},
#else
        {SP_KEY_A, SP_KEY_Z, ImGuiKey_A},
        {SP_KEY_1, SP_KEY_9, ImGuiKey_1},
        {SP_KEY_0, SP_KEY_0, ImGuiKey_0},
        {SP_KEY_MINUS, SP_KEY_MINUS, ImGuiKey_Minus},
        {SP_KEY_EQUALS, SP_KEY_LEFT_BRACKET, ImGuiKey_Equal},
        {SP_KEY_RIGHT_BRACKET, SP_KEY_RIGHT_BRACKET, ImGuiKey_RightBracket},
        {SP_KEY_BACKSLASH, SP_KEY_BACKSLASH, ImGuiKey_Backslash},
        {SP_KEY_SEMICOLON, SP_KEY_SEMICOLON, ImGuiKey_Semicolon},
        {SP_KEY_APOSTROPHE, SP_KEY_APOSTROPHE, ImGuiKey_Apostrophe},
        {SP_KEY_GRAVE, SP_KEY_GRAVE, ImGuiKey_GraveAccent},
        {SP_KEY_COMMA, SP_KEY_COMMA, ImGuiKey_Comma},
        {SP_KEY_PERIOD, SP_KEY_SLASH, ImGuiKey_Period},
        {SP_KEY_CAPS_LOCK, SP_KEY_CAPS_LOCK, ImGuiKey_CapsLock},
        {SP_KEY_F1, SP_KEY_F12, ImGuiKey_F1},
        {SP_KEY_PRINT_SCREEN, SP_KEY_PRINT_SCREEN, ImGuiKey_PrintScreen},
        {SP_KEY_SCROLL_LOCK, SP_KEY_SCROLL_LOCK, ImGuiKey_ScrollLock},
        {SP_KEY_PAUSE, SP_KEY_PAUSE, ImGuiKey_Pause},
        {SP_KEY_NUM_LOCK, SP_KEY_NUM_LOCK, ImGuiKey_NumLock},
        {SP_KEY_KEYPAD_DIVIDE, SP_KEY_KEYPAD_ENTER, ImGuiKey_KeypadDivide},
        {SP_KEY_KEYPAD_1, SP_KEY_KEYPAD_9, ImGuiKey_Keypad1},
        {SP_KEY_KEYPAD_0, SP_KEY_KEYPAD_0, ImGuiKey_Keypad0},
        {SP_KEY_KEYPAD_PERIOD, SP_KEY_KEYPAD_PERIOD, ImGuiKey_KeypadDecimal},
        {SP_KEY_MENU, SP_KEY_MENU, ImGuiKey_Menu},
        {SP_KEY_LEFT_CONTROL, SP_KEY_RIGHT_SUPER, ImGuiKey_LeftCtrl},
#endif
    };
    for (const key_run &run : runs) {
        for (int i = 0; i <= run.last - run.first; i++) {
            visit(static_cast<sp_key>(run.first + i), static_cast<ImGuiKey>(run.theirs + i));
        }
    }
}

// ImGui's units are pixels divided by the display's scale. A drag goes on outside the window.
inline ImVec2 pointer_of(const sp_input *input, float scale)
{
    bool known = sp_mouse_inside(input);
    for (int button = SP_MOUSE_LEFT; button <= SP_MOUSE_FORWARD; button++) {
        known |=
            sp_mouse_held(input, static_cast<sp_mouse_button>(button)) && ImGui::IsMousePosValid();
    }
    sp_vec2 position = sp_mouse_position(input);
    return known ? ImVec2(position.x / scale, position.y / scale) : ImVec2(-FLT_MAX, -FLT_MAX);
}

inline void give_keyboard_and_mouse(ImGuiIO &io, const sp_input *input, float scale)
{
    bool control =
        sp_key_held(input, SP_KEY_LEFT_CONTROL) || sp_key_held(input, SP_KEY_RIGHT_CONTROL);
    bool shift = sp_key_held(input, SP_KEY_LEFT_SHIFT) || sp_key_held(input, SP_KEY_RIGHT_SHIFT);
    bool alt = sp_key_held(input, SP_KEY_LEFT_ALT) || sp_key_held(input, SP_KEY_RIGHT_ALT);
    bool super = sp_key_held(input, SP_KEY_LEFT_SUPER) || sp_key_held(input, SP_KEY_RIGHT_SUPER);
    ImVec2 pointer = pointer_of(input, scale);
    sp_vec2 wheel = sp_mouse_wheel(input);
#if IMGUI_VERSION_NUM < 18700
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeyAlt = alt;
    io.KeySuper = super;
    for (int key = 0; key <= SP_KEY_RIGHT_SUPER; key++) {
        io.KeysDown[key] = sp_key_held(input, static_cast<sp_key>(key));
    }
    for_each_key([&](sp_key ours, ImGuiKey theirs) { io.KeyMap[theirs] = ours; });
    io.MousePos = pointer;
    for (int button = SP_MOUSE_LEFT; button <= SP_MOUSE_FORWARD; button++) {
        io.MouseDown[button] = sp_mouse_held(input, static_cast<sp_mouse_button>(button));
    }
    io.MouseWheelH = -wheel.x;
    io.MouseWheel = wheel.y;
#else
    // The link has already spread the events over frames.
    io.ConfigInputTrickleEventQueue = false;
#if IMGUI_VERSION_NUM < 18900
    const ImGuiKey modifiers[] = {ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt,
                                  ImGuiKey_ModSuper};
#else
    const ImGuiKey modifiers[] = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
#endif
    io.AddKeyEvent(modifiers[0], control);
    io.AddKeyEvent(modifiers[1], shift);
    io.AddKeyEvent(modifiers[2], alt);
    io.AddKeyEvent(modifiers[3], super);
    for_each_key(
        [&](sp_key ours, ImGuiKey theirs) { io.AddKeyEvent(theirs, sp_key_held(input, ours)); });
    io.AddMousePosEvent(pointer.x, pointer.y);
    for (int button = SP_MOUSE_LEFT; button <= SP_MOUSE_FORWARD; button++) {
        io.AddMouseButtonEvent(button, sp_mouse_held(input, static_cast<sp_mouse_button>(button)));
    }
    io.AddMouseWheelEvent(-wheel.x, wheel.y);
#endif
    io.AddInputCharactersUTF8(sp_input_text(input));
    const sp_event *first = sp_input_event(input, 0);
    if (first && first->kind == SP_EVENT_FOCUS) {
        io.AddFocusEvent(first->on);
    }
}

// The first gamepad that is plugged in, or one that reads as idle.
inline int first_gamepad(const sp_input *input)
{
    int gamepad = 0;
    while (gamepad < SP_MAX_GAMEPADS && !sp_gamepad_connected(input, gamepad)) {
        gamepad++;
    }
    return gamepad;
}

inline void give_gamepad(ImGuiIO &io, const sp_input *input)
{
    int gamepad = first_gamepad(input);
    io.BackendFlags &= ~ImGuiBackendFlags_HasGamepad;
    io.BackendFlags |= gamepad < SP_MAX_GAMEPADS ? ImGuiBackendFlags_HasGamepad : 0;
    // A quick tap is down for one frame.
    auto button = [&](sp_gamepad_button which) {
        bool down =
            sp_gamepad_held(input, gamepad, which) || sp_gamepad_pressed(input, gamepad, which);
        return down ? 1.0f : 0.0f;
    };
    auto axis = [&](sp_gamepad_axis which, float sign) {
        return sp_clamp(sign * sp_gamepad_value(input, gamepad, which), 0, 1);
    };
#if IMGUI_VERSION_NUM < 18700
#define SP_IMGUI_GIVE(before, since, value) io.NavInputs[ImGuiNavInput_##before] = (value)
    SP_IMGUI_GIVE(TweakSlow, L1, button(SP_GAMEPAD_LEFT_SHOULDER));
    SP_IMGUI_GIVE(TweakFast, R1, button(SP_GAMEPAD_RIGHT_SHOULDER));
#else
    auto give = [&](ImGuiKey key, float value) { io.AddKeyAnalogEvent(key, value > 0, value); };
#define SP_IMGUI_GIVE(before, since, value) give(ImGuiKey_Gamepad##since, value)
    give(ImGuiKey_GamepadStart, button(SP_GAMEPAD_START));
    give(ImGuiKey_GamepadBack, button(SP_GAMEPAD_BACK));
    give(ImGuiKey_GamepadL2, axis(SP_GAMEPAD_LEFT_TRIGGER, 1));
    give(ImGuiKey_GamepadR2, axis(SP_GAMEPAD_RIGHT_TRIGGER, 1));
    give(ImGuiKey_GamepadL3, button(SP_GAMEPAD_LEFT_STICK));
    give(ImGuiKey_GamepadR3, button(SP_GAMEPAD_RIGHT_STICK));
    give(ImGuiKey_GamepadRStickLeft, axis(SP_GAMEPAD_RIGHT_X, -1));
    give(ImGuiKey_GamepadRStickRight, axis(SP_GAMEPAD_RIGHT_X, 1));
    give(ImGuiKey_GamepadRStickUp, axis(SP_GAMEPAD_RIGHT_Y, -1));
    give(ImGuiKey_GamepadRStickDown, axis(SP_GAMEPAD_RIGHT_Y, 1));
#endif
    SP_IMGUI_GIVE(Activate, FaceDown, button(SP_GAMEPAD_SOUTH));
    SP_IMGUI_GIVE(Cancel, FaceRight, button(SP_GAMEPAD_EAST));
    SP_IMGUI_GIVE(Menu, FaceLeft, button(SP_GAMEPAD_WEST));
    SP_IMGUI_GIVE(Input, FaceUp, button(SP_GAMEPAD_NORTH));
    SP_IMGUI_GIVE(DpadLeft, DpadLeft, button(SP_GAMEPAD_LEFT));
    SP_IMGUI_GIVE(DpadRight, DpadRight, button(SP_GAMEPAD_RIGHT));
    SP_IMGUI_GIVE(DpadUp, DpadUp, button(SP_GAMEPAD_UP));
    SP_IMGUI_GIVE(DpadDown, DpadDown, button(SP_GAMEPAD_DOWN));
    SP_IMGUI_GIVE(FocusPrev, L1, button(SP_GAMEPAD_LEFT_SHOULDER));
    SP_IMGUI_GIVE(FocusNext, R1, button(SP_GAMEPAD_RIGHT_SHOULDER));
    SP_IMGUI_GIVE(LStickLeft, LStickLeft, axis(SP_GAMEPAD_LEFT_X, -1));
    SP_IMGUI_GIVE(LStickRight, LStickRight, axis(SP_GAMEPAD_LEFT_X, 1));
    SP_IMGUI_GIVE(LStickUp, LStickUp, axis(SP_GAMEPAD_LEFT_Y, -1));
    SP_IMGUI_GIVE(LStickDown, LStickDown, axis(SP_GAMEPAD_LEFT_Y, 1));
#undef SP_IMGUI_GIVE
}

// Whether the user has done anything in this frame.
inline bool is_stirred(const sp_input *paced, const sp_app *app)
{
    const sp_input *input = sp_app_input(app);
    for (int i = 0; sp_input_event(input, i); i++) {
        sp_event_kind kind = sp_input_event(input, i)->kind;
        if (kind != SP_EVENT_DT && kind != SP_EVENT_END && kind != SP_EVENT_CLIPBOARD) {
            return true;
        }
    }
    return sp_input_event(paced, 0) != nullptr;
}

inline unsigned claims_of(const ImGuiIO &io)
{
    bool navigates = io.NavActive && (io.ConfigFlags & ImGuiConfigFlags_NavEnableGamepad);
    return static_cast<unsigned>((io.WantCaptureMouse ? SP_IMGUI_MOUSE : 0) |
                                 (io.WantCaptureKeyboard ? SP_IMGUI_KEYBOARD : 0) |
                                 (navigates ? SP_IMGUI_GAMEPAD : 0));
}

} // namespace sp_imgui_detail

#endif
