// The state of the Dear ImGui back end's core.
#ifndef SP_IMGUI_LINK_H
#define SP_IMGUI_LINK_H

#include "gfx/stream.h"

#include <southpaw/imgui.h>

// An input that is fed from the app's.
typedef struct sp_imgui_follower {
    sp_input *input;
    int64_t next_frame; // The first of the app's frames that it has not had.
} sp_imgui_follower;

struct sp_imgui_link {
    sp_app *app;
    sp_imgui_follower paced;
    sp_imgui_follower game;
    sp_event *waiting; // Each owns its text.
    size_t waiting_count;
    size_t waiting_capacity;

    bool has_cursor;
    sp_cursor_shape cursor;
    sp_cursor_shape game_cursor;
    bool has_text;
    bool game_text;
    sp_irect game_caret;

    sp_device *device;
    sp_imgui_layout layout;
    sp_pipeline pipeline;
    sp_sampler samplers[2]; // By sp_filter.
    sp_buffer constants;
    sp_stream vertices;
    sp_stream indices;
    sp_rect area;
    bool owns_pass;
};

// link.c: after frames that a follower missed, gives it the state with which this one began.
bool sp_imgui_catch_up(sp_imgui_follower *follower, const sp_app *app);

// pacing.c
void sp_imgui_drop_waiting(sp_imgui_link *link, size_t count);

// drawing.c
bool sp_imgui_start_drawing(sp_imgui_link *link);
void sp_imgui_stop_drawing(sp_imgui_link *link);

#endif
