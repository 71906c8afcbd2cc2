// Numbers as text, with a decimal point whatever the program's locale.
#ifndef SP_BASE_NUMBER_H
#define SP_BASE_NUMBER_H

#include <southpaw/base.h>

enum {
    SP_NUMBER_SIZE = 64
};

// Each accepts a decimal number and nothing else, and sets no error.
bool sp_parse_integer(const char *text, int *value);
bool sp_parse_float(const char *text, float *value);

// Writes a finite value briefly, such that sp_parse_float() gives exactly the same back.
void sp_format_float(float value, char text[SP_NUMBER_SIZE]);

#endif
