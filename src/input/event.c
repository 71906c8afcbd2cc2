#include "input/event.h"

#include "base/error.h"
#include "base/memory.h"

#include <southpaw/image.h>

#include <string.h>

_Static_assert(sizeof(sp_key) == sizeof(int), "enums are accessed as int");

#define NAME(expected, member, words)                                                              \
    {                                                                                              \
        expected, SP_FIELD_NAME, offsetof(sp_event, member), &(words)                              \
    }
#define SWITCH(expected, words)                                                                    \
    {                                                                                              \
        expected, SP_FIELD_SWITCH, offsetof(sp_event, on), &(words)                                \
    }
#define INTEGER(expected, member, ...)                                                             \
    {                                                                                              \
        expected, SP_FIELD_INTEGER, offsetof(sp_event, member), NULL, __VA_ARGS__                  \
    }
#define NUMBER(expected, member, ...)                                                              \
    {                                                                                              \
        expected, SP_FIELD_NUMBER, offsetof(sp_event, member), NULL, __VA_ARGS__                   \
    }

static const sp_event_field key = NAME("a key's name", key, sp_key_names);
static const sp_event_field button = NAME("a mouse button", mouse_button, sp_mouse_button_names);
static const sp_event_field gamepad_button =
    NAME("a gamepad's button", gamepad_button, sp_gamepad_button_names);
static const sp_event_field axis = NAME("a gamepad's axis", gamepad_axis, sp_gamepad_axis_names);
static const sp_event_field down = SWITCH("down or up", sp_up_down_names);
static const sp_event_field on = SWITCH("on or off", sp_off_on_names);
static const sp_event_field gamepad =
    INTEGER("a gamepad's number", gamepad, 0, SP_MAX_GAMEPADS - 1);
static const sp_event_field finger = INTEGER("a finger's number", finger, 0, SP_MAX_FINGERS - 1);
static const sp_event_field width = INTEGER("a width", width, 0, SP_MAX_TEXTURE_SIZE);
static const sp_event_field height = INTEGER("a height", height, 0, SP_MAX_TEXTURE_SIZE);
static const sp_event_field cursor = INTEGER("a cursor", cursor, 0, SP_EVENT_TEXT_SIZE, true);
static const sp_event_field x = NUMBER("a number for x", vector.x, -1e9f, 1e9f);
static const sp_event_field y = NUMBER("a number for y", vector.y, -1e9f, 1e9f);
static const sp_event_field notches = NUMBER("a number of notches", vector.y, -1e9f, 1e9f);
static const sp_event_field sideways = NUMBER("a number of notches", vector.x, -1e9f, 1e9f, true);
static const sp_event_field tilt = NUMBER("an axis's value", value, -1, 1);
static const sp_event_field scale = NUMBER("a scale", value, 0.25f, 16);
static const sp_event_field seconds = NUMBER("a number of seconds", value, 0, 3600);
static const sp_event_field text = {"text", SP_FIELD_TEXT};

static const sp_event_form forms[] = {
    [SP_EVENT_KEY] = {"key", {&key, &down}},
    [SP_EVENT_KEY_REPEAT] = {"repeat", {&key}},
    [SP_EVENT_MOUSE_BUTTON] = {"button", {&button, &down}},
    [SP_EVENT_MOUSE_MOTION] = {"mouse", {&x, &y}},
    [SP_EVENT_MOUSE_WHEEL] = {"wheel", {&notches, &sideways}},
    [SP_EVENT_POINTER] = {"pointer", {&x, &y}},
    [SP_EVENT_POINTER_LEAVE] = {"leave"},
    [SP_EVENT_TEXT] = {"text", {&text}},
    [SP_EVENT_COMPOSITION] = {"compose", {&text, &cursor}},
    [SP_EVENT_DROP] = {"drop", {&text}},
    [SP_EVENT_GAMEPAD] = {"gamepad", {&gamepad, &on}},
    [SP_EVENT_GAMEPAD_BUTTON] = {"gamepad_button", {&gamepad, &gamepad_button, &down}},
    [SP_EVENT_GAMEPAD_AXIS] = {"gamepad_axis", {&gamepad, &axis, &tilt}},
    [SP_EVENT_FOCUS] = {"focus", {&on}},
    [SP_EVENT_RESIZE] = {"resize", {&width, &height}},
    [SP_EVENT_SCALE] = {"scale", {&scale}},
    [SP_EVENT_DT] = {"dt", {&seconds}},
    [SP_EVENT_END] = {"end"},
    [SP_EVENT_CLIPBOARD] = {"clipboard", {&text}},
    [SP_EVENT_TOUCH] = {"touch", {&finger, &down, &x, &y}},
};

const sp_event_form *sp_event_form_of(sp_event_kind kind)
{
    return (size_t)kind < SP_COUNT_OF(forms) && forms[kind].word ? &forms[kind] : NULL;
}

sp_event_kind sp_event_kind_named(const char *word)
{
    for (size_t kind = SP_EVENT_KEY; kind < SP_COUNT_OF(forms); kind++) {
        if (sp_same_word(word, forms[kind].word)) {
            return (sp_event_kind)kind;
        }
    }
    return 0;
}

double sp_event_get(const sp_event *event, const sp_event_field *field)
{
    const void *member = (const char *)event + field->offset;
    if (field->type == SP_FIELD_SWITCH) {
        return *(const bool *)member;
    }
    if (field->type == SP_FIELD_NUMBER) {
        return *(const float *)member;
    }
    return *(const int *)member;
}

void sp_event_set(sp_event *event, const sp_event_field *field, double value)
{
    void *member = (char *)event + field->offset;
    if (field->type == SP_FIELD_SWITCH) {
        *(bool *)member = value != 0;
    } else if (field->type == SP_FIELD_NUMBER) {
        *(float *)member = (float)value;
    } else {
        *(int *)member = (int)value;
    }
}

bool sp_event_has_text(const sp_event *event)
{
    return forms[event->kind].fields[0] == &text;
}

bool sp_looks_like_utf8(const char *bytes)
{
    while (*bytes) {
        unsigned char lead = (unsigned char)*bytes++;
        if (lead >= 0x80 && (lead < 0xc2 || lead > 0xf4)) {
            return false;
        }
        for (int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0); more > 0; more--) {
            if (!sp_is_continuation_byte(*bytes++)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_text(const sp_event *event)
{
    if (!event->text) {
        return sp_fail("the text is NULL");
    }
    size_t length = strlen(event->text);
    if (length >= SP_EVENT_TEXT_SIZE) {
        return sp_fail("the text is longer than the limit of %d bytes", SP_EVENT_TEXT_SIZE - 1);
    }
    // A file's name need not be UTF-8 for the file to open.
    if (event->kind != SP_EVENT_DROP && !sp_looks_like_utf8(event->text)) {
        return sp_fail("the text is not UTF-8");
    }
    if (event->kind == SP_EVENT_COMPOSITION &&
        ((size_t)event->cursor > length || sp_is_continuation_byte(event->text[event->cursor]))) {
        return sp_fail("the cursor, %d, is not at a character of the text", event->cursor);
    }
    return true;
}

static bool check_field(const sp_event *event, const sp_event_field *field)
{
    if (field->type == SP_FIELD_TEXT) {
        return check_text(event);
    }
    double value = sp_event_get(event, field);
    if (field->names) {
        return sp_names_word(field->names, (int)value) ||
               sp_fail("expected %s, found %g", field->expected, value);
    }
    return (value >= field->low && value <= field->high) ||
           sp_fail("expected %s from %g to %g, found %g", field->expected, field->low, field->high,
                   value);
}

bool sp_event_check(const sp_event *event)
{
    const sp_event_form *form = sp_event_form_of(event->kind);
    if (!form) {
        return sp_fail("there is no event of kind %d", (int)event->kind);
    }
    for (const sp_event_field *const *field = form->fields; *field; field++) {
        if (!check_field(event, *field)) {
            return sp_fail("%s: %s", form->word, sp_error());
        }
    }
    return true;
}
