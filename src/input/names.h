// The words that input scripts use for keys, buttons and axes. They are part of the file format.
#ifndef SP_INPUT_NAMES_H
#define SP_INPUT_NAMES_H

#include <southpaw/input.h>

enum {
    SP_KEY_COUNT = SP_KEY_RIGHT_SUPER + 1,
    SP_MOUSE_BUTTON_COUNT = SP_MOUSE_FORWARD + 1,
    SP_GAMEPAD_BUTTON_COUNT = SP_GAMEPAD_RIGHT + 1,
    SP_GAMEPAD_AXIS_COUNT = SP_GAMEPAD_RIGHT_TRIGGER + 1,
};

// Words by value, with NULL for a value that does not exist.
typedef struct sp_names {
    const char *const *words;
    int count;
} sp_names;

extern const sp_names sp_key_names;
extern const sp_names sp_mouse_button_names;
extern const sp_names sp_gamepad_button_names;
extern const sp_names sp_gamepad_axis_names;
extern const sp_names sp_up_down_names;
extern const sp_names sp_off_on_names;

// The word for a value, or NULL.
const char *sp_names_word(const sp_names *names, int value);

// The value of a word in any letter case, or -1.
int sp_names_find(const sp_names *names, const char *word);

// Whether `text` is the lower-case `word` in any letter case, whatever the locale.
bool sp_same_word(const char *text, const char *word);

#endif
