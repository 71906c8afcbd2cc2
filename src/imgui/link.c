#include "imgui/link.h"

#include "base/error.h"
#include "base/memory.h"
#include "input/names.h"

#include <stdlib.h>

sp_imgui_link *sp_imgui_link_create(sp_app *app, const sp_imgui_layout *layout)
{
    if (!app || !layout) {
        sp_fail("sp_imgui_link_create: the %s is NULL", app ? "layout" : "app");
        return NULL;
    }
    sp_imgui_link *link = sp_alloc(1, sizeof *link);
    if (!link) {
        return NULL;
    }
    *link = (sp_imgui_link){
        .app = app,
        .paced = {sp_input_create()},
        .game = {sp_input_create()},
        .device = sp_app_device(app),
        .layout = *layout,
    };
    if (!link->paced.input || !link->game.input || !sp_imgui_start_drawing(link)) {
        sp_imgui_link_destroy(link);
        return NULL;
    }
    return link;
}

void sp_imgui_link_destroy(sp_imgui_link *link)
{
    if (!link) {
        return;
    }
    sp_imgui_link_lend(link, NULL, NULL);
    sp_imgui_stop_drawing(link);
    sp_imgui_drop_waiting(link, link->waiting_count);
    free(link->waiting);
    sp_input_destroy(link->paced.input);
    sp_input_destroy(link->game.input);
    free(link);
}

// --- Frames that were missed ---

static bool add(sp_input *input, sp_event event)
{
    return sp_input_add_event(input, &event);
}

static bool copy_gamepad(sp_input *to, const sp_input *from, int gamepad)
{
    bool ok = add(to, (sp_event){SP_EVENT_GAMEPAD, false, .gamepad = gamepad});
    if (!sp_gamepad_connected(from, gamepad)) {
        return ok;
    }
    for (int i = 0; i < SP_GAMEPAD_BUTTON_COUNT; i++) {
        bool held = sp_gamepad_held(from, gamepad, i) && !sp_gamepad_pressed(from, gamepad, i);
        ok &= add(
            to, (sp_event){SP_EVENT_GAMEPAD_BUTTON, held, .gamepad = gamepad, .gamepad_button = i});
    }
    return ok;
}

bool sp_imgui_catch_up(sp_imgui_follower *follower, const sp_app *app)
{
    const sp_input *from = sp_app_input(app);
    sp_input *to = follower->input;
    bool ok = add(to, (sp_event){SP_EVENT_FOCUS, false}) &&
              add(to, (sp_event){SP_EVENT_FOCUS, sp_input_focused(from)}) &&
              add(to, (sp_event){sp_mouse_inside(from) ? SP_EVENT_POINTER : SP_EVENT_POINTER_LEAVE,
                                 .vector = sp_mouse_position(from)});
    for (int key = 0; key < SP_KEY_COUNT; key++) {
        if (sp_key_held(from, key) && !sp_key_pressed(from, key)) {
            ok &= add(to, (sp_event){SP_EVENT_KEY, true, .key = key});
        }
    }
    for (int gamepad = 0; gamepad < SP_MAX_GAMEPADS; gamepad++) {
        ok &= copy_gamepad(to, from, gamepad);
    }
    return ok;
}

// --- Lending ---

static void lend_cursor(sp_imgui_link *link, const sp_cursor_shape *cursor)
{
    sp_cursor_shape present = sp_app_describe(link->app).cursor;
    if (!link->has_cursor || present != link->cursor) {
        link->game_cursor = present;
    }
    link->has_cursor = cursor;
    link->cursor = cursor ? *cursor : link->game_cursor;
    sp_app_set_cursor(link->app, link->cursor);
}

static void lend_text(sp_imgui_link *link, const sp_irect *caret)
{
    sp_app_info info = sp_app_describe(link->app);
    if (!link->has_text) {
        link->game_caret = info.caret;
    }
    if (!link->has_text || !info.text_input) {
        link->game_text = info.text_input;
    }
    if (caret) {
        sp_app_set_text_input(link->app, true, caret);
    } else if (link->has_text) {
        sp_app_set_text_input(link->app, link->game_text, &link->game_caret);
    }
    link->has_text = caret;
}

void sp_imgui_link_lend(sp_imgui_link *link, const sp_cursor_shape *cursor, const sp_irect *caret)
{
    if (link) {
        lend_cursor(link, cursor);
        lend_text(link, caret);
    }
}
