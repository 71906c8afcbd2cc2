// Machines with several GPUs, MoltenVK, and drivers that start but cannot draw. Each is the real
// driver in disguise, behind a loader of the test's own.
#include "inside.h"

#include <southpaw/shader.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct disguise {
    const char *name;
    VkPhysicalDeviceType type;
    bool too_old;
    bool subset; // As MoltenVK is, but with none of the optional features.
    bool refuses_shaders;
    bool draws_nothing;
} disguise;

static const disguise *machine; // It ends at one with no name.
static const disguise *opened;
static VkPhysicalDevice real_adapter;
static PFN_vkGetInstanceProcAddr real_address;
static VkInstance real_instance;
static bool lists_subsets;

#define REAL(name) ((PFN_##name)real_address(real_instance, #name))

static const disguise *disguise_of(VkPhysicalDevice adapter)
{
    return (const disguise *)adapter;
}

static bool has_name(const char *const *names, uint32_t count, const char *name)
{
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= strcmp(names[i], name) == 0;
    }
    return found;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *heap,
                                                      VkInstance *made)
{
    lists_subsets = (info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR) &&
                    has_name(info->ppEnabledExtensionNames, info->enabledExtensionCount,
                             "VK_KHR_portability_enumeration");
    real_instance = NULL;
    VkResult result = REAL(vkCreateInstance)(info, heap, made);
    real_instance = *made;
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL list(VkInstance asked, uint32_t *count,
                                           VkPhysicalDevice *adapters)
{
    REAL(vkEnumeratePhysicalDevices)(asked, &(uint32_t){1}, &real_adapter);
    *count = 0;
    for (const disguise *next = machine; next->name; next++) {
        if (!next->subset || lists_subsets) {
            adapters[(*count)++] = (VkPhysicalDevice)next;
        }
    }
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL describe(VkPhysicalDevice adapter,
                                           VkPhysicalDeviceProperties *properties)
{
    REAL(vkGetPhysicalDeviceProperties)(real_adapter, properties);
    snprintf(properties->deviceName, sizeof properties->deviceName, "%s",
             disguise_of(adapter)->name);
    properties->deviceType = disguise_of(adapter)->type;
    properties->apiVersion =
        disguise_of(adapter)->too_old ? VK_API_VERSION_1_1 : VK_API_VERSION_1_2;
}

// The real driver's first extension gives its place up.
static VKAPI_ATTR VkResult VKAPI_CALL list_extensions(VkPhysicalDevice adapter, const char *layer,
                                                      uint32_t *count, VkExtensionProperties *all)
{
    VkResult result = REAL(vkEnumerateDeviceExtensionProperties)(real_adapter, layer, count, all);
    if (all && disguise_of(adapter)->subset) {
        all[0] = (VkExtensionProperties){"VK_KHR_portability_subset", 1};
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice adapter,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *heap,
                                                    VkDevice *made)
{
    opened = disguise_of(adapter);
    const char *names[32];
    VkDeviceCreateInfo plain = *info;
    plain.ppEnabledExtensionNames = names;
    plain.enabledExtensionCount = 0;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        if (strcmp(info->ppEnabledExtensionNames[i], "VK_KHR_portability_subset") != 0) {
            names[plain.enabledExtensionCount++] = info->ppEnabledExtensionNames[i];
        }
    }
    // VUID-VkDeviceCreateInfo-pProperties-04451.
    assert_int_equal(info->enabledExtensionCount - plain.enabledExtensionCount, opened->subset);
    return REAL(vkCreateDevice)(real_adapter, &plain, heap, made);
}

static VKAPI_ATTR VkResult VKAPI_CALL refuse_shader(VkDevice device,
                                                    const VkShaderModuleCreateInfo *info,
                                                    const VkAllocationCallbacks *heap,
                                                    VkShaderModule *made)
{
    (void)device, (void)info, (void)heap, (void)made;
    return VK_ERROR_INITIALIZATION_FAILED;
}

static VKAPI_ATTR void VKAPI_CALL draw_nothing(VkCommandBuffer commands, uint32_t count,
                                               uint32_t instances, uint32_t first,
                                               uint32_t first_instance)
{
    (void)commands, (void)count, (void)instances, (void)first, (void)first_instance;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_address(VkDevice device, const char *name)
{
    if (opened->refuses_shaders && strcmp(name, "vkCreateShaderModule") == 0) {
        return (PFN_vkVoidFunction)refuse_shader;
    }
    if (opened->draws_nothing && strcmp(name, "vkCmdDraw") == 0) {
        return (PFN_vkVoidFunction)draw_nothing;
    }
    return REAL(vkGetDeviceProcAddr)(device, name);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists.
#define LIST(...) __VA_ARGS__
#define PASS_ON(name, parameters, arguments)                                                       \
    static VKAPI_ATTR void VKAPI_CALL pass_##name(VkPhysicalDevice adapter, LIST parameters)       \
    {                                                                                              \
        (void)adapter;                                                                             \
        REAL(vkGetPhysicalDevice##name)(real_adapter, LIST arguments);                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

PASS_ON(Features2, (VkPhysicalDeviceFeatures2 * answer), (answer))
PASS_ON(Properties2, (VkPhysicalDeviceProperties2 * answer), (answer))
PASS_ON(MemoryProperties, (VkPhysicalDeviceMemoryProperties * answer), (answer))
PASS_ON(FormatProperties, (VkFormat format, VkFormatProperties *answer), (format, answer))
PASS_ON(QueueFamilyProperties, (uint32_t * count, VkQueueFamilyProperties *all), (count, all))

static VKAPI_ATTR VkResult VKAPI_CALL describe_image(VkPhysicalDevice adapter, VkFormat format,
                                                     VkImageType type, VkImageTiling tiling,
                                                     VkImageUsageFlags usage,
                                                     VkImageCreateFlags flags,
                                                     VkImageFormatProperties *answer)
{
    (void)adapter;
    return REAL(vkGetPhysicalDeviceImageFormatProperties)(real_adapter, format, type, tiling, usage,
                                                          flags, answer);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL address(VkInstance asked, const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkEnumeratePhysicalDevices", (PFN_vkVoidFunction)list},
        {"vkEnumerateDeviceExtensionProperties", (PFN_vkVoidFunction)list_extensions},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)device_address},
        {"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)describe},
        {"vkGetPhysicalDeviceProperties2", (PFN_vkVoidFunction)pass_Properties2},
        {"vkGetPhysicalDeviceFeatures2", (PFN_vkVoidFunction)pass_Features2},
        {"vkGetPhysicalDeviceMemoryProperties", (PFN_vkVoidFunction)pass_MemoryProperties},
        {"vkGetPhysicalDeviceFormatProperties", (PFN_vkVoidFunction)pass_FormatProperties},
        {"vkGetPhysicalDeviceQueueFamilyProperties",
         (PFN_vkVoidFunction)pass_QueueFamilyProperties},
        {"vkGetPhysicalDeviceImageFormatProperties", (PFN_vkVoidFunction)describe_image},
    };
    for (size_t i = 0; i < SP_COUNT_OF(own); i++) {
        if (strcmp(name, own[i].name) == 0) {
            return own[i].function;
        }
    }
    return real_address(asked, name);
}

// --- The tests ---

static char warning[SP_MESSAGE_SIZE];

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    assert_int_not_equal(level, SP_LOG_ERROR);
    if (level == SP_LOG_WARNING) {
        snprintf(warning, sizeof warning, "%s", message);
    }
}

static sp_device *start(const disguise *adapters, sp_backend backend, const char *adapter)
{
    machine = adapters;
    *warning = 0;
    return sp_device_create(
        &(sp_device_desc){backend, 8, 8, .logger = {keep_warning}, .adapter = adapter});
}

static void assert_takes(const disguise *adapters, const char *adapter, int index, const char *name)
{
    sp_device *device = start(adapters, SP_BACKEND_AUTO, adapter);
    assert_ok(device);
    assert_string_equal(sp_device_describe(device).name, name);
    assert_ptr_equal(opened, &adapters[index]);
    assert_int_equal(sp_device_stats(device).draws, 0);
    sp_device_destroy(device);
}

static const disguise workstation[] = {
    {"Soft", VK_PHYSICAL_DEVICE_TYPE_CPU},
    {"Small 630", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU},
    {"Big 4000 Pro", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, .too_old = true},
    {"Big 4000", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
    {"Big 4000", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
    {0},
};

static void adapters_are_listed_fastest_first_under_names_of_their_own(void **state)
{
    (void)state;
    static const char *const names[] = {"Big 4000 Pro", "Big 4000", "Big 4000 (2)",
                                        "Small 630",    "Soft",     "CPU"};
    sp_adapter adapters[8];
    machine = workstation;
    assert_int_equal(sp_adapter_list(adapters, 8), 6);
    for (int i = 0; i < 6; i++) {
        assert_string_equal(adapters[i].name, names[i]);
        assert_int_equal(adapters[i].backend, i < 5 ? SP_BACKEND_VULKAN : SP_BACKEND_CPU);
        assert_int_equal(adapters[i].hardware, i < 4);
    }
}

static void an_adapter_is_chosen_by_its_name_a_part_or_its_index(void **state)
{
    (void)state;
    assert_takes(workstation, NULL, 3, "Big 4000");
    assert_takes(workstation, "big 4000", 3, "Big 4000");
    assert_takes(workstation, "Big 4000 (2)", 4, "Big 4000 (2)");
    assert_takes(workstation, "630", 1, "Small 630");
    assert_takes(workstation, "2", 4, "Big 4000 (2)");
    assert_takes(workstation, "SOFT", 0, "Soft");
    setenv("SOUTHPAW_ADAPTER", "small", true);
    assert_takes(workstation, NULL, 1, "Small 630");
    assert_takes(workstation, "1", 3, "Big 4000");
    unsetenv("SOUTHPAW_ADAPTER");
}

static void a_named_adapter_that_cannot_start_is_an_error(void **state)
{
    (void)state;
    assert_null(start(workstation, SP_BACKEND_AUTO, "pro"));
    assert_error_has("Big 4000 Pro lacks Vulkan 1.2");
    assert_null(start(workstation, SP_BACKEND_VULKAN, "5"));
    assert_error_has("no adapter of back end vulkan matches \"5\"");
}

static void a_lost_device_comes_back_on_the_adapter_that_it_had(void **state)
{
    (void)state;
    machine = workstation;
    for (int named = 0; named < 2; named++) {
        sp_device *device = sp_device_create(&(sp_device_desc){
            .logger = {keep_warning}, .survive_loss = true, .adapter = named ? "(2)" : NULL});
        opened = NULL;
        sp_device_lose(device);
        assert_ok(sp_device_present(device));
        assert_int_equal(sp_device_describe(device).recoveries, 1);
        assert_ptr_equal(opened, &workstation[named ? 4 : 3]);
        sp_device_destroy(device);
    }
}

static void auto_warns_and_takes_the_cpu_when_a_gpu_fails(void **state)
{
    (void)state;
    const VkPhysicalDeviceType gpu = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    const struct {
        disguise adapters[2];
        const char *warning;
    } cases[] = {
        {{{"Old", gpu, .too_old = true}}, "cannot start: Old lacks Vulkan 1.2"},
        {{{"Picky", gpu, .refuses_shaders = true}}, "(vkCreateShaderModule)"},
        {{{"Idle", gpu, .draws_nothing = true}}, "on Idle: a test shader gave 0 in place of 64"},
        {{{"Soft", VK_PHYSICAL_DEVICE_TYPE_CPU}}, ""},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_device *device = start(cases[i].adapters, SP_BACKEND_AUTO, NULL);
        assert_int_equal(sp_device_describe(device).backend, SP_BACKEND_CPU);
        assert_non_null(strstr(warning, cases[i].warning));
        assert_int_equal(!*warning, !*cases[i].warning);
        sp_device_destroy(device);
    }
}

static void assert_tessellator_needs(sp_device *device, const char *domain, const char *topology,
                                     const char *feature)
{
    char source[1024];
    snprintf(source, sizeof source,
             "struct Point { float4 place : PLACE; };\n"
             "Point VS() { return (Point)0; }\n"
             "#define SIDES %d\n"
             "struct Patch { float sides[SIDES] : SV_TessFactor;\n"
             "#if SIDES == 3\nfloat inside : SV_InsideTessFactor;\n#endif\n};\n"
             "Patch Factors() { return (Patch)1; }\n"
             "[domain(\"%s\")] [partitioning(\"integer\")] [outputtopology(\"%s\")]\n"
             "[outputcontrolpoints(1)] [patchconstantfunc(\"Factors\")]\n"
             "Point HS(InputPatch<Point, 1> points) { return points[0]; }\n"
             "[domain(\"%s\")] float4 DS(Patch patch, const OutputPatch<Point, 1> points)\n"
             "    : SV_Position { return points[0].place; }\n",
             strcmp(domain, "tri") == 0 ? 3 : 2, domain, topology, domain);
    sp_shader *shaders[3];
    for (int i = 0; i < 3; i++) {
        const char *entry = (const char *[]){"VS", "HS", "DS"}[i];
        shaders[i] = sp_shader_create(&(sp_shader_desc){.source = source, .entry = entry});
        assert_ok(shaders[i]);
    }
    sp_pipeline_desc desc = {shaders[0], .hull_shader = shaders[1], .domain_shader = shaders[2],
                             .topology = SP_TOPOLOGY_PATCHES, .patch_points = 1};
    assert_false(sp_pipeline_create(device, &desc).id);
    assert_error_has(feature);
    for (int i = 0; i < 3; i++) {
        sp_shader_destroy(shaders[i]);
    }
}

static void a_subset_of_vulkan_is_found_and_what_it_lacks_is_refused_by_name(void **state)
{
    (void)state;
    static const disguise mac[] = {{"M", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, .subset = true},
                                   {0}};
    sp_device *device = start(mac, SP_BACKEND_VULKAN, NULL);
    assert_ok(device && sp_sampler_create(device, &(sp_sampler_desc){0}).id);
    assert_false(sp_sampler_create(device, &(sp_sampler_desc){.lod_bias = 1}).id);
    assert_error_has("this device lacks samplerMipLodBias, which lod_bias needs");
    assert_false(sp_sampler_create(device, &(sp_sampler_desc){.compare = SP_COMPARE_LESS}).id);
    assert_error_has("mutableComparisonSamplers");
    sp_texture_desc volume = {.kind = SP_TEXTURE_3D, .width = 2, .height = 2, .depth = 2};
    assert_ok(sp_texture_create(device, &volume).id);
    volume.render_target = true;
    assert_false(sp_texture_create(device, &volume).id);
    assert_error_has("imageView2DOn3DImage");
    sp_texture_desc array = {
        .kind = SP_TEXTURE_2D_ARRAY, .width = 2, .height = 2, .layers = 2, .samples = 4};
    assert_false(sp_texture_create(device, &array).id);
    assert_error_has("multisampleArrayImage");
    assert_tessellator_needs(device, "isoline", "line", "tessellationIsolines");
    assert_tessellator_needs(device, "tri", "point", "tessellationPointMode");
    inside(device)->subset.imageView2DOn3DImage = VK_TRUE;
    assert_ok(sp_texture_create(device, &volume).id);
    sp_device_destroy(device);
}

static int put_on_disguise(void **state)
{
    (void)state;
    unsetenv("SOUTHPAW_BACKEND");
    // The validation layer lies under the disguise, and would see only half of each change.
    unsetenv("SOUTHPAW_DEBUG");
    real_address = real_address ? real_address : vkGetInstanceProcAddr;
    volkInitializeCustom(address);
    return 0;
}

#define disguised_test(function) cmocka_unit_test_setup(function, put_on_disguise)

int main(void)
{
    const struct CMUnitTest tests[] = {
        disguised_test(adapters_are_listed_fastest_first_under_names_of_their_own),
        disguised_test(an_adapter_is_chosen_by_its_name_a_part_or_its_index),
        disguised_test(a_named_adapter_that_cannot_start_is_an_error),
        disguised_test(a_lost_device_comes_back_on_the_adapter_that_it_had),
        disguised_test(auto_warns_and_takes_the_cpu_when_a_gpu_fails),
        disguised_test(a_subset_of_vulkan_is_found_and_what_it_lacks_is_refused_by_name),
    };
    return run_device_tests(tests);
}
