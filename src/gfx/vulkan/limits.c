// The limits that Direct3D fixes, and that a Vulkan device may set lower. To pass one is undefined:
// the driver need not report it.
#include "gfx/vulkan/descriptors.h"

#include <math.h>

typedef struct demand {
    const char *what;
    uint32_t needed;
    uint32_t limit;
} demand;

static bool check_all(const char *who, const demand *demands, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (demands[i].needed > demands[i].limit) {
            return sp_fail("%s needs %u %s, but this device's limit is %u", who, demands[i].needed,
                           demands[i].what, demands[i].limit);
        }
    }
    return true;
}

static bool check_registers(const VkPhysicalDeviceLimits *limits, const sp_shader *shader)
{
    uint32_t counts[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER + 1] = {0};
    uint32_t constants = 0;
    uint32_t targets = 0;
    uint32_t constant_bytes = 0;
    for (int i = 0; i < shader->view_count; i++) {
        counts[sp_vk_view_type(&shader->views[i])]++;
    }
    for (int slot = 0; slot < SP_MAX_CONSTANT_SLOTS; slot++) {
        uint32_t size = (uint32_t)shader->constant_sizes[slot];
        constants += size != 0;
        constant_bytes = size > constant_bytes ? size : constant_bytes;
    }
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        targets += shader->target_components[i] != 0;
    }
    const demand demands[] = {
        {"cbuffers", constants, limits->maxPerStageDescriptorUniformBuffers},
        {"bytes in a cbuffer", constant_bytes, limits->maxUniformBufferRange},
        {"textures and typed buffers in t registers",
         counts[VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] + counts[VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER],
         limits->maxPerStageDescriptorSampledImages},
        {"textures and typed buffers in u registers",
         counts[VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] + counts[VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER],
         limits->maxPerStageDescriptorStorageImages},
        {"structured and raw buffers", counts[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER],
         limits->maxPerStageDescriptorStorageBuffers},
        {"cbuffers, textures, buffers and targets in all",
         constants + (uint32_t)shader->view_count + targets, limits->maxPerStageResources},
    };
    return check_all(shader->name, demands, SP_COUNT_OF(demands));
}

static bool check_group(const VkPhysicalDeviceLimits *limits, const sp_shader *shader)
{
    const int *size = shader->traits.group_size;
    const demand demands[] = {
        {"threads along x", (uint32_t)size[0], limits->maxComputeWorkGroupSize[0]},
        {"threads along y", (uint32_t)size[1], limits->maxComputeWorkGroupSize[1]},
        {"threads in a group", (uint32_t)(size[0] * size[1] * size[2]),
         limits->maxComputeWorkGroupInvocations},
        {"groupshared bytes", (uint32_t)(shader->traits.group_words * sizeof(uint32_t)),
         limits->maxComputeSharedMemorySize},
    };
    return check_all(shader->name, demands, SP_COUNT_OF(demands));
}

// Each output that the pixel shader reads takes four components, and each streamed one is a copy.
static bool check_geometry(const sp_vk_device *device, const sp_linked_pipeline *linked)
{
    const sp_shader *shader = linked->shaders[SP_GEOMETRY_STAGE];
    const sp_shader *pixel = linked->shaders[SP_PIXEL_STAGE];
    const sp_shader_traits *traits = &shader->traits;
    int components = (shader->lacks_position ? 0 : 4) + (pixel ? 4 * pixel->input_count : 0) +
                     traits->clip_distances + traits->cull_distances;
    for (int i = 0; i < linked->streams.element_count; i++) {
        components += linked->streams.elements[i].components;
    }
    const demand demands[] = {
        {"vertices", (uint32_t)traits->output_points, device->limits.maxGeometryOutputVertices},
        {"components of output", (uint32_t)(components * traits->output_points),
         device->limits.maxGeometryTotalOutputComponents},
        {"streams", (uint32_t)traits->streams,
         device->features.several_streams ? device->stream_limits.maxTransformFeedbackStreams : 1},
    };
    return check_all(shader->name, demands, SP_COUNT_OF(demands));
}

static bool check_streams(const sp_vk_device *device, const sp_linked_streams *streams)
{
    const VkPhysicalDeviceTransformFeedbackPropertiesEXT *limits = &device->stream_limits;
    for (uint32_t slot = 0; slot < SP_MAX_STREAM_BUFFERS; slot++) {
        const demand demands[] = {
            {"buffers", slot + 1, limits->maxTransformFeedbackBuffers},
            {"bytes of stride", (uint32_t)streams->strides[slot],
             limits->maxTransformFeedbackBufferDataStride},
        };
        if (streams->strides[slot] && !check_all("stream_output", demands, SP_COUNT_OF(demands))) {
            return false;
        }
    }
    return true;
}

static bool check_tessellation(const sp_vk_device *device, const sp_shader_traits *hull)
{
    return (hull->domain != SP_DOMAIN_ISOLINES ||
            SP_VK_NEED(device, tessellationIsolines, "the domain \"isoline\"")) &&
           (hull->output != SP_PRIMITIVE_POINTS ||
            SP_VK_NEED(device, tessellationPointMode, "the output topology \"point\""));
}

bool sp_vk_check_limits(const sp_vk_device *device, const sp_linked_pipeline *linked)
{
    const sp_shader *const *shaders = linked->shaders;
    for (int stage = 0; stage < SP_STAGE_COUNT; stage++) {
        if (shaders[stage] && !check_registers(&device->limits, shaders[stage])) {
            return false;
        }
    }
    return (!shaders[SP_COMPUTE_STAGE] ||
            check_group(&device->limits, shaders[SP_COMPUTE_STAGE])) &&
           (!shaders[SP_GEOMETRY_STAGE] || check_geometry(device, linked)) &&
           (!shaders[SP_HULL_STAGE] ||
            check_tessellation(device, &shaders[SP_HULL_STAGE]->traits)) &&
           check_streams(device, &linked->streams);
}

bool sp_vk_check_pass(const sp_vk_device *device, const sp_pass_info *pass)
{
    const VkPhysicalDeviceLimits *limits = &device->limits;
    const demand demands[] = {
        {"colour targets", (uint32_t)pass->color_count, limits->maxColorAttachments},
        {"pixels of width", (uint32_t)pass->width, limits->maxFramebufferWidth},
        {"pixels of height", (uint32_t)pass->height, limits->maxFramebufferHeight},
        {"layers", (uint32_t)pass->layers, limits->maxFramebufferLayers},
    };
    return check_all("the pass", demands, SP_COUNT_OF(demands));
}

bool sp_vk_check_viewport(const sp_vk_device *device, sp_rect area)
{
    const uint32_t *most = device->limits.maxViewportDimensions;
    const float *bounds = device->limits.viewportBoundsRange;
    return (area.width <= (float)most[0] && area.height <= (float)most[1] &&
            fminf(area.x, area.y) >= bounds[0] &&
            fmaxf(area.x + area.width, area.y + area.height) <= bounds[1]) ||
           sp_fail("a viewport on this device is at most %ux%u, and within %g to %g", most[0],
                   most[1], bounds[0], bounds[1]);
}
