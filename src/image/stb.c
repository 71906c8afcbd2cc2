// Left to itself, stb aborts when its writer runs out of memory, pads a short file with zeros and
// inflates a PNG without bound. So each call runs as a job that owns all that stb allocates, and
// that can be abandoned from inside stb.
#include "image/stb.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/image.h"

#include <limits.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

// Stands before each allocation, and links it into its job's ring.
typedef struct allocation {
    _Alignas(max_align_t) struct allocation *previous;
    struct allocation *next;
} allocation;

typedef struct job {
    jmp_buf exit;
    allocation ring;
    size_t allocation_limit;
    const sp_image *image; // To encode.
    const uint8_t *file;   // To decode.
    size_t size;
    bool precise;
    size_t position;
    const char *window; // The buffer into which stb reads ahead.
    void *result;
} job;

// stb's allocation hooks take no argument that could carry this.
static _Thread_local job *current_job;

static _Noreturn void abandon(const char *reason)
{
    sp_fail("%s", reason);
    longjmp(current_job->exit, 1);
}

static void *reallocate(void *memory, size_t size)
{
    if (size > current_job->allocation_limit) {
        abandon("the file holds far more data than its header describes");
    }
    allocation *block = memory ? realloc((allocation *)memory - 1, sizeof *block + size)
                               : sp_alloc(sizeof *block + size, 1);
    if (!block) {
        abandon("out of memory");
    }
    if (!memory) {
        *block = (allocation){&current_job->ring, current_job->ring.next};
    }
    block->previous->next = block;
    block->next->previous = block;
    return block + 1;
}

static void release(void *memory)
{
    if (memory) {
        allocation *block = (allocation *)memory - 1;
        block->previous->next = block->next;
        block->next->previous = block->previous;
        free(block);
    }
}

// stb declares a few functions that it then leaves out.
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_HDR
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((condition) ? (void)0 : abandon("the file is damaged"))
#define STBI_MALLOC(size) reallocate(NULL, size)
#define STBI_REALLOC reallocate
#define STBI_FREE release
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC STBI_MALLOC
#define STBIW_REALLOC reallocate
#define STBIW_FREE release
#include <stb_image_write.h>

// Returns the result that `work` left, or NULL if it was abandoned.
static void *run(job *task, void (*work)(job *task))
{
    task->ring = (allocation){&task->ring, &task->ring};
    task->allocation_limit = INT_MAX;
    current_job = task;
    if (!setjmp(task->exit)) {
        work(task);
    }
    while (task->ring.next != &task->ring) {
        release(task->ring.next + 1);
    }
    current_job = NULL;
    return task->result;
}

// Only a read ahead, which the first read always is, may ask for more than the file has left.
static int read_bytes(void *user, char *target, int wanted)
{
    job *task = user;
    task->window = task->window ? task->window : target;
    size_t left = task->size - task->position;
    if (left < (size_t)wanted && (left == 0 || target != task->window)) {
        abandon("the file is cut short");
    }
    size_t count = left < (size_t)wanted ? left : (size_t)wanted;
    memcpy(target, task->file + task->position, count);
    task->position += count;
    return (int)count;
}

static void skip_bytes(void *user, int count)
{
    job *task = user;
    size_t left = task->size - task->position;
    task->position += left < (size_t)count ? left : (size_t)count;
}

static int is_at_end(void *user)
{
    const job *task = user;
    return task->position == task->size;
}

// The densest that a file can be: a JPEG spends at least a bit on each 8x8 block, and a PNG
// deflates one-bit pixels by at most 1032 to 1.
static size_t most_pixels_per_byte(const job *task)
{
    return task->file[0] == 0xff ? 8 * 64 : 8 * 1032;
}

static bool read_shape(const job *task, sp_image *shape)
{
    sp_image claimed = {0};
    if (!stbi_info_from_memory(task->file, (int)task->size, &claimed.width, &claimed.height,
                               NULL)) {
        return sp_fail("not a DDS, PNG, JPEG, TGA, BMP, WebP or Radiance image, or its header is "
                       "damaged or claims more than %d texels a side",
                       SP_MAX_TEXTURE_SIZE);
    }
    // A BMP whose rows start at the top has a negative height.
    claimed.height =
        claimed.height < 0 && claimed.height > INT_MIN ? -claimed.height : claimed.height;
    if (!sp_image_check_shape(&claimed, shape)) {
        return false;
    }
    return (size_t)shape->width * shape->height / most_pixels_per_byte(task) <= task->size ||
           sp_fail("the file is cut short: %zu bytes cannot hold %dx%d texels", task->size,
                   shape->width, shape->height);
}

static sp_format decoded_format(const job *task)
{
    if (!task->precise || !stbi_is_16_bit_from_memory(task->file, (int)task->size)) {
        return SP_FORMAT_RGBA8;
    }
    int channels = 0;
    stbi_info_from_memory(task->file, (int)task->size, NULL, NULL, &channels);
    return channels == 1 ? SP_FORMAT_R16 : SP_FORMAT_RGBA16;
}

static void decode(job *task)
{
    sp_image shape;
    if (!read_shape(task, &shape)) {
        return;
    }
    // Room for 16-bit channels and padded blocks, in buffers that grow by doubling.
    uint64_t padded = (uint64_t)(shape.width + 32) * (shape.height + 32) * 8;
    uint64_t enough = 2 * (padded + task->size) + (1 << 20);
    task->allocation_limit = enough < INT_MAX ? enough : INT_MAX;

    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    int width;
    int height;
    sp_format format = decoded_format(task);
    int channels = sp_format_describe(format)->channels;
    const void *texels;
    if (format == SP_FORMAT_RGBA8) {
        texels = stbi_load_from_callbacks(&callbacks, task, &width, &height, NULL, channels);
    } else {
        texels = stbi_load_16_from_callbacks(&callbacks, task, &width, &height, NULL, channels);
    }
    if (!texels) {
        sp_fail("the file is damaged or of an unsupported kind (%s)", stbi_failure_reason());
        return;
    }
    sp_image *image = sp_image_create(&(sp_image){format, width, height});
    if (image) {
        memcpy(image->data, texels, sp_image_size(image));
    }
    task->result = image;
}

sp_image *sp_stb_decode(const uint8_t *file, size_t size, bool precise)
{
    job task = {.file = file, .size = size, .precise = precise};
    return run(&task, decode);
}

static void decode_radiance(job *task)
{
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    sp_image shape = {.format = SP_FORMAT_RGBA32F};
    const float *light =
        stbi_loadf_from_callbacks(&callbacks, task, &shape.width, &shape.height, NULL, 3);
    if (!light) {
        sp_fail("the file is damaged or of an unsupported kind (%s)", stbi_failure_reason());
        return;
    }
    sp_image *image = sp_image_create(&shape);
    for (size_t i = 0; image && i < (size_t)shape.width * shape.height; i++, light += 3) {
        ((sp_color *)image->data)[i] = sp_rgb(light[0], light[1], light[2]);
    }
    task->result = image;
}

sp_image *sp_stb_decode_radiance(const uint8_t *file, size_t size)
{
    job task = {.file = file, .size = size};
    return run(&task, decode_radiance);
}

static void keep_file(void *user, void *file, int size)
{
    job *task = user;
    task->size = size;
    task->result = sp_alloc(size, 1);
    if (task->result) {
        memcpy(task->result, file, size);
    }
}

static void encode(job *task)
{
    const sp_image *level = task->image;
    stbi_write_png_to_func(keep_file, task, level->width, level->height, 4, level->data, 0);
}

void *sp_stb_encode_png(const sp_image *level, size_t *size)
{
    job task = {.image = level};
    void *file = run(&task, encode);
    *size = task.size;
    return file;
}
