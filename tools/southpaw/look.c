#include "look.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool parse_hex_color(const char *text, sp_color *color)
{
    text += *text == '#';
    size_t length = strlen(text);
    if (strspn(text, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 6 && length != 8)) {
        return false;
    }
    uint32_t digits = (uint32_t)strtoul(text, NULL, 16);
    if (length == 3) {
        digits = 17 * ((digits & 0xf00) << 8 | (digits & 0xf0) << 4 | (digits & 0xf));
    }
    *color = sp_color_from_hex(length == 8 ? digits >> 8 : digits);
    color->a = length == 8 ? (digits & 255) / 255.0f : 1;
    return true;
}

static bool parse_color(const char *text, sp_color *color)
{
    static const char *const NAMES[][2] = {
        {"transparent", "00000000"}, {"none", "00000000"}, {"black", "000"}, {"white", "fff"},
        {"grey", "808080"},          {"gray", "808080"},
    };
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (strcasecmp(text, NAMES[i][0]) == 0) {
            return parse_hex_color(NAMES[i][1], color);
        }
    }
    return parse_hex_color(text, color);
}

static bool parse_backdrop(const sp_value_kind *kind, const char *text, void *value)
{
    (void)kind;
    backdrop *background = value;
    background->is_environment = strcasecmp(text, "environment") == 0;
    return background->is_environment || parse_color(text, &background->color);
}

static bool parse_exposure(const sp_value_kind *kind, const char *text, void *value)
{
    return sp_read_numbers(kind, text, value) && *(float *)value > 0;
}

static bool parse_time(const sp_value_kind *kind, const char *text, void *value)
{
    return sp_read_numbers(kind, text, value) && *(float *)value >= 0;
}

static const char *const TONE_MAPS[] = {[SP_TONE_MAP_NEUTRAL] = "neutral",
                                        [SP_TONE_MAP_ACES] = "aces",
                                        [SP_TONE_MAP_NONE] = "none",
                                        NULL};

static const sp_value_kind BACKDROP_VALUE = {
    parse_backdrop, "COLOR", "environment, transparent, white, grey, black, RRGGBB or RRGGBBAA"};
static const sp_value_kind TONE_MAP_VALUE = {sp_read_choice, "NAME", "neutral, aces or none",
                                             .choices = TONE_MAPS};
static const sp_value_kind EXPOSURE_VALUE = {parse_exposure, "X", "a number above 0"};
static const sp_value_kind TIME_VALUE = {parse_time, "SECONDS", "a number from 0"};

void look_add_options(model_look *look, sp_command_line *line)
{
    *look = (model_look){
        .background.color = sp_color_from_hex(0x3c4048),
        .tone_map = -1,
        .exposure = NAN,
        .time = NAN,
    };
    const sp_command_option options[] = {
        {"environment", "Light it with this panorama and its own lights alone", &look->environment,
         &PATH_VALUE},
        {"background", BACKDROP_VALUE.expected, &look->background, &BACKDROP_VALUE},
        {"tone-map", "neutral (the default), aces or none", &look->tone_map, &TONE_MAP_VALUE},
        {"exposure", "Multiply the light (default 1)", &look->exposure, &EXPOSURE_VALUE},
        {"animation", "A clip, by name or by number from 0", &look->animation, &NAME_VALUE},
        {"time", "Within the clip (default 0)", &look->time, &TIME_VALUE},
        {"variant", "A set of the file's materials, by name or number", &look->variant,
         &NAME_VALUE},
        {"scene", "One of the file's scenes, by name or number", &look->scene, &NAME_VALUE},
        {"camera", "One of the file's cameras, by name or number", &look->camera, &NAME_VALUE},
        {"z-up", "Stand up a model whose top is +Z", &look->z_up},
    };
    sp_add_options(line, options, sizeof options / sizeof *options);
}

bool look_is_physical(const model_look *look)
{
    return look->environment || look->background.is_environment || look->tone_map >= 0 ||
           !isnan(look->exposure);
}

sp_view_desc look_view(const model_look *look)
{
    sp_color back = look->background.color;
    return (sp_view_desc){
        .background = {back.r * back.a, back.g * back.a, back.b * back.a, back.a},
        .exposure = isnan(look->exposure) ? 1 : look->exposure,
        .tone_map = look->tone_map < 0 ? SP_TONE_MAP_NEUTRAL : (sp_tone_map)look->tone_map,
        .show_environment = look->background.is_environment,
    };
}
