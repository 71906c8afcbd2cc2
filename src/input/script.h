// Reading and writing input scripts. docs/input-and-replays.md defines the format.
#ifndef SP_INPUT_SCRIPT_H
#define SP_INPUT_SCRIPT_H

#include <southpaw/input.h>

#define SP_SCRIPT_SIGNATURE "southpaw-input"

// The comment that tells a recording, whose lines all end in a line break, from a typed script.
#define SP_SCRIPT_RECORDING_MARK "# recording"

enum {
    SP_SCRIPT_VERSION = 1,
    SP_SCRIPT_MAX_SIZE = 256 << 20,
    SP_SCRIPT_MAX_FRAME = 100000000,
};

typedef struct sp_script sp_script;

// Reads and checks a whole script. Errors name the file and the line. A recording's last line, if
// it was cut off, is left out with a warning.
sp_script *sp_script_load(const char *path, const sp_logger *logger);

// As above, from a copy of bytes in memory.
sp_script *sp_script_parse(const void *data, size_t size, const char *name,
                           const sp_logger *logger);

void sp_script_destroy(sp_script *script);

// The frame of the last event, or -1 if there is none.
int sp_script_last_frame(const sp_script *script);

// Adds to `input` the events up to `frame` that have not been played yet.
bool sp_script_play(sp_script *script, int64_t frame, sp_input *input);

typedef struct sp_recorder sp_recorder;

// Creates or replaces a file.
sp_recorder *sp_recorder_open(const char *path);

// Writes a frame's events and hands them to the system, so that they survive a crash in the frame.
bool sp_recorder_write(sp_recorder *recorder, int64_t frame, const sp_input *input);

// Adds to a frame that is already written the text that it found in the clipboard.
bool sp_recorder_write_clipboard(sp_recorder *recorder, int64_t frame, const char *text);

// Marks the last frame, unless it is negative, and frees the recorder even on failure.
bool sp_recorder_close(sp_recorder *recorder, int64_t last_frame);

#endif
