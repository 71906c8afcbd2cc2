#include "gfx/vulkan/loader.h"

#include "base/error.h"

// volk loads an instance's functions into globals. They are read only while this is held.
#ifdef _WIN32
#include <windows.h>

static SRWLOCK volk_lock = SRWLOCK_INIT;
#define acquire AcquireSRWLockExclusive
#define release ReleaseSRWLockExclusive
#else
#include <pthread.h>

static pthread_mutex_t volk_lock = PTHREAD_MUTEX_INITIALIZER;
#define acquire pthread_mutex_lock
#define release pthread_mutex_unlock
#endif

bool sp_vk_load_library(void)
{
    acquire(&volk_lock);
    bool loaded = vkCreateInstance || volkInitialize() == VK_SUCCESS;
    release(&volk_lock);
    return loaded || sp_fail("the Vulkan library is not installed");
}

void sp_vk_load_instance(VkInstance instance, sp_vk_instance_table *table)
{
    acquire(&volk_lock);
    volkLoadInstanceOnly(instance);
#define COPY(name) table->name = name;
    SP_VK_INSTANCE_FUNCTIONS(COPY)
#undef COPY
    release(&volk_lock);
}

void sp_vk_load_device(VkInstance instance, VkDevice device, struct VolkDeviceTable *table)
{
    acquire(&volk_lock);
    volkLoadInstanceOnly(instance);
    volkLoadDeviceTable(table, device);
    release(&volk_lock);
}
