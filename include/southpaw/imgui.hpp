// The Dear ImGui back end. It is C++11 in headers, so that it is compiled with your own ImGui, from
// 1.86 on, and your own imconfig.h.
//
//     ImGui::CreateContext();
//     sp_imgui *ui = sp_imgui_create(app);
//     while (sp_app_frame(app)) {
//         sp_imgui_begin(ui);
//         ... call ImGui, read sp_imgui_game_input(ui), draw the game ...
//         sp_imgui_end(ui);
//     }
//     sp_imgui_destroy(ui);
//     ImGui::DestroyContext();
//
// Failures go to sp_app_check(), and every call accepts the NULL of a failed sp_imgui_create().
#ifndef SOUTHPAW_IMGUI_HPP
#define SOUTHPAW_IMGUI_HPP

#include <southpaw/imgui.h>

#ifndef IMGUI_VERSION_NUM
#include <imgui.h>
#endif
#if !defined(IMGUI_VERSION_NUM) || IMGUI_VERSION_NUM < 18600
#error "Southpaw needs Dear ImGui 1.86 or later."
#endif

// The back end of one ImGui context.
struct sp_imgui;

// Becomes the back end of the current ImGui context, for input and for drawing. The app is kept.
inline sp_imgui *sp_imgui_create(sp_app *app);

// Destroys the back end, before its context and its app.
inline void sp_imgui_destroy(sp_imgui *ui);

// Makes the context current, gives it this frame's input, size and time, and calls
// ImGui::NewFrame(). A run that is headless, recorded or replayed gets no imgui.ini.
inline void sp_imgui_begin(sp_imgui *ui);

// Calls ImGui::Render(), and draws in the pass in progress, or else over the screen. It changes
// the pipeline and bindings, and leaves the viewport and scissor on the whole target.
inline void sp_imgui_end(sp_imgui *ui);

// This frame's input without what ImGui has taken, for the game to read after sp_imgui_begin().
inline const sp_input *sp_imgui_game_input(const sp_imgui *ui);

// Whether ImGui needs another frame to answer the input so far. If not, a tool may sp_app_wait().
inline bool sp_imgui_is_busy(const sp_imgui *ui);

// A 2D texture, for ImGui::Image() and the like. It must live until sp_imgui_end().
inline ImTextureID sp_imgui_texture(sp_texture texture);

#include <southpaw/imgui/frame.hpp>

#endif
