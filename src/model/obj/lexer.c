#include "model/obj/lexer.h"

#include "base/memory.h"

#include <float.h>
#include <string.h>

// --- Statements ---

bool sp_obj_lexer_start(sp_obj_lexer *lexer, const char *bytes, size_t size)
{
    *lexer = (sp_obj_lexer){.next_line = bytes, .end = bytes + size, .at = ""};
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0 ||
                      !bytes[0] != !bytes[1])) {
        return sp_fail("the text is UTF-16; save it as UTF-8");
    }
    return true;
}

bool sp_obj_lexer_finish(sp_obj_lexer *lexer)
{
    bool failed = lexer->statement.failed;
    sp_text_free(&lexer->statement);
    return !failed || sp_fail("out of memory");
}

static bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\f' || letter == '\v';
}

static sp_obj_word trim(sp_obj_word word)
{
    while (word.length && is_blank(word.start[word.length - 1])) {
        word.length--;
    }
    while (word.length && is_blank(*word.start)) {
        word.start++;
        word.length--;
    }
    return word;
}

// Files that were joined end to end may have a byte order mark on any line.
static sp_obj_word take_line(sp_obj_lexer *lexer)
{
    const char *start = lexer->next_line;
    start += strncmp(start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *stop = start + strcspn(start, "\r\n");
    lexer->next_line = stop == lexer->end ? stop : stop + 1 + (stop[0] == '\r' && stop[1] == '\n');
    lexer->lines_read++;
    return trim((sp_obj_word){start, (size_t)(stop - start)});
}

// A backslash at the end of a line joins it to the next, unless it ends a comment.
static void gather_statement(sp_obj_lexer *lexer)
{
    lexer->statement.length = 0;
    lexer->line = lexer->lines_read + 1;
    for (bool continues = true; continues;) {
        sp_obj_word line = take_line(lexer);
        continues = line.length && line.start[line.length - 1] == '\\' &&
                    !memchr(line.start, '#', line.length);
        sp_text_append(&lexer->statement, line.start, line.length - continues);
        sp_text_append(&lexer->statement, " ", 1);
    }
    lexer->at = lexer->statement.failed ? "" : sp_text_string(&lexer->statement);
}

sp_obj_word sp_obj_next_statement(sp_obj_lexer *lexer)
{
    sp_obj_word keyword = {"", 0};
    while (!keyword.length && lexer->next_line < lexer->end && !lexer->statement.failed) {
        gather_statement(lexer);
        keyword = sp_obj_take_word(lexer);
    }
    return keyword;
}

// --- Words ---

sp_obj_word sp_obj_take_word(sp_obj_lexer *lexer)
{
    const char *start = lexer->at;
    while (is_blank(*start)) {
        start++;
    }
    const char *stop = start;
    while (*stop && *stop != '#' && !is_blank(*stop)) {
        stop++;
    }
    lexer->at = stop;
    return (sp_obj_word){start, (size_t)(stop - start)};
}

sp_obj_word sp_obj_take_name(sp_obj_lexer *lexer)
{
    sp_obj_word rest = {lexer->at, strlen(lexer->at)};
    lexer->at += rest.length;
    return trim(rest);
}

// 3ds Max names files as "Map #3.png", so a comment starts only after an extension.
sp_obj_word sp_obj_take_path(sp_obj_lexer *lexer)
{
    sp_obj_word path = sp_obj_take_name(lexer);
    bool has_extension = false;
    for (size_t i = 1; i < path.length; i++) {
        char letter = path.start[i];
        if (has_extension && letter == '#' && is_blank(path.start[i - 1])) {
            path = trim((sp_obj_word){path.start, i});
        }
        has_extension = letter == '.' || (has_extension && letter != '/' && letter != '\\');
    }
    if (path.length >= 2 && *path.start == '"' &&
        memchr(path.start + 1, '"', path.length - 1) == path.start + path.length - 1) {
        path = (sp_obj_word){path.start + 1, path.length - 2};
    }
    return path;
}

static int to_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool sp_obj_word_is(sp_obj_word word, const char *text)
{
    size_t i = 0;
    while (i < word.length && to_lower(word.start[i]) == to_lower(text[i])) {
        i++;
    }
    return i == word.length && !text[i];
}

bool sp_obj_word_is_among(sp_obj_word word, const char *const *texts)
{
    while (*texts && !sp_obj_word_is(word, *texts)) {
        texts++;
    }
    return *texts != NULL;
}

// --- Numbers ---

enum {
    // No float is anywhere near this power of ten.
    LARGEST_EXPONENT = 400
};

typedef struct decimal {
    uint64_t digits;
    int64_t exponent;
    bool has_digits;
} decimal;

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

// Digits beyond the 18th are too small for a float to hold.
static const char *add_digits(decimal *number, const char *text, bool is_fraction)
{
    for (; is_digit(*text); text++) {
        bool fits = number->digits < 100000000000000000u;
        number->digits = fits ? number->digits * 10 + (uint64_t)(*text - '0') : number->digits;
        number->exponent += !fits - is_fraction;
        number->has_digits = true;
    }
    return text;
}

static const char *add_exponent(decimal *number, const char *text)
{
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*digits)) {
        return text;
    }
    int64_t power = 0;
    for (; is_digit(*digits); digits++) {
        power = power < INT32_MAX ? power * 10 + (*digits - '0') : power;
    }
    number->exponent += text[1] == '-' ? -power : power;
    return digits;
}

static double to_double(decimal number)
{
    static const double SQUARES[] = {1e1, 1e2, 1e4, 1e8, 1e16, 1e32, 1e64, 1e128, 1e256};
    int64_t power = number.exponent < 0 ? -number.exponent : number.exponent;
    power = power < LARGEST_EXPONENT ? power : LARGEST_EXPONENT;
    double scale = 1;
    for (size_t bit = 0; power >> bit && bit < SP_COUNT_OF(SQUARES); bit++) {
        scale *= power >> bit & 1 ? SQUARES[bit] : 1;
    }
    double digits = (double)number.digits;
    return !number.digits ? 0 : number.exponent < 0 ? digits / scale : digits * scale;
}

// strtof() follows the program's locale. So did some exporters, whose decimal mark is a comma.
static bool parse_number(sp_obj_word word, bool is_loose, float *value)
{
    const char *text = word.start + (*word.start == '-' || *word.start == '+');
    decimal number = {0};
    text = add_digits(&number, text, false);
    if (*text == '.' || *text == ',') {
        text = add_digits(&number, text + 1, true);
    }
    if (*text == 'e' || *text == 'E') {
        text = add_exponent(&number, text);
    }
    double size = to_double(number);
    // Older Microsoft libraries print what is not finite as 1.#INF or -1.#IND.
    bool is_special = *text == '#' && text > word.start && text[-1] == '.';
    if (!number.has_digits || !(is_loose || text == word.start + word.length) || size > FLT_MAX ||
        is_special) {
        return false;
    }
    *value = (float)(*word.start == '-' ? -size : size);
    return true;
}

static bool take_number(sp_obj_lexer *lexer, bool is_loose, float *number)
{
    const char *before = lexer->at;
    bool is_number = parse_number(sp_obj_take_word(lexer), is_loose, number);
    lexer->at = is_number ? lexer->at : before;
    return is_number;
}

int sp_obj_take_numbers(sp_obj_lexer *lexer, float *numbers, int most)
{
    int count = 0;
    while (count < most && take_number(lexer, false, &numbers[count])) {
        count++;
    }
    return count;
}

bool sp_obj_take_loose_number(sp_obj_lexer *lexer, float *number)
{
    return take_number(lexer, true, number);
}
