// Opening a physical device with the features that Direct3D's rules need.
#include "gfx/vulkan/device.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_QUEUE_FAMILIES = 32,
    MAX_EXTENSIONS = 12,
    MAX_ANISOTROPY = 16
};

// What an adapter offers. The structs point to each other, so this is never copied.
typedef struct offer {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features core_11;
    VkPhysicalDeviceVulkan12Features core_12;
    VkPhysicalDeviceRobustness2FeaturesEXT robustness;
    VkPhysicalDeviceLineRasterizationFeaturesEXT lines;
    VkPhysicalDeviceDepthClipEnableFeaturesEXT depth_clip;
    VkPhysicalDevicePrimitiveTopologyListRestartFeaturesEXT list_restart;
    VkPhysicalDeviceTransformFeedbackFeaturesEXT streams;
    VkPhysicalDevicePortabilitySubsetFeaturesKHR subset;
    const char *extensions[MAX_EXTENSIONS];
    uint32_t extension_count;
    uint32_t queue_family;
    uint32_t timestamp_bits;
} offer;

static bool find_extensions(sp_vk_device *device, VkPhysicalDevice adapter, offer *offered)
{
    const struct {
        const char *name;
        void *features;
        VkStructureType type;
    } wanted[] = {
        {device->swap_chain.surface ? VK_KHR_SWAPCHAIN_EXTENSION_NAME : ""},
        {VK_EXT_ROBUSTNESS_2_EXTENSION_NAME, &offered->robustness,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT},
        {VK_EXT_LINE_RASTERIZATION_EXTENSION_NAME, &offered->lines,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_LINE_RASTERIZATION_FEATURES_EXT},
        {VK_EXT_DEPTH_CLIP_ENABLE_EXTENSION_NAME, &offered->depth_clip,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEPTH_CLIP_ENABLE_FEATURES_EXT},
        {VK_EXT_PRIMITIVE_TOPOLOGY_LIST_RESTART_EXTENSION_NAME, &offered->list_restart,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRIMITIVE_TOPOLOGY_LIST_RESTART_FEATURES_EXT},
        {VK_EXT_TRANSFORM_FEEDBACK_EXTENSION_NAME, &offered->streams,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_FEATURES_EXT},
        // A device that has this must be opened with it.
        {VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME, &offered->subset,
         VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR},
        // Either of these is wanted only for VK_ATTACHMENT_STORE_OP_NONE.
        {VK_EXT_LOAD_STORE_OP_NONE_EXTENSION_NAME},
        {VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME},
    };
    uint32_t count = 0;
    device->instance_vk.vkEnumerateDeviceExtensionProperties(adapter, NULL, &count, NULL);
    VkExtensionProperties *present = sp_alloc(count, sizeof *present);
    if (!present) {
        return false;
    }
    device->instance_vk.vkEnumerateDeviceExtensionProperties(adapter, NULL, &count, present);
    for (size_t i = 0; i < SP_COUNT_OF(wanted); i++) {
        uint32_t found = 0;
        while (found < count && strcmp(present[found].extensionName, wanted[i].name) != 0) {
            found++;
        }
        if (found == count) {
            continue;
        }
        offered->extensions[offered->extension_count++] = wanted[i].name;
        if (wanted[i].features) {
            VkBaseOutStructure header = {wanted[i].type, offered->core_12.pNext};
            offered->core_12.pNext = memcpy(wanted[i].features, &header, sizeof header);
        }
    }
    free(present);
    return true;
}

static bool find_queue_family(const sp_vk_device *device, VkPhysicalDevice adapter, offer *offered)
{
    const sp_vk_instance_table *vk = &device->instance_vk;
    VkSurfaceKHR surface = device->swap_chain.surface;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = SP_COUNT_OF(families);
    vk->vkGetPhysicalDeviceQueueFamilyProperties(adapter, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = !surface;
        if (surface) {
            vk->vkGetPhysicalDeviceSurfaceSupportKHR(adapter, i, surface, &presents);
        }
        const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        if (presents && (families[i].queueFlags & needed) == needed) {
            offered->queue_family = i;
            offered->timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return sp_fail("cannot draw%s", surface ? " to the window" : "");
}

static bool has_extension(const offer *offered, const char *name)
{
    for (uint32_t i = 0; i < offered->extension_count; i++) {
        if (strcmp(offered->extensions[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool require(VkBool32 feature, const char *name)
{
    return feature || sp_fail("lacks %s", name);
}

static bool examine(sp_vk_device *device, VkPhysicalDevice adapter,
                    const VkPhysicalDeviceProperties *properties, offer *offered)
{
    *offered = (offer){
        .core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &offered->core_11},
        .core_11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &offered->core_12},
        .core_12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES},
    };
    if (!require(properties->apiVersion >= VK_API_VERSION_1_2, "Vulkan 1.2") ||
        !find_queue_family(device, adapter, offered) ||
        !find_extensions(device, adapter, offered) ||
        !require(!device->swap_chain.surface ||
                     has_extension(offered, VK_KHR_SWAPCHAIN_EXTENSION_NAME),
                 VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
        return false;
    }
    device->instance_vk.vkGetPhysicalDeviceFeatures2(adapter, &offered->core);
    return require(offered->core.features.independentBlend, "independentBlend") &&
           require(offered->core.features.fullDrawIndexUint32, "fullDrawIndexUint32") &&
           require(offered->core_11.shaderDrawParameters, "shaderDrawParameters") &&
           require(offered->core_12.samplerMirrorClampToEdge, "samplerMirrorClampToEdge");
}

// Features that are on but unused can cost speed.
static void keep_what_is_used(offer *offered)
{
    VkPhysicalDeviceFeatures core = offered->core.features;
    offered->core.features = (VkPhysicalDeviceFeatures){
        .robustBufferAccess = core.robustBufferAccess,
        .fullDrawIndexUint32 = VK_TRUE,
        .independentBlend = VK_TRUE,
        .depthClamp = core.depthClamp,
        .depthBiasClamp = core.depthBiasClamp,
        .fillModeNonSolid = core.fillModeNonSolid,
        .samplerAnisotropy = core.samplerAnisotropy,
        .textureCompressionBC = core.textureCompressionBC,
        .shaderImageGatherExtended = core.shaderImageGatherExtended,
        .imageCubeArray = core.imageCubeArray,
        .geometryShader = core.geometryShader,
        .tessellationShader = core.tessellationShader,
        .sampleRateShading = core.sampleRateShading,
        .drawIndirectFirstInstance = core.drawIndirectFirstInstance,
        .occlusionQueryPrecise = core.occlusionQueryPrecise,
        .fragmentStoresAndAtomics = core.fragmentStoresAndAtomics,
        .shaderStorageImageExtendedFormats = core.shaderStorageImageExtendedFormats,
        .shaderClipDistance = core.shaderClipDistance,
        .shaderCullDistance = core.shaderCullDistance,
    };
    offered->core_11 = (VkPhysicalDeviceVulkan11Features){
        offered->core_11.sType, offered->core_11.pNext, .shaderDrawParameters = VK_TRUE};
    offered->core_12 = (VkPhysicalDeviceVulkan12Features){
        offered->core_12.sType, offered->core_12.pNext, .samplerMirrorClampToEdge = VK_TRUE};

    offered->list_restart.primitiveTopologyPatchListRestart = VK_FALSE;
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static void describe_stages(sp_vk_device *device, const offer *offered)
{
    const VkPhysicalDeviceFeatures *core = &offered->core.features;
    if (offered->streams.transformFeedback) {
        device->stream_limits.sType =
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TRANSFORM_FEEDBACK_PROPERTIES_EXT;
        VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           &device->stream_limits};
        device->instance_vk.vkGetPhysicalDeviceProperties2(device->adapter, &all);
    }
    const struct {
        sp_features feature;
        bool present;
        VkPipelineStageFlags stages;
    } rows[] = {
        {SP_FEATURE_GEOMETRY_SHADERS, core->geometryShader, VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT},
        {SP_FEATURE_TESSELLATION, core->tessellationShader,
         VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT |
             VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT},
        {SP_FEATURE_STREAM_OUTPUT, device->stream_limits.transformFeedbackDraw},
        {SP_FEATURE_PIXEL_WRITES, core->fragmentStoresAndAtomics},
        {SP_FEATURE_SAMPLE_SHADING, core->sampleRateShading},
        {SP_FEATURE_CUBE_ARRAYS, core->imageCubeArray},
        {SP_FEATURE_CLIP_DISTANCES, core->shaderClipDistance && core->shaderCullDistance},
        {SP_FEATURE_TIMESTAMPS, offered->timestamp_bits > 0},
    };
    device->shader_stages = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                            VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT |
                            VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    for (size_t i = 0; i < SP_COUNT_OF(rows); i++) {
        if (rows[i].present) {
            device->base.features |= rows[i].feature;
            device->shader_stages |= rows[i].stages;
        }
    }
    uint32_t bits = offered->timestamp_bits;
    device->queries.tick_mask = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
}

static void describe(sp_vk_device *device, const VkPhysicalDeviceProperties *properties,
                     const offer *offered)
{
    const VkPhysicalDeviceFeatures *core = &offered->core.features;
    const VkPhysicalDeviceLimits *limits = &properties->limits;
    device->base.wireframe = core->fillModeNonSolid;
    device->base.max_texture_size = (int)smaller(limits->maxImageDimension2D, SP_MAX_TEXTURE_SIZE);
    device->base.max_anisotropy =
        core->samplerAnisotropy
            ? (int)smaller((uint32_t)limits->maxSamplerAnisotropy, MAX_ANISOTROPY)
            : 1;
    device->limits = *limits;
    device->subset = offered->subset;
    device->subset.pNext = NULL;
    device->features = (sp_vk_features){
        .compressed_textures = core->textureCompressionBC,
        .depth_bias_clamp = core->depthBiasClamp,
        .depth_clamp_with_clip = core->depthClamp && offered->depth_clip.depthClipEnable,
        .bresenham_lines = offered->lines.bresenhamLines,
        .list_restart = offered->list_restart.primitiveTopologyListRestart,
        .null_descriptors = offered->robustness.nullDescriptor,
        .robust_indices = offered->robustness.robustBufferAccess2,
        .precise_occlusion = core->occlusionQueryPrecise,
        .indirect_first_instance = core->drawIndirectFirstInstance,
        .stores_nothing = has_extension(offered, VK_EXT_LOAD_STORE_OP_NONE_EXTENSION_NAME) ||
                          has_extension(offered, VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME),
        .several_streams = offered->streams.geometryStreams,
        .is_lavapipe = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
    };
}

bool sp_vk_open_adapter(sp_vk_device *device, VkPhysicalDevice adapter)
{
    VkPhysicalDeviceProperties properties;
    device->instance_vk.vkGetPhysicalDeviceProperties(adapter, &properties);
    offer offered;
    if (!examine(device, adapter, &properties, &offered)) {
        return false;
    }
    keep_what_is_used(&offered);
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = offered.queue_family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &offered.core,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = offered.extension_count,
        .ppEnabledExtensionNames = offered.extensions,
    };
    VkDevice handle;
    if (!sp_vk_check(device, device->instance_vk.vkCreateDevice(adapter, &info, NULL, &handle),
                     "vkCreateDevice")) {
        device->base.lost = false;
        return sp_fail("cannot be opened: %s", sp_error());
    }
    device->adapter = adapter;
    device->handle = handle;
    device->queue_family = offered.queue_family;
    sp_vk_load_device(device->instance, handle, &device->vk);
    device->vk.vkGetDeviceQueue(handle, device->queue_family, 0, &device->queue);
    device->instance_vk.vkGetPhysicalDeviceMemoryProperties(adapter, &device->memory);
    describe(device, &properties, &offered);
    describe_stages(device, &offered);
    return true;
}
