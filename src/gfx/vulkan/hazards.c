#include "gfx/vulkan/device.h"

void sp_vk_full_barrier(sp_vk_device *device, VkCommandBuffer commands)
{
    VkMemoryBarrier memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &memory, 0, NULL, 0,
                                    NULL);
}

void sp_vk_settle(sp_vk_device *device)
{
    sp_vk_hazards *hazards = &device->hazards;
    if (hazards->found) {
        sp_vk_suspend_pass(device);
        sp_vk_full_barrier(device, device->batch->commands);
        hazards->ordered = hazards->now - 1;
        hazards->found = false;
    }
    hazards->now++;
}
