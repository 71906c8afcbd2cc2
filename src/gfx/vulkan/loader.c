#include "gfx/vulkan/loader.h"

#include "base/error.h"

#include <pthread.h>

#include <volk.c> // NOLINT(bugprone-suspicious-include): the package has no library.

// volk loads an instance's functions into globals. They are read only while this is held.
static pthread_mutex_t volk_lock = PTHREAD_MUTEX_INITIALIZER;

bool sp_vk_load_library(void)
{
    pthread_mutex_lock(&volk_lock);
    bool loaded = vkCreateInstance || volkInitialize() == VK_SUCCESS;
    pthread_mutex_unlock(&volk_lock);
    return loaded || sp_fail("the Vulkan library is not installed");
}

void sp_vk_load_instance(VkInstance instance, sp_vk_instance_table *table)
{
    pthread_mutex_lock(&volk_lock);
    volkLoadInstanceOnly(instance);
#define COPY(name) table->name = name;
    SP_VK_INSTANCE_FUNCTIONS(COPY)
#undef COPY
    pthread_mutex_unlock(&volk_lock);
}

void sp_vk_load_device(VkInstance instance, VkDevice device, struct VolkDeviceTable *table)
{
    pthread_mutex_lock(&volk_lock);
    volkLoadInstanceOnly(instance);
    volkLoadDeviceTable(table, device);
    pthread_mutex_unlock(&volk_lock);
}
