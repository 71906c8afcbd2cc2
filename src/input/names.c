#include "input/names.h"

#include "base/memory.h"

static const char *const keys[SP_KEY_COUNT] = {
    [SP_KEY_A] = "a",
    [SP_KEY_B] = "b",
    [SP_KEY_C] = "c",
    [SP_KEY_D] = "d",
    [SP_KEY_E] = "e",
    [SP_KEY_F] = "f",
    [SP_KEY_G] = "g",
    [SP_KEY_H] = "h",
    [SP_KEY_I] = "i",
    [SP_KEY_J] = "j",
    [SP_KEY_K] = "k",
    [SP_KEY_L] = "l",
    [SP_KEY_M] = "m",
    [SP_KEY_N] = "n",
    [SP_KEY_O] = "o",
    [SP_KEY_P] = "p",
    [SP_KEY_Q] = "q",
    [SP_KEY_R] = "r",
    [SP_KEY_S] = "s",
    [SP_KEY_T] = "t",
    [SP_KEY_U] = "u",
    [SP_KEY_V] = "v",
    [SP_KEY_W] = "w",
    [SP_KEY_X] = "x",
    [SP_KEY_Y] = "y",
    [SP_KEY_Z] = "z",
    [SP_KEY_1] = "1",
    [SP_KEY_2] = "2",
    [SP_KEY_3] = "3",
    [SP_KEY_4] = "4",
    [SP_KEY_5] = "5",
    [SP_KEY_6] = "6",
    [SP_KEY_7] = "7",
    [SP_KEY_8] = "8",
    [SP_KEY_9] = "9",
    [SP_KEY_0] = "0",
    [SP_KEY_ENTER] = "enter",
    [SP_KEY_ESCAPE] = "escape",
    [SP_KEY_BACKSPACE] = "backspace",
    [SP_KEY_TAB] = "tab",
    [SP_KEY_SPACE] = "space",
    [SP_KEY_MINUS] = "minus",
    [SP_KEY_EQUALS] = "equals",
    [SP_KEY_LEFT_BRACKET] = "left_bracket",
    [SP_KEY_RIGHT_BRACKET] = "right_bracket",
    [SP_KEY_BACKSLASH] = "backslash",
    [SP_KEY_SEMICOLON] = "semicolon",
    [SP_KEY_APOSTROPHE] = "apostrophe",
    [SP_KEY_GRAVE] = "grave",
    [SP_KEY_COMMA] = "comma",
    [SP_KEY_PERIOD] = "period",
    [SP_KEY_SLASH] = "slash",
    [SP_KEY_CAPS_LOCK] = "caps_lock",
    [SP_KEY_F1] = "f1",
    [SP_KEY_F2] = "f2",
    [SP_KEY_F3] = "f3",
    [SP_KEY_F4] = "f4",
    [SP_KEY_F5] = "f5",
    [SP_KEY_F6] = "f6",
    [SP_KEY_F7] = "f7",
    [SP_KEY_F8] = "f8",
    [SP_KEY_F9] = "f9",
    [SP_KEY_F10] = "f10",
    [SP_KEY_F11] = "f11",
    [SP_KEY_F12] = "f12",
    [SP_KEY_PRINT_SCREEN] = "print_screen",
    [SP_KEY_SCROLL_LOCK] = "scroll_lock",
    [SP_KEY_PAUSE] = "pause",
    [SP_KEY_INSERT] = "insert",
    [SP_KEY_HOME] = "home",
    [SP_KEY_PAGE_UP] = "page_up",
    [SP_KEY_DELETE] = "delete",
    [SP_KEY_END] = "end",
    [SP_KEY_PAGE_DOWN] = "page_down",
    [SP_KEY_RIGHT] = "right",
    [SP_KEY_LEFT] = "left",
    [SP_KEY_DOWN] = "down",
    [SP_KEY_UP] = "up",
    [SP_KEY_NUM_LOCK] = "num_lock",
    [SP_KEY_KEYPAD_DIVIDE] = "keypad_divide",
    [SP_KEY_KEYPAD_MULTIPLY] = "keypad_multiply",
    [SP_KEY_KEYPAD_MINUS] = "keypad_minus",
    [SP_KEY_KEYPAD_PLUS] = "keypad_plus",
    [SP_KEY_KEYPAD_ENTER] = "keypad_enter",
    [SP_KEY_KEYPAD_1] = "keypad_1",
    [SP_KEY_KEYPAD_2] = "keypad_2",
    [SP_KEY_KEYPAD_3] = "keypad_3",
    [SP_KEY_KEYPAD_4] = "keypad_4",
    [SP_KEY_KEYPAD_5] = "keypad_5",
    [SP_KEY_KEYPAD_6] = "keypad_6",
    [SP_KEY_KEYPAD_7] = "keypad_7",
    [SP_KEY_KEYPAD_8] = "keypad_8",
    [SP_KEY_KEYPAD_9] = "keypad_9",
    [SP_KEY_KEYPAD_0] = "keypad_0",
    [SP_KEY_KEYPAD_PERIOD] = "keypad_period",
    [SP_KEY_NON_US_BACKSLASH] = "non_us_backslash",
    [SP_KEY_MENU] = "menu",
    [SP_KEY_LEFT_CONTROL] = "left_control",
    [SP_KEY_LEFT_SHIFT] = "left_shift",
    [SP_KEY_LEFT_ALT] = "left_alt",
    [SP_KEY_LEFT_SUPER] = "left_super",
    [SP_KEY_RIGHT_CONTROL] = "right_control",
    [SP_KEY_RIGHT_SHIFT] = "right_shift",
    [SP_KEY_RIGHT_ALT] = "right_alt",
    [SP_KEY_RIGHT_SUPER] = "right_super",
};

static const char *const mouse_buttons[SP_MOUSE_BUTTON_COUNT] = {
    "left", "right", "middle", "back", "forward",
};

static const char *const gamepad_buttons[SP_GAMEPAD_BUTTON_COUNT] = {
    "south",          "east",  "west",       "north",       "back",
    "guide",          "start", "left_stick", "right_stick", "left_shoulder",
    "right_shoulder", "up",    "down",       "left",        "right",
};

static const char *const gamepad_axes[SP_GAMEPAD_AXIS_COUNT] = {
    "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger",
};

static const char *const up_down[] = {"up", "down"};
static const char *const off_on[] = {"off", "on"};

const sp_names sp_key_names = {keys, SP_COUNT_OF(keys)};
const sp_names sp_mouse_button_names = {mouse_buttons, SP_COUNT_OF(mouse_buttons)};
const sp_names sp_gamepad_button_names = {gamepad_buttons, SP_COUNT_OF(gamepad_buttons)};
const sp_names sp_gamepad_axis_names = {gamepad_axes, SP_COUNT_OF(gamepad_axes)};
const sp_names sp_up_down_names = {up_down, SP_COUNT_OF(up_down)};
const sp_names sp_off_on_names = {off_on, SP_COUNT_OF(off_on)};

const char *sp_names_word(const sp_names *names, int value)
{
    return value >= 0 && value < names->count ? names->words[value] : NULL;
}

int sp_names_find(const sp_names *names, const char *word)
{
    for (int value = 0; value < names->count; value++) {
        if (names->words[value] && sp_same_word(word, names->words[value])) {
            return value;
        }
    }
    return -1;
}

bool sp_same_word(const char *text, const char *word)
{
    for (; *word; text++, word++) {
        int lower = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
        if (lower != *word) {
            return false;
        }
    }
    return !*text;
}
