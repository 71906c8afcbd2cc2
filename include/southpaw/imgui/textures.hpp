// Part of <southpaw/imgui.hpp>: the textures of ImGui's fonts.
#ifndef SOUTHPAW_IMGUI_TEXTURES_HPP
#define SOUTHPAW_IMGUI_TEXTURES_HPP

#include <southpaw/imgui/state.hpp>

#include <string.h>

static_assert(sizeof(ImTextureID) == sizeof(sp_texture),
              "Southpaw's textures take 64 bits: put `#define ImTextureID ImU64` in imconfig.h.");

inline ImTextureID sp_imgui_texture(sp_texture texture)
{
    ImTextureID id;
    memcpy(static_cast<void *>(&id), &texture, sizeof texture);
    return id;
}

namespace sp_imgui_detail
{

inline sp_texture texture_of(ImTextureID id)
{
    sp_texture texture;
    memcpy(&texture, static_cast<const void *>(&id), sizeof texture);
    return texture;
}

inline sp_image image_of(void *pixels, int width, int height)
{
    sp_image image = {};
    image.format = SP_FORMAT_RGBA8;
    image.width = width;
    image.height = height;
    image.data = pixels;
    return image;
}

inline sp_texture create_texture(const sp_imgui *ui, const sp_image &image)
{
    sp_texture_desc desc = {};
    desc.image = &image;
    desc.name = "ImGui's fonts";
    return sp_texture_create(sp_app_device(ui->app), &desc);
}

#if IMGUI_VERSION_NUM < 19200

// ImGui's own font is made again for each scale, so that it stays sharp.
inline void choose_default_font(sp_imgui *ui, ImGuiIO &io, float scale)
{
    bool stale = ui->default_font_scale != 0 && ui->default_font_scale != scale;
    if (stale && io.Fonts->Fonts.Size == 1 && io.Fonts->IsBuilt()) {
        io.Fonts->Clear();
    }
    if (io.Fonts->Fonts.empty()) {
        ImFontConfig config;
        config.SizePixels = 13 * scale;
        config.OversampleH = 1;
        config.OversampleV = 1;
        config.PixelSnapH = true;
        ImFont *font = io.Fonts->AddFontDefault(&config);
        font->Scale = 1 / scale;
        ui->default_font_scale = scale;
    } else if (!io.Fonts->IsBuilt()) {
        ui->default_font_scale = 0;
    }
}

// Building the fonts again clears their texture's ID.
inline bool prepare_fonts(sp_imgui *ui, ImGuiIO &io, float scale)
{
    choose_default_font(ui, io, scale);
    if (io.Fonts->IsBuilt() && texture_of(io.Fonts->TexID).id) {
        return true;
    }
    unsigned char *pixels;
    int width;
    int height;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    sp_texture_destroy(sp_app_device(ui->app), ui->fonts);
    ui->fonts = create_texture(ui, image_of(pixels, width, height));
    io.Fonts->SetTexID(sp_imgui_texture(ui->fonts));
    return ui->fonts.id != 0;
}

inline bool update_textures(const sp_imgui *, const ImDrawData &)
{
    return true;
}

inline void destroy_textures(const sp_imgui *ui, ImGuiIO &io)
{
    if (ui->fonts.id) {
        sp_texture_destroy(sp_app_device(ui->app), ui->fonts);
        io.Fonts->SetTexID(sp_imgui_texture(sp_texture{}));
    }
}

#else

inline bool prepare_fonts(sp_imgui *, ImGuiIO &, float)
{
    return true;
}

// Whole rows lie together, so they need no copy unless they hold only alpha.
inline sp_image rows_of(ImTextureData &data, int first, int count, ImVector<ImU32> &widened)
{
    auto *rows = static_cast<unsigned char *>(data.GetPixelsAt(0, first));
    if (data.Format == ImTextureFormat_RGBA32) {
        return image_of(rows, data.Width, count);
    }
    widened.resize(data.Width * count);
    for (int i = 0; i < widened.Size; i++) {
        widened[i] = IM_COL32(255, 255, 255, rows[i]);
    }
    return image_of(widened.Data, data.Width, count);
}

inline void destroy_texture(const sp_imgui *ui, ImTextureData &data)
{
    sp_texture_destroy(sp_app_device(ui->app), texture_of(data.TexID));
    data.SetTexID(ImTextureID_Invalid);
    data.SetStatus(ImTextureStatus_Destroyed);
}

inline bool update_texture(const sp_imgui *ui, ImTextureData &data)
{
    ImVector<ImU32> widened;
    if (data.Status == ImTextureStatus_WantCreate) {
        sp_texture texture = create_texture(ui, rows_of(data, 0, data.Height, widened));
        if (!texture.id) {
            return false;
        }
        data.SetTexID(sp_imgui_texture(texture));
        data.SetStatus(ImTextureStatus_OK);
    } else if (data.Status == ImTextureStatus_WantUpdates) {
        sp_image rows = rows_of(data, data.UpdateRect.y, data.UpdateRect.h, widened);
        sp_texture_origin origin = {0, data.UpdateRect.y, 0, 0};
        data.SetStatus(ImTextureStatus_OK);
        return rows.height == 0 ||
               sp_texture_update(sp_app_device(ui->app), texture_of(data.TexID), &rows, &origin);
    } else if (data.Status == ImTextureStatus_WantDestroy && data.UnusedFrames > 0) {
        destroy_texture(ui, data);
    }
    return true;
}

inline bool update_textures(const sp_imgui *ui, const ImDrawData &frame)
{
    for (int i = 0; frame.Textures && i < frame.Textures->Size; i++) {
        if (!update_texture(ui, *(*frame.Textures)[i])) {
            return false;
        }
    }
    return true;
}

// Those that another context shares are left to it.
inline void destroy_textures(const sp_imgui *ui, ImGuiIO &)
{
    for (ImTextureData *data : ImGui::GetPlatformIO().Textures) {
        if (data->RefCount == 1) {
            destroy_texture(ui, *data);
        }
    }
}

#endif

} // namespace sp_imgui_detail

#endif
