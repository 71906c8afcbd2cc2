#include "text/breaks.h"

#include "base/error.h"
#include "base/memory.h"

#include <southpaw/text.h>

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

// Emoji_Presentation in Unicode's emoji-data.txt. The last block is taken whole.
static const character_range emoji[] = {
    {0x231a, 0x231b},   {0x23e9, 0x23ec},  {0x23f0, 0x23f0}, {0x23f3, 0x23f3},   {0x25fd, 0x25fe},
    {0x2614, 0x2615},   {0x2648, 0x2653},  {0x267f, 0x267f}, {0x2693, 0x2693},   {0x26a1, 0x26a1},
    {0x26aa, 0x26ab},   {0x26bd, 0x26be},  {0x26c4, 0x26c5}, {0x26ce, 0x26ce},   {0x26d4, 0x26d4},
    {0x26ea, 0x26ea},   {0x26f2, 0x26f3},  {0x26f5, 0x26f5}, {0x26fa, 0x26fa},   {0x26fd, 0x26fd},
    {0x2705, 0x2705},   {0x270a, 0x270b},  {0x2728, 0x2728}, {0x274c, 0x274c},   {0x274e, 0x274e},
    {0x2753, 0x2755},   {0x2757, 0x2757},  {0x2795, 0x2797}, {0x27b0, 0x27b0},   {0x27bf, 0x27bf},
    {0x2b1b, 0x2b1c},   {0x2b50, 0x2b50},  {0x2b55, 0x2b55}, {0x1f004, 0x1f004}, {0x1f0cf, 0x1f0cf},
    {0x1f18e, 0x1f19a}, {0x1f1e6, 0x1faff}};

// What extends a grapheme without being a mark: Thai's and Lao's AM, the joiners, half-width
// voicing, skin tones and the tags of flags.
static const character_range extenders[] = {{0xe33, 0xe33},     {0xeb3, 0xeb3},
                                            {0x200c, 0x200d},   {0xff9e, 0xff9f},
                                            {0x1f3fb, 0x1f3ff}, {0xe0020, 0xe007f}};

static const character_range pictographs[] = {{0x2190, 0x2bff}, {0x1f000, 0x1faff}};
static const character_range flag_letters[] = {{0x1f1e6, 0x1f1ff}};

// The viramas that join two consonants into a conjunct.
static const character_range linkers[] = {{0x94d, 0x94d}, {0x9cd, 0x9cd}, {0xacd, 0xacd},
                                          {0xb4d, 0xb4d}, {0xc4d, 0xc4d}, {0xd4d, 0xd4d}};

static const character_range leading_jamo[] = {{0x1100, 0x115f}, {0xa960, 0xa97c}};
static const character_range following_jamo[] = {{0x1160, 0x11ff}, {0xd7b0, 0xd7fb}};
static const character_range hangul[] = {{0x1100, 0x11ff}, {0xa960, 0xa97c}, {0xac00, 0xd7fb}};

static bool is_in(const character_range *ranges, size_t count, uint32_t character)
{
    for (size_t i = 0; i < count && character >= ranges[i].first; i++) {
        if (character <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

bool sp_characters_decode(hb_buffer_t *buffer, const char *text, size_t size)
{
    if (size > SP_MAX_TEXT_SIZE) {
        return sp_fail("the text is longer than the limit of %d bytes", SP_MAX_TEXT_SIZE);
    }
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, text, (int)size, 0, (int)size);
    return hb_buffer_allocation_successful(buffer) || sp_fail("out of memory for the text");
}

static hb_unicode_general_category_t category_of(uint32_t character)
{
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static bool extends(uint32_t character)
{
    hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || IS_IN(extenders, character);
}

// Unicode Standard Annex 29, rules GB6 to GB13, for the character after a grapheme's first
// `length`.
static bool continues(const hb_glyph_info_t *grapheme, size_t length)
{
    enum {
        FIRST_MARK = 0x300,
        INDIC_BLOCK_SIZE = 0x80,
    };
    uint32_t next = grapheme[length].codepoint;
    if (next < FIRST_MARK) {
        return false;
    }
    uint32_t last = grapheme[length - 1].codepoint;
    bool joined = last == SP_ZERO_WIDTH_JOINER && length > 1;
    uint32_t linker = joined ? grapheme[length - 2].codepoint : last;
    return extends(next) || (IS_IN(leading_jamo, last) && IS_IN(hangul, next)) ||
           (IS_IN(hangul, last) && IS_IN(following_jamo, next)) ||
           (IS_IN(linkers, linker) && linker / INDIC_BLOCK_SIZE == next / INDIC_BLOCK_SIZE &&
            category_of(next) == HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER) ||
           (joined && IS_IN(pictographs, grapheme->codepoint) && IS_IN(pictographs, next)) ||
           (length == 1 && IS_IN(flag_letters, last) && IS_IN(flag_letters, next));
}

size_t sp_grapheme_end(const hb_glyph_info_t *characters, size_t count, size_t start)
{
    uint32_t first = characters[start].codepoint;
    size_t end = start + 1;
    if (first < ' ' || IS_IN(line_ends, first)) {
        return end + (first == '\r' && end < count && characters[end].codepoint == '\n');
    }
    while (end < count && end - start < SP_LONGEST_GRAPHEME &&
           continues(characters + start, end - start)) {
        end++;
    }
    return end;
}

bool sp_character_is_emoji(uint32_t character)
{
    return IS_IN(emoji, character);
}

bool sp_character_ends_line(uint32_t character)
{
    return IS_IN(line_ends, character);
}

bool sp_character_is_space(uint32_t character)
{
    return IS_IN(spaces, character);
}

bool sp_character_is_invisible(uint32_t character)
{
    return IS_IN(invisible, character);
}

bool sp_characters_can_wrap(uint32_t before, uint32_t after)
{
    if (sp_character_is_space(before)) {
        return true;
    }
    if (IS_IN(opening, before) || IS_IN(closing, after)) {
        return false;
    }
    bool is_digit = after >= '0' && after <= '9';
    return (IS_IN(dashes, before) && !is_digit) || IS_IN(ideographs, before) ||
           IS_IN(ideographs, after);
}
