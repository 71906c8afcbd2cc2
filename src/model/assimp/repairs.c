#include "model/assimp/repairs.h"

#include "base/memory.h"
#include "base/path.h"

#include <string.h>

// assimp knows this element, and makes nothing of it.
static const char PADDING_ELEMENT[] = "element edge 1\nproperty uchar padding\n";

static char *append(char *end, const char *bytes, size_t size)
{
    memcpy(end, bytes, size);
    return end + size;
}

// assimp takes the first bytes of binary data for the end of the header, if they look like the end
// of a line, and then reads every number from the wrong place.
static bool pad_binary_ply(const char *file, size_t *size, char **padded)
{
    bool is_ply = strncmp(file, "ply", 3) == 0 || strncmp(file, "PLY", 3) == 0;
    const char *format = is_ply ? strstr(file, "\nformat binary") : NULL;
    const char *element = format ? strstr(format, "\nelement") : NULL;
    const char *last_line = element ? strstr(element, "\nend_header") : NULL;
    const char *header_end = last_line ? strchr(last_line + 1, '\n') : NULL;
    if (!header_end || (header_end[1] != '\n' && header_end[1] != '\r')) {
        return true;
    }
    const char *data = header_end + 1;
    *padded = sp_alloc(*size + sizeof PADDING_ELEMENT + 1, 1);
    if (!*padded) {
        return false;
    }
    char *end = append(*padded, file, (size_t)(element + 1 - file));
    end = append(end, PADDING_ELEMENT, sizeof PADDING_ELEMENT - 1);
    end = append(end, element + 1, (size_t)(data - (element + 1)));
    *end++ = 'x';
    end = append(end, data, *size - (size_t)(data - file));
    *size = (size_t)(end - *padded);
    return true;
}

// assimp 6.0 never gets past a comment that stands before the counts.
static bool blank_off_comments(const char *file, size_t size, char **blanked)
{
    size_t keyword = strspn(file, "CNSTOF \t\r\n");
    if (file[keyword] != '#') {
        return true;
    }
    char *text = *blanked = sp_alloc(size + 1, 1);
    if (!text) {
        return false;
    }
    memcpy(text, file, size);
    for (text += keyword; *text == '#'; text += strspn(text, "CNSTOF \t\r\n")) {
        memset(text, ' ', strcspn(text, "\r\n"));
    }
    return true;
}

bool sp_repair_for_assimp(const char *path, const char *file, size_t *size, char **repaired)
{
    *repaired = NULL;
    return sp_path_ends_with(path, ".off") ? blank_off_comments(file, *size, repaired)
                                           : pad_binary_ply(file, size, repaired);
}
