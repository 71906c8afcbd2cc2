#include "menu.h"

sp_rect menu_row_rect(menu_row row)
{
    return (sp_rect){-200, -95 + 48.0f * row, 400, 44};
}

sp_rect menu_slider_rect(menu_row row)
{
    return (sp_rect){-10, menu_row_rect(row).y + 18, 180, 8};
}

// A pointer that rests on a row leaves the keys free to choose another. Returns whether it clicked.
static bool follow_pointer(menu *state, const sp_input *input, sp_vec2 pointer)
{
    bool pressed = sp_mouse_pressed(input, SP_MOUSE_LEFT);
    state->dragging &= sp_mouse_held(input, SP_MOUSE_LEFT) && !pressed;
    if (state->dragging || (!pressed && sp_vec2_length(sp_mouse_motion(input)) == 0)) {
        return false;
    }
    for (menu_row row = 0; row < ROW_COUNT; row++) {
        if (sp_rect_contains(menu_row_rect(row), pointer)) {
            state->row = row;
            state->dragging =
                pressed && row <= ROW_EFFECTS && pointer.x > menu_slider_rect(row).x - 20;
            return pressed;
        }
    }
    return false;
}

static bool slide(const menu *state, int *volume, int step, sp_vec2 pointer)
{
    sp_rect slider = menu_slider_rect(state->row);
    float wanted = state->dragging ? roundf((pointer.x - slider.x) / slider.width * FULL_VOLUME)
                                   : (float)(*volume + step);
    int before = *volume;
    *volume = (int)sp_clamp(wanted, 0, FULL_VOLUME);
    return *volume != before;
}

menu_result menu_update(menu *state, save *file, sp_app *app, const controls *keys, sp_vec2 pointer)
{
    const bool *fired = keys->fired;
    menu_row before = state->row;
    state->row = (state->row + ROW_COUNT + fired[ACTION_DOWN] - fired[ACTION_UP]) % ROW_COUNT;
    state->dragging &= state->row == before;
    bool chosen = follow_pointer(state, sp_app_input(app), pointer) || fired[ACTION_CONFIRM];
    int step = fired[ACTION_RIGHT] - fired[ACTION_LEFT];
    bool changed = state->row != before;
    state->asking &= !changed;

    if (fired[ACTION_MENU] || fired[ACTION_BACK] || fired[ACTION_UNDO] ||
        (state->row == ROW_CLOSE && chosen)) {
        *state = (menu){0};
        return MENU_CHANGED;
    }
    if (state->row <= ROW_EFFECTS) {
        changed |= slide(state, &file->now.volumes[state->row], step, pointer);
    } else if (state->row == ROW_FULLSCREEN && (chosen || step)) {
        sp_app_set_fullscreen(app, !sp_app_describe(app).fullscreen);
        file->now.fullscreen = sp_app_describe(app).fullscreen;
        changed = true;
    } else if (state->row == ROW_ERASE && chosen) {
        state->asking = !state->asking;
        if (!state->asking) {
            save_erase(file, app);
            return MENU_ERASED;
        }
        changed = true;
    }
    return changed ? MENU_CHANGED : MENU_IDLE;
}
