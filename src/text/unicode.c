#include "text/unicode.h"

#include "base/memory.h"

typedef struct character_range {
    uint32_t first;
    uint32_t last;
} character_range;

#define IS_IN(ranges, character) is_in(ranges, SP_COUNT_OF(ranges), character)

// Each list is in order.
static const character_range line_ends[] = {{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}};

static const character_range spaces[] = {
    {'\t', '\t'}, {' ', ' '}, {0x2000, 0x2006}, {0x2008, 0x200b}, {0x3000, 0x3000}};

static const character_range invisible[] = {{0, 0x1f},        {0x7f, 0x9f},     {0xad, 0xad},
                                            {0x200b, 0x200f}, {0x202a, 0x202e}, {0x2060, 0x206f},
                                            {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0xe0000, 0xe0fff}};

static const character_range dashes[] = {{'-', '-'}, {0x2010, 0x2010}, {0x2013, 0x2014}};

// Chinese and Japanese, which wrap between any two characters but for the two lists after this.
static const character_range ideographs[] = {
    {0x2e80, 0x9fff}, {0xf900, 0xfaff}, {0xff01, 0xff9f}, {0x20000, 0x3ffff}};

static const character_range opening[] = {{'"', '"'},       {'(', '('},       {'[', '['},
                                          {0x2018, 0x2018}, {0x201c, 0x201c}, {0x3008, 0x3008},
                                          {0x300a, 0x300a}, {0x300c, 0x300c}, {0x300e, 0x300e},
                                          {0x3010, 0x3010}, {0xff08, 0xff08}};

static const character_range closing[] = {
    {'!', '"'},       {')', ')'},       {',', '.'},       {':', ';'},       {'?', '?'},
    {']', ']'},       {0x2019, 0x2019}, {0x201d, 0x201d}, {0x2026, 0x2026}, {0x3001, 0x3002},
    {0x3009, 0x3009}, {0x300b, 0x300b}, {0x300d, 0x300d}, {0x300f, 0x300f}, {0x3011, 0x3011},
    {0x30fb, 0x30fc}, {0xff01, 0xff01}, {0xff09, 0xff09}, {0xff0c, 0xff0e}, {0xff1a, 0xff1b},
    {0xff1f, 0xff1f}};

static bool is_in(const character_range *ranges, size_t count, uint32_t character)
{
    for (size_t i = 0; i < count && character >= ranges[i].first; i++) {
        if (character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

// The narrower ranges of second bytes rule out overlong forms, surrogates and what lies beyond
// U+10FFFF (Unicode, section 3.9).
uint32_t sp_unicode_next(const char **text)
{
    uint32_t lead = (unsigned char)*(*text)++;
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xc2 || lead > 0xf4) {
        return SP_REPLACEMENT_CHARACTER;
    }
    int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint32_t high = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    uint32_t character = lead & (0x3fu >> following);
    for (; following; following--, low = 0x80, high = 0xbf) {
        uint32_t byte = (unsigned char)**text;
        if (byte < low || byte > high) {
            return SP_REPLACEMENT_CHARACTER;
        }
        character = character << 6 | (byte & 0x3f);
        ++*text;
    }
    return character;
}

bool sp_unicode_ends_line(uint32_t character)
{
    return IS_IN(line_ends, character);
}

bool sp_unicode_is_space(uint32_t character)
{
    return IS_IN(spaces, character);
}

bool sp_unicode_is_invisible(uint32_t character)
{
    return IS_IN(invisible, character);
}

bool sp_unicode_can_wrap(uint32_t before, uint32_t after)
{
    if (sp_unicode_is_space(before)) {
        return true;
    }
    if (IS_IN(opening, before) || IS_IN(closing, after)) {
        return false;
    }
    bool is_digit = after >= '0' && after <= '9';
    return (IS_IN(dashes, before) && !is_digit) || IS_IN(ideographs, before) ||
           IS_IN(ideographs, after);
}
