#include "look.h"

#include <string.h>
#include <strings.h>

static bool parse_backdrop(const char *text, void *value)
{
    backdrop *background = value;
    background->is_environment = strcasecmp(text, "environment") == 0;
    return background->is_environment || COLOR_VALUE.parse(text, &background->color);
}

static bool parse_tone_map(const char *text, void *value)
{
    static const char *const NAMES[] = {
        [SP_TONE_MAP_NEUTRAL] = "neutral",
        [SP_TONE_MAP_ACES] = "aces",
        [SP_TONE_MAP_NONE] = "none",
    };
    for (int i = 0; i < (int)(sizeof NAMES / sizeof *NAMES); i++) {
        if (strcasecmp(text, NAMES[i]) == 0) {
            *(int *)value = i;
            return true;
        }
    }
    return false;
}

static bool parse_exposure(const char *text, void *value)
{
    return SECONDS_VALUE.parse(text, value) && *(float *)value > 0;
}

static bool parse_time(const char *text, void *value)
{
    return SECONDS_VALUE.parse(text, value) && *(float *)value >= 0;
}

static const value_kind BACKDROP_VALUE = {
    "COLOR", "environment, transparent, white, grey, black, RRGGBB or RRGGBBAA", parse_backdrop};
static const value_kind TONE_MAP_VALUE = {"NAME", "neutral, aces or none", parse_tone_map};
static const value_kind EXPOSURE_VALUE = {"X", "a number above 0", parse_exposure};
static const value_kind TIME_VALUE = {"SECONDS", "a number from 0", parse_time};

void look_add_options(model_look *look, command_line *line)
{
    *look = (model_look){
        .background.color = sp_color_from_hex(0x3c4048),
        .tone_map = -1,
        .exposure = NAN,
        .time = NAN,
    };
    const command_option options[] = {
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
    command_option *end = line->options;
    while (end->name) {
        end++;
    }
    memcpy(end, options, sizeof options);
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
