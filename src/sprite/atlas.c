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
    atlas->frames_by_name = sp_alloc((size_t)frames, sizeof(const sp_sprite_frame *));
    atlas->animations = sp_alloc((size_t)animations, sizeof *atlas->animations);
    atlas->copies = sp_alloc((size_t)copies, sizeof *atlas->copies);
    if (!atlas->frames || !atlas->frames_by_name || !atlas->animations || !atlas->copies) {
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
    free(atlas->frames_by_name);
    free(atlas->animations);
    free(atlas->copies);
    free(atlas);
}

sp_sprite_frame *sp_atlas_add_frame(sp_atlas *atlas, const char *name)
{
    sp_sprite_frame *frame = &atlas->frames[atlas->frame_count];
    frame->name = sp_copy_text(name);
    atlas->frame_count += frame->name != NULL;
    return frame->name ? frame : NULL;
}

sp_sprite_animation *sp_atlas_add_animation(sp_atlas *atlas, const char *name)
{
    sp_sprite_animation *animation = &atlas->animations[atlas->animation_count];
    animation->name = sp_copy_text(name);
    animation->frames = atlas->copies + atlas->copy_count;
    atlas->animation_count += animation->name != NULL;
    return animation->name ? animation : NULL;
}

void sp_atlas_extend_animation(sp_atlas *atlas, const sp_sprite_frame *frame)
{
    atlas->copies[atlas->copy_count++] = *frame;
    atlas->animations[atlas->animation_count - 1].frame_count++;
}

// Equal names keep their order, so that the first is found.
static int compare_frames(const void *first, const void *second)
{
    const sp_sprite_frame *a = *(const sp_sprite_frame *const *)first;
    const sp_sprite_frame *b = *(const sp_sprite_frame *const *)second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

void sp_atlas_index_frames(sp_atlas *atlas)
{
    for (int i = 0; i < atlas->frame_count; i++) {
        atlas->frames_by_name[i] = &atlas->frames[i];
    }
    qsort(atlas->frames_by_name, (size_t)atlas->frame_count, sizeof(const sp_sprite_frame *),
          compare_frames);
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
    int low = 0;
    int high = atlas->frame_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(atlas->frames_by_name[middle]->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low < atlas->frame_count && strcmp(atlas->frames_by_name[low]->name, name) == 0) {
        return atlas->frames_by_name[low];
    }
    sp_fail("the atlas has no frame \"%s\"", name);
    return NULL;
}

const sp_sprite_animation *sp_atlas_find_animation(const sp_atlas *atlas, const char *name)
{
    if (!check_search(atlas, name)) {
        return NULL;
    }
    for (int i = 0; i < atlas->animation_count; i++) {
        if (strcmp(atlas->animations[i].name, name) == 0) {
            return &atlas->animations[i];
        }
    }
    sp_fail("the atlas has no animation \"%s\"", name);
    return NULL;
}
