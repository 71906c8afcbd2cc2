// The menu, which pauses the game.
#include "valley.h"

#include <stdio.h>

// The first rows are the settings, numbered as they are saved.
enum {
    ROW_RESUME = SAVED_FULLSCREEN + 1,
    ROW_RESTART,
    ROW_ERASE,
    ROW_QUIT,
    ROWS
};

#define ARROWS_X 110.0f // The middle of a setting's value, between its arrows.

// In the HUD's units, with x from the middle of the screen.
static sp_rect row_rect(int row)
{
    return (sp_rect){-210, 126 + 34 * (float)row + (row >= ROW_RESUME ? 18 : 0), 420, 34};
}

static void set_open(game *state, bool open)
{
    state->menu = (menu){open, ROW_RESUME};
    sp_app_set_mouse_captured(state->app, !open);
    save_store(state);
}

// -1, 0 or 1: a press of an arrow key or the pad, or a new lean of the stick.
static int nudge(game *state, bool vertical)
{
    const sp_input *input = sp_app_input(state->app);
    float stick = sp_gamepad_value(input, 0, vertical ? SP_GAMEPAD_LEFT_Y : SP_GAMEPAD_LEFT_X);
    bool *leaning = &state->menu.leaning[vertical];
    bool leaned = !*leaning && fabsf(stick) > 0.7f;
    *leaning = leaned || (*leaning && fabsf(stick) > 0.4f);
    bool more = sp_key_repeated(input, vertical ? SP_KEY_DOWN : SP_KEY_RIGHT) ||
                sp_gamepad_pressed(input, 0, vertical ? SP_GAMEPAD_DOWN : SP_GAMEPAD_RIGHT);
    bool less = sp_key_repeated(input, vertical ? SP_KEY_UP : SP_KEY_LEFT) ||
                sp_gamepad_pressed(input, 0, vertical ? SP_GAMEPAD_UP : SP_GAMEPAD_LEFT);
    return leaned ? (stick > 0 ? 1 : -1) : more - less;
}

// A moving pointer picks a row. Returns the side of the value that was clicked, -1 or 1, or else 0.
static int point(game *state)
{
    const sp_input *input = sp_app_input(state->app);
    sp_app_info screen = sp_app_describe(state->app);
    sp_vec2 at = sp_vec2_subtract(sp_mouse_position(input), (sp_vec2){screen.width / 2.0f, 0});
    at = sp_vec2_scale(at, HUD_HEIGHT / (float)screen.height);
    bool clicked = sp_mouse_pressed(input, SP_MOUSE_LEFT);
    bool moved = sp_mouse_inside(input) && sp_vec2_length(sp_mouse_motion(input)) > 0;
    for (int row = 0; row < ROWS && (clicked || moved); row++) {
        if (sp_rect_contains(row_rect(row), at)) {
            state->menu.row = row;
            bool on_name = row < ROW_RESUME && at.x < 0;
            return !clicked || on_name ? 0 : at.x < ARROWS_X ? -1 : 1;
        }
    }
    return 0;
}

static void adjust(game *state, int row, int step)
{
    int *value = &state->saved[row];
    if (row == SAVED_FULLSCREEN) {
        sp_app_set_fullscreen(state->app, !sp_app_describe(state->app).fullscreen);
        *value = sp_app_describe(state->app).fullscreen;
    } else {
        *value = (int)sp_clamp((float)(*value + step), 0, (float)FIELDS[row].most);
        sound_set_volumes(state);
    }
}

static void choose(game *state, int row)
{
    if (row == ROW_QUIT) {
        sp_app_quit(state->app);
    } else if (row == ROW_ERASE && !state->menu.asking) {
        state->menu.asking = true;
    } else {
        if (row == ROW_ERASE) {
            state->saved[SAVED_BEST] = 0;
            state->save_locked = false;
        }
        if (row != ROW_RESUME) {
            restart(state);
        }
        set_open(state, false);
    }
}

bool menu_update(game *state)
{
    const sp_input *input = sp_app_input(state->app);
    menu *shown = &state->menu;
    if (sp_key_pressed(input, SP_KEY_ESCAPE) || sp_gamepad_pressed(input, 0, SP_GAMEPAD_START) ||
        (shown->open && sp_gamepad_pressed(input, 0, SP_GAMEPAD_EAST))) {
        set_open(state, !shown->open);
        return true;
    }
    if (!shown->open) {
        return false;
    }
    int before = shown->row;
    shown->row = (shown->row + ROWS + nudge(state, true)) % ROWS;
    int click = point(state);
    int step = nudge(state, false) + click;
    bool chosen = click || sp_key_pressed(input, SP_KEY_ENTER) ||
                  sp_key_pressed(input, SP_KEY_SPACE) ||
                  sp_gamepad_pressed(input, 0, SP_GAMEPAD_SOUTH);
    bool moved = shown->row != before;
    shown->asking &= !moved;
    if (shown->row < ROW_RESUME && (step || chosen)) {
        adjust(state, shown->row, step ? step : 1);
    } else if (chosen) {
        choose(state, shown->row);
    }
    if (moved || step || chosen) {
        sound_play(state, SOUND_TICK, NULL);
    }
    return true;
}

static void draw_value(game *state, int row, sp_text_desc text)
{
    int value = state->saved[row];
    if (row == SAVED_FULLSCREEN) {
        sp_draw_text(state->batch, &text, sp_app_describe(state->app).fullscreen ? "On" : "Off");
    } else if (row == SAVED_QUALITY) {
        sp_draw_text(state->batch, &text, QUALITIES[value].name);
    } else {
        sp_draw_textf(state->batch, &text, "%d%%", 10 * value);
    }
    for (int side = -1; side <= 1; side += 2) {
        sp_vec2 tip = {text.position.x + 76 * (float)side, text.position.y};
        for (int arm = -6; arm <= 6; arm += 12) {
            sp_vec2 tail = {tip.x - 6 * (float)side, tip.y + (float)arm};
            sp_draw_line(state->batch, tip, tail, *text.color, &(sp_pen){2, 1});
        }
    }
}

void menu_draw(game *state)
{
    static const char *const NAMES[ROWS] = {"Music",       "Nature",         "Effects",
                                            "Graphics",    "Full screen",    "Resume",
                                            "Start again", "Erase progress", "Quit"};
    sp_app_info screen = sp_app_describe(state->app);
    float scale = (float)screen.height / HUD_HEIGHT;
    float middle = (float)screen.width / scale / 2;
    sp_sprite_batch_begin(state->batch, &(sp_view2d){.scale = scale});
    sp_draw_rect(state->batch, (sp_rect){middle - 240, 0, 480, HUD_HEIGHT},
                 sp_rgba(INK.r, INK.g, INK.b, 0.85f), NULL);
    hud_draw_words(state, 76, 36, 1, "P A U S E D");
    for (int row = 0; row < ROWS; row++) {
        bool picked = row == state->menu.row;
        sp_rect rect = row_rect(row);
        rect.x += middle;
        sp_draw_rect(state->batch, rect, sp_rgba(1, 1, 1, picked ? 0.1f : 0), &(sp_pen){0, 6});
        sp_text_desc text = {state->font, 20, picked ? &EMBER : &CREAM,
                             .position = {rect.x + 16, rect.y + 17}, .origin = {0, 0.5f}};
        bool asking = picked && state->menu.asking;
        sp_draw_text(state->batch, &text, asking ? "Press again to erase" : NAMES[row]);
        if (row < ROW_RESUME) {
            text.position.x = middle + ARROWS_X;
            text.origin.x = 0.5f;
            draw_value(state, row, text);
        }
    }
    char best[48];
    snprintf(best, sizeof best, "Best time: %.1f seconds", state->saved[SAVED_BEST] / 10.0);
    hud_draw_words(state, 108, 14, state->saved[SAVED_BEST] > 0, best);
    hud_draw_trouble(state);
    sp_sprite_batch_end(state->batch);
}
