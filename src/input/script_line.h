// The grammar of one line of an input script.
#ifndef SP_INPUT_SCRIPT_LINE_H
#define SP_INPUT_SCRIPT_LINE_H

#include "input/event.h"

// A line being read. It ends at a line break or a zero byte.
typedef struct sp_script_line {
    const char *next;
    char word[SP_EVENT_TEXT_SIZE];
    char text[SP_EVENT_TEXT_SIZE];
} sp_script_line;

// Whether nothing but blanks and a comment is left.
bool sp_script_line_is_done(sp_script_line *line);

bool sp_script_line_read_header(sp_script_line *line);

// The event's text points into `line`. After a failure, `next` is past the word at fault.
bool sp_script_line_read_event(sp_script_line *line, int *frame, sp_event *event);

#endif
