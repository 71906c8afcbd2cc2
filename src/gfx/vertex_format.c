#include "gfx/vertex_format.h"

#include "base/memory.h"

static const sp_vertex_format_info formats[] = {
    [SP_VERTEX_FLOAT1] = {SP_ENCODING_FLOAT, 1, 32},
    [SP_VERTEX_FLOAT2] = {SP_ENCODING_FLOAT, 2, 32},
    [SP_VERTEX_FLOAT3] = {SP_ENCODING_FLOAT, 3, 32},
    [SP_VERTEX_FLOAT4] = {SP_ENCODING_FLOAT, 4, 32},
    [SP_VERTEX_HALF2] = {SP_ENCODING_FLOAT, 2, 16},
    [SP_VERTEX_HALF4] = {SP_ENCODING_FLOAT, 4, 16},
    [SP_VERTEX_UNORM8X4] = {SP_ENCODING_UNORM, 4, 8},
    [SP_VERTEX_UNORM16X2] = {SP_ENCODING_UNORM, 2, 16},
    [SP_VERTEX_UNORM16X4] = {SP_ENCODING_UNORM, 4, 16},
    [SP_VERTEX_SNORM8X4] = {SP_ENCODING_SNORM, 4, 8},
    [SP_VERTEX_SNORM16X2] = {SP_ENCODING_SNORM, 2, 16},
    [SP_VERTEX_SNORM16X4] = {SP_ENCODING_SNORM, 4, 16},
    [SP_VERTEX_UINT8X4] = {SP_ENCODING_UINT, 4, 8},
    [SP_VERTEX_UINT16X2] = {SP_ENCODING_UINT, 2, 16},
    [SP_VERTEX_UINT16X4] = {SP_ENCODING_UINT, 4, 16},
    [SP_VERTEX_UINT1] = {SP_ENCODING_UINT, 1, 32},
    [SP_VERTEX_UINT2] = {SP_ENCODING_UINT, 2, 32},
    [SP_VERTEX_UINT3] = {SP_ENCODING_UINT, 3, 32},
    [SP_VERTEX_UINT4] = {SP_ENCODING_UINT, 4, 32},
    [SP_VERTEX_INT1] = {SP_ENCODING_INT, 1, 32},
    [SP_VERTEX_INT2] = {SP_ENCODING_INT, 2, 32},
    [SP_VERTEX_INT3] = {SP_ENCODING_INT, 3, 32},
    [SP_VERTEX_INT4] = {SP_ENCODING_INT, 4, 32},
};

const sp_vertex_format_info *sp_vertex_format_describe(sp_vertex_format format)
{
    return format > 0 && (size_t)format < SP_COUNT_OF(formats) ? &formats[format] : NULL;
}
