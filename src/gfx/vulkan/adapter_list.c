// Listing the physical devices, and choosing one.
#include "gfx/vulkan/device.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct candidates {
    sp_adapters list;
    VkPhysicalDevice handles[SP_MAX_ADAPTERS];
} candidates;

static void rank(const sp_vk_device *device, candidates *found)
{
    static const VkPhysicalDeviceType best_first[] = {
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_CPU};
    VkPhysicalDevice handles[SP_MAX_ADAPTERS];
    uint32_t count = SP_COUNT_OF(handles);
    // A driver whose hardware is absent makes this fail, instead of listing nothing.
    if (device->instance_vk.vkEnumeratePhysicalDevices(device->instance, &count, handles) < 0) {
        count = 0;
    }
    for (size_t place = 0; place < SP_COUNT_OF(best_first); place++) {
        for (uint32_t i = 0; i < count; i++) {
            VkPhysicalDeviceProperties properties;
            device->instance_vk.vkGetPhysicalDeviceProperties(handles[i], &properties);
            if (properties.deviceType == best_first[place]) {
                sp_adapter adapter = {SP_BACKEND_VULKAN, .hardware = properties.deviceType !=
                                                                     VK_PHYSICAL_DEVICE_TYPE_CPU};
                snprintf(adapter.name, sizeof adapter.name, "%s", properties.deviceName);
                found->handles[found->list.count] = handles[i];
                sp_adapters_add(&found->list, adapter);
            }
        }
    }
}

void sp_vk_list_adapters(sp_adapters *list)
{
    sp_vk_device *device = sp_alloc(1, sizeof *device);
    if (!device) {
        return;
    }
    candidates found = {0};
    if (sp_vk_create_instance(device, &(sp_device_desc){0})) {
        rank(device, &found);
    }
    for (int i = 0; i < found.list.count; i++) {
        sp_adapters_add(list, found.list.items[i]);
    }
    sp_vk_destroy_instance(device);
    free(device);
}

bool sp_vk_choose_adapter(sp_vk_device *device, const sp_device_desc *desc, bool hardware_only)
{
    candidates found = {0};
    rank(device, &found);
    sp_fail("%s device was found", hardware_only ? SP_NO_HARDWARE : "no");
    for (int i = 0; i < found.list.count; i++) {
        const sp_adapter *adapter = &found.list.items[i];
        if (!sp_adapter_suits(adapter, desc, hardware_only)) {
            continue;
        }
        if (sp_vk_open_adapter(device, found.handles[i])) {
            snprintf(device->base.name, sizeof device->base.name, "%s", adapter->name);
            device->base.hardware = adapter->hardware;
            return true;
        }
        sp_fail("%s %s", adapter->name, sp_error());
    }
    return false;
}
