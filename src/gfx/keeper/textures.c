// Textures, each with a copy of what was uploaded to it, and their views.
#include "gfx/keeper/internal.h"

#include <string.h>

static void *make_view(sp_keeper *keeper, const sp_kept_texture *view)
{
    sp_native_texture *whole = sp_keeper_real(keeper, view->kept.storage);
    return whole ? keeper->backend->create_view(keeper->real, whole, &view->info, view->first_mip,
                                                view->first_layer, view->kept.name)
                 : NULL;
}

static void *make(sp_keeper *keeper, sp_kept *kept)
{
    const sp_kept_texture *texture = (sp_kept_texture *)kept;
    if (kept->storage != kept) {
        return make_view(keeper, texture);
    }
    const sp_backend_table *backend = keeper->backend;
    sp_native_texture *real = backend->create_texture(
        keeper->real, &texture->info, texture->texels ? texture->texels->data : NULL, kept->name);
    if (real && kept->empty && backend->empty_texture) {
        backend->empty_texture(keeper->real, real);
    }
    return real;
}

static void unmake(sp_keeper *keeper, void *real)
{
    keeper->backend->destroy_texture(keeper->real, real);
}

static bool have_texels(sp_kept_texture *texture)
{
    const sp_texture_info *info = &texture->info;
    if (!texture->texels) {
        texture->texels = sp_image_create(
            &(sp_image){info->format, info->width, info->height, info->mips, info->layers,
                        .depth = info->kind == SP_TEXTURE_3D ? info->depth : 0});
    }
    return texture->texels != NULL;
}

static const sp_kept_type type = {"texture", make, unmake};

static sp_native_texture *create(sp_native_device *native, const sp_texture_info *info,
                                 const void *data, const char *name)
{
    sp_kept_texture texture = {{.has_format = true, .format = info->format}, *info};
    if (data) {
        if (!have_texels(&texture)) {
            return NULL;
        }
        memcpy(texture.texels->data, data, sp_image_size(texture.texels));
    }
    void *kept = sp_keep((sp_keeper *)native, &type, &texture, sizeof texture, name);
    if (!kept) {
        sp_image_destroy(texture.texels);
    }
    return kept;
}

static sp_native_texture *create_view(sp_native_device *native, sp_native_texture *texture,
                                      const sp_texture_info *info, int first_mip, int first_layer,
                                      const char *name)
{
    sp_kept_texture view = {
        {.storage = (sp_kept *)texture}, *info, .first_mip = first_mip, .first_layer = first_layer};
    return sp_keep((sp_keeper *)native, &type, &view, sizeof view, name);
}

static void destroy(sp_native_device *native, sp_native_texture *handle)
{
    sp_kept_texture *texture = (sp_kept_texture *)handle;
    sp_image_destroy(texture->texels);
    sp_keeper_forget((sp_keeper *)native, &texture->kept);
}

static bool make_empty(sp_native_device *native, sp_native_texture *handle)
{
    sp_keeper *keeper = (sp_keeper *)native;
    ((sp_kept *)handle)->empty = true;
    sp_native_texture *real = sp_keeper_real(keeper, handle);
    return keeper->backend->empty_texture &&
           (!real || keeper->backend->empty_texture(keeper->real, real));
}

// --- Uploads ---

static void paste(const sp_image *level, const sp_image *image, int x, int y)
{
    const sp_format_info *format = sp_format_describe(level->format);
    size_t block = (size_t)format->block_size;
    size_t bytes = (size_t)format->block_bytes;
    size_t pitch = ((size_t)level->width + block - 1) / block * bytes;
    size_t row_size = ((size_t)image->width + block - 1) / block * bytes;
    char *corner = (char *)level->data + (size_t)y / block * pitch + (size_t)x / block * bytes;
    for (size_t row = 0; row * block < (size_t)image->height; row++) {
        memcpy(corner + row * pitch, (const char *)image->data + row * row_size, row_size);
    }
}

static bool update(sp_native_device *native, sp_native_texture *handle, const sp_image *image,
                   const sp_texture_origin *origin)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_kept_texture *texture = (sp_kept_texture *)handle;
    if (!have_texels(texture)) {
        return false;
    }
    sp_image level = sp_image_level(texture->texels, origin->mip, origin->layer);
    paste(&level, image, origin->x, origin->y);
    texture->kept.lost = false;
    sp_native_texture *real = sp_keeper_real(keeper, texture);
    return sp_keeper_settle(
        keeper, real && keeper->backend->update_texture(keeper->real, real, image, origin));
}

// --- The device's own writes ---

static bool copy(sp_native_device *native, const sp_native_copy *asked)
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_copy real = *asked;
    real.from = sp_keeper_source(keeper, asked->from);
    real.to = sp_keeper_target(keeper, asked->to);
    return sp_keeper_settle(keeper, real.from && real.to &&
                                        keeper->backend->copy_texture(keeper->real, &real));
}

static bool clear(sp_native_device *native, sp_native_texture *handle, const uint32_t words[4])
{
    sp_keeper *keeper = (sp_keeper *)native;
    sp_native_texture *real = sp_keeper_target(keeper, handle);
    return sp_keeper_settle(keeper,
                            real && keeper->backend->clear_texture(keeper->real, real, words));
}

// It reads the first mip, and leaves that as lost as it was.
static bool generate_mips(sp_native_device *native, sp_native_texture *handle)
{
    sp_keeper *keeper = (sp_keeper *)native;
    ((sp_kept *)handle)->written = true;
    sp_native_texture *real = sp_keeper_source(keeper, handle);
    return sp_keeper_settle(keeper, real && keeper->backend->generate_mips(keeper->real, real));
}

void sp_keeper_add_textures(sp_backend_table *table)
{
    table->create_texture = create;
    table->create_view = create_view;
    table->destroy_texture = destroy;
    table->empty_texture = make_empty;
    table->update_texture = update;
    table->copy_texture = copy;
    table->clear_texture = clear;
    table->generate_mips = generate_mips;
}
