// Part of <southpaw/imgui.hpp>: the calls that it declares.
#ifndef SOUTHPAW_IMGUI_FRAME_HPP
#define SOUTHPAW_IMGUI_FRAME_HPP

#include <southpaw/imgui/desktop.hpp>
#include <southpaw/imgui/drawing.hpp>
#include <southpaw/imgui/input.hpp>

inline sp_imgui *sp_imgui_create(sp_app *app)
{
    IMGUI_CHECKVERSION();
    ImGuiIO &io = ImGui::GetIO();
    IM_ASSERT(!io.BackendPlatformUserData && "This context already has a back end.");
    sp_imgui_layout layout = sp_imgui_detail::layout();
    sp_imgui_link *link = sp_imgui_link_create(app, &layout);
    if (!sp_app_check(app, link != nullptr)) {
        return nullptr;
    }
    sp_imgui *ui = new sp_imgui();
    ui->app = app;
    ui->link = link;
    ui->context = ImGui::GetCurrentContext();
    io.BackendPlatformName = "southpaw";
    io.BackendRendererName = "southpaw";
    io.BackendPlatformUserData = ui;
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors;
    sp_imgui_detail::set_callbacks(io);
    sp_imgui_detail::describe_renderer(ui, io);
    return ui;
}

inline void sp_imgui_destroy(sp_imgui *ui)
{
    if (!ui) {
        return;
    }
    ImGui::SetCurrentContext(ui->context);
    ImGuiIO &io = ImGui::GetIO();
    sp_imgui_detail::destroy_textures(ui, io);
    io.BackendPlatformName = nullptr;
    io.BackendRendererName = nullptr;
    io.BackendPlatformUserData = nullptr;
    io.BackendFlags = ImGuiBackendFlags_None;
    sp_imgui_link_destroy(ui->link);
    delete ui;
}

inline void sp_imgui_begin(sp_imgui *ui)
{
    if (!ui) {
        return;
    }
    ImGui::SetCurrentContext(ui->context);
    ImGuiIO &io = ImGui::GetIO();
    sp_app_info info = sp_app_describe(ui->app);
    if (info.repeatable) {
        io.IniFilename = nullptr;
    }
    io.DisplaySize = ImVec2(static_cast<float>(info.width) / info.scale,
                            static_cast<float>(info.height) / info.scale);
    io.DisplayFramebufferScale = ImVec2(info.scale, info.scale);
    // ImGui refuses a frame that takes no time, which a script may have.
    io.DeltaTime = sp_app_dt(ui->app) > 0 ? sp_app_dt(ui->app) : 1e-6f;
    sp_app_check(ui->app, sp_imgui_detail::prepare_fonts(ui, io, info.scale));

    const sp_input *input = sp_imgui_link_begin_frame(ui->link);
    sp_app_check(ui->app, input != nullptr);
    sp_imgui_detail::give_keyboard_and_mouse(io, input, info.scale);
    sp_imgui_detail::give_gamepad(io, sp_app_input(ui->app));
    ui->quiet_frames = sp_imgui_detail::is_stirred(input, ui->app) ? 0 : ui->quiet_frames;
    ImGui::NewFrame();
    ui->game_input = sp_imgui_link_game_input(ui->link, sp_imgui_detail::claims_of(io));
    sp_app_check(ui->app, ui->game_input != nullptr);
}

inline void sp_imgui_end(sp_imgui *ui)
{
    if (!ui) {
        return;
    }
    ImGui::SetCurrentContext(ui->context);
    float line_height = ImGui::GetFontSize();
    ImGui::Render();
    ui->quiet_frames += sp_imgui_is_busy(ui);
    sp_imgui_detail::borrow_cursor_and_text(ui, ImGui::GetIO(), line_height);
    sp_app_check(ui->app, sp_imgui_detail::draw(ui, *ImGui::GetDrawData()));
}

inline const sp_input *sp_imgui_game_input(const sp_imgui *ui)
{
    return ui ? ui->game_input : nullptr;
}

// A click may open a window, which is measured in its first frame and shown in the next.
inline bool sp_imgui_is_busy(const sp_imgui *ui)
{
    return ui && (ui->quiet_frames < 3 || sp_imgui_link_is_behind(ui->link));
}

#endif
