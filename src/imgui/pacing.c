// ImGui looks at the state of the keyboard and mouse once a frame, so it would miss a quick click,
// and would not know whether a letter came before or after a Backspace. Events therefore wait here
// until a frame can show them. Versions from 1.87 have such a queue too, but this one serves all
// alike, and can say when it is empty.
#include "imgui/link.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static bool is_for_imgui(sp_event_kind kind)
{
    return kind == SP_EVENT_KEY || kind == SP_EVENT_MOUSE_BUTTON || kind == SP_EVENT_MOUSE_WHEEL ||
           kind == SP_EVENT_POINTER || kind == SP_EVENT_POINTER_LEAVE || kind == SP_EVENT_TEXT ||
           kind == SP_EVENT_FOCUS;
}

static bool add_waiting(sp_imgui_link *link, sp_event event)
{
    if (!SP_RESERVE(link->waiting, link->waiting_capacity, link->waiting_count + 1)) {
        return false;
    }
    if (event.text) {
        event.text = sp_copy_text(event.text);
        if (!event.text) {
            return false;
        }
    }
    link->waiting[link->waiting_count++] = event;
    return true;
}

void sp_imgui_drop_waiting(sp_imgui_link *link, size_t count)
{
    if (count == 0) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        free((char *)link->waiting[i].text);
    }
    link->waiting_count -= count;
    memmove(link->waiting, link->waiting + count, link->waiting_count * sizeof *link->waiting);
}

static bool gather(sp_imgui_link *link)
{
    int64_t frame = sp_app_describe(link->app).frame;
    if (frame < link->paced.next_frame) {
        return true;
    }
    bool ok = true;
    if (frame > link->paced.next_frame) {
        sp_imgui_drop_waiting(link, link->waiting_count);
        ok = sp_imgui_catch_up(&link->paced, link->app);
    }
    link->paced.next_frame = frame + 1;
    const sp_input *input = sp_app_input(link->app);
    for (int i = 0; ok && sp_input_event(input, i); i++) {
        const sp_event *event = sp_input_event(input, i);
        ok = !is_for_imgui(event->kind) || add_waiting(link, *event);
    }
    return ok;
}

static bool is_modifier(sp_key key)
{
    return key >= SP_KEY_LEFT_CONTROL;
}

static bool types_text(const sp_input *input, sp_key key)
{
    for (sp_key modifier = SP_KEY_LEFT_CONTROL; modifier <= SP_KEY_RIGHT_SUPER; modifier++) {
        if (modifier != SP_KEY_LEFT_SHIFT && modifier != SP_KEY_RIGHT_SHIFT &&
            sp_key_held(input, modifier)) {
            return false;
        }
    }
    return key <= SP_KEY_0 || (key >= SP_KEY_SPACE && key <= SP_KEY_SLASH);
}

// Whether what an event does depends on the pointer, the modifiers or the text as they are now.
static bool is_command(const sp_input *input, const sp_event *event)
{
    return event->kind == SP_EVENT_MOUSE_BUTTON ||
           (event->kind == SP_EVENT_KEY && event->on && !is_modifier(event->key) &&
            !types_text(input, event->key));
}

// Whether an event would hide, or change the meaning of, one that this frame already has.
static bool must_wait(const sp_input *input, const sp_event *event)
{
    bool typed = *sp_input_text(input);
    sp_vec2 wheel = sp_mouse_wheel(input);
    sp_vec2 motion = sp_mouse_motion(input);
    switch (event->kind) {
    case SP_EVENT_KEY:
        return sp_key_pressed(input, event->key) || sp_key_released(input, event->key) ||
               (typed && is_command(input, event)) ||
               (is_modifier(event->key) && (typed || wheel.x != 0 || wheel.y != 0));
    case SP_EVENT_MOUSE_BUTTON:
        // A slider takes no notice of the motion in the frame of its release.
        return typed || (!event->on && (motion.x != 0 || motion.y != 0));
    case SP_EVENT_FOCUS:
        return sp_input_event(input, 0);
    default:
        return false;
    }
}

const sp_input *sp_imgui_link_begin_frame(sp_imgui_link *link)
{
    if (!link || !gather(link)) {
        return NULL;
    }
    sp_input *input = link->paced.input;
    sp_input_next_frame(input);
    size_t taken = 0;
    bool ok = true;
    bool full = false;
    while (ok && !full && taken < link->waiting_count && !must_wait(input, &link->waiting[taken])) {
        const sp_event *event = &link->waiting[taken++];
        full = is_command(input, event) || event->kind == SP_EVENT_FOCUS;
        ok = sp_input_add_event(input, event);
    }
    sp_imgui_drop_waiting(link, taken);
    return ok ? input : NULL;
}

bool sp_imgui_link_is_behind(const sp_imgui_link *link)
{
    return link && link->waiting_count > 0;
}
