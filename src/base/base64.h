// Base64 (RFC 4648), in either alphabet, with or without padding and line breaks.
#ifndef SP_BASE_BASE64_H
#define SP_BASE_BASE64_H

#include <southpaw/base.h>

// Writes at most 3/4 of `length` bytes, which may overwrite the text. Returns false, with no error
// set, at a character that is not base64.
bool sp_base64_decode(const char *text, size_t length, unsigned char *bytes, size_t *size);

#endif
