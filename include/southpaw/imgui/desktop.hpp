// Part of <southpaw/imgui.hpp>: the clipboard, the pointer's shape and the input method's caret.
#ifndef SOUTHPAW_IMGUI_DESKTOP_HPP
#define SOUTHPAW_IMGUI_DESKTOP_HPP

#include <southpaw/imgui/state.hpp>

namespace sp_imgui_detail
{

// ImGui's callbacks have had several first arguments. None is needed, and each is deduced.
template <typename Unused> const char *get_clipboard(Unused)
{
    return current() ? sp_app_clipboard(current()->app) : "";
}

// A copy that fails leaves the clipboard as it was, which is no reason to end the program.
template <typename Unused> void set_clipboard(Unused, const char *text)
{
    if (current()) {
        sp_app_set_clipboard(current()->app, text);
    }
}

inline void place_caret(ImVec2 position)
{
    if (current()) {
        current()->caret = position;
    }
}

inline void set_callbacks(ImGuiIO &io)
{
#if IMGUI_VERSION_NUM >= 19110
    (void)io;
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = get_clipboard;
    platform.Platform_SetClipboardTextFn = set_clipboard;
    platform.Platform_SetImeDataFn = [](ImGuiContext *, ImGuiViewport *,
                                        ImGuiPlatformImeData *data) {
        place_caret(data->InputPos);
    };
#else
    io.GetClipboardTextFn = get_clipboard;
    io.SetClipboardTextFn = set_clipboard;
#if IMGUI_VERSION_NUM >= 19100
    io.PlatformSetImeDataFn = [](ImGuiContext *, ImGuiViewport *, ImGuiPlatformImeData *data) {
        place_caret(data->InputPos);
    };
#elif IMGUI_VERSION_NUM >= 18700
    io.SetPlatformImeDataFn = [](ImGuiViewport *, ImGuiPlatformImeData *data) {
        place_caret(data->InputPos);
    };
#else
    io.ImeSetInputScreenPosFn = [](int x, int y) {
        place_caret(ImVec2(static_cast<float>(x), static_cast<float>(y)));
    };
#endif
#endif
}

inline sp_cursor_shape shape_of(ImGuiMouseCursor cursor)
{
    const struct {
        ImGuiMouseCursor theirs;
        sp_cursor_shape ours;
    } shapes[] = {
        {ImGuiMouseCursor_None, SP_CURSOR_HIDDEN},
        {ImGuiMouseCursor_TextInput, SP_CURSOR_TEXT},
        {ImGuiMouseCursor_ResizeAll, SP_CURSOR_MOVE},
        {ImGuiMouseCursor_ResizeNS, SP_CURSOR_RESIZE_NS},
        {ImGuiMouseCursor_ResizeEW, SP_CURSOR_RESIZE_EW},
        {ImGuiMouseCursor_ResizeNESW, SP_CURSOR_RESIZE_NESW},
        {ImGuiMouseCursor_ResizeNWSE, SP_CURSOR_RESIZE_NWSE},
        {ImGuiMouseCursor_Hand, SP_CURSOR_HAND},
        {ImGuiMouseCursor_NotAllowed, SP_CURSOR_NOT_ALLOWED},
#if IMGUI_VERSION_NUM >= 19190
        {ImGuiMouseCursor_Wait, SP_CURSOR_WAIT},
        {ImGuiMouseCursor_Progress, SP_CURSOR_PROGRESS},
#endif
    };
    for (const auto &shape : shapes) {
        if (shape.theirs == cursor) {
            return shape.ours;
        }
    }
    return SP_CURSOR_ARROW;
}

inline void borrow_cursor_and_text(const sp_imgui *ui, const ImGuiIO &io, float line_height)
{
    sp_cursor_shape shape =
        io.MouseDrawCursor ? SP_CURSOR_HIDDEN : shape_of(ImGui::GetMouseCursor());
    bool shapes = !(io.ConfigFlags & ImGuiConfigFlags_NoMouseCursorChange) &&
                  (io.WantCaptureMouse || shape != SP_CURSOR_ARROW);
    float scale = sp_app_describe(ui->app).scale;
    auto pixels = [&](float units) {
        return static_cast<int>(sp_clamp(units * scale, -1e6f, 1e6f));
    };
    sp_irect caret = {pixels(ui->caret.x), pixels(ui->caret.y), 1, pixels(line_height)};
    sp_imgui_link_lend(ui->link, shapes ? &shape : nullptr, io.WantTextInput ? &caret : nullptr);
}

} // namespace sp_imgui_detail

#endif
