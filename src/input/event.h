// The form of each kind of event: one table, from which events are checked, read and written.
#ifndef SP_INPUT_EVENT_H
#define SP_INPUT_EVENT_H

#include "input/names.h"

enum {
    SP_MAX_EVENT_FIELDS = 4,
    SP_EVENT_TEXT_SIZE = 4096, // With the terminator.
};

typedef enum sp_field_type {
    SP_FIELD_NAME,    // An enum, written as one of `names`.
    SP_FIELD_SWITCH,  // A bool, written as one of `names`.
    SP_FIELD_INTEGER, // An int from `low` to `high`.
    SP_FIELD_NUMBER,  // A float from `low` to `high`.
    SP_FIELD_TEXT,    // sp_event.text
} sp_field_type;

// One argument of an event.
typedef struct sp_event_field {
    const char *expected; // For messages: "a key's name".
    sp_field_type type;
    size_t offset; // In sp_event.
    const sp_names *names;
    float low;
    float high;
    bool optional; // It is last, and left out when it is 0.
} sp_event_field;

typedef struct sp_event_form {
    const char *word;
    const sp_event_field *fields[SP_MAX_EVENT_FIELDS + 1]; // Ended by NULL.
} sp_event_form;

// NULL if there is no such kind.
const sp_event_form *sp_event_form_of(sp_event_kind kind);

// The kind that a script's word names, or 0.
sp_event_kind sp_event_kind_named(const char *word);

// A field other than text. A double holds each of their values exactly.
double sp_event_get(const sp_event *event, const sp_event_field *field);
void sp_event_set(sp_event *event, const sp_event_field *field, double value);

bool sp_event_has_text(const sp_event *event);

// Refuses an event of no known kind, or with a field out of range.
bool sp_event_check(const sp_event *event);

// Checks only that sequences are whole, which is what tells UTF-8 from the 8-bit encodings.
bool sp_looks_like_utf8(const char *bytes);

// Whether a byte of UTF-8 is the second or a later one of its character.
static inline bool sp_is_continuation_byte(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

#endif
