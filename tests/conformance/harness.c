#include "conformance/harness.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEVICES = 16
};

// cmocka runs one test at a time, and gives helpers no way to reach its state.
static struct {
    const char *name;
    FILE *digest;
    int messages;
    sp_device *devices[MAX_DEVICES];
    int device_count;
    sp_device *reference;
    sp_image **pictures;
    size_t picture_count;
    void **copies;
    size_t copy_count;
} running;

// Failing here would jump out through the driver, so messages are counted for later.
static void count_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    if (level != SP_LOG_INFO) {
        fprintf(stderr, "logged: %s\n", message);
        running.messages++;
    }
}

int test_take_messages(void)
{
    int messages = running.messages;
    running.messages = 0;
    return messages;
}

static sp_device *start_device(sp_device_desc desc)
{
    const char *backend = getenv("SOUTHPAW_BACKEND");
    const char *threads = getenv("SOUTHPAW_TEST_THREADS");
    if (desc.backend == SP_BACKEND_AUTO &&
        !sp_backend_parse(backend ? backend : "cpu", &desc.backend)) {
        return NULL;
    }
    if (!desc.threads && threads) {
        desc.threads = (int)strtol(threads, NULL, 10);
    }
    desc.width = desc.width ? desc.width : TEST_SCREEN_SIZE;
    desc.height = desc.height ? desc.height : TEST_SCREEN_SIZE;
    desc.debug = true;
    desc.logger.write = count_message;
    return sp_device_create(&desc);
}

sp_device *test_device(sp_device_desc desc)
{
    assert_true(running.device_count < MAX_DEVICES);
    sp_device *device = start_device(desc);
    assert_ok(device);
    running.devices[running.device_count++] = device;
    return device;
}

int test_begin(void **state)
{
    running.name = *state;
    *state = test_device((sp_device_desc){0});
    return 0;
}

int test_finish(void **state)
{
    (void)state;
    while (running.device_count) {
        sp_device_destroy(running.devices[--running.device_count]);
    }
    while (running.picture_count) {
        sp_image_destroy(running.pictures[--running.picture_count]);
    }
    free(running.pictures);
    running.pictures = NULL;
    while (running.copy_count) {
        free(running.copies[--running.copy_count]);
    }
    free(running.copies);
    running.copies = NULL;
    running.reference = NULL;
    return test_take_messages() ? -1 : 0;
}

static void skip_test(void **state)
{
    (void)state;
    skip();
}

// Each line of the list is a program, a test's name, and then words that say why.
static bool is_listed_to_skip(const char *name)
{
    const char *path = getenv("SOUTHPAW_D3D11_SKIPS");
    FILE *list = path && *path ? fopen(path, "r") : NULL;
    if (!list) {
        return false;
    }
    bool listed = false;
    char line[512];
    char test[256];
    while (!listed && fgets(line, sizeof line, list)) {
        listed = sscanf(line, "%*s %255s", test) == 1 && strcmp(test, name) == 0;
    }
    if (listed) {
        print_message("Skipping: %s", line);
    }
    fclose(list);
    return listed;
}

static bool run_unless_listed(const struct CMUnitTest *tests, size_t count, sp_backend backend)
{
    struct CMUnitTest *chosen = calloc(count, sizeof *chosen);
    for (size_t i = 0; chosen && i < count; i++) {
        bool skipped = backend == SP_BACKEND_D3D11 && is_listed_to_skip(tests[i].name);
        chosen[i] = skipped ? (struct CMUnitTest){tests[i].name, skip_test} : tests[i];
    }
    bool passed = chosen && _cmocka_run_group_tests("tests", chosen, count, NULL, NULL) == 0;
    free(chosen);
    return passed;
}

int test_run_all(const struct CMUnitTest *tests, size_t count)
{
    // Kept to the end, so that the driver is loaded once and not for each test. It leaves the
    // web's few workers to the tests.
    sp_device *probe = start_device((sp_device_desc){.threads = 1});
    if (!probe) {
        const char *required = getenv("SOUTHPAW_REQUIRE_BACKENDS");
        fprintf(stderr, "The back end cannot start: %s\n", sp_error());
        return required && strcmp(required, "1") == 0 ? EXIT_FAILURE : TEST_SKIPPED;
    }
    bool ready = true;
    if (sp_device_describe(probe).backend == SP_BACKEND_CPU) {
        running.digest = fopen("digest.txt", "wb");
        ready = running.digest != NULL;
    }
    if (getenv("SOUTHPAW_TEST_FILTER")) {
        cmocka_set_test_filter(getenv("SOUTHPAW_TEST_FILTER"));
    }
    bool passed = ready && run_unless_listed(tests, count, sp_device_describe(probe).backend);
    sp_device_destroy(probe);
    if (running.digest && fclose(running.digest) != 0) {
        passed = false;
    }
    return passed && !test_take_messages() ? EXIT_SUCCESS : EXIT_FAILURE;
}

sp_texture test_target(sp_device *device, sp_format format, int width, int height)
{
    sp_texture_desc desc = {
        .format = format, .width = width, .height = height, .render_target = true};
    sp_texture target = sp_texture_create(device, &desc);
    assert_ok(target.id);
    return target;
}

sp_buffer test_storage(sp_device *device, const void *data, size_t size, int stride)
{
    sp_buffer_desc desc = {SP_BUFFER_STORAGE, size, data, .stride = stride};
    sp_buffer buffer = sp_buffer_create(device, &desc);
    assert_ok(buffer.id);
    return buffer;
}

void test_need_features(sp_device *device, unsigned features)
{
    if (features & ~sp_device_describe(device).features) {
        skip();
    }
}

// The hash is FNV-1a.
static void add_to_digest(const void *data, size_t size)
{
    if (!running.digest) {
        return;
    }
    const uint8_t *bytes = data;
    uint64_t hash = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3u;
    }
    fprintf(running.digest, "%s %016" PRIx64 "\n", running.name, hash);
}

const void *test_read_buffer(sp_device *device, sp_buffer buffer, size_t size)
{
    void **copies = realloc(running.copies, (running.copy_count + 1) * sizeof(void *));
    assert_non_null(copies);
    running.copies = copies;
    void *copy = malloc(size);
    assert_non_null(copy);
    copies[running.copy_count++] = copy;
    assert_ok(sp_buffer_read(device, buffer, 0, copy, size));
    add_to_digest(copy, size);
    return copy;
}

uint32_t test_read_count(sp_device *device, sp_buffer buffer)
{
    uint32_t count = 0;
    assert_ok(sp_buffer_read_count(device, buffer, &count));
    add_to_digest(&count, sizeof count);
    return count;
}

const sp_image *test_read_level(sp_device *device, sp_texture texture, int mip, int layer)
{
    sp_image **pictures = realloc(running.pictures, (running.picture_count + 1) * sizeof(void *));
    assert_non_null(pictures);
    running.pictures = pictures;
    sp_image *image = sp_texture_read(device, texture, mip, layer);
    assert_ok(image);
    pictures[running.picture_count++] = image;
    add_to_digest(image->data, sp_image_size(image));
    return image;
}

const sp_image *test_read(sp_device *device, sp_texture texture)
{
    return test_read_level(device, texture, 0, 0);
}

sp_color test_pixel(const sp_image *image, int x, int y)
{
    assert_true(x >= 0 && x < image->width && y >= 0 && y < image->height);
    size_t texel_size = (size_t)sp_format_describe(image->format)->block_bytes;
    uint8_t *bytes = (uint8_t *)image->data + ((size_t)y * image->width + x) * texel_size;
    if (image->format == SP_FORMAT_RGBA8) {
        return (sp_color){bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f,
                          bytes[3] / 255.0f};
    }
    sp_image texel = {.format = image->format, .width = 1, .height = 1, .data = bytes};
    sp_image *converted = sp_image_convert(&texel, SP_FORMAT_RGBA32F);
    assert_ok(converted);
    sp_color color;
    memcpy(&color, converted->data, sizeof color);
    sp_image_destroy(converted);
    return color;
}

static bool channels_agree(float a, float b, float tolerance)
{
    // The slack absorbs the rounding of a division by 255.
    return a == b || fabsf(a - b) <= tolerance * 1.001f;
}

static bool colors_agree(sp_color a, sp_color b, float tolerance)
{
    return channels_agree(a.r, b.r, tolerance) && channels_agree(a.g, b.g, tolerance) &&
           channels_agree(a.b, b.b, tolerance) && channels_agree(a.a, b.a, tolerance);
}

static void print_difference(int x, int y, sp_color actual, sp_color expected)
{
    print_error("pixel (%d, %d) is (%g, %g, %g, %g), not (%g, %g, %g, %g)\n", x, y, actual.r,
                actual.g, actual.b, actual.a, expected.r, expected.g, expected.b, expected.a);
}

static void save_picture(const sp_image *image, const char *role)
{
    char path[256];
    snprintf(path, sizeof path, "%s.%s.png", running.name, role);
    if (!sp_image_save(image, path)) {
        print_error("%s\n", sp_error());
    }
}

void test_assert_pixel(const sp_image *image, int x, int y, float tolerance, sp_color expected,
                       const char *file, int line)
{
    sp_color actual = test_pixel(image, x, y);
    if (!colors_agree(actual, expected, tolerance)) {
        print_difference(x, y, actual, expected);
        save_picture(image, "actual");
        _fail(file, line);
    }
}

void test_assert_alike(const sp_image *actual, const sp_image *expected, test_tolerance tolerance)
{
    assert_int_equal(actual->width, expected->width);
    assert_int_equal(actual->height, expected->height);
    int outliers = 0;
    for (int y = 0; y < actual->height; y++) {
        for (int x = 0; x < actual->width; x++) {
            sp_color found = test_pixel(actual, x, y);
            sp_color wanted = test_pixel(expected, x, y);
            if (!colors_agree(found, wanted, tolerance.steps / 255) &&
                outliers++ == tolerance.outliers) {
                print_difference(x, y, found, wanted);
            }
        }
    }
    if (outliers > tolerance.outliers) {
        save_picture(actual, "actual");
        save_picture(expected, "expected");
        fail_msg("%d pixels differ by more than %g of 255", outliers, tolerance.steps);
    }
}

static sp_device *reference_device(const sp_device_info *tested)
{
    if (running.reference && sp_device_describe(running.reference).samples == tested->samples) {
        assert_ok(sp_device_resize(running.reference, tested->width, tested->height));
    } else {
        running.reference = test_device((sp_device_desc){.backend = SP_BACKEND_CPU,
                                                         .width = tested->width,
                                                         .height = tested->height,
                                                         .samples = tested->samples,
                                                         .threads = 1});
    }
    return running.reference;
}

const sp_image *test_compare_with_cpu(sp_device *device, test_drawing *drawing, const void *user,
                                      test_tolerance tolerance)
{
    sp_device_info tested = sp_device_describe(device);
    const sp_image *actual = test_read(device, drawing(device, user));
    sp_device *reference = reference_device(&tested);
    const sp_image *expected = test_read(reference, drawing(reference, user));
    test_assert_alike(actual, expected,
                      tested.backend == SP_BACKEND_CPU ? (test_tolerance){0} : tolerance);
    return actual;
}

int test_run_groups(const struct CMUnitTest *const *groups, size_t group_count)
{
    struct CMUnitTest *tests = NULL;
    size_t capacity = 0;
    size_t count = 0;
    for (size_t group = 0; group < group_count; group++) {
        for (const struct CMUnitTest *test = groups[group]; test->name; test++) {
            if (!SP_RESERVE(tests, capacity, count + 1)) {
                free(tests);
                return EXIT_FAILURE;
            }
            tests[count++] = *test;
        }
    }
    int status = test_run_all(tests, count);
    free(tests);
    return status;
}
