// The instance, the window's surface, and validation.
#include "gfx/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_OWN_EXTENSIONS = 3
};

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

static VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT types,
                                                  const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                  void *user)
{
    const sp_vk_device *device = user;
    // General messages are the loader's, about drivers and layers that are not in use.
    sp_log_level level = types == VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT ? SP_LOG_INFO
                         : severity >= VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT
                             ? SP_LOG_ERROR
                             : SP_LOG_WARNING;
    sp_log(&device->logger, level, "Vulkan: %s", data->pMessage);
    return VK_FALSE;
}

static bool has_validation(void)
{
    uint32_t count = 0;
    return vkEnumerateInstanceExtensionProperties(validation_layer, &count, NULL) == VK_SUCCESS;
}

static bool has_extension(const char *name)
{
    uint32_t count = 0;
    vkEnumerateInstanceExtensionProperties(NULL, &count, NULL);
    VkExtensionProperties *present = sp_alloc(count, sizeof *present);
    bool found = false;
    if (present && vkEnumerateInstanceExtensionProperties(NULL, &count, present) >= 0) {
        for (uint32_t i = 0; i < count; i++) {
            found |= strcmp(present[i].extensionName, name) == 0;
        }
    }
    free(present);
    return found;
}

static bool create_messenger(sp_vk_device *device, const VkDebugUtilsMessengerCreateInfoEXT *info)
{
    return sp_vk_check(device,
                       device->instance_vk.vkCreateDebugUtilsMessengerEXT(device->instance, info,
                                                                          NULL, &device->messenger),
                       "vkCreateDebugUtilsMessengerEXT");
}

static bool create_handle(sp_vk_device *device, const char **extensions, uint32_t extension_count,
                          bool debug)
{
    bool validate = debug && has_validation();
    if (debug) {
        sp_log(&device->logger, SP_LOG_INFO, "Vulkan validation is %s",
               validate ? "on" : "not installed");
    }
    VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = log_message,
        .pUserData = device,
    };
    VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT validation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = &messenger,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &synchronization,
    };
    // Names and labels serve graphics debuggers, with or without the layer.
    bool names = validate || (debug && has_extension(VK_EXT_DEBUG_UTILS_EXTENSION_NAME));
    if (names) {
        extensions[extension_count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    }
    if (validate) {
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    // The loader hides a driver that has only a subset of Vulkan, such as MoltenVK, unless asked.
    bool subsets = has_extension(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (subsets) {
        extensions[extension_count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    }
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &validation : NULL,
        .flags = subsets ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "Southpaw",
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions,
    };
    VkInstance instance;
    if (!sp_vk_check(device, vkCreateInstance(&info, NULL, &instance), "vkCreateInstance")) {
        return false;
    }
    device->instance = instance;
    sp_vk_load_instance(instance, &device->instance_vk);
    return !names || create_messenger(device, &messenger);
}

static bool create_with_extensions(sp_vk_device *device, const sp_window *window, bool debug)
{
    int count = 0;
    if (window) {
        sp_fail("the window names no Vulkan extensions");
    }
    const char *const *needed = window ? window->vulkan_extensions(window->user, &count) : NULL;
    if (window && !needed) {
        return false;
    }
    const char **extensions = sp_alloc((size_t)count + MAX_OWN_EXTENSIONS, sizeof *extensions);
    if (!extensions) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        extensions[i] = needed[i];
    }
    bool created = create_handle(device, extensions, (uint32_t)count, debug);
    free(extensions);
    return created;
}

static bool create_surface(sp_vk_device *device, const sp_window *window)
{
    uint64_t surface = 0;
    sp_fail("the window cannot make a Vulkan surface");
    if (!window->vulkan_surface(window->user, device->instance, &surface)) {
        return false;
    }
    memcpy(&device->swap_chain.surface, &surface, sizeof surface);
    return true;
}

// The window's errors are set before it is called, so that sp_app's can replace them with the
// cause.
bool sp_vk_create_instance(sp_vk_device *device, const sp_device_desc *desc)
{
    const sp_window *window = desc->window;
    if (window && (!window->vulkan_extensions || !window->vulkan_surface)) {
        return sp_fail("the window lacks vulkan_extensions or vulkan_surface");
    }
    return sp_vk_load_library() && create_with_extensions(device, window, desc->debug) &&
           (!window || create_surface(device, window));
}

void sp_vk_destroy_instance(sp_vk_device *device)
{
    const sp_vk_instance_table *vk = &device->instance_vk;
    if (device->swap_chain.surface) {
        vk->vkDestroySurfaceKHR(device->instance, device->swap_chain.surface, NULL);
    }
    if (device->messenger) {
        vk->vkDestroyDebugUtilsMessengerEXT(device->instance, device->messenger, NULL);
    }
    if (device->instance) {
        vk->vkDestroyInstance(device->instance, NULL);
    }
}

void sp_vk_name(const sp_vk_device *device, VkObjectType type, uint64_t handle, const char *name)
{
    if (device->messenger && name) {
        VkDebugUtilsObjectNameInfoEXT info = {
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
            .objectType = type,
            .objectHandle = handle,
            .pObjectName = name,
        };
        device->instance_vk.vkSetDebugUtilsObjectNameEXT(device->handle, &info);
    }
}
