// The Vulkan device, and the calls that its files share.
#ifndef SP_GFX_VULKAN_DEVICE_H
#define SP_GFX_VULKAN_DEVICE_H

#include "base/error.h"
#include "base/memory.h"
#include "gfx/backend.h"
#include "gfx/vulkan/batch.h"
#include "gfx/vulkan/chores.h"
#include "gfx/vulkan/formats.h"
#include "gfx/vulkan/hazards.h"
#include "gfx/vulkan/pass.h"
#include "gfx/vulkan/ring.h"
#include "gfx/vulkan/swap_chain.h"

// The optional features that are turned on, and what else differs between drivers.
typedef struct sp_vk_features {
    bool compressed_textures;
    bool depth_bias_clamp;
    bool depth_clamp_with_clip;
    bool bresenham_lines;
    bool list_restart;
    bool null_descriptors;
    bool robust_indices; // Those past their buffer read as 0.
    bool precise_occlusion;
    bool indirect_first_instance;
    bool stores_nothing; // It has VK_ATTACHMENT_STORE_OP_NONE.
    bool several_streams;
    bool is_lavapipe; // Or another driver that runs on the CPU.
} sp_vk_features;

struct sp_vk_device {
    sp_native_device base;
    sp_logger logger;

    VkInstance instance;
    sp_vk_instance_table instance_vk;
    VkDebugUtilsMessengerEXT messenger; // Only with debugging, as are names and labels.

    VkPhysicalDevice adapter;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceTransformFeedbackPropertiesEXT stream_limits;
    VkPipelineStageFlags shader_stages;
    VkPhysicalDeviceMemoryProperties memory;
    sp_vk_features features;
    VkPhysicalDevicePortabilitySubsetFeaturesKHR subset; // Zero if it has all of Vulkan.
    sp_vk_format formats[SP_VK_FORMAT_COUNT];

    VkDevice handle;
    struct VolkDeviceTable vk;
    uint32_t queue_family;
    VkQueue queue;

    sp_vk_batch batches[SP_VK_BATCHES];
    sp_vk_batch *batch; // The one being recorded.
    uint64_t batch_number;
    uint64_t finished_batch;

    uint32_t sampler_count;
    sp_vk_block *blocks;
    sp_vk_ring dynamic;
    sp_vk_ring staging;
    sp_native_buffer *streamed; // The list of buffers whose contents are in the dynamic ring.

    sp_vk_render_passes render_passes;
    sp_vk_pass pass;
    sp_vk_applied applied;
    sp_vk_hazards hazards;
    sp_vk_queries queries;
    sp_vk_chores chores;
    sp_vk_swap_chain swap_chain;
};

static inline sp_vk_device *sp_vk_device_of(sp_native_device *native)
{
    return (sp_vk_device *)native;
}

// Fails if `result` is an error, naming the call, and notes a lost device.
bool sp_vk_check(sp_vk_device *device, VkResult result, const char *call);

// Calls and checks a function whose first argument is the VkDevice.
#define SP_VK_CALL(device, function, ...)                                                          \
    sp_vk_check(device, (device)->vk.function((device)->handle, __VA_ARGS__), #function)

// As SP_VK_CALL, for a function that makes an object. Failure leaves the handle null.
#define SP_VK_CREATE(device, function, info, made)                                                 \
    (sp_vk_check(device, (device)->vk.function((device)->handle, info, NULL, made), #function) ||  \
     (*(made) = VK_NULL_HANDLE, false))

// Creates the instance and, with a window, the surface.
bool sp_vk_create_instance(sp_vk_device *device, const sp_device_desc *desc);
void sp_vk_destroy_instance(sp_vk_device *device);

// Names an object for validation messages and debuggers. The name may be NULL.
void sp_vk_name(const sp_vk_device *device, VkObjectType type, uint64_t handle, const char *name);

// Creates the VkDevice and its queue. The error follows the adapter's name.
bool sp_vk_open_adapter(sp_vk_device *device, VkPhysicalDevice adapter);

// Opens the best one that suits.
bool sp_vk_choose_adapter(sp_vk_device *device, const sp_device_desc *desc, bool hardware_only);
void sp_vk_list_adapters(sp_adapters *list);

// Fails unless the device has this feature of VK_KHR_portability_subset, or else all of Vulkan.
#define SP_VK_NEED(device, feature, what)                                                          \
    (!(device)->subset.sType || (device)->subset.feature ||                                        \
     sp_fail("this device lacks " #feature ", which %s needs", what))

#endif
