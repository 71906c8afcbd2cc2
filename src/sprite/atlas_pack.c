// Packs loose pictures into an atlas.
#include "sprite/atlas.h"

#include "base/error.h"
#include "base/memory.h"
#include "sprite/shelves.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_MAX_SIZE = 4096,
    TEXEL_SIZE = 4,
    SPARE_MISSES = 256,
};

typedef struct loose_picture {
    sp_sprite_frame *frame;
    sp_image *image; // RGBA8, until it is packed.
    sp_irect kept;   // What trimming leaves.
    sp_irect cell;   // Its place in the texture being filled; no width if it has none.
} loose_picture;

static uint8_t *texel_at(const sp_image *image, int x, int y)
{
    return (uint8_t *)image->data + ((size_t)y * (size_t)image->width + (size_t)x) * TEXEL_SIZE;
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

// One clear texel stays all round, so that a filtered edge fades as the original's does.
static sp_irect trim(const sp_image *image)
{
    int left = image->width;
    int top = image->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (texel_at(image, x, y)[3]) {
                left = clamp(x - 1, 0, left);
                top = clamp(y - 1, 0, top);
                right = clamp(x + 2, right, image->width);
                bottom = clamp(y + 2, bottom, image->height);
            }
        }
    }
    return right ? (sp_irect){left, top, right - left, bottom - top} : (sp_irect){0, 0, 1, 1};
}

static sp_image *read_entry(const sp_atlas_entry *entry)
{
    if (!entry->image == !entry->path) {
        sp_fail("it needs either a path or an image");
        return NULL;
    }
    sp_image *loaded = entry->path ? sp_image_load(entry->path) : NULL;
    const sp_image *image = entry->path ? loaded : entry->image;
    sp_image *converted = image ? sp_image_convert(image, SP_FORMAT_RGBA8) : NULL;
    sp_image_destroy(loaded);
    return converted;
}

static bool add_picture(sp_atlas *atlas, const sp_atlas_entry *entry, int max_size,
                        loose_picture *picture)
{
    const char *name = entry->name ? entry->name : entry->path;
    picture->frame = sp_atlas_add_frame(atlas, name ? name : "");
    picture->image = picture->frame ? read_entry(entry) : NULL;
    if (!picture->image) {
        return false;
    }
    picture->kept = trim(picture->image);
    picture->frame->offset = (sp_vec2){picture->kept.x, picture->kept.y};
    picture->frame->size = (sp_vec2){picture->image->width, picture->image->height};
    picture->frame->pivot = entry->pivot;
    picture->frame->duration = entry->duration;
    return (picture->kept.width <= max_size && picture->kept.height <= max_size) ||
           sp_fail("\"%s\" is %dx%d, but max_size is %d", picture->frame->name, picture->kept.width,
                   picture->kept.height, max_size);
}

static int compare_heights(const void *first, const void *second)
{
    const loose_picture *a = first;
    const loose_picture *b = second;
    int order = b->kept.height - a->kept.height;
    return order ? order : (a->frame > b->frame) - (a->frame < b->frame);
}

// Wide enough for the pictures that are left to make about a square.
static int choose_width(const loose_picture *pictures, int count, int max_size)
{
    double area = 0;
    int widest = 1;
    for (int i = 0; i < count && area < (double)max_size * max_size; i++) {
        area += (double)pictures[i].kept.width * pictures[i].kept.height;
        widest = clamp(pictures[i].kept.width, widest, max_size);
    }
    return clamp((int)sqrt(1.3 * area), widest, max_size);
}

static void copy_picture(const loose_picture *picture, sp_image *page)
{
    for (int y = 0; y < picture->kept.height; y++) {
        memcpy(texel_at(page, picture->cell.x, picture->cell.y + y),
               texel_at(picture->image, picture->kept.x, picture->kept.y + y),
               (size_t)picture->kept.width * TEXEL_SIZE);
    }
}

// Returns how many pictures it tried. Trying them all for every texture would take quadratic time.
static int place_pictures(sp_shelves *shelves, loose_picture *pictures, int count)
{
    int tried = 0;
    for (int misses_left = SPARE_MISSES; tried < count && misses_left > 0; tried++) {
        sp_irect cell = pictures[tried].kept;
        bool placed = sp_shelves_place(shelves, &cell);
        pictures[tried].cell = placed ? cell : (sp_irect){0};
        misses_left += placed ? 1 : -1;
    }
    return tried;
}

// Moves the pictures that have no cell to the end, in their order. Returns how many have one.
static int set_aside_unplaced(loose_picture *pictures, int count)
{
    int placed = count;
    for (int i = count - 1; i >= 0; i--) {
        if (!pictures[i].cell.width) {
            loose_picture unplaced = pictures[i];
            pictures[i] = pictures[--placed];
            pictures[placed] = unplaced;
        }
    }
    return placed;
}

// Fills one texture, and moves the pictures in it to the front. Returns how many, or 0 on failure.
static int pack_page(sp_atlas *atlas, loose_picture *pictures, int count, int max_size)
{
    sp_shelves shelves = {choose_width(pictures, count, max_size), max_size};
    int taken = set_aside_unplaced(pictures, place_pictures(&shelves, pictures, count));
    sp_image *page =
        sp_image_create(&(sp_image){.width = shelves.used_width, .height = shelves.used_height});
    for (int i = 0; page && i < taken; i++) {
        copy_picture(&pictures[i], page);
    }
    sp_texture texture = page ? sp_atlas_add_texture(atlas, page, "atlas") : (sp_texture){0};
    sp_image_destroy(page);
    for (int i = 0; i < taken; i++) {
        sp_irect cell = pictures[i].cell;
        pictures[i].frame->texture = texture;
        pictures[i].frame->source = (sp_rect){cell.x, cell.y, cell.width, cell.height};
        sp_image_destroy(pictures[i].image);
        pictures[i].image = NULL;
    }
    return texture.id ? taken : 0;
}

static bool pack(sp_atlas *atlas, const sp_atlas_desc *desc, loose_picture *pictures)
{
    int count = desc->entry_count;
    int max_size = desc->max_size ? desc->max_size : DEFAULT_MAX_SIZE;
    for (int i = 0; i < count; i++) {
        if (!add_picture(atlas, &desc->entries[i], max_size, &pictures[i])) {
            return sp_fail("atlas entry %d: %s", i, sp_error());
        }
    }
    sp_atlas_sort_names(atlas->frame_names, atlas->frame_count);
    qsort(pictures, (size_t)count, sizeof *pictures, compare_heights);
    for (int left = count, taken; left > 0; left -= taken) {
        taken = pack_page(atlas, pictures + count - left, left, max_size);
        if (!taken) {
            return false;
        }
    }
    return true;
}

// `members` names the entries by their animations, so that each animation's stand together.
static bool add_animations(sp_atlas *atlas, const sp_atlas_desc *desc, const sp_atlas_name *members,
                           int count)
{
    for (int i = 0; i < desc->entry_count; i++) {
        const char *name = desc->entries[i].animation;
        const sp_atlas_name *member = name ? sp_atlas_find_name(members, count, name) : NULL;
        if (!member || member->index != i) {
            continue;
        }
        if (!sp_atlas_add_animation(atlas, name)) {
            return false;
        }
        for (; member < members + count && strcmp(member->name, name) == 0; member++) {
            sp_atlas_extend_animation(atlas, &atlas->frames[member->index]);
        }
    }
    sp_atlas_sort_names(atlas->animation_names, atlas->animation_count);
    return true;
}

static bool gather_animations(sp_atlas *atlas, const sp_atlas_desc *desc)
{
    sp_atlas_name *members = sp_alloc((size_t)desc->entry_count, sizeof *members);
    if (!members) {
        return false;
    }
    int count = 0;
    for (int i = 0; i < desc->entry_count; i++) {
        if (desc->entries[i].animation) {
            members[count++] = (sp_atlas_name){desc->entries[i].animation, i};
        }
    }
    sp_atlas_sort_names(members, count);
    bool added = add_animations(atlas, desc, members, count);
    free(members);
    return added;
}

static bool check_desc(const sp_atlas_desc *desc)
{
    if (!desc || !desc->entries || desc->entry_count < 1 ||
        desc->entry_count > SP_MAX_ATLAS_FRAMES) {
        return sp_fail("an atlas needs from 1 to %d entries", SP_MAX_ATLAS_FRAMES);
    }
    return (desc->max_size >= 0 && desc->max_size <= SP_MAX_TEXTURE_SIZE) ||
           sp_fail("the atlas's max_size is %d, but must be from 1 to %d", desc->max_size,
                   SP_MAX_TEXTURE_SIZE);
}

sp_atlas *sp_atlas_create(sp_device *device, const sp_atlas_desc *desc)
{
    if (!check_desc(desc)) {
        return NULL;
    }
    int count = desc->entry_count;
    loose_picture *pictures = sp_alloc((size_t)count, sizeof *pictures);
    sp_atlas *atlas = pictures ? sp_atlas_allocate(count, count, count) : NULL;
    if (atlas) {
        atlas->device = device;
        atlas->premultiplied = desc->premultiplied;
    }
    if (atlas && !(pack(atlas, desc, pictures) && gather_animations(atlas, desc))) {
        sp_atlas_destroy(atlas);
        atlas = NULL;
    }
    for (int i = 0; pictures && i < count; i++) {
        sp_image_destroy(pictures[i].image);
    }
    free(pictures);
    return atlas;
}
