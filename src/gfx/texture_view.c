// The kinds of texture, and views of one as another.
#include "gfx/device.h"

static const struct {
    const char *name;
    int dimensions;
    bool array;
} kinds[] = {
    [SP_TEXTURE_2D] = {"Texture2D", 2},     [SP_TEXTURE_2D_ARRAY] = {"Texture2DArray", 2, true},
    [SP_TEXTURE_CUBE] = {"TextureCube", 2}, [SP_TEXTURE_CUBE_ARRAY] = {"TextureCubeArray", 2, true},
    [SP_TEXTURE_1D] = {"Texture1D", 1},     [SP_TEXTURE_1D_ARRAY] = {"Texture1DArray", 1, true},
    [SP_TEXTURE_3D] = {"Texture3D", 3},
};

const char *sp_texture_kind_name(sp_texture_kind kind)
{
    return kinds[kind].name;
}

int sp_texture_dimensions(sp_texture_kind kind)
{
    return kinds[kind].dimensions;
}

bool sp_check_layers(const sp_device *device, const sp_texture_info *info)
{
    bool array = kinds[info->kind].array;
    if (!sp_is_cube(info->kind)) {
        return array || info->layers == 1 ||
               sp_fail("layers is %d, but the kind is no array, such as SP_TEXTURE_2D_ARRAY",
                       info->layers);
    }
    bool whole = array ? info->layers % SP_CUBE_FACES == 0 : info->layers == SP_CUBE_FACES;
    if (!whole || info->width != info->height) {
        return sp_fail("a cube has 6 square layers, not %d of %dx%d", info->layers, info->width,
                       info->height);
    }
    return !array || sp_check_features(device, SP_FEATURE_CUBE_ARRAYS);
}

static bool choose_kind(sp_texture_kind owner, sp_texture_kind asked, sp_texture_kind *kind)
{
    if (!sp_check_range("kind", asked, 0, SP_TEXTURE_3D)) {
        return false;
    }
    int dimensions = kinds[owner].dimensions;
    *kind = dimensions == 3 ? SP_TEXTURE_3D : dimensions == 1 && !asked ? SP_TEXTURE_1D : asked;
    return (kinds[*kind].dimensions == dimensions && (sp_is_cube(owner) || !sp_is_cube(*kind))) ||
           sp_fail("a %s cannot be seen as a %s", kinds[owner].name, kinds[*kind].name);
}

static bool choose_levels(const sp_texture_info *owner, const sp_texture_view_desc *desc,
                          sp_texture_kind kind, sp_levels *levels)
{
    if (!sp_check_range("first_mip", desc->first_mip, 0, owner->mips - 1) ||
        !sp_check_range("first_layer", desc->first_layer, 0, owner->layers - 1)) {
        return false;
    }
    if (sp_is_cube(kind) && desc->first_layer % SP_CUBE_FACES) {
        return sp_fail("first_layer is %d, but a cube starts at a multiple of 6",
                       desc->first_layer);
    }
    int mips_left = owner->mips - desc->first_mip;
    int layers_left = owner->layers - desc->first_layer;
    int layers = kinds[kind].array ? layers_left : sp_is_cube(kind) ? SP_CUBE_FACES : 1;
    *levels = (sp_levels){desc->first_mip, desc->mips ? desc->mips : mips_left, desc->first_layer,
                          desc->layers ? desc->layers : layers};
    return sp_check_range("mips", levels->mips, 1, mips_left) &&
           sp_check_range("layers", levels->layers, 1, layers_left);
}

static bool describe(const sp_device *device, const sp_texture_record *owner,
                     const sp_texture_view_desc *desc, sp_texture_record *view)
{
    *view = (sp_texture_record){
        .info = owner->info,
        .stored_format = owner->stored_format,
        .type = owner->type,
        .support = owner->support,
        .owner = desc->texture,
    };
    sp_copy_name(view->name, desc->name ? desc->name : owner->name);
    sp_texture_info *info = &view->info;
    if (!choose_kind(owner->info.kind, desc->kind, &info->kind) ||
        !choose_levels(&owner->info, desc, info->kind, &view->levels)) {
        return false;
    }
    info->width = sp_mip_size(info->width, desc->first_mip);
    info->height = sp_mip_size(info->height, desc->first_mip);
    info->depth = sp_mip_size(info->depth, desc->first_mip);
    info->mips = view->levels.mips;
    info->layers = view->levels.layers;
    return sp_check_layers(device, info);
}

static bool create(sp_device *device, const sp_texture_view_desc *desc, sp_texture_record *view)
{
    sp_texture_record *owner = sp_texture_find_whole(device, desc->texture);
    if (!owner || !describe(device, owner, desc, view)) {
        return false;
    }
    sp_texture_info stored = view->info;
    stored.format = view->stored_format;
    view->native = device->table->create_view(device->native, owner->native, &stored,
                                              desc->first_mip, desc->first_layer, view->name);
    owner->view_count += view->native != NULL;
    return view->native != NULL;
}

sp_texture sp_texture_create_view(sp_device *device, const sp_texture_view_desc *desc)
{
    sp_texture view = {0};
    // The owner is looked for first, so that a handle cannot name the view's own new record.
    if (sp_device_can_create(device, desc) && sp_texture_find(device, desc->texture)) {
        sp_texture_record *record = sp_pool_add(&device->textures, &view.id);
        if (record && create(device, desc, record)) {
            return view;
        }
        sp_pool_remove(&device->textures, view.id);
    }
    sp_fail_in("view", desc ? desc->name : NULL);
    return (sp_texture){0};
}
