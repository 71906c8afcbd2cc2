#include "input/script_line.h"

#include "base/error.h"
#include "base/number.h"
#include "input/script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

bool sp_script_line_is_done(sp_script_line *line)
{
    line->next += strspn(line->next, BLANKS);
    return strchr("#\r\n", *line->next) != NULL;
}

// Reads an empty word at the line's end. No name or number is as long as a word that is cut short.
static const char *read_word(sp_script_line *line)
{
    size_t length = sp_script_line_is_done(line) ? 0 : strcspn(line->next, BLANKS "#\r\n");
    size_t kept = length < sizeof line->word ? length : sizeof line->word - 1;
    memcpy(line->word, line->next, kept);
    line->word[kept] = 0;
    line->next += length;
    return line->word;
}

static bool refuse_word(sp_script_line *line, const char *expected)
{
    if (!*line->word) {
        return sp_fail("expected %s, but the line ends", expected);
    }
    // Other bytes could command the terminal, or pass for ordinary spaces and signs.
    const char *hint = "";
    for (char *byte = line->word; *byte; byte++) {
        if (*byte < ' ' || *byte > '~') {
            *byte = '?';
            hint = " (? is a byte that is not plain ASCII)";
        }
    }
    return sp_fail("expected %s, found \"%.40s\"%s", expected, line->word, hint);
}

static bool read_end(sp_script_line *line)
{
    return !*read_word(line) || refuse_word(line, "the end of the line");
}

// Reads what follows a backslash. Returns 0 if it is no escape.
static char read_escape(sp_script_line *line)
{
    const char *escape = line->next;
    if (*escape == '"' || *escape == '\\') {
        line->next++;
        return *escape;
    }
    if (*escape == 'x' && isxdigit((unsigned char)escape[1]) &&
        isxdigit((unsigned char)escape[2])) {
        line->next += 3;
        return (char)strtol((char[]){escape[1], escape[2], 0}, NULL, 16);
    }
    return 0;
}

static bool read_text(sp_script_line *line)
{
    if (sp_script_line_is_done(line) || *line->next != '"') {
        read_word(line);
        return refuse_word(line, "text in double quotes");
    }
    line->next++;
    size_t length = 0;
    while (*line->next != '"') {
        if (strchr("\r\n", *line->next)) {
            return sp_fail("the text lacks its closing quote");
        }
        if (length == sizeof line->text - 1) {
            return sp_fail("the text is longer than the limit of %zu bytes", length);
        }
        char byte = *line->next++;
        line->text[length] = byte == '\\' ? read_escape(line) : byte;
        if (!line->text[length++]) {
            return sp_fail("a backslash must begin \\\\, \\\" or \\x01 to \\xff");
        }
    }
    line->next++;
    line->text[length] = 0;
    return true;
}

static bool parse_value(const char *word, const sp_event_field *field, double *value)
{
    if (field->names) {
        *value = sp_names_find(field->names, word);
        return *value >= 0;
    }
    int integer = 0;
    float number = 0;
    bool whole = field->type == SP_FIELD_INTEGER;
    bool parsed = whole ? sp_parse_integer(word, &integer) : sp_parse_float(word, &number);
    *value = whole ? (double)integer : number;
    return parsed;
}

static bool read_field(sp_script_line *line, const sp_event_field *field, sp_event *event)
{
    if (field->type == SP_FIELD_TEXT) {
        event->text = line->text;
        return read_text(line);
    }
    if (field->optional && sp_script_line_is_done(line)) {
        return true;
    }
    double value;
    if (!parse_value(read_word(line), field, &value)) {
        return refuse_word(line, field->expected);
    }
    sp_event_set(event, field, value);
    return true;
}

bool sp_script_line_read_header(sp_script_line *line)
{
    if (!sp_same_word(read_word(line), SP_SCRIPT_SIGNATURE)) {
        return refuse_word(line, "\"" SP_SCRIPT_SIGNATURE " 1\", which begins an input script");
    }
    int version;
    if (!sp_parse_integer(read_word(line), &version) || version != SP_SCRIPT_VERSION) {
        return refuse_word(line, "version 1, the only one that this program reads");
    }
    return read_end(line);
}

bool sp_script_line_read_event(sp_script_line *line, int *frame, sp_event *event)
{
    if (!sp_parse_integer(read_word(line), frame) || *frame < 0 || *frame > SP_SCRIPT_MAX_FRAME) {
        return refuse_word(line, "a frame number from 0 to 100000000");
    }
    *event = (sp_event){.kind = sp_event_kind_named(read_word(line))};
    const sp_event_form *form = sp_event_form_of(event->kind);
    if (!form) {
        return refuse_word(line, "an event, such as key, mouse, wheel or dt");
    }
    for (const sp_event_field *const *field = form->fields; *field; field++) {
        if (!read_field(line, *field, event)) {
            return sp_fail("%s: %s", form->word, sp_error());
        }
    }
    return read_end(line) && sp_event_check(event);
}
