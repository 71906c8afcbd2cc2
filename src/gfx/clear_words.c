// A clear colour in a format's own terms.
#include "gfx/backend.h"

#include <math.h>
#include <string.h>

// As Direct3D converts a float to an integer: NaN is 0, and the rest rounds toward zero.
static uint32_t whole_number(float value, const sp_format_info *format)
{
    int bits = 8 * format->block_bytes / format->channels;
    double count = (double)((int64_t)1 << bits);
    double low = format->signed_integer ? -count / 2 : 0;
    double high = low + count - 1;
    if (isnan(value)) {
        return 0;
    }
    return (uint32_t)(int64_t)(value < low ? low : value > high ? high : value);
}

void sp_clear_words(sp_format format, sp_color color, uint32_t words[4])
{
    const sp_format_info *info = sp_format_describe(format);
    const float channels[4] = {color.r, color.g, color.b, color.a};
    memcpy(words, channels, sizeof channels);
    for (int i = 0; info->integer && i < 4; i++) {
        words[i] = whole_number(channels[i], info);
    }
}
