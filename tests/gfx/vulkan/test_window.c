// The swap chain, in a real window.
#include "inside.h"

#include "app/desktop.h"
#include "app/launch.h"
#include "gfx/keeper/internal.h"
#include "support/pictures.h"

#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_IN_FRAMES = 600
};

static struct VolkDeviceTable real;
static sp_vk_instance_table real_instance;
static struct {
    int swap_chains;
    int presents;
    int idle_waits;
    VkPresentModeKHR mode;
    VkResult next_acquire; // Each is given once, if it is not VK_SUCCESS.
    VkResult next_present;
} seen;

static VKAPI_ATTR VkResult VKAPI_CALL create_swap_chain(VkDevice device,
                                                        const VkSwapchainCreateInfoKHR *info,
                                                        const VkAllocationCallbacks *heap,
                                                        VkSwapchainKHR *made)
{
    seen.swap_chains++;
    seen.mode = info->presentMode;
    return real.vkCreateSwapchainKHR(device, info, heap, made);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR chain,
                                              uint64_t timeout, VkSemaphore semaphore,
                                              VkFence fence, uint32_t *index)
{
    VkResult result = seen.next_acquire;
    seen.next_acquire = VK_SUCCESS;
    return result ? result
                  : real.vkAcquireNextImageKHR(device, chain, timeout, semaphore, fence, index);
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *info)
{
    VkResult result = real.vkQueuePresentKHR(queue, info);
    result = seen.next_present ? seen.next_present : result;
    seen.next_present = VK_SUCCESS;
    seen.presents++;
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_queue(VkQueue queue)
{
    seen.idle_waits++;
    return real.vkQueueWaitIdle(queue);
}

static VKAPI_ATTR VkResult VKAPI_CALL report_no_area(VkPhysicalDevice adapter, VkSurfaceKHR surface,
                                                     VkSurfaceCapabilitiesKHR *can)
{
    VkResult result =
        real_instance.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter, surface, can);
    can->currentExtent.height = 0;
    return result;
}

static sp_app *open_window(const char *flags)
{
    sp_app *app =
        launch(&(sp_app_desc){.width = 200, .height = 100, .backend = SP_BACKEND_VULKAN}, flags);
    assert_ok(app);
    sp_vk_device *device = inside(sp_app_device(app));
    real = device->vk;
    real_instance = device->instance_vk;
    seen.swap_chains = seen.presents = seen.idle_waits = 0;
    device->vk.vkCreateSwapchainKHR = create_swap_chain;
    device->vk.vkAcquireNextImageKHR = acquire;
    device->vk.vkQueuePresentKHR = present;
    device->vk.vkQueueWaitIdle = wait_for_queue;
    assert_true(sp_app_frame(app));
    return app;
}

static void close_window(sp_app *app)
{
    assert_int_equal(sp_app_destroy(app), 0);
    assert_string_equal(launch_messages(), "");
}

// Orange at the top left, on a transparent blue that the window must show as opaque.
static void show_frames(sp_app *app, int count)
{
    sp_device *device = sp_app_device(app);
    for (int i = 0; i < count; i++) {
        assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].clear = {0, 0, 1, 0}}));
        use_pipeline(device, (sp_pipeline_desc){0});
        draw_box(device, (box){{0, 0, 30, 20}, .color = {1, 0.4f, 0, 1}});
        assert_ok(sp_pass_end(device));
        assert_true(sp_app_frame(app));
    }
}

// The window is centred when it opens, and grows from its top left.
static void assert_window_shows_frame(int width, int height)
{
    run_program("import", "-silent", "-window", "root", "PNG32:desktop.png");
    sp_image *desktop = test_load_picture("desktop.png");
    uint32_t found[] = {test_rgba_at(desktop, 540 + 29, 430 + 19),
                        test_rgba_at(desktop, 540 + 30, 430 + 19),
                        test_rgba_at(desktop, 540 + 29, 430 + 20),
                        test_rgba_at(desktop, 540 + width - 1, 430 + height - 1)};
    sp_image_destroy(desktop);
    assert_int_equal(found[0], 0xff6600ff);
    for (size_t i = 1; i < SP_COUNT_OF(found); i++) {
        assert_int_equal(found[i], 0x0000ffff);
    }
}

static void the_window_shows_the_screen_and_follows_a_resize(void **state)
{
    (void)state;
    sp_app *app = open_window("--msaa 4");
    show_frames(app, 10);
    assert_window_shows_frame(200, 100);
    assert_int_equal(seen.mode, VK_PRESENT_MODE_FIFO_KHR);
    assert_int_equal(seen.presents, 10);
    assert_int_equal(seen.swap_chains, 1);
    assert_int_equal(seen.idle_waits, 1);
    xdotool("^game$", "windowsize --sync %1 333 217");
    while (sp_device_describe(sp_app_device(app)).width != 333) {
        show_frames(app, 1);
        assert_true(seen.presents < PATIENCE_IN_FRAMES);
    }
    show_frames(app, 5);
    assert_window_shows_frame(333, 217);
    close_window(app);
}

static void no_vsync_takes_a_mode_that_does_not_wait(void **state)
{
    (void)state;
    sp_app *app = open_window("--no-vsync");
    show_frames(app, 5);
    assert_true(seen.mode == VK_PRESENT_MODE_IMMEDIATE_KHR ||
                seen.mode == VK_PRESENT_MODE_MAILBOX_KHR);
    assert_window_shows_frame(200, 100);
    close_window(app);
}

static void only_a_swap_chain_that_is_out_of_date_is_replaced(void **state)
{
    static const struct {
        VkResult acquire;
        VkResult present;
        int replacements;
        int shown; // Of two frames.
    } cases[] = {
        {VK_ERROR_OUT_OF_DATE_KHR, VK_SUCCESS, 1, 2},
        {VK_SUCCESS, VK_ERROR_OUT_OF_DATE_KHR, 1, 2},
        {VK_SUCCESS, VK_SUBOPTIMAL_KHR, 0, 2},
        {VK_TIMEOUT, VK_SUCCESS, 0, 1},
    };
    (void)state;
    sp_app *app = open_window("");
    show_frames(app, 2);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        seen.swap_chains = seen.presents = 0;
        seen.next_acquire = cases[i].acquire;
        seen.next_present = cases[i].present;
        show_frames(app, 2);
        assert_int_equal(seen.swap_chains, cases[i].replacements);
        assert_int_equal(seen.presents, cases[i].shown);
    }
    show_frames(app, 3);
    assert_window_shows_frame(200, 100);
    close_window(app);
}

static void frames_are_dropped_while_the_window_has_no_area(void **state)
{
    (void)state;
    sp_app *app = open_window("");
    sp_vk_device *device = inside(sp_app_device(app));
    show_frames(app, 1);
    device->instance_vk.vkGetPhysicalDeviceSurfaceCapabilitiesKHR = report_no_area;
    seen.next_acquire = VK_ERROR_OUT_OF_DATE_KHR;
    show_frames(app, 4);
    assert_int_equal(seen.presents, 1);
    device->instance_vk = real_instance;
    show_frames(app, 5);
    assert_window_shows_frame(200, 100);
    close_window(app);
}

static void a_lost_window_or_device_ends_the_app_with_the_reason(void **state)
{
    (void)state;
    const VkResult results[] = {VK_ERROR_SURFACE_LOST_KHR, VK_ERROR_DEVICE_LOST};
    const char *const reasons[] = {"the window is gone", "the device is lost"};
    for (size_t i = 0; i < SP_COUNT_OF(results); i++) {
        sp_app *app = open_window("");
        show_frames(app, 2);
        seen.next_present = results[i];
        assert_false(sp_app_frame(app));
        assert_int_equal(sp_app_destroy(app), 1);
        assert_said(reasons[i]);
        assert_null(strstr(launch_messages(), "Vulkan:"));
    }
}

static void a_survivor_shows_its_frames_on_a_new_surface(void **state)
{
    (void)state;
    sp_app *app = launch(&(sp_app_desc){.width = 200, .height = 100, .survive_loss = true}, "");
    assert_true(sp_app_frame(app));
    sp_vk_device *device = sp_vk_device_of(((sp_keeper *)sp_app_device(app)->native)->real);
    real = device->vk;
    device->vk.vkQueuePresentKHR = present;
    show_frames(app, 2);
    seen.next_present = VK_ERROR_SURFACE_LOST_KHR;
    show_frames(app, 1);
    assert_true(sp_app_describe(app).recovered);
    show_frames(app, 10);
    assert_window_shows_frame(200, 100);
    assert_int_equal(sp_app_destroy(app), 0);
    assert_string_equal(launch_messages(),
                        "the window is gone (vkQueuePresentKHR); starting the device again\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_shows_the_screen_and_follows_a_resize),
        cmocka_unit_test(no_vsync_takes_a_mode_that_does_not_wait),
        cmocka_unit_test(only_a_swap_chain_that_is_out_of_date_is_replaced),
        cmocka_unit_test(frames_are_dropped_while_the_window_has_no_area),
        cmocka_unit_test(a_lost_window_or_device_ends_the_app_with_the_reason),
        cmocka_unit_test(a_survivor_shows_its_frames_on_a_new_surface),
    };
    if (desktop_start(NULL) != 0) {
        return EXIT_FAILURE;
    }
    int status = run_device_tests(tests);
    return desktop_stop(NULL) ? EXIT_FAILURE : status;
}
