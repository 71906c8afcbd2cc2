// Which back end and adapter a device gets, and what is tried when that one fails.
#include "gfx/backends.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool apply_environment(sp_device_desc *desc)
{
    const char *debug = setting("SOUTHPAW_DEBUG");
    desc->debug |= debug && strcmp(debug, "0") != 0;
    const char *name = setting("SOUTHPAW_BACKEND");
    if (desc->backend == SP_BACKEND_AUTO && name && !sp_backend_parse(name, &desc->backend)) {
        return sp_fail("SOUTHPAW_BACKEND: %s", sp_error());
    }
    if (!desc->adapter || !*desc->adapter) {
        desc->adapter = desc->backend == SP_BACKEND_CPU ? NULL : setting("SOUTHPAW_ADAPTER");
    }
    return true;
}

// For a back end that another can stand in for.
static sp_device *open_proven(sp_device_desc desc, bool hardware_only)
{
    sp_device *device = sp_device_open(desc, hardware_only);
    if (device && !sp_device_prove(device)) {
        char reason[SP_MESSAGE_SIZE];
        snprintf(reason, sizeof reason, "%s: %s", device->native->name, sp_error());
        sp_device_destroy(device);
        sp_fail("the %s back end cannot run shaders on %s", sp_backend_name(desc.backend), reason);
        return NULL;
    }
    return device;
}

// --- With no adapter named ---

// Having no GPU is ordinary, but a user should hear of one that goes unused.
static void log_fallback(const sp_device_desc *desc)
{
    char reason[SP_MESSAGE_SIZE];
    snprintf(reason, sizeof reason, "%s", sp_error());
    sp_adapters list = {0};
    // Listing loads every driver again, which takes as long as many a whole run.
    if (!strstr(reason, SP_NO_HARDWARE)) {
        sp_backend_list(desc->backend, &list);
    }
    bool has_gpu = list.count > 0 && list.items[0].hardware;
    sp_log(&desc->logger, has_gpu ? SP_LOG_WARNING : SP_LOG_INFO, "%s", reason);
}

static sp_device *open_any(sp_device_desc desc)
{
    for (int i = 0; i < SP_BACKEND_COUNT - 1; i++) {
        desc.backend = sp_backends_best_first[i];
        sp_device *device = open_proven(desc, true);
        if (device) {
            return device;
        }
        log_fallback(&desc);
    }
    desc.backend = SP_BACKEND_CPU;
    return sp_device_open(desc, false);
}

// --- With one named ---

// A longer number is part of a name, as 3060 is. Returns -1 for that, as for any other text.
static int read_index(const char *text)
{
    size_t length = strlen(text);
    return length <= 2 && strspn(text, "0123456789") == length ? (int)strtol(text, NULL, 10) : -1;
}

// Gives the best of each back end, since one GPU may be listed by several.
static int find_by_name(const sp_adapters *list, const char *text, bool whole,
                        const sp_adapter *found[SP_BACKEND_COUNT])
{
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const sp_adapter *adapter = &list->items[i];
        if ((!count || found[count - 1]->backend != adapter->backend) &&
            sp_adapter_is_named(adapter, text, whole)) {
            found[count++] = adapter;
        }
    }
    return count;
}

static int find(const sp_device_desc *desc, sp_adapters *list,
                const sp_adapter *found[SP_BACKEND_COUNT])
{
    int index = read_index(desc->adapter);
    sp_backend_list(index < 0 ? desc->backend : SP_BACKEND_AUTO, list);
    if (index >= 0) {
        found[0] = index < list->count ? &list->items[index] : NULL;
        return found[0] && (desc->backend == SP_BACKEND_AUTO || desc->backend == found[0]->backend);
    }
    int count = find_by_name(list, desc->adapter, true, found);
    return count ? count : find_by_name(list, desc->adapter, false, found);
}

static void fail_with_choices(const sp_device_desc *desc, const sp_adapters *list)
{
    sp_text choices = {0};
    for (int i = 0; i < list->count; i++) {
        sp_text_print(&choices, "%s \"%s\" (%s)", i ? "," : "; there is", list->items[i].name,
                      sp_backend_name(list->items[i].backend));
    }
    bool named = desc->backend != SP_BACKEND_AUTO;
    sp_fail("no adapter%s%s matches \"%s\"%s", named ? " of back end " : "",
            named ? sp_backend_name(desc->backend) : "", desc->adapter, sp_text_string(&choices));
    sp_text_free(&choices);
}

static sp_device *open_named(sp_device_desc desc)
{
    sp_adapters list = {0};
    const sp_adapter *found[SP_BACKEND_COUNT];
    int count = find(&desc, &list, found);
    if (!count) {
        fail_with_choices(&desc, &list);
        return NULL;
    }
    for (int i = 0;; i++) {
        desc.backend = found[i]->backend;
        desc.adapter = found[i]->name;
        bool is_last = i == count - 1;
        sp_device *device = is_last ? sp_device_open(desc, false) : open_proven(desc, false);
        if (device || is_last) {
            return device;
        }
        sp_log(&desc.logger, SP_LOG_WARNING, "%s", sp_error());
    }
}

sp_device *sp_device_open_best(sp_device_desc desc)
{
    if (!apply_environment(&desc)) {
        return NULL;
    }
    if (desc.adapter) {
        return open_named(desc);
    }
    return desc.backend == SP_BACKEND_AUTO ? open_any(desc) : sp_device_open(desc, false);
}
