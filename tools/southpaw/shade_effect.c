// The shader that southpaw shade runs, and its buffers and textures.
#include "shade.h"

#include "command.h"
#include "shade.hlsl.h"

#include <southpaw/compute.h>
#include <southpaw/trace.h>
#include <southpaw/transfer.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const KIND_NAMES[] = {
    [SP_TEXTURE_2D] = "Texture2D",     [SP_TEXTURE_2D_ARRAY] = "Texture2DArray",
    [SP_TEXTURE_CUBE] = "TextureCube", [SP_TEXTURE_CUBE_ARRAY] = "TextureCubeArray",
    [SP_TEXTURE_1D] = "Texture1D",     [SP_TEXTURE_1D_ARRAY] = "Texture1DArray",
    [SP_TEXTURE_3D] = "Texture3D",
};

static void print_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    if (level != SP_LOG_INFO) {
        report("%s", message);
    } else if (strncmp(message, SP_PRINTF_PREFIX, strlen(SP_PRINTF_PREFIX)) == 0) {
        puts(message);
    }
}

const sp_logger SHADER_WARNINGS = {print_message, NULL};

bool effect_complain(shade_effect *effect, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!*effect->complaint) {
        vsnprintf(effect->complaint, sizeof effect->complaint, format, arguments);
    }
    va_end(arguments);
    return false;
}

static void release_inputs(shade_effect *effect)
{
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        sp_buffer_destroy(effect->device, effect->buffers[slot]);
        free(effect->constants[slot]);
    }
    for (int slot = 0; slot < SP_MAX_TEXTURE_SLOTS; slot++) {
        sp_texture_destroy(effect->device, effect->textures[slot]);
    }
    sp_texture_destroy(effect->device, effect->picture);
    *effect = (shade_effect){effect->device, effect->asked, effect->shader, effect->pipeline,
                             effect->show};
}

void effect_close(shade_effect *effect)
{
    release_inputs(effect);
    sp_pipeline_destroy(effect->device, effect->pipeline);
    sp_pipeline_destroy(effect->device, effect->show);
    sp_shader_destroy(effect->shader);
}

static sp_pipeline create_cover(sp_device *device, const sp_shader *pixel_shader)
{
    sp_pipeline_desc desc = {&shade_Cover, pixel_shader,
                             .depth = {.compare = SP_COMPARE_ALWAYS, .read_only = true},
                             .name = "shade"};
    return sp_pipeline_create(device, &desc);
}

bool effect_compile(shade_effect *effect, sp_logger warnings)
{
    const shade_request *asked = effect->asked;
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        .path = asked->path,
        .entry = asked->entry,
        .stage = SP_STAGE_PIXEL | SP_STAGE_COMPUTE,
        .defines = asked->defines.words,
        .include_folders = asked->folders.words,
        .reflected = true,
        .logger = warnings,
    });
    if (!shader) {
        return false;
    }
    sp_device *device = effect->device;
    bool computes = sp_shader_describe(shader).stage == SP_STAGE_COMPUTE;
    shade_effect made = {device, asked, shader};
    made.pipeline = computes
                        ? sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = shader})
                        : create_cover(device, shader);
    made.show = computes && made.pipeline.id ? create_cover(device, &shade_Show) : made.show;
    bool is_whole = made.pipeline.id && (!computes || made.show.id);
    effect_close(is_whole ? effect : &made);
    *effect = is_whole ? made : *effect;
    return is_whole;
}

// --- What the shader reads ---

static bool create_buffer(shade_effect *effect, sp_shader_resource cbuffer)
{
    int slot = cbuffer.slot;
    if (effect->sizes[slot] >= (size_t)cbuffer.size) {
        return true;
    }
    // Cbuffers may share a register, where each is for another entry point.
    sp_buffer_destroy(effect->device, effect->buffers[slot]);
    free(effect->constants[slot]);
    sp_buffer_desc desc = {SP_BUFFER_CONSTANT, (size_t)cbuffer.size, .dynamic = true,
                           .name = cbuffer.name};
    effect->buffers[slot] = sp_buffer_create(effect->device, &desc);
    effect->constants[slot] = effect->buffers[slot].id ? calloc(desc.size, 1) : NULL;
    effect->sizes[slot] = effect->constants[slot] ? desc.size : 0;
    return effect->constants[slot] ||
           effect_complain(effect, "cbuffer %s: %s", cbuffer.name,
                           effect->buffers[slot].id ? "out of memory" : sp_error());
}

static sp_texture_kind kind_of(const sp_image *image)
{
    if (image->cube) {
        return image->layers > 6 ? SP_TEXTURE_CUBE_ARRAY : SP_TEXTURE_CUBE;
    }
    return image->depth ? SP_TEXTURE_3D : image->layers > 1 ? SP_TEXTURE_2D_ARRAY : SP_TEXTURE_2D;
}

// An array may have one layer or cube, and a picture of one row is also 1D.
static bool suits(const sp_image *image, sp_texture_kind wanted)
{
    sp_texture_kind kind = kind_of(image);
    bool has_layers = kind == SP_TEXTURE_2D || kind == SP_TEXTURE_2D_ARRAY;
    return wanted == kind || (wanted == SP_TEXTURE_2D_ARRAY && has_layers) ||
           (wanted == SP_TEXTURE_CUBE_ARRAY && image->cube) ||
           (wanted == SP_TEXTURE_1D && kind == SP_TEXTURE_2D && image->height == 1) ||
           (wanted == SP_TEXTURE_1D_ARRAY && has_layers && image->height == 1);
}

static bool create_texture(shade_effect *effect, sp_shader_resource wanted, sp_image image,
                           const char *path)
{
    if (wanted.used && !suits(&image, wanted.texture_kind)) {
        return effect_complain(effect, "--texture: %s is a %s, but %s holds a %s", wanted.name,
                               KIND_NAMES[wanted.texture_kind], path, KIND_NAMES[kind_of(&image)]);
    }
    if (!wanted.used) {
        return true;
    }
    // Each sRGB format follows the plain one that has the same bytes.
    image.format -= sp_format_describe(image.format)->srgb;
    sp_texture_desc desc = {&image, wanted.texture_kind, .generate_mips = true, .name = path};
    sp_texture_destroy(effect->device, effect->textures[wanted.slot]);
    effect->textures[wanted.slot] = sp_texture_create(effect->device, &desc);
    return effect->textures[wanted.slot].id || effect_complain(effect, "%s", sp_error());
}

// A Direct3D 9 sampler stands for its companion texture, NAME_texture.
static sp_shader_resource find_texture(const sp_shader *shader, const char *name)
{
    sp_shader_resource found = sp_shader_find_resource(shader, name);
    if (found.name && found.kind == SP_REGISTER_TEXTURE) {
        return found;
    }
    char companion[MESSAGE_SIZE];
    int length = (int)strcspn(name, "[");
    snprintf(companion, sizeof companion, "%.*s_texture%s", length, name, name + length);
    return sp_shader_find_resource(shader, companion);
}

static bool load_texture(shade_effect *effect, const char *setting)
{
    const char *path = strchr(setting, '=') + 1;
    char name[MESSAGE_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(path - 1 - setting), setting);
    sp_shader_resource wanted = find_texture(effect->latest, name);
    if (!wanted.name || wanted.kind != SP_REGISTER_TEXTURE || wanted.view_kind != SP_VIEW_TEXTURE) {
        return effect_complain(effect, "--texture: %s has no texture \"%s\"", effect->asked->path,
                               name);
    }
    if (wanted.count > 1) {
        return effect_complain(effect, "--texture: %s is an array, so name an element: %s[0]", name,
                               name);
    }
    sp_image *image = sp_image_load(path);
    bool created = image ? create_texture(effect, wanted, *image, path)
                         : effect_complain(effect, "%s", sp_error());
    sp_image_destroy(image);
    return created;
}

static void warn_of_missing(const shade_effect *effect, sp_shader_resource texture)
{
    for (int i = 0; i < texture.count; i++) {
        char name[MESSAGE_SIZE];
        snprintf(name, sizeof name, texture.count > 1 ? "%s[%d]" : "%s", texture.name, i);
        if (sp_shader_find_resource(effect->latest, name).used &&
            !effect->textures[texture.slot + i].id) {
            report("warning: texture %s reads as zeros; give it with --texture %s=FILE", name,
                   name);
        }
    }
}

static bool prepare_resource(shade_effect *effect, sp_shader_resource resource)
{
    if (resource.comparison) {
        return effect_complain(effect,
                               "%s: %s is for comparing depths, and no file holds a depth texture",
                               effect->asked->path, resource.name);
    }
    bool is_picture = resource.kind == SP_REGISTER_WRITABLE && effect->show.id &&
                      !effect->picture_name && resource.count == 1 &&
                      resource.view_kind == SP_VIEW_TEXTURE &&
                      resource.texture_kind == SP_TEXTURE_2D;
    if (is_picture) {
        effect->picture_name = resource.name;
    } else if (resource.kind == SP_REGISTER_WRITABLE || resource.view_kind != SP_VIEW_TEXTURE) {
        return effect_complain(effect,
                               "%s: nothing is bound to %s; there are only constants, textures "
                               "from files, and a compute shader's one RWTexture2D<float4>",
                               effect->asked->path, resource.name);
    }
    if (resource.kind == SP_REGISTER_TEXTURE && !*effect->complaint) {
        warn_of_missing(effect, resource);
    }
    return resource.kind != SP_REGISTER_CONSTANTS || create_buffer(effect, resource);
}

bool effect_follow(shade_effect *effect)
{
    const sp_shader *latest = sp_shader_latest(effect->device, effect->shader);
    if (latest == effect->latest) {
        return false;
    }
    release_inputs(effect);
    effect->latest = latest;
    effect->drawable = true;
    for (int i = 0; i < effect->asked->textures.count; i++) {
        load_texture(effect, effect->asked->textures.words[i]);
    }
    for (int i = 0; i < sp_shader_describe(latest).resource_count; i++) {
        sp_shader_resource resource = sp_shader_resource_at(latest, i);
        effect->drawable &= !resource.used || prepare_resource(effect, resource);
    }
    effect_fill_constants(effect, &(shade_moment){0});
    return true;
}

// --- Drawing ---

static bool bind(const shade_effect *effect, sp_stages stage)
{
    sp_device *device = effect->device;
    bool bound = sp_set_pipeline(device, effect->pipeline);
    for (int slot = 0; bound && slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        sp_buffer buffer = effect->buffers[slot];
        bound = !buffer.id ||
                (sp_buffer_update(device, buffer, effect->constants[slot], effect->sizes[slot]) &&
                 sp_set_constants(device, stage, slot, buffer));
    }
    for (int slot = 0; bound && slot < SP_MAX_TEXTURE_SLOTS; slot++) {
        bound = sp_set_texture(device, stage, slot, effect->textures[slot]);
    }
    return bound;
}

static bool compute(shade_effect *effect, int width, int height)
{
    sp_device *device = effect->device;
    sp_texture_info old = sp_texture_describe(device, effect->picture);
    if (old.width != width || old.height != height) {
        sp_texture_desc desc = {.format = SP_FORMAT_RGBA32F,
                                .width = width,
                                .height = height,
                                .name = "picture",
                                .writable = true};
        sp_texture_destroy(device, effect->picture);
        effect->picture = sp_texture_create(device, &desc);
    }
    if (!effect->picture.id || !sp_texture_clear(device, effect->picture, SP_BLACK) ||
        !sp_compute_begin(device, "shade")) {
        return false;
    }
    sp_shader_info shader = sp_shader_describe(effect->latest);
    const char *name = effect->picture_name;
    bool done = bind(effect, SP_STAGE_COMPUTE) &&
                (!name ||
                 sp_set_writable_texture(device, sp_shader_find_resource(effect->latest, name).slot,
                                         effect->picture)) &&
                sp_dispatch(device, (width - 1) / shader.group_size[0] + 1,
                            (height - 1) / shader.group_size[1] + 1, 1);
    return sp_pass_end(device) && done;
}

static bool cover(const shade_effect *effect, const sp_irect *only)
{
    sp_device *device = effect->device;
    bool bound = effect->show.id ? sp_set_pipeline(device, effect->show) &&
                                       sp_set_texture(device, SP_STAGE_PIXEL, shade_Computed_slot,
                                                      effect->picture)
                                 : bind(effect, SP_STAGE_PIXEL);
    return bound && (!only || sp_set_scissor(device, *only)) &&
           sp_draw(device, &(sp_draw_desc){.count = 3});
}

bool effect_draw(shade_effect *effect, const shade_moment *moment, sp_texture target,
                 const sp_irect *only)
{
    if (effect->drawable) {
        effect_fill_constants(effect, moment);
    }
    if (effect->drawable && effect->show.id &&
        !compute(effect, (int)moment->resolution[0], (int)moment->resolution[1])) {
        return false;
    }
    sp_pass_desc pass = {{{target, .clear = SP_BLACK}}, {.discard = true}, "shade"};
    if (!sp_pass_begin(effect->device, &pass)) {
        return false;
    }
    bool drawn = !effect->drawable || cover(effect, only);
    return sp_pass_end(effect->device) && drawn;
}
