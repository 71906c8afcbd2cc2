// Part of <southpaw/imgui.hpp>. Nothing in this folder is for programs to use.
#ifndef SOUTHPAW_IMGUI_STATE_HPP
#define SOUTHPAW_IMGUI_STATE_HPP

struct sp_imgui {
    sp_app *app;
    sp_imgui_link *link;
    ImGuiContext *context;
    const sp_input *game_input;
    int quiet_frames; // Since ImGui last had input.
    ImVec2 caret;     // In ImGui's units.
    // Before 1.92, all fonts are in one texture, at a fixed size.
    sp_texture fonts;
    float default_font_scale; // 0 if the fonts are the program's.
};

namespace sp_imgui_detail
{

inline sp_imgui *current()
{
    return static_cast<sp_imgui *>(ImGui::GetIO().BackendPlatformUserData);
}

} // namespace sp_imgui_detail

#endif
