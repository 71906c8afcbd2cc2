// Part of <southpaw/imgui.hpp>: hands ImGui's draw lists to the link.
#ifndef SOUTHPAW_IMGUI_DRAWING_HPP
#define SOUTHPAW_IMGUI_DRAWING_HPP

#include <southpaw/imgui/textures.hpp>

static_assert(sizeof(ImDrawVert::pos) == 8 && sizeof(ImDrawVert::uv) == 8 &&
                  sizeof(ImDrawVert::col) == 4,
              "Southpaw needs an ImDrawVert whose pos and uv are ImVec2, and whose col is ImU32.");

namespace sp_imgui_detail
{

inline sp_imgui_layout layout()
{
    return {sizeof(ImDrawVert),        offsetof(ImDrawVert, pos), offsetof(ImDrawVert, uv),
            offsetof(ImDrawVert, col), sizeof(ImDrawIdx),         IM_COL32_B_SHIFT == 0};
}

inline void describe_renderer(const sp_imgui *ui, ImGuiIO &io)
{
    (void)ui;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Renderer_TextureMaxWidth = sp_device_describe(sp_app_device(ui->app)).max_texture_size;
    platform.Renderer_TextureMaxHeight = platform.Renderer_TextureMaxWidth;
#endif
#if IMGUI_VERSION_NUM >= 19280
    platform.DrawCallback_ResetRenderState = [](const ImDrawList *, const ImDrawCmd *) {
        sp_imgui_link_reset(current()->link);
    };
    platform.DrawCallback_SetSamplerLinear = [](const ImDrawList *, const ImDrawCmd *) {
        sp_imgui_link_set_filter(current()->link, SP_FILTER_LINEAR);
    };
    platform.DrawCallback_SetSamplerNearest = [](const ImDrawList *, const ImDrawCmd *) {
        sp_imgui_link_set_filter(current()->link, SP_FILTER_POINT);
    };
#endif
}

inline bool draw_command(sp_imgui_link *link, const ImDrawList &list, const ImDrawCmd &command)
{
#ifdef ImDrawCallback_ResetRenderState
    if (command.UserCallback == ImDrawCallback_ResetRenderState) {
        return sp_imgui_link_reset(link);
    }
#endif
    const ImVec4 &clip = command.ClipRect;
    sp_imgui_triangles triangles = {};
    triangles.clip = {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y};
    if (!command.UserCallback) {
        triangles.texture = texture_of(command.GetTexID());
        triangles.first_index = static_cast<int>(command.IdxOffset);
        triangles.index_count = static_cast<int>(command.ElemCount);
        triangles.base_vertex = static_cast<int>(command.VtxOffset);
    }
    if (!sp_imgui_link_draw(link, &triangles)) {
        return false;
    }
    if (command.UserCallback) {
        command.UserCallback(&list, &command);
    }
    return true;
}

inline bool draw_list(sp_imgui_link *link, const ImDrawList &list)
{
    bool ok = sp_imgui_link_load(link, list.VtxBuffer.Data, list.VtxBuffer.Size,
                                 list.IdxBuffer.Data, list.IdxBuffer.Size);
    for (int i = 0; ok && i < list.CmdBuffer.Size; i++) {
        ok = draw_command(link, list, list.CmdBuffer[i]);
    }
    return ok;
}

inline bool draw(const sp_imgui *ui, const ImDrawData &frame)
{
#if IMGUI_VERSION_NUM >= 18980
    int count = frame.CmdLists.Size;
#else
    int count = frame.CmdListsCount;
#endif
    sp_rect area = {frame.DisplayPos.x, frame.DisplayPos.y, frame.DisplaySize.x,
                    frame.DisplaySize.y};
    bool ok = update_textures(ui, frame);
    if (!ok || count == 0) {
        return ok;
    }
    if (!sp_imgui_link_begin_drawing(ui->link, area)) {
        return false;
    }
    for (int i = 0; ok && i < count; i++) {
        ok = draw_list(ui->link, *frame.CmdLists[i]);
    }
    return sp_imgui_link_end_drawing(ui->link) && ok;
}

} // namespace sp_imgui_detail

#endif
