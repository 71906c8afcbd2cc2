// Buffers, their views, and data URIs.
#include "model/gltf/reader.h"

#include "base/base64.h"

#include <string.h>

static int hex_digit(char c)
{
    return c >= '0' && c <= '9'   ? c - '0'
           : c >= 'A' && c <= 'F' ? c - 'A' + 10
           : c >= 'a' && c <= 'f' ? c - 'a' + 10
                                  : SP_NONE;
}

// Steps over a character of a URI, or over its percent escape.
static char take_character(const char **text)
{
    const char *at = *text;
    if (at[0] == '%' && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
        *text += 3;
        return (char)(hex_digit(at[1]) * 16 + hex_digit(at[2]));
    }
    return *(*text)++;
}

bool sp_gltf_is_data_uri(const char *uri)
{
    return strncmp(uri, "data:", 5) == 0;
}

sp_gltf_bytes sp_gltf_decode_data_uri(sp_gltf_value where, const char *uri, sp_arena *arena)
{
    const char *comma = strchr(uri, ',');
    if (!comma) {
        sp_gltf_fail(where, "its data URI has no comma");
        return (sp_gltf_bytes){0};
    }
    const char *text = comma + 1;
    bool is_base64 = comma - uri >= 7 && strncmp(comma - 7, ";base64", 7) == 0;
    size_t size = strlen(text);
    bool unescape = !is_base64 || strchr(text, '%');
    unsigned char *bytes = sp_gltf_alloc(where, arena, unescape ? size : size / 4 * 3 + 3, 1);
    if (!bytes) {
        return (sp_gltf_bytes){0};
    }
    if (unescape) {
        for (size = 0; *text; size++) {
            bytes[size] = (unsigned char)take_character(&text);
        }
        text = (const char *)bytes;
    }
    if (is_base64 && !sp_base64_decode(text, size, bytes, &size)) {
        sp_gltf_fail(where, "its data URI is not valid base64");
        return (sp_gltf_bytes){0};
    }
    return (sp_gltf_bytes){bytes, size};
}

static sp_gltf_bytes read_part(sp_gltf_value buffer, const char *uri)
{
    sp_gltf *file = buffer.file;
    size_t size = 0;
    const char *bytes = sp_model_read_part(file->source, uri, &file->scratch, &size);
    if (!bytes) {
        sp_gltf_fail(buffer, "%s", sp_error());
        return (sp_gltf_bytes){0};
    }
    file->input += size;
    sp_gltf_spend(buffer, size, 1);
    return (sp_gltf_bytes){(const unsigned char *)bytes, size};
}

static void read_buffer(sp_gltf_value buffer, void *made)
{
    sp_gltf_bytes *bytes = made;
    sp_gltf *file = buffer.file;
    const char *uri = sp_gltf_text(buffer, "uri", NULL);
    if (uri) {
        *bytes = sp_gltf_is_data_uri(uri) ? sp_gltf_decode_data_uri(buffer, uri, &file->scratch)
                                          : read_part(buffer, uri);
    } else if (buffer.index == 0 && file->binary_chunk.data) {
        *bytes = file->binary_chunk;
    } else {
        sp_gltf_fail(buffer, "it has no \"uri\", and no binary chunk stands for it");
    }
    size_t claimed = sp_gltf_size(buffer, "byteLength", 0);
    if (uri && claimed > bytes->size) {
        sp_gltf_fail(buffer, "it is cut short: it claims %zu bytes, and holds %zu", claimed,
                     bytes->size);
    }
}

sp_gltf_bytes sp_gltf_buffer_range(sp_gltf_value object)
{
    const sp_gltf_bytes *buffer =
        sp_gltf_once(sp_gltf_follow(object, "buffer", SP_GLTF_BUFFERS), SP_GLTF_BUFFERS,
                     &object.file->scratch, sizeof *buffer, read_buffer);
    size_t offset = sp_gltf_size(object, "byteOffset", 0);
    size_t length = sp_gltf_size(object, "byteLength", 0);
    if (!buffer) {
        sp_gltf_fail(object, "it has no \"buffer\"");
    } else if (offset + length > buffer->size) {
        sp_gltf_fail(object, "it ends at byte %zu of a buffer of %zu", offset + length,
                     buffer->size);
    } else {
        return (sp_gltf_bytes){buffer->data + offset, length};
    }
    return (sp_gltf_bytes){0};
}

static void read_view(sp_gltf_value view, void *made)
{
    sp_gltf_bytes *bytes = made;
#if SP_HAS_MESHOPT
    sp_gltf_value packed = sp_gltf_extension(view, "EXT_meshopt_compression");
    packed = packed.json ? packed : sp_gltf_extension(view, "KHR_meshopt_compression");
    if (packed.json) {
        *bytes = sp_gltf_decode_meshopt(packed);
        return;
    }
#endif
    *bytes = sp_gltf_buffer_range(view);
}

sp_gltf_bytes sp_gltf_view(sp_gltf_value object)
{
    const sp_gltf_bytes *view =
        sp_gltf_once(sp_gltf_follow(object, "bufferView", SP_GLTF_VIEWS), SP_GLTF_VIEWS,
                     &object.file->scratch, sizeof *view, read_view);
    if (!view) {
        sp_gltf_fail(object, "a \"bufferView\" is missing");
        return (sp_gltf_bytes){0};
    }
    return *view;
}
