// The functions of a VkDevice that the back end calls once it has started, and that return a
// result. Each list gives X a name, its parameters and its arguments.
#ifndef SP_TESTS_GFX_VULKAN_CALLS_H
#define SP_TESTS_GFX_VULKAN_CALLS_H

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CREATION(X, name, Info, Handle)                                                            \
    X(name, (VkDevice device, const Info *info, const VkAllocationCallbacks *heap, Handle *made),  \
      (device, info, heap, made))
// NOLINTEND(bugprone-macro-parentheses)

#define CREATIONS(X)                                                                               \
    CREATION(X, vkAllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory)                            \
    CREATION(X, vkCreateBuffer, VkBufferCreateInfo, VkBuffer)                                      \
    CREATION(X, vkCreateBufferView, VkBufferViewCreateInfo, VkBufferView)                          \
    CREATION(X, vkCreateQueryPool, VkQueryPoolCreateInfo, VkQueryPool)                             \
    CREATION(X, vkCreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool)              \
    CREATION(X, vkCreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo,                      \
             VkDescriptorSetLayout)                                                                \
    CREATION(X, vkCreateFramebuffer, VkFramebufferCreateInfo, VkFramebuffer)                       \
    CREATION(X, vkCreateImage, VkImageCreateInfo, VkImage)                                         \
    CREATION(X, vkCreateImageView, VkImageViewCreateInfo, VkImageView)                             \
    CREATION(X, vkCreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout)              \
    CREATION(X, vkCreateRenderPass, VkRenderPassCreateInfo, VkRenderPass)                          \
    CREATION(X, vkCreateSampler, VkSamplerCreateInfo, VkSampler)                                   \
    CREATION(X, vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)                    \
    X(vkAllocateDescriptorSets,                                                                    \
      (VkDevice device, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *made),           \
      (device, info, made))                                                                        \
    X(vkCreateGraphicsPipelines,                                                                   \
      (VkDevice device, VkPipelineCache cache, uint32_t count,                                     \
       const VkGraphicsPipelineCreateInfo *infos, const VkAllocationCallbacks *heap,               \
       VkPipeline *made),                                                                          \
      (device, cache, count, infos, heap, made))                                                   \
    X(vkCreateComputePipelines,                                                                    \
      (VkDevice device, VkPipelineCache cache, uint32_t count,                                     \
       const VkComputePipelineCreateInfo *infos, const VkAllocationCallbacks *heap,                \
       VkPipeline *made),                                                                          \
      (device, cache, count, infos, heap, made))

#define SUBMISSIONS(X)                                                                             \
    X(vkEndCommandBuffer, (VkCommandBuffer commands), (commands))                                  \
    X(vkQueueSubmit, (VkQueue queue, uint32_t count, const VkSubmitInfo *parts, VkFence fence),    \
      (queue, count, parts, fence))                                                                \
    X(vkWaitForFences,                                                                             \
      (VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout),    \
      (device, count, fences, all, timeout))

#define OTHER_CALLS(X)                                                                             \
    CREATION(X, vkCreateSemaphore, VkSemaphoreCreateInfo, VkSemaphore)                             \
    CREATION(X, vkCreateSwapchainKHR, VkSwapchainCreateInfoKHR, VkSwapchainKHR)                    \
    X(vkAcquireNextImageKHR,                                                                       \
      (VkDevice device, VkSwapchainKHR chain, uint64_t timeout, VkSemaphore semaphore,             \
       VkFence fence, uint32_t * index),                                                           \
      (device, chain, timeout, semaphore, fence, index))                                           \
    X(vkBeginCommandBuffer, (VkCommandBuffer commands, const VkCommandBufferBeginInfo *info),      \
      (commands, info))                                                                            \
    X(vkBindBufferMemory,                                                                          \
      (VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset),              \
      (device, buffer, memory, offset))                                                            \
    X(vkBindImageMemory,                                                                           \
      (VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize offset),                \
      (device, image, memory, offset))                                                             \
    X(vkGetFenceStatus, (VkDevice device, VkFence fence), (device, fence))                         \
    X(vkGetQueryPoolResults,                                                                       \
      (VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count, size_t size, void *data, \
       VkDeviceSize stride, VkQueryResultFlags flags),                                             \
      (device, pool, first, count, size, data, stride, flags))                                     \
    X(vkGetSwapchainImagesKHR,                                                                     \
      (VkDevice device, VkSwapchainKHR chain, uint32_t * count, VkImage * images),                 \
      (device, chain, count, images))                                                              \
    X(vkMapMemory,                                                                                 \
      (VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,             \
       VkMemoryMapFlags flags, void **data),                                                       \
      (device, memory, offset, size, flags, data))                                                 \
    X(vkQueuePresentKHR, (VkQueue queue, const VkPresentInfoKHR *info), (queue, info))             \
    X(vkQueueWaitIdle, (VkQueue queue), (queue))                                                   \
    X(vkResetCommandPool, (VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags),    \
      (device, pool, flags))                                                                       \
    X(vkResetDescriptorPool,                                                                       \
      (VkDevice device, VkDescriptorPool pool, VkDescriptorPoolResetFlags flags),                  \
      (device, pool, flags))                                                                       \
    X(vkResetFences, (VkDevice device, uint32_t count, const VkFence *fences),                     \
      (device, count, fences))

// A name is expanded, to take volk's prefix, before it is pasted.
#define FAILING_NAME(name) failing_##name

// Puts such a function into `table`.
#define INSTALL(name, parameters, arguments) table->name = FAILING_NAME(name);

#endif
