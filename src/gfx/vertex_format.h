// What each vertex format holds.
#ifndef SP_GFX_VERTEX_FORMAT_H
#define SP_GFX_VERTEX_FORMAT_H

#include <southpaw/pipeline.h>

typedef enum sp_vertex_encoding {
    SP_ENCODING_FLOAT,
    SP_ENCODING_UNORM,
    SP_ENCODING_SNORM,
    SP_ENCODING_UINT,
    SP_ENCODING_INT,
} sp_vertex_encoding;

typedef struct sp_vertex_format_info {
    sp_vertex_encoding encoding;
    int components;
    int bits; // Of each component.
} sp_vertex_format_info;

// NULL if there is no such format.
const sp_vertex_format_info *sp_vertex_format_describe(sp_vertex_format format);

static inline int sp_vertex_format_size(const sp_vertex_format_info *format)
{
    return format->components * format->bits / 8;
}

#endif
