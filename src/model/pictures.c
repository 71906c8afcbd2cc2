#include "model/pictures.h"

#include "base/memory.h"
#include "base/threads.h"
#include "image/image.h"
#include "model/images.h"
#include "model/source.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

// So many pictures are in the works at once, which bounds the memory that their texels take.
enum {
    WINDOW = 8
};

// One picture, from its files to the images that are uploaded.
typedef struct preparation {
    sp_model_picture *picture;
    sp_model_decoding parts[2]; // The image, and then its opacity or metallic map.
    sp_image *whole;            // If they were joined.
    sp_image *chains[2];        // With mips, as the picture's textures are.
    char error[SP_MESSAGE_SIZE];
    atomic_bool ready;
} preparation;

typedef struct window {
    sp_device *device;
    const sp_model_source *source;
    int count;
    int uploaded;
    bool failed;
    char error[SP_MESSAGE_SIZE];
    preparation pictures[WINDOW];
} window;

static void free_originals(preparation *work)
{
    sp_image_destroy(work->whole);
    work->whole = NULL;
    for (int i = 0; i < 2; i++) {
        sp_image_destroy(work->parts[i].decoded);
        work->parts[i].decoded = NULL;
    }
}

// NULL if there is nothing to upload.
static const sp_image *original_of(const preparation *work)
{
    return work->whole ? work->whole : work->parts[0].decoded;
}

// --- On any thread ---

static bool join_parts(preparation *work)
{
    sp_model_picture *picture = work->picture;
    const sp_image *first = work->parts[0].decoded;
    const sp_image *second = work->parts[1].decoded;
    bool is_pair = picture->request.is_pair;
    picture->found.has_colors = first != NULL;
    picture->found.has_metallic = is_pair && second;
    if (!second && !(is_pair && first)) {
        return true;
    }
    work->whole = is_pair ? sp_image_pair(first, second) : sp_image_with_opacity(first, second);
    return work->whole != NULL;
}

// Nearly every image is of bytes with no mips. The device makes the mips of any other.
static bool make_chains(preparation *work)
{
    sp_image image = *original_of(work);
    if (sp_format_without_srgb(image.format) != SP_FORMAT_RGBA8 || image.mips > 1) {
        return true;
    }
    for (int srgb = 0; srgb < 2; srgb++) {
        image.format = srgb ? SP_FORMAT_RGBA8_SRGB : SP_FORMAT_RGBA8;
        if (work->picture->wanted[srgb]) {
            work->chains[srgb] = sp_image_generate_mips(&image);
            if (!work->chains[srgb]) {
                return false;
            }
        }
    }
    free_originals(work);
    return true;
}

static bool prepare(preparation *work)
{
    sp_model_picture *picture = work->picture;
    if (!sp_model_decode_image(&work->parts[0]) || !sp_model_decode_image(&work->parts[1]) ||
        !join_parts(work)) {
        return false;
    }
    const sp_image *image = original_of(work);
    if (!image) {
        return true;
    }
    bool has_opacity = !picture->request.is_pair && (work->whole || picture->own_alpha);
    sp_model_texture *found = &picture->found;
    return (!picture->request.judged ||
            sp_judge_image(image, has_opacity, &found->alpha_mode, &found->looks_like_normals)) &&
           make_chains(work);
}

// --- On the caller's thread ---

static bool upload(sp_device *device, const preparation *work, bool srgb)
{
    const sp_image *prepared = work->chains[srgb] ? work->chains[srgb] : original_of(work);
    sp_model_picture *picture = work->picture;
    if (!prepared || !picture->wanted[srgb]) {
        return true;
    }
    sp_image image = *prepared;
    image.format = sp_format_without_srgb(image.format);
    const sp_texture_request *request = &picture->request;
    const sp_model_image *named = request->image     ? request->image
                                  : request->opacity ? request->opacity
                                                     : request->metallic;
    sp_texture_desc desc = {
        .image = &image, .srgb = srgb, .generate_mips = true, .name = named->name};
    picture->textures[srgb] = sp_texture_create(device, &desc);
    return picture->textures[srgb].id != 0;
}

static bool finish(const window *all, const preparation *work)
{
    for (int i = 0; i < 2; i++) {
        if (work->parts[i].warning[0]) {
            sp_model_warn(all->source, "%s", work->parts[i].warning);
        }
    }
    if (work->error[0]) {
        return sp_fail("%s", work->error);
    }
    return upload(all->device, work, false) && upload(all->device, work, true);
}

static void finish_ready(window *all)
{
    while (all->uploaded < all->count && atomic_load(&all->pictures[all->uploaded].ready)) {
        preparation *work = &all->pictures[all->uploaded++];
        if (!all->failed && !finish(all, work)) {
            all->failed = true;
            snprintf(all->error, sizeof all->error, "%s", sp_error());
        }
        free_originals(work);
        sp_image_destroy(work->chains[0]);
        sp_image_destroy(work->chains[1]);
    }
}

// Between its own pictures, the caller uploads those that are ready.
static void work_on(void *context, int index, int member)
{
    window *all = context;
    preparation *work = &all->pictures[index];
    if (!prepare(work)) {
        snprintf(work->error, sizeof work->error, "%s", sp_error());
    }
    atomic_store(&work->ready, true);
    if (member == 0) {
        finish_ready(all);
    }
}

static bool make_window(sp_device *device, const sp_model_source *source,
                        sp_model_picture *pictures, int count)
{
    window *all = sp_alloc(1, sizeof *all);
    if (!all) {
        return false;
    }
    all->device = device;
    all->source = source;
    all->count = count;
    for (int i = 0; i < count; i++) {
        const sp_texture_request *request = &pictures[i].request;
        const sp_model_image *opacity = pictures[i].own_alpha ? NULL : request->opacity;
        preparation *work = &all->pictures[i];
        work->picture = &pictures[i];
        sp_model_find_image(source, request->image, &work->parts[0]);
        sp_model_find_image(source, request->is_pair ? request->metallic : opacity,
                            &work->parts[1]);
    }
    sp_share_jobs(count, sp_device_describe(device).threads, work_on, all);
    finish_ready(all);
    bool made = !all->failed || sp_fail("%s", all->error);
    free(all);
    return made;
}

bool sp_model_make_pictures(sp_device *device, const sp_model_source *source,
                            sp_model_picture *pictures, size_t count)
{
    bool made = true;
    for (size_t first = 0; made && first < count; first += WINDOW) {
        size_t left = count - first;
        made = make_window(device, source, pictures + first, left < WINDOW ? (int)left : WINDOW);
    }
    return made;
}
