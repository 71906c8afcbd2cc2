// What is left for the game. Releases always pass, so nothing that it saw pressed stays held.
#include "imgui/link.h"

static unsigned claim_that_takes(const sp_event *event)
{
    switch (event->kind) {
    case SP_EVENT_KEY:
        return event->on ? SP_IMGUI_KEYBOARD : 0;
    case SP_EVENT_KEY_REPEAT:
    case SP_EVENT_TEXT:
    case SP_EVENT_COMPOSITION:
        return SP_IMGUI_KEYBOARD;
    case SP_EVENT_MOUSE_BUTTON:
    case SP_EVENT_TOUCH:
        return event->on ? SP_IMGUI_MOUSE : 0;
    case SP_EVENT_MOUSE_WHEEL:
    case SP_EVENT_POINTER:
        return SP_IMGUI_MOUSE;
    case SP_EVENT_GAMEPAD_BUTTON:
        return event->on ? SP_IMGUI_GAMEPAD : 0;
    case SP_EVENT_GAMEPAD_AXIS:
        return SP_IMGUI_GAMEPAD;
    default:
        return 0;
    }
}

static bool pass_on(sp_input *game, sp_event event, unsigned claims)
{
    if (claim_that_takes(&event) & claims) {
        if (event.kind != SP_EVENT_GAMEPAD_AXIS) {
            return true;
        }
        event.value = 0;
    }
    return sp_input_add_event(game, &event);
}

// To the game, a pointer that ImGui has is outside the window.
static bool place_pointer(sp_input *game, const sp_input *real, unsigned claims)
{
    bool inside = sp_mouse_inside(real) && !(claims & SP_IMGUI_MOUSE);
    sp_event event = {inside ? SP_EVENT_POINTER : SP_EVENT_POINTER_LEAVE,
                      .vector = sp_mouse_position(real)};
    return inside == sp_mouse_inside(game) || sp_input_add_event(game, &event);
}

const sp_input *sp_imgui_link_game_input(sp_imgui_link *link, unsigned claims)
{
    if (!link) {
        return NULL;
    }
    sp_input *game = link->game.input;
    int64_t frame = sp_app_describe(link->app).frame;
    if (frame < link->game.next_frame) {
        return game;
    }
    bool ok = frame == link->game.next_frame || sp_imgui_catch_up(&link->game, link->app);
    link->game.next_frame = frame + 1;
    sp_input_next_frame(game);
    const sp_input *real = sp_app_input(link->app);
    for (int i = 0; ok && sp_input_event(real, i); i++) {
        ok = pass_on(game, *sp_input_event(real, i), claims);
    }
    return ok && place_pointer(game, real, claims) ? game : NULL;
}
