// Times a SPIR-V kernel on the first Vulkan device, by the CPU time of the whole process. Its arguments
// are the module, "X,Y" and the size of the buffers. process.go describes the protocol.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vulkan/vulkan.h>

#define CHECK(call) \
    if ((call) != VK_SUCCESS) \
    fprintf(stderr, "%s failed\n", #call), exit(1)
// INFO is the address of the structure Vk##type, whose tag is VK_STRUCTURE_TYPE_##tag.
#define INFO(type, tag, ...) &(Vk##type){VK_STRUCTURE_TYPE_##tag, __VA_ARGS__}

enum { TEXTURE_SIZE = 256, TEXEL_BYTES = 16, BINDING_COUNT = 4 };

static VkDevice device;

// Lavapipe has one type of memory, which the host can map.
static void *allocate_memory(VkDeviceSize size, VkDeviceMemory *memory) {
    void *mapped;
    CHECK(vkAllocateMemory(device, INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .allocationSize = size), 0, memory));
    CHECK(vkMapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    return memset(mapped, 0, size);
}

static void *create_buffer(size_t size, VkDescriptorBufferInfo *info) {
    VkDeviceMemory memory;
    void *mapped = allocate_memory(size, &memory);
    *info = (VkDescriptorBufferInfo){.range = size};
    CHECK(vkCreateBuffer(device, INFO(BufferCreateInfo, BUFFER_CREATE_INFO, .size = size, .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT), 0, &info->buffer));
    CHECK(vkBindBufferMemory(device, info->buffer, memory, 0));
    return mapped;
}

// Lavapipe's images are row-major in every layout, so the texels need no staging.
static VkDescriptorImageInfo create_texture(const void *texels, size_t size) {
    VkDescriptorImageInfo info = {.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT;
    VkDeviceMemory memory;
    VkImage image;
    memcpy(allocate_memory(size, &memory), texels, TEXTURE_SIZE * TEXTURE_SIZE * TEXEL_BYTES);
    CHECK(vkCreateImage(device, INFO(ImageCreateInfo, IMAGE_CREATE_INFO, .imageType = VK_IMAGE_TYPE_2D, .format = format, .extent = {TEXTURE_SIZE, TEXTURE_SIZE, 1},
        .mipLevels = 1, .arrayLayers = 1, .samples = 1, .tiling = VK_IMAGE_TILING_LINEAR, .usage = VK_IMAGE_USAGE_SAMPLED_BIT), 0, &image));
    CHECK(vkBindImageMemory(device, image, memory, 0));
    CHECK(vkCreateImageView(device, INFO(ImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, .image = image, .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}), 0, &info.imageView));
    CHECK(vkCreateSampler(device, INFO(SamplerCreateInfo, SAMPLER_CREATE_INFO, .magFilter = VK_FILTER_LINEAR, .minFilter = VK_FILTER_LINEAR), 0, &info.sampler));
    return info;
}

static VkQueue open_device(void) {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkQueue queue;
    uint32_t count = 1;
    setenv("LP_NUM_THREADS", "1", 1);
    CHECK(vkCreateInstance(INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3)), 0, &instance));
    CHECK(vkEnumeratePhysicalDevices(instance, &count, &physical));
    CHECK(vkCreateDevice(physical, INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
        .pQueueCreateInfos = INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1})), 0, &device));
    vkGetDeviceQueue(device, 0, 0, &queue);
    return queue;
}

static VkShaderModule read_module(const char *path) {
    static uint32_t code[1 << 20];
    VkShaderModule module;
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(code, 1, sizeof code, file) : 0;
    CHECK(vkCreateShaderModule(device, INFO(ShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code), 0, &module));
    return module;
}

static VkCommandBuffer record_dispatch(VkShaderModule module, VkDescriptorBufferInfo *buffers, VkDescriptorImageInfo texture, int x, int y) {
    VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_SAMPLER};
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (int n = 0; n < BINDING_COUNT; n++) {
        bindings[n] = (VkDescriptorSetLayoutBinding){n, types[n], 1, VK_SHADER_STAGE_COMPUTE_BIT};
        sizes[n] = (VkDescriptorPoolSize){types[n], 1};
    }
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    CHECK(vkCreateDescriptorSetLayout(device, INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = BINDING_COUNT, .pBindings = bindings), 0, &set_layout));
    CHECK(vkCreateDescriptorPool(device, INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = BINDING_COUNT, .pPoolSizes = sizes), 0, &pool));
    CHECK(vkAllocateDescriptorSets(device, INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, 0, pool, 1, &set_layout), &set));
    for (int n = 0; n < BINDING_COUNT; n++)
        vkUpdateDescriptorSets(device, 1, INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, 0, set, n, 0, 1, types[n], &texture, buffers + n % 2), 0, 0);

    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    CHECK(vkCreatePipelineLayout(device, INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &set_layout), 0, &layout));
    CHECK(vkCreateComputePipelines(device, 0, 1, INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, .layout = layout,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main"}), 0, &pipeline));
    CHECK(vkCreateCommandPool(device, INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, 0), 0, &command_pool));
    CHECK(vkAllocateCommandBuffers(device, INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = command_pool, .commandBufferCount = 1), &commands));
    CHECK(vkBeginCommandBuffer(commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO, 0)));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, 0);
    vkCmdDispatch(commands, x, y, 1);
    CHECK(vkEndCommandBuffer(commands));
    return commands;
}

static long long get_cpu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
    int x, y;
    size_t size = strtoul(argv[argc - 1], NULL, 10);
    VkQueue queue = open_device();
    VkDescriptorBufferInfo buffers[2];
    void *input = create_buffer(size, &buffers[0]), *output = create_buffer(size, &buffers[1]);
    if (sscanf(argv[2], "%d,%d", &x, &y) != 2 || fread(input, 1, size, stdin) != size)
        return 1;
    VkCommandBuffer commands = record_dispatch(read_module(argv[1]), buffers, create_texture(input, size), x, y);
    for (int command; (command = getchar()) != EOF; fflush(stdout)) {
        if (command == 'o') {
            fwrite(output, 1, size, stdout);
            continue;
        }
        long long start = get_cpu_nanoseconds();
        CHECK(vkQueueSubmit(queue, 1, INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
        CHECK(vkQueueWaitIdle(queue));
        long long elapsed = get_cpu_nanoseconds() - start;
        fwrite(&elapsed, sizeof elapsed, 1, stdout);
    }
    return 0;
}
