// Checking the textures and the passes that a view names.
#include "scene/effects/job.h"

enum {
    MAX_CONSTANTS_SIZE = 65536
};

static bool check_depth(const sp_device *device, sp_texture depth, const sp_texture_info *target)
{
    sp_texture_info info = sp_texture_describe(device, depth);
    if (!info.width) {
        return sp_fail("depth is stale, or another device's");
    }
    if (!sp_format_describe(info.format)->depth || info.kind != SP_TEXTURE_2D || info.samples > 1) {
        return sp_fail("depth must be a 2D texture of a depth format and one sample");
    }
    return (info.width == target->width && info.height == target->height) ||
           sp_fail("depth is %dx%d, but the target is %dx%d", info.width, info.height,
                   target->width, target->height);
}

bool sp_shader_uses(const sp_shader *shader, sp_register_kind kind, int slot)
{
    int count = sp_shader_describe(shader).resource_count;
    for (int i = 0; i < count; i++) {
        sp_shader_resource resource = sp_shader_resource_at(shader, i);
        if (resource.kind == kind && resource.slot == slot && resource.used) {
            return true;
        }
    }
    return false;
}

// Where the last constant that a shader reads at b0 ends. The padding after it need not be given.
static size_t constants_size_of(const sp_shader *shader)
{
    sp_shader_info info = sp_shader_describe(shader);
    bool used = sp_shader_uses(shader, SP_REGISTER_CONSTANTS, 0);
    int end = 0;
    for (int i = 0; used && i < info.constant_count; i++) {
        sp_shader_constant constant = sp_shader_constant_at(shader, i);
        if (constant.slot == 0 && constant.offset + constant.size > end) {
            end = constant.offset + constant.size;
        }
    }
    return (size_t)end;
}

static bool check_constants(const sp_post_pass *pass)
{
    size_t size = pass->constants_size;
    if (size && !pass->constants) {
        return sp_fail("constants_size is %zu, but constants is NULL", size);
    }
    size_t needed = constants_size_of(pass->shader);
    return (size >= needed && size <= MAX_CONSTANTS_SIZE) ||
           sp_fail("constants_size is %zu, but must be from the %zu bytes that the shader has at "
                   "b0, to %d",
                   size, needed, MAX_CONSTANTS_SIZE);
}

static bool check_pass(const sp_device *device, const sp_post_pass *pass, const sp_view_desc *view)
{
    sp_shader_info shader = sp_shader_describe(pass->shader);
    if (shader.stage != SP_STAGE_PIXEL) {
        return sp_fail("%s is not a pixel shader", shader.name);
    }
    for (int i = 0; i < SP_MAX_MATERIAL_TEXTURES; i++) {
        sp_texture texture = pass->textures[i];
        if (texture.id && !sp_texture_describe(device, texture).width) {
            return sp_fail("textures[%d] is stale, or another device's", i);
        }
        if (texture.id && texture.id == view->target.id) {
            return sp_fail("textures[%d] is the view's target", i);
        }
    }
    return check_constants(pass);
}

bool sp_complete_effects(const sp_device *device, sp_view_desc *view, const sp_texture_info *target)
{
    if (sp_format_describe(target->format)->integer) {
        return sp_fail("target has an integer format, which cannot hold a picture");
    }
    view->hdr |= view->bloom.strength > 0;
    for (int i = 0; i < SP_MAX_POST_PASSES; i++) {
        const sp_post_pass *pass = &view->post[i];
        if (pass->shader && !check_pass(device, pass, view)) {
            return sp_fail("post[%d]: %s", i, sp_error());
        }
        view->hdr |= pass->shader && pass->before_tone_map;
    }
    return !view->depth.id || check_depth(device, view->depth, target);
}
