// Drivers that fail, lack something or are absent, and the validation that the other tests rely on.
#include "calls.h"
#include "inside.h"

#include "gfx/vulkan/buffer.h"
#include "hardening/stages.h"

#include <stdlib.h>
#include <string.h>

static struct VolkDeviceTable real;
static int calls_left; // The call that takes this to 0 fails.
static VkResult failure;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists.
#define FAILING(name, parameters, arguments)                                                       \
    static VKAPI_ATTR VkResult VKAPI_CALL FAILING_NAME(name) parameters                            \
    {                                                                                              \
        return --calls_left == 0 ? failure : real.name arguments;                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)

CREATIONS(FAILING)
SUBMISSIONS(FAILING)

static struct VolkDeviceTable *fail_after(sp_device *device, int calls, VkResult result)
{
    real = inside(device)->vk;
    calls_left = calls;
    failure = result;
    return &inside(device)->vk;
}

static void install_creations(struct VolkDeviceTable *table)
{
    CREATIONS(INSTALL)
}

// Stops at the first failure, perhaps with the pass open.
static bool draw_frame(sp_device *device)
{
    static const vertex corners[] = {{{-1, 1, 0, 1}, {1, 1, 1, 1}},
                                     {{3, 1, 0, 1}, {1, 1, 1, 1}},
                                     {{-1, -3, 0, 1}, {1, 1, 1, 1}}};
    static const sp_pipeline_desc textured = {&suite_VS, &suite_PSTextured,
                                              .layout.elements = {{"POSITION", SP_VERTEX_FLOAT4},
                                                                  {"COLOR", SP_VERTEX_FLOAT4},
                                                                  {"TEXCOORD", SP_VERTEX_FLOAT4}}};
    uint8_t green[] = {0, 255, 0, 255};
    sp_image texel = {.width = 1, .height = 1, .data = green};
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){.width = 1, .height = 1});
    sp_buffer buffer = {0};
    sp_pipeline pipeline = {0};
    if (texture.id) {
        buffer =
            sp_buffer_create(device, &(sp_buffer_desc){.size = sizeof corners, .dynamic = true});
    }
    if (buffer.id) {
        pipeline = sp_pipeline_create(device, &textured);
    }
    return pipeline.id && sp_buffer_update(device, buffer, corners, sizeof corners) &&
           sp_pass_begin(device, NULL) && sp_set_pipeline(device, pipeline) &&
           sp_set_vertices(device, 0, buffer, 0) &&
           sp_set_texture(device, SP_STAGE_PIXEL, 0, texture) &&
           sp_draw(device, &(sp_draw_desc){.count = 2}) &&
           sp_texture_update(device, texture, &texel, NULL) &&
           sp_draw(device, &(sp_draw_desc){.count = 3}) && sp_pass_end(device) &&
           sp_device_present(device);
}

static bool draw_and_read(sp_device *device)
{
    sp_image *picture =
        draw_frame(device) ? sp_texture_read(device, sp_device_screen(device), 0, 0) : NULL;
    bool read = picture != NULL;
    sp_color pixel = read ? test_pixel(picture, 9, 9) : GREEN;
    sp_image_destroy(picture);
    assert_true(pixel.r == 0 && pixel.g == 1);
    return read;
}

// Refusals are expected here, but not the validation layer's reports of misuse or of leaks.
static void count_reports(void *user, sp_log_level level, const char *message)
{
    if (level != SP_LOG_INFO && strncmp(message, "Vulkan:", strlen("Vulkan:")) == 0) {
        ++*(int *)user;
    }
}

static sp_device *start_counting(int *reports)
{
    sp_device *device = sp_device_create(&(sp_device_desc){SP_BACKEND_VULKAN, 16, 16, .debug = true,
                                                           .logger = {count_reports, reports}});
    assert_ok(device);
    return device;
}

static void running_out_of_memory_anywhere_is_an_error_that_can_be_retried(void **state)
{
    (void)state;
    int reports = 0;
    int errors = 0;
    for (int call = 1; calls_left <= 0; call++) {
        sp_device *device = start_counting(&reports);
        install_creations(fail_after(device, call, VK_ERROR_OUT_OF_DEVICE_MEMORY));
        if (!draw_and_read(device)) {
            assert_error_has("out of memory on the device");
            assert_false(sp_device_describe(device).lost);
            assert_ok(!sp_pass_describe(device).width || sp_pass_end(device));
            assert_ok(draw_and_read(device));
            errors++;
        }
        sp_device_destroy(device);
    }
    assert_true(errors >= 13);
    assert_int_equal(reports, 0);
}

static bool use_every_stage(sp_device *device)
{
    stage_kit kit;
    return stage_kit_create(device, &kit) && stage_kit_run(device, &kit);
}

static void running_out_of_memory_in_any_stage_or_transfer_leaves_the_device_working(void **state)
{
    test_need_features(*state, SP_FEATURE_ALL);
    int reports = 0;
    int errors = 0;
    calls_left = 0;
    for (int call = 1; calls_left <= 0; call++) {
        sp_device *device = start_counting(&reports);
        install_creations(fail_after(device, call, VK_ERROR_OUT_OF_DEVICE_MEMORY));
        if (!use_every_stage(device)) {
            assert_error_has("out of memory on the device");
            sp_pass_end(device);
            assert_ok(draw_and_read(device));
            errors++;
        }
        sp_device_destroy(device);
    }
    assert_true(errors >= 50);
    assert_int_equal(reports, 0);
}

static void check_loss_at_each_call(VkResult result, const char *cause)
{
    int reports = 0;
    int losses = 0;
    calls_left = 0;
    for (int call = 1; calls_left <= 0; call++) {
        sp_device *device = start_counting(&reports);
        struct VolkDeviceTable *table = fail_after(device, call, result);
        SUBMISSIONS(INSTALL)
        if (!draw_and_read(device)) {
            assert_error_has(cause);
            assert_true(sp_device_describe(device).lost);
            assert_false(draw_frame(device));
            assert_error_has("the device is lost");
            losses++;
        }
        sp_device_destroy(device);
    }
    assert_true(losses >= 3);
    assert_int_equal(reports, 0);
}

static void a_lost_device_is_visible_and_everything_is_destroyed(void **state)
{
    (void)state;
    check_loss_at_each_call(VK_ERROR_DEVICE_LOST, "the device is lost (vk");
}

static void a_frame_that_cannot_be_submitted_loses_the_device(void **state)
{
    (void)state;
    check_loss_at_each_call(VK_ERROR_OUT_OF_HOST_MEMORY, "out of memory (vk");
}

static void a_texture_larger_than_the_devices_memory_is_refused(void **state)
{
    sp_device *device = *state;
    VkPhysicalDeviceMemoryProperties *memory = &inside(device)->memory;
    for (uint32_t i = 0; i < memory->memoryHeapCount; i++) {
        memory->memoryHeaps[i].size = 32 << 20;
    }
    assert_false(
        sp_texture_create(device, &(sp_texture_desc){.width = 4096, .height = 4096, .name = "sky"})
            .id);
    assert_error_has("texture \"sky\": out of memory on the device");
    assert_ok(draw_and_read(device));
}

static void drawing_needs_no_optional_feature_and_no_24_bit_depth(void **state)
{
    sp_device *device = *state;
    inside(device)->features = (sp_vk_features){0};
    inside(device)->formats[SP_FORMAT_D24S8].format = VK_FORMAT_D32_SFLOAT_S8_UINT;
    assert_ok(sp_device_resize(device, 20, 20) && draw_and_read(device));
    sp_texture depth = test_target(device, SP_FORMAT_D24S8, 4, 4);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.depth.texture = depth}));
    use_pipeline(device,
                 (sp_pipeline_desc){.raster = {.slope_depth_bias = 1, .depth_bias_clamp = 1}});
    draw_box(device, (box){.depth = 0.25f});
    assert_filled(end_target(device, depth), sp_rgb(0.25f, 0, 0));
}

static void what_a_driver_lacks_is_refused_by_name(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_ALL);
    sp_vk_device *vulkan = inside(device);
    const VkPhysicalDeviceLimits limits = vulkan->limits;
    const struct {
        uint32_t *limit;
        const char *message;
    } cases[] = {
        {&vulkan->limits.maxComputeWorkGroupInvocations,
         "threads in a group, but this device's limit is 0"},
        {&vulkan->limits.maxGeometryTotalOutputComponents, "components of output"},
        {&vulkan->limits.maxPerStageDescriptorStorageBuffers, "structured and raw buffers"},
        {&vulkan->limits.maxPerStageDescriptorStorageImages, "typed buffers in u registers"},
        {&vulkan->limits.maxTexelBufferElements, "elements, but this device's limit is 0"},
        {&vulkan->limits.maxUniformBufferRange, "bytes in a cbuffer"},
        {&vulkan->limits.maxColorAttachments, "colour targets, but this device's limit is 0"},
        {&vulkan->limits.maxFramebufferWidth, "pixels of width"},
        {&vulkan->limits.maxFramebufferHeight, "pixels of height"},
        {&vulkan->limits.maxFramebufferLayers, "layers, but this device's limit is 0"},
        {&vulkan->limits.maxViewportDimensions[0], "a viewport on this device is at most 0x"},
        {&vulkan->limits.maxStorageBufferRange, "shaders on this device reach only 0"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        *cases[i].limit = 0;
        assert_false(use_every_stage(device));
        assert_error_has(cases[i].message);
        sp_pass_end(device);
        vulkan->limits = limits;
    }
    vulkan->features.precise_occlusion = false;
    assert_false(sp_query_create(device, SP_QUERY_OCCLUSION).id);
    assert_error_has("occlusionQueryPrecise");
    vulkan->features.precise_occlusion = true;
    vulkan->features.indirect_first_instance = false;
    assert_false(use_every_stage(device));
    assert_error_has("drawIndirectFirstInstance");
    test_take_messages();
}

static void samplers_keep_to_the_drivers_limits(void **state)
{
    sp_device *device = *state;
    inside(device)->limits.maxSamplerLodBias = 2;
    inside(device)->limits.maxSamplerAllocationCount = 1;
    assert_false(sp_sampler_create(device, &(sp_sampler_desc){.lod_bias = -3}).id);
    assert_error_has("lod_bias is -3, but this device's limit is 2");
    sp_sampler only = sp_sampler_create(device, &(sp_sampler_desc){.lod_bias = -2});
    assert_ok(only.id);
    assert_false(sp_sampler_create(device, &(sp_sampler_desc){0}).id);
    assert_error_has("this device's limit is 1 samplers");
    sp_sampler_destroy(device, only);
    assert_ok(sp_device_present(device) && sp_device_present(device));
    assert_ok(sp_sampler_create(device, &(sp_sampler_desc){0}).id);
}

// Without this, silence from the validation layer might only mean that it is not running.
static void validation_reports_a_missing_barrier(void **state)
{
    (void)state;
    int reports = 0;
    sp_device *device = start_counting(&reports);
    sp_vk_device *vulkan = inside(device);
    uint32_t count = 0;
    bool installed = vkEnumerateInstanceExtensionProperties("VK_LAYER_KHRONOS_validation", &count,
                                                            NULL) == VK_SUCCESS;
    sp_buffer buffer = make_dynamic_buffer(device, SP_BUFFER_VERTEX, 16);
    const sp_buffer_record *record = sp_pool_get(&device->buffers, buffer.id);
    vulkan->vk.vkCmdFillBuffer(vulkan->batch->uploads, record->native->home.handle, 0, 16, 1);
    sp_device_destroy(device);
    if (!installed && !getenv("SOUTHPAW_REQUIRE_BACKENDS")) {
        skip();
    }
    assert_int_equal(reports, 1);
}

static sp_backend automatic_choice(void)
{
    unsetenv("SOUTHPAW_BACKEND");
    sp_device *device = sp_device_create(NULL);
    setenv("SOUTHPAW_BACKEND", "vulkan", true);
    sp_backend backend = sp_device_describe(device).backend;
    sp_device_destroy(device);
    return backend;
}

static void auto_prefers_the_cpu_to_a_software_driver(void **state)
{
    bool hardware = sp_device_describe(*state).hardware;
    assert_int_equal(automatic_choice(), hardware ? SP_BACKEND_VULKAN : SP_BACKEND_CPU);
}

static void with_no_driver_vulkan_is_an_error_and_auto_takes_the_cpu(void **state)
{
    (void)state;
    setenv("VK_DRIVER_FILES", "absent.json", true);
    assert_null(sp_device_create(&(sp_device_desc){.backend = SP_BACKEND_VULKAN}));
    assert_error_has("the vulkan back end cannot start: no Vulkan driver is installed");
    assert_int_equal(automatic_choice(), SP_BACKEND_CPU);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(running_out_of_memory_anywhere_is_an_error_that_can_be_retried),
        device_test(running_out_of_memory_in_any_stage_or_transfer_leaves_the_device_working),
        device_test(a_lost_device_is_visible_and_everything_is_destroyed),
        device_test(a_frame_that_cannot_be_submitted_loses_the_device),
        device_test(a_texture_larger_than_the_devices_memory_is_refused),
        device_test(drawing_needs_no_optional_feature_and_no_24_bit_depth),
        device_test(what_a_driver_lacks_is_refused_by_name),
        device_test(samplers_keep_to_the_drivers_limits),
        device_test(validation_reports_a_missing_barrier),
        device_test(auto_prefers_the_cpu_to_a_software_driver),
        // Last, as it leaves the process with no driver.
        cmocka_unit_test(with_no_driver_vulkan_is_an_error_and_auto_takes_the_cpu),
    };
    return run_device_tests(tests);
}
