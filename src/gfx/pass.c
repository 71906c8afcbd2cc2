// Beginning and ending passes.
#include "gfx/device.h"

#include <string.h>

// A pass while its targets are being checked.
typedef struct pass_builder {
    sp_device *device;
    sp_open_pass open;
    sp_native_pass native;
    sp_texture_kind first_kind;
    sp_levels drawn[SP_MAX_COLOR_TARGETS * 2 + 1]; // Of each of `open.targets`.
} pass_builder;

static bool names_a_texture(const sp_pass_desc *desc)
{
    bool named = desc->depth.texture.id != 0;
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        named |= desc->colors[i].texture.id || desc->colors[i].resolve.id;
    }
    return named;
}

static void aim_at_screen(const sp_screen *screen, sp_pass_desc *desc)
{
    bool multisampled = screen->samples > 1;
    desc->colors[0].texture = multisampled ? screen->multisampled : screen->color;
    desc->colors[0].resolve = multisampled ? screen->color : (sp_texture){0};
    desc->depth.texture = screen->depth;
}

static bool check_levels(const sp_texture_info *info, int mip, int layer, int layers)
{
    return sp_check_level(info, mip, layer) &&
           sp_check_range("the pass's layers", layers, 1, sp_layers_at(info, mip) - layer);
}

static const sp_texture_record *add_target(pass_builder *builder, sp_texture texture, int mip,
                                           int layer, bool depth)
{
    const sp_texture_record *record = sp_texture_find_whole(builder->device, texture);
    if (!record) {
        return NULL;
    }
    sp_open_pass *open = &builder->open;
    int layers = builder->native.info.layers;
    bool valid = check_levels(&record->info, mip, layer, layers);
    if (!record->info.render_target) {
        valid = sp_fail("it is not a render_target");
    }
    if (sp_format_describe(record->info.format)->depth != depth) {
        valid = sp_fail("its format is not a %s format", depth ? "depth" : "colour");
    }
    for (int i = 0; i < open->target_count; i++) {
        if (open->targets[i].id == texture.id) {
            valid = sp_fail("it is a target of the pass twice");
        }
    }
    if (!valid) {
        sp_fail_in("texture", record->name);
        return NULL;
    }
    bool volume = record->info.kind == SP_TEXTURE_3D;
    builder->drawn[open->target_count] = (sp_levels){mip, 1, volume ? 0 : layer, layers};
    open->targets[open->target_count++] = texture;
    return record;
}

// The first target decides the pass's size. Direct3D binds no target at all unless they are of one
// type of resource (functional specification 17.14), though Wine and Vulkan would draw.
static bool match_first(pass_builder *builder, const sp_texture_info *info, int mip)
{
    sp_pass_info *pass = &builder->native.info;
    int width = sp_mip_size(info->width, mip);
    int height = sp_mip_size(info->height, mip);
    if (!pass->samples) {
        pass->width = width;
        pass->height = height;
        pass->samples = info->samples;
        builder->first_kind = info->kind;
    }
    if (sp_texture_dimensions(info->kind) != sp_texture_dimensions(builder->first_kind)) {
        return sp_fail("it is a %s, which cannot share a pass with a %s",
                       sp_texture_kind_name(info->kind), sp_texture_kind_name(builder->first_kind));
    }
    return (width == pass->width && height == pass->height && info->samples == pass->samples) ||
           sp_fail("its size is %dx%d with %d samples, but the first target's is %dx%d with %d",
                   width, height, info->samples, pass->width, pass->height, pass->samples);
}

static bool add_resolve(pass_builder *builder, sp_texture texture, int index)
{
    const sp_pass_info *pass = &builder->native.info;
    if (pass->layers > 1) {
        return sp_fail("resolve is set, but the pass has several layers");
    }
    const sp_texture_record *record = add_target(builder, texture, 0, 0, false);
    if (!record) {
        return sp_fail_in("resolve", NULL);
    }
    const sp_texture_info *info = &record->info;
    if (pass->samples == 1) {
        return sp_fail("resolve is set, but the target has one sample");
    }
    if (info->samples > 1 || info->kind != SP_TEXTURE_2D || info->width != pass->width ||
        info->height != pass->height || info->format != pass->color_formats[index]) {
        return sp_fail("resolve must be 2D, with one sample and the target's size and format");
    }
    if (record->type != SP_SCALAR_FLOAT) {
        return sp_fail("resolve is set, but the samples of an integer format cannot be averaged");
    }
    builder->native.colors[index].resolve = record->native;
    return true;
}

static bool add_color(pass_builder *builder, const sp_color_target *target, int index)
{
    sp_pass_info *pass = &builder->native.info;
    if (index != pass->color_count) {
        return sp_fail("colors[%d] before it has no texture", index - 1);
    }
    const sp_texture_record *record =
        add_target(builder, target->texture, target->mip, target->layer, false);
    if (!record || !match_first(builder, &record->info, target->mip)) {
        return false;
    }
    pass->color_formats[pass->color_count++] = record->info.format;
    bool integer = record->type != SP_SCALAR_FLOAT;
    bool blendable =
        !integer && sp_device_format_support(builder->device, record->info.format).blend;
    builder->open.integers.any |= (uint32_t)integer << index;
    builder->open.integers.with_sign |= (uint32_t)(record->type == SP_SCALAR_INT) << index;
    builder->open.unblendable_mask |= (uint32_t)!blendable << index;
    builder->native.colors[index] = (sp_native_color_target){
        .texture = record->native,
        .mip = target->mip,
        .layer = target->layer,
        .keep = target->keep,
        .clear = target->clear,
    };
    return !target->resolve.id || add_resolve(builder, target->resolve, index);
}

static bool add_depth(pass_builder *builder, const sp_depth_target *target)
{
    sp_native_pass *native = &builder->native;
    const sp_texture_record *record = add_target(builder, target->texture, 0, target->layer, true);
    if (!record || !match_first(builder, &record->info, 0)) {
        return false;
    }
    native->info.has_depth = true;
    native->info.depth_format = record->info.format;
    native->depth = record->native;
    native->depth_layer = target->layer;
    native->keep_depth = target->keep || target->read_only;
    native->discard_depth = target->discard && !target->read_only;
    native->read_only_depth = target->read_only;
    builder->open.read_only_depth = target->read_only;
    builder->drawn[builder->open.target_count - 1].mips = target->read_only ? 0 : 1;
    native->clear_depth = target->clear_to_zero ? 0.0f : 1.0f;
    native->clear_stencil = target->clear_stencil;
    return true;
}

static bool add_targets(pass_builder *builder, const sp_pass_desc *desc)
{
    if (desc->width || desc->height) {
        return sp_fail("width and height are only for a pass with no targets");
    }
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        const sp_color_target *color = &desc->colors[i];
        if ((color->texture.id || color->resolve.id) && !add_color(builder, color, i)) {
            return sp_fail("colors[%d]: %s", i, sp_error());
        }
    }
    return !desc->depth.texture.id || add_depth(builder, &desc->depth) || sp_fail_in("depth", NULL);
}

static bool take_size(pass_builder *builder, const sp_pass_desc *desc)
{
    sp_pass_info *info = &builder->native.info;
    info->width = desc->width;
    info->height = desc->height;
    info->samples = 1;
    int limit = builder->device->native->max_texture_size;
    return sp_check_range("width", desc->width, 1, limit) &&
           sp_check_range("height", desc->height, 1, limit);
}

static void mark_open(sp_device *device, const pass_builder *builder)
{
    sp_open_pass *pass = &device->pass;
    *pass = builder->open;
    pass->open = true;
    pass->info = builder->native.info;
    sp_native_draw *draw = &device->draw;
    draw->viewport = (sp_rect){0, 0, (float)pass->info.width, (float)pass->info.height};
    draw->min_depth = 0;
    draw->max_depth = 1;
    draw->scissor = (sp_irect){0, 0, pass->info.width, pass->info.height};
    draw->blend_constant = (sp_color){1, 1, 1, 1};
    draw->stencil_reference = 0;
    for (int i = 0; i < pass->target_count; i++) {
        sp_texture_record *record = sp_texture_find(device, pass->targets[i]);
        record->in_pass = true;
        record->drawn = builder->drawn[i];
    }
    device->stats.passes++;
}

static bool can_begin(const sp_device *device)
{
    return sp_device_usable(device) && (!device->pass.open || sp_fail("a pass is already open"));
}

static bool begin(sp_device *device, sp_pass_desc desc)
{
    int layers = desc.layers ? desc.layers : 1;
    if (!sp_check_range("layers", layers, 1, SP_MAX_TEXTURE_LAYERS) ||
        (layers > 1 && !sp_check_features(device, SP_FEATURE_GEOMETRY_SHADERS))) {
        return false;
    }
    if (!names_a_texture(&desc) && !desc.width && !desc.height) {
        aim_at_screen(&device->screen, &desc);
    }
    pass_builder builder = {.device = device, .native = {.info.layers = layers, .name = desc.name}};
    if (!(names_a_texture(&desc) ? add_targets(&builder, &desc) : take_size(&builder, &desc)) ||
        !device->table->begin_pass(device->native, &builder.native)) {
        return false;
    }
    mark_open(device, &builder);
    return true;
}

bool sp_pass_begin(sp_device *device, const sp_pass_desc *desc)
{
    return (can_begin(device) && begin(device, desc ? *desc : (sp_pass_desc){0})) ||
           sp_device_refuse(device, __func__);
}

// The back end has no such pass: it is given each dispatch on its own.
bool sp_compute_begin(sp_device *device, const char *name)
{
    if (!can_begin(device)) {
        return sp_device_refuse(device, __func__);
    }
    device->pass = (sp_open_pass){.open = true, .info.compute = true};
    if (name) {
        sp_copy_name(device->pass.name, name);
    }
    device->stats.passes++;
    return true;
}

static void unbind_registers(sp_device *device)
{
    for (uint32_t rest = device->pass.bound_stages; rest; rest &= rest - 1) {
        sp_stage_handles *handles = &device->stages[__builtin_ctz(rest)];
        memset(handles->constants, 0, sizeof handles->constants);
        memset(handles->samplers, 0, sizeof handles->samplers);
        memset(handles->views, 0, (size_t)device->pass.bound_views * sizeof *handles->views);
    }
}

static bool end(sp_device *device)
{
    sp_open_pass *pass = &device->pass;
    bool ended = sp_end_open_query(device);
    ended &=
        sp_device_usable(device) && (pass->info.compute || device->table->end_pass(device->native));
    unbind_registers(device);
    pass->open = false;
    for (int i = 0; i < pass->target_count; i++) {
        sp_texture_record *record = sp_pool_get(&device->textures, pass->targets[i].id);
        record->in_pass = false;
        if (record->destroyed) {
            sp_texture_release(device, pass->targets[i]);
        }
    }
    return ended;
}

bool sp_pass_end(sp_device *device)
{
    bool ended = device && device->pass.open ? end(device) : sp_pass_usable(device);
    return ended || sp_device_refuse(device, __func__);
}

sp_pass_info sp_pass_describe(const sp_device *device)
{
    return device && device->pass.open ? device->pass.info : (sp_pass_info){0};
}
