#include "instance.h"

#include "gpu.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum { STATUS_INVALID = 3 };

static const char *const LAYER = "VK_LAYER_KHRONOS_validation";
static const char *const LAYER_EXTENSIONS[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                               VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};

bool has_validation_layer(void)
{
    uint32_t count;
    CHECK(vkEnumerateInstanceLayerProperties(&count, NULL));
    VkLayerProperties *all = allocate(count, sizeof *all);
    CHECK(vkEnumerateInstanceLayerProperties(&count, all));
    for (uint32_t i = 0; i < count; i++)
        if (!strcmp(all[i].layerName, LAYER))
            return true;
    return false;
}

/* Leaves out the quotation from the specification, which the rule's name leads to. */
static void print_on_one_line(const char *message)
{
    const char *end = strstr(message, "The Vulkan spec states");
    if (!end)
        end = message + strlen(message);
    bool wants_space = true;
    for (const char *c = message; c < end; c++) {
        bool is_space = isspace((unsigned char)*c);
        if (!is_space)
            fprintf(stderr, "%s%c", wants_space ? " " : "", *c);
        wants_space = is_space;
    }
    fputc('\n', stderr);
}

/* Never returns to the layer: a driver may do anything with a call that breaks a rule. */
static VKAPI_ATTR VkBool32 VKAPI_CALL
stop_at_error(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT type,
              const VkDebugUtilsMessengerCallbackDataEXT *data, void *context)
{
    (void)severity, (void)type, (void)context;
    fprintf(stderr, "vkrun: error: validation: %s:",
            data->pMessageIdName ? data->pMessageIdName : "unnamed rule");
    print_on_one_line(data->pMessage);
    _Exit(STATUS_INVALID);
}

static void listen_to_layer(VkInstance instance)
{
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = stop_at_error};
    VkDebugUtilsMessengerEXT messenger;
    CHECK(INSTANCE_FUNCTION(instance, vkCreateDebugUtilsMessengerEXT)(instance, &info, NULL,
                                                                      &messenger));
}

VkInstance create_instance(bool validates)
{
    /* The layer would keep its verdicts on shaders in a file in the user's home. */
    VkValidationFeatureDisableEXT cache = VK_VALIDATION_FEATURE_DISABLE_SHADER_VALIDATION_CACHE_EXT;
    VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                        .disabledValidationFeatureCount = 1,
                                        .pDisabledValidationFeatures = &cache};
    VkApplicationInfo app = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                             .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pNext = validates ? &features : NULL,
                                 .pApplicationInfo = &app,
                                 .enabledLayerCount = validates,
                                 .ppEnabledLayerNames = &LAYER,
                                 .enabledExtensionCount = validates ? COUNT(LAYER_EXTENSIONS) : 0,
                                 .ppEnabledExtensionNames = LAYER_EXTENSIONS};
    VkInstance instance;
    VkResult result = vkCreateInstance(&info, NULL, &instance);
    if (result == VK_ERROR_LAYER_NOT_PRESENT || result == VK_ERROR_EXTENSION_NOT_PRESENT)
        die("the loader lists %s but cannot load it; put its library on LD_LIBRARY_PATH, or its "
            "full path into its manifest",
            LAYER);
    if (result != VK_SUCCESS)
        die("vkCreateInstance returned %d", result);
    if (validates)
        listen_to_layer(instance);
    return instance;
}
