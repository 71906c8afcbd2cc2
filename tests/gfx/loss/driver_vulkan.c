#include "loss.h"

#include "gfx/vulkan/calls.h"
#include "gfx/vulkan/device.h"

static struct VolkDeviceTable real;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists.
#define FAILING(name, parameters, arguments)                                                       \
    static VKAPI_ATTR VkResult VKAPI_CALL FAILING_NAME(name) parameters                            \
    {                                                                                              \
        return driver_fails() ? VK_ERROR_DEVICE_LOST : real.name arguments;                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

CREATIONS(FAILING)
SUBMISSIONS(FAILING)
OTHER_CALLS(FAILING)

void watch_vulkan(sp_native_device *device)
{
    struct VolkDeviceTable *table = &sp_vk_device_of(device)->vk;
    real = *table;
    CREATIONS(INSTALL)
    SUBMISSIONS(INSTALL)
    OTHER_CALLS(INSTALL)
}
