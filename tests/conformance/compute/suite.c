#include "conformance/compute/suite.h"

#include <stdlib.h>
#include <string.h>

void bind_job(sp_device *device, const job *work)
{
    sp_pipeline pipeline =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = work->shader});
    assert_ok(pipeline.id);
    assert_ok(sp_set_pipeline(device, pipeline));
    sp_buffer_desc constants = {SP_BUFFER_CONSTANT, sizeof work->constants, work->constants};
    assert_ok(sp_set_constants(device, SP_STAGE_COMPUTE, 0, sp_buffer_create(device, &constants)));
    for (int slot = 0; slot < JOB_SLOTS; slot++) {
        assert_ok(work->textures[slot].id
                      ? sp_set_texture(device, SP_STAGE_COMPUTE, slot, work->textures[slot])
                      : sp_set_buffer(device, SP_STAGE_COMPUTE, slot, work->buffers[slot]));
        assert_ok(work->writable_textures[slot].id
                      ? sp_set_writable_texture(device, slot, work->writable_textures[slot])
                      : sp_set_writable_buffer(device, slot, work->writables[slot]));
    }
}

void run_job(sp_device *device, job work)
{
    for (int axis = 0; axis < 3; axis++) {
        work.groups[axis] = work.groups[axis] ? work.groups[axis] : 1;
    }
    assert_ok(sp_compute_begin(device, NULL));
    bind_job(device, &work);
    assert_ok(sp_dispatch(device, work.groups[0], work.groups[1], work.groups[2]));
    assert_ok(sp_pass_end(device));
}

sp_buffer make_words(sp_device *device, size_t count, uint32_t value)
{
    sp_buffer buffer = test_storage(device, NULL, count * sizeof value, sizeof value);
    assert_ok(sp_buffer_clear(device, buffer, value));
    return buffer;
}

sp_buffer make_random_words(sp_device *device, uint32_t *words, size_t count)
{
    uint64_t seed = count;
    for (size_t i = 0; i < count; i++) {
        words[i] = test_random(&seed);
    }
    return test_storage(device, words, count * sizeof *words, sizeof *words);
}

const uint32_t *read_words(sp_device *device, sp_buffer buffer, size_t count)
{
    return test_read_buffer(device, buffer, count * sizeof(uint32_t));
}

void assert_words(sp_device *device, sp_buffer buffer, const uint32_t *expected, size_t count)
{
    const uint32_t *actual = read_words(device, buffer, count);
    for (size_t i = 0; i < count; i++) {
        if (actual[i] != expected[i]) {
            fail_msg("word %d is %#x, not %#x", (int)i, actual[i], expected[i]);
        }
    }
}

static int compare_words(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void sort_words(uint32_t *words, size_t count)
{
    qsort(words, count, sizeof *words, compare_words);
}

void assert_same_set(const uint32_t *actual, const uint32_t *expected, size_t count)
{
    size_t size = count * sizeof *actual;
    uint32_t *sorted = malloc(2 * size);
    assert_non_null(sorted);
    sort_words(memcpy(sorted, actual, size), count);
    sort_words(memcpy(sorted + count, expected, size), count);
    bool same = memcmp(sorted, sorted + count, size) == 0;
    free(sorted);
    assert_true(same);
}

void need_cpu(sp_device *device)
{
    if (sp_device_describe(device).backend != SP_BACKEND_CPU) {
        skip();
    }
}
