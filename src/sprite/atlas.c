// An atlas's storage and look-ups.
#include "sprite/atlas.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

sp_atlas *sp_atlas_allocate(int frames, int animations, int copies)
{
    sp_atlas *atlas = sp_alloc(1, sizeof *atlas);
    if (!atlas) {
        return NULL;
    }
    atlas->frames = sp_alloc((size_t)frames, sizeof *atlas->frames);
    atlas->frame_names = sp_alloc((size_t)frames, sizeof *atlas->frame_names);
    atlas->animation_names = sp_alloc((size_t)animations, sizeof *atlas->animation_names);
    atlas->animations = sp_alloc((size_t)animations, sizeof *atlas->animations);
    atlas->copies = sp_alloc((size_t)copies, sizeof *atlas->copies);
    if (!atlas->frames || !atlas->frame_names || !atlas->animation_names || !atlas->animations ||
        !atlas->copies) {
        sp_atlas_destroy(atlas);
        return NULL;
    }
    return atlas;
}

void sp_atlas_destroy(sp_atlas *atlas)
{
    if (!atlas) {
        return;
    }
    for (size_t i = 0; i < atlas->texture_count; i++) {
        sp_texture_destroy(atlas->device, atlas->textures[i]);
    }
    for (int i = 0; i < atlas->frame_count; i++) {
        free((char *)atlas->frames[i].name);
    }
    for (int i = 0; i < atlas->animation_count; i++) {
        free((char *)atlas->animations[i].name);
    }
    free(atlas->image_name);
    free(atlas->textures);
    free(atlas->frames);
    free(atlas->frame_names);
    free(atlas->animation_names);
    free(atlas->animations);
    free(atlas->copies);
    free(atlas);
}

sp_sprite_frame *sp_atlas_add_frame(sp_atlas *atlas, const char *name)
{
    sp_sprite_frame *frame = &atlas->frames[atlas->frame_count];
    frame->name = sp_copy_text(name);
    atlas->frame_names[atlas->frame_count] = (sp_atlas_name){frame->name, atlas->frame_count};
    atlas->frame_count += frame->name != NULL;
    return frame->name ? frame : NULL;
}

sp_sprite_animation *sp_atlas_add_animation(sp_atlas *atlas, const char *name)
{
    sp_sprite_animation *animation = &atlas->animations[atlas->animation_count];
    animation->name = sp_copy_text(name);
    animation->frames = atlas->copies + atlas->copy_count;
    atlas->animation_names[atlas->animation_count] =
        (sp_atlas_name){animation->name, atlas->animation_count};
    atlas->animation_count += animation->name != NULL;
    return animation->name ? animation : NULL;
}

void sp_atlas_extend_animation(sp_atlas *atlas, const sp_sprite_frame *frame)
{
    atlas->copies[atlas->copy_count++] = *frame;
    atlas->animations[atlas->animation_count - 1].frame_count++;
}

static int compare_names(const void *first, const void *second)
{
    const sp_atlas_name *a = first;
    const sp_atlas_name *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : a->index - b->index;
}

void sp_atlas_sort_names(sp_atlas_name *names, int count)
{
    qsort(names, (size_t)count, sizeof *names, compare_names);
}

const sp_atlas_name *sp_atlas_find_name(const sp_atlas_name *names, int count, const char *name)
{
    int low = 0;
    int high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(names[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && strcmp(names[low].name, name) == 0 ? &names[low] : NULL;
}

// Premultiplying here spares the texture a twin. Blocks stay compressed.
sp_texture sp_atlas_add_texture(sp_atlas *atlas, const sp_image *image, const char *name)
{
    sp_image top = sp_image_level(image, 0, 0);
    bool convert = !atlas->premultiplied && sp_format_describe(image->format)->block_size == 1;
    sp_image *premultiplied = convert ? sp_image_premultiply(&top) : NULL;
    sp_texture_desc desc = {.image = convert ? premultiplied : &top,
                            .premultiplied = convert || atlas->premultiplied,
                            .name = name};
    sp_texture texture = {0};
    if (desc.image &&
        SP_RESERVE(atlas->textures, atlas->texture_capacity, atlas->texture_count + 1)) {
        texture = sp_texture_create(atlas->device, &desc);
        atlas->textures[atlas->texture_count++] = texture;
    }
    sp_image_destroy(premultiplied);
    return texture;
}

sp_atlas_info sp_atlas_describe(const sp_atlas *atlas)
{
    if (!atlas) {
        return (sp_atlas_info){0};
    }
    return (sp_atlas_info){atlas->frames, atlas->frame_count, atlas->animations,
                           atlas->animation_count};
}

static bool check_search(const sp_atlas *atlas, const char *name)
{
    return (atlas && name) || sp_fail("the atlas or the name to find in it is NULL");
}

const sp_sprite_frame *sp_atlas_find_frame(const sp_atlas *atlas, const char *name)
{
    if (!check_search(atlas, name)) {
        return NULL;
    }
    const sp_atlas_name *found = sp_atlas_find_name(atlas->frame_names, atlas->frame_count, name);
    if (found) {
        return &atlas->frames[found->index];
    }
    sp_fail("the atlas has no frame \"%s\"", name);
    return NULL;
}

const sp_sprite_animation *sp_atlas_find_animation(const sp_atlas *atlas, const char *name)
{
    if (!check_search(atlas, name)) {
        return NULL;
    }
    const sp_atlas_name *found =
        sp_atlas_find_name(atlas->animation_names, atlas->animation_count, name);
    if (found) {
        return &atlas->animations[found->index];
    }
    sp_fail("the atlas has no animation \"%s\"", name);
    return NULL;
}
