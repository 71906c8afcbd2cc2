#include "hud.h"

// The HUD is laid out for a screen of at least this size, and scales with the window.
#define WIDTH 800.0f
#define HEIGHT 600.0f

static const sp_color ink = {0.04f, 0.16f, 0.25f, 0.75f};
static const sp_color gold = {1, 0.82f, 0.3f, 1};
static const sp_color pale = {0.82f, 0.93f, 0.96f, 1};
static const sp_color white = {1, 1, 1, 1};

bool hud_create(hud *overlay, sp_device *device)
{
    *overlay = (hud){device, sp_sprite_batch_create(device, NULL),
                     sp_font_create(&(sp_font_desc){.bold = true})};
    return overlay->batch != NULL;
}

void hud_destroy(hud *overlay)
{
    sp_sprite_batch_destroy(overlay->batch);
    sp_font_destroy(overlay->bold);
}

void hud_update(hud *overlay, const sp_input *input)
{
    sp_device_info screen = sp_device_describe(overlay->device);
    overlay->scale = fminf(screen.width / WIDTH, screen.height / HEIGHT);
    overlay->size = (sp_vec2){screen.width / overlay->scale, screen.height / overlay->scale};
    overlay->pointer = sp_vec2_scale(sp_mouse_position(input), 1 / overlay->scale);
    overlay->gamepad = sp_gamepad_connected(input, 0);
}

sp_rect hud_menu_button(const hud *overlay)
{
    return (sp_rect){overlay->size.x - 156, overlay->size.y - 100, 140, 28};
}

static void begin(hud *overlay)
{
    sp_sprite_batch_begin(overlay->batch, &(sp_view2d){.scale = overlay->scale});
}

static void draw_panel(const hud *overlay, sp_rect rect)
{
    sp_draw_rect(overlay->batch, rect, ink, &(sp_pen){.corner_radius = 14});
}

// Centred on a point.
static sp_text_desc label(const hud *overlay, float x, float y, float size, const sp_color *color)
{
    return (sp_text_desc){.font = overlay->bold,
                          .size = size,
                          .color = color,
                          .position = {x, y},
                          .origin = {0.5f, 0.5f},
                          .layer = 1};
}

static void draw_hints(const hud *overlay, const char *keyboard, const char *gamepad)
{
    const char *hints = overlay->gamepad ? gamepad : keyboard;
    sp_text_desc text = label(overlay, overlay->size.x / 2, overlay->size.y - 28, 14, &pale);
    text.font = NULL;
    sp_rect box = sp_measure_text(overlay->batch, &text, hints);
    if (box.width > 0) {
        draw_panel(overlay, (sp_rect){box.x - 16, text.position.y - 14, box.width + 32, 28});
        sp_draw_text(overlay->batch, &text, hints);
    }
}

static void draw_menu_button(const hud *overlay)
{
    sp_rect button = hud_menu_button(overlay);
    draw_panel(overlay, button);
    sp_text_desc text = label(overlay, button.x + 70, button.y + 14, 14,
                              sp_rect_contains(button, overlay->pointer) ? &gold : &pale);
    text.font = NULL;
    sp_draw_text(overlay->batch, &text, overlay->gamepad ? "Start  settings" : "Tab  settings");
}

// White is unsolved, green is solved, and gold is solved in the fewest moves.
static void draw_level_button(const hud *overlay, int index, bool chosen, int best)
{
    sp_vec2 center = {overlay->size.x / 2 + 54 * (index - (LEVEL_COUNT - 1) / 2.0f),
                      overlay->size.y - 86};
    sp_color color = !best ? white : best <= levels[index].par ? gold : sp_rgb(0.5f, 0.9f, 0.5f);
    sp_draw_circle(overlay->batch, center, chosen ? 23 : 19, chosen ? color : ink, NULL);
    sp_text_desc text =
        label(overlay, center.x, center.y, chosen ? 22 : 17, chosen ? &ink : &color);
    sp_draw_textf(overlay->batch, &text, "%d", index + 1);
}

void hud_draw_title(hud *overlay, int chosen, const int best[LEVEL_COUNT])
{
    begin(overlay);
    sp_text_desc text = label(overlay, overlay->size.x / 2, 66, 68, &gold);
    text.shadow = &ink;
    sp_draw_text(overlay->batch, &text, "SOKOBAN");
    text = label(overlay, overlay->size.x / 2, 120, 17, &white);
    text.shadow = &ink;
    sp_draw_text(overlay->batch, &text, "Push every crate onto a red ring");
    text = label(overlay, overlay->size.x / 2, overlay->size.y - 130, 16, &white);
    draw_panel(overlay, (sp_rect){text.position.x - 80, text.position.y - 14, 160, 28});
    sp_draw_text(overlay->batch, &text, levels[chosen].name);
    for (int i = 0; i < LEVEL_COUNT; i++) {
        draw_level_button(overlay, i, i == chosen, best[i]);
    }
    draw_menu_button(overlay);
    draw_hints(overlay, "← →  choose      Enter  play      Esc  quit",
               "D-pad  choose      A  play      Back  quit");
    sp_sprite_batch_end(overlay->batch);
}

static void draw_score(const hud *overlay, const puzzle *game)
{
    draw_panel(overlay, (sp_rect){16, 16, 210, 64});
    sp_text_desc text = label(overlay, 121, 37, 18, &white);
    sp_draw_textf(overlay->batch, &text, "%d  %s", (int)(game->level - levels) + 1,
                  game->level->name);
    for (int i = 0; i < game->crate_count; i++) {
        bool home = i < puzzle_crates_home(game);
        sp_rect mark = {114 + 22 * (i - (game->crate_count - 1) / 2.0f), 55, 14, 14};
        sp_draw_rect(overlay->batch, mark, home ? gold : pale, &(sp_pen){home ? 0 : 2, 3});
    }
    float middle = overlay->size.x - 86;
    draw_panel(overlay, (sp_rect){middle - 70, 16, 140, 64});
    text = label(overlay, middle, 37, 18, &white);
    sp_draw_textf(overlay->batch, &text, "%d move%s", game->moves, game->moves == 1 ? "" : "s");
    text = label(overlay, middle, 62, 13, &pale);
    sp_draw_textf(overlay->batch, &text, "par %d", game->level->par);
}

// The banner drops in, and confetti falls past it.
static void draw_cheer(const hud *overlay, const puzzle *game, float seconds)
{
    float middle = overlay->size.x / 2;
    float y = 16 - 110 * sp_exp(-8 * seconds);
    bool perfect = game->moves <= game->level->par;
    draw_panel(overlay, (sp_rect){middle - 130, y, 260, 64});
    sp_text_desc text = label(overlay, middle, y + 32, 36, &gold);
    sp_draw_text(overlay->batch, &text, perfect ? "Perfect!" : "Solved!");
    for (int i = 0; i < 80; i++) {
        sp_vec2 at = {fmodf(i * 0.618f, 1) * overlay->size.x + 20 * sp_sin(3 * seconds + i),
                      seconds * (200 + i * 37 % 120) - 10 - i * 53 % 260};
        sp_vec2 end = sp_vec2_add(at, sp_vec2_rotate((sp_vec2){10, 0}, 5 * seconds + i));
        sp_color color = i % 3 == 0 ? gold : i % 3 == 1 ? white : sp_rgb(1, 0.45f, 0.45f);
        sp_draw_line(overlay->batch, at, end, color, &(sp_pen){5});
    }
}

void hud_draw_game(hud *overlay, const puzzle *game, float cheer)
{
    begin(overlay);
    draw_score(overlay, game);
    draw_menu_button(overlay);
    if (puzzle_is_solved(game)) {
        draw_cheer(overlay, game, cheer);
        draw_hints(overlay, "Enter  go on      R  play again", "A  go on      Y  play again");
    } else {
        draw_hints(
            overlay,
            "Arrows  move      Z  undo      R  restart      Q, E or drag  turn      Esc  levels",
            "D-pad  move      B  undo      Y  restart      LB, RB  turn      Back  levels");
    }
    sp_sprite_batch_end(overlay->batch);
}

static sp_rect from_middle(const hud *overlay, sp_rect rect)
{
    return (sp_rect){rect.x + overlay->size.x / 2, rect.y + overlay->size.y / 2, rect.width,
                     rect.height};
}

// A switch is a short slider.
static void draw_slider(const hud *overlay, sp_rect track, float share)
{
    sp_pen rounded = {.corner_radius = track.height / 2};
    sp_draw_rect(overlay->batch, track, sp_rgba(1, 1, 1, 0.25f), &rounded);
    track.width *= share;
    sp_draw_rect(overlay->batch, track, gold, &rounded);
    sp_vec2 knob = {track.x + track.width, track.y + track.height / 2};
    sp_draw_circle(overlay->batch, knob, 10, share > 0 ? gold : pale, NULL);
}

void hud_draw_menu(hud *overlay, const menu *shown, const profile *settings, bool fullscreen)
{
    const char *names[ROW_COUNT] = {
        "Music", "Effects", fullscreen ? "Full screen: on" : "Full screen: off",
        shown->asking ? "Press again to erase" : "Erase progress", "Back"};
    begin(overlay);
    sp_draw_rect(overlay->batch, from_middle(overlay, (sp_rect){-220, -170, 440, 330}),
                 sp_rgba(ink.r, ink.g, ink.b, 0.94f), &(sp_pen){.corner_radius = 20});
    sp_text_desc text = label(overlay, overlay->size.x / 2, overlay->size.y / 2 - 132, 30, &gold);
    sp_draw_text(overlay->batch, &text, "Settings");
    for (menu_row row = 0; row < ROW_COUNT; row++) {
        sp_rect rect = from_middle(overlay, menu_row_rect(row));
        if (row == shown->row) {
            sp_draw_rect(overlay->batch, rect, gold, &(sp_pen){2, 12});
        }
        text = label(overlay, rect.x + 18, rect.y + 22, 18, row == shown->row ? &gold : &white);
        text.origin.x = 0;
        sp_draw_text(overlay->batch, &text, names[row]);
        sp_rect track = from_middle(overlay, menu_slider_rect(row));
        if (row <= ROW_EFFECTS) {
            draw_slider(overlay, track, (float)settings->volumes[row] / FULL_VOLUME);
        } else if (row == ROW_FULLSCREEN) {
            draw_slider(overlay, (sp_rect){track.x + track.width - 30, track.y, 30, 8}, fullscreen);
        }
    }
    draw_hints(overlay, "↑ ↓  choose      ← →  change      Enter  do it      Esc  back",
               "D-pad  choose and change      A  do it      B  back");
    sp_sprite_batch_end(overlay->batch);
}

void hud_draw_trouble(hud *overlay, const save *file)
{
    if (!file->trouble[0]) {
        return;
    }
    begin(overlay);
    sp_draw_rect(overlay->batch, (sp_rect){0, overlay->size.y - 51, overlay->size.x, 46},
                 sp_rgb(0.55f, 0.1f, 0.1f), NULL);
    sp_text_desc text = label(overlay, overlay->size.x / 2, overlay->size.y - 28, 13, &white);
    text.width = overlay->size.x - 20;
    text.align = SP_TEXT_CENTER;
    sp_draw_textf(overlay->batch, &text, "%s%s", file->trouble,
                  file->locked
                      ? "\nNothing is saved until Erase progress, in the settings, replaces it."
                      : "");
    sp_sprite_batch_end(overlay->batch);
}
