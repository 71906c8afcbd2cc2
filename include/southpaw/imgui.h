// The part of the Dear ImGui back end that needs no ImGui: its input, and drawing its triangles.
//
// A program includes <southpaw/imgui.hpp> instead, which joins this to the program's own ImGui.
// These calls are for that file, and for bindings to other languages. Each frame makes them in the
// order in which they stand here. Every call accepts the NULL of a failed sp_imgui_link_create().
#ifndef SOUTHPAW_IMGUI_H
#define SOUTHPAW_IMGUI_H

#include <southpaw/app.h>

#ifdef __cplusplus
extern "C" {
#endif

// What stands between an app and one ImGui context.
typedef struct sp_imgui_link sp_imgui_link;

// How ImGui was configured, in bytes. A position and a uv are two floats, and a colour four bytes.
typedef struct sp_imgui_layout {
    int vertex_size;
    int position_offset;
    int uv_offset;
    int color_offset;
    int index_size; // 2 or 4.
    bool blue_first;
} sp_imgui_layout;

// Makes a link. The app is kept.
SP_API sp_imgui_link *sp_imgui_link_create(sp_app *app, const sp_imgui_layout *layout);

// Destroys a link, before its app.
SP_API void sp_imgui_link_destroy(sp_imgui_link *link);

// --- Input ---

// What ImGui keeps from the game, as bits.
typedef enum sp_imgui_claims {
    SP_IMGUI_MOUSE = 1,
    SP_IMGUI_KEYBOARD = 2,
    SP_IMGUI_GAMEPAD = 4,
} sp_imgui_claims;

// Starts a frame, and returns the keyboard and mouse as ImGui is to see them: events that would
// hide each other, such as the halves of a quick click, are spread over frames. NULL on failure.
SP_API const sp_input *sp_imgui_link_begin_frame(sp_imgui_link *link);

// Whether events are still waiting for a later frame.
SP_API bool sp_imgui_link_is_behind(const sp_imgui_link *link);

// The app's input of this frame without what these sp_imgui_claims take. NULL on failure.
SP_API const sp_input *sp_imgui_link_game_input(sp_imgui_link *link, unsigned claims);

// Lends ImGui the pointer's shape, and typed text with a caret in pixels. NULL gives either back
// to the game, as it last set it.
SP_API void sp_imgui_link_lend(sp_imgui_link *link, const sp_cursor_shape *cursor,
                               const sp_irect *caret);

// --- Drawing ---

// Some triangles of the list that was last loaded.
typedef struct sp_imgui_triangles {
    sp_rect clip; // In ImGui's units.
    sp_texture texture;
    int first_index;
    int index_count; // 0 only sets the scissor, as a callback wants.
    int base_vertex;
} sp_imgui_triangles;

// Starts to draw, in the pass in progress or else over the screen. `area`, in ImGui's units, fills
// the target. If this succeeds, sp_imgui_link_end_drawing() must follow.
SP_API bool sp_imgui_link_begin_drawing(sp_imgui_link *link, sp_rect area);

// Uploads a draw list.
SP_API bool sp_imgui_link_load(sp_imgui_link *link, const void *vertices, int vertex_count,
                               const void *indices, int index_count);

// Draws, with the pipeline and sampler that a callback may have set.
SP_API bool sp_imgui_link_draw(sp_imgui_link *link, const sp_imgui_triangles *triangles);

// Chooses how textures are filtered. Drawing starts with linear.
SP_API bool sp_imgui_link_set_filter(sp_imgui_link *link, sp_filter filter);

// Undoes what callbacks did to the pipeline, sampler and viewport.
SP_API bool sp_imgui_link_reset(sp_imgui_link *link);

// Ends the pass if it is the link's own, and otherwise leaves the scissor on the whole target.
SP_API bool sp_imgui_link_end_drawing(sp_imgui_link *link);

#ifdef __cplusplus
}
#endif

#endif
