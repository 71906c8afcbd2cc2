// Vulkan's functions, found at run time and kept in tables, so that devices share nothing.
#ifndef SP_GFX_VULKAN_LOADER_H
#define SP_GFX_VULKAN_LOADER_H

// VK_KHR_portability_subset, which MoltenVK has, is declared among these.
#define VK_ENABLE_BETA_EXTENSIONS

#include <volk_names.h>

#include <volk.h>

#include <stdbool.h>

#define SP_VK_INSTANCE_FUNCTIONS(X)                                                                \
    X(vkCreateDebugUtilsMessengerEXT)                                                              \
    X(vkCmdBeginDebugUtilsLabelEXT)                                                                \
    X(vkCmdEndDebugUtilsLabelEXT)                                                                  \
    X(vkCreateDevice)                                                                              \
    X(vkDestroyDebugUtilsMessengerEXT)                                                             \
    X(vkDestroyInstance)                                                                           \
    X(vkDestroySurfaceKHR)                                                                         \
    X(vkEnumerateDeviceExtensionProperties)                                                        \
    X(vkEnumeratePhysicalDevices)                                                                  \
    X(vkGetPhysicalDeviceFeatures2)                                                                \
    X(vkGetPhysicalDeviceFormatProperties)                                                         \
    X(vkGetPhysicalDeviceImageFormatProperties)                                                    \
    X(vkGetPhysicalDeviceMemoryProperties)                                                         \
    X(vkGetPhysicalDeviceProperties)                                                               \
    X(vkGetPhysicalDeviceProperties2)                                                              \
    X(vkGetPhysicalDeviceQueueFamilyProperties)                                                    \
    X(vkGetPhysicalDeviceSurfaceCapabilitiesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceFormatsKHR)                                                        \
    X(vkGetPhysicalDeviceSurfacePresentModesKHR)                                                   \
    X(vkGetPhysicalDeviceSurfaceSupportKHR)                                                        \
    X(vkSetDebugUtilsObjectNameEXT)

typedef struct sp_vk_instance_table {
#define SP_VK_DECLARE(name) PFN_##name name;
    SP_VK_INSTANCE_FUNCTIONS(SP_VK_DECLARE)
#undef SP_VK_DECLARE
} sp_vk_instance_table;

// Loads the Vulkan library, once. The functions that need no instance can then be called.
bool sp_vk_load_library(void);

void sp_vk_load_instance(VkInstance instance, sp_vk_instance_table *table);
void sp_vk_load_device(VkInstance instance, VkDevice device, struct VolkDeviceTable *table);

#endif
