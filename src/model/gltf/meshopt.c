// EXT_meshopt_compression and KHR_meshopt_compression, through meshoptimizer.
#include "model/gltf/reader.h"

#if SP_HAS_MESHOPT
#include <meshoptimizer.h>

enum {
    ATTRIBUTES = 1,
    TRIANGLES,
    INDICES,
};

enum {
    NO_FILTER,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL,
};

enum {
    MOST_STRIDE = 256,
    ATTRIBUTES_VERSION_1 = 0xa1, // A stream's first byte.
};

static const char *const modes[] = {"", "ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};

// The library asserts these.
static bool is_decodable(int mode, int filter, size_t count, size_t stride)
{
    if (mode != ATTRIBUTES) {
        return (stride == 2 || stride == 4) && filter == NO_FILTER &&
               (mode == INDICES || count % 3 == 0);
    }
    return stride > 0 && stride <= MOST_STRIDE && stride % 4 == 0 &&
           (filter != OCTAHEDRAL || stride <= 8) && (filter != QUATERNION || stride == 8);
}

static bool decode(int mode, void *target, size_t count, size_t stride, sp_gltf_bytes packed)
{
    int (*decoder)(void *, size_t, size_t, const unsigned char *, size_t) =
        mode == ATTRIBUTES  ? meshopt_decodeVertexBuffer
        : mode == TRIANGLES ? meshopt_decodeIndexBuffer
                            : meshopt_decodeIndexSequence;
    return decoder(target, count, stride, packed.data, packed.size) == 0;
}

sp_gltf_bytes sp_gltf_decode_meshopt(sp_gltf_value extension)
{
    int mode = sp_gltf_choice(extension, "mode", modes);
    int filter = sp_gltf_choice(extension, "filter", filters);
    size_t count = sp_gltf_size(extension, "count", 0);
    size_t stride = sp_gltf_size(extension, "byteStride", 0);
    if (filter == SP_NONE) {
        sp_gltf_fail(extension, "the meshopt filter %s is not supported",
                     sp_gltf_text(extension, "filter", ""));
    } else if (mode < ATTRIBUTES || !is_decodable(mode, filter, count, stride)) {
        sp_gltf_fail(extension, "its meshopt mode, filter, count and stride do not go together");
    }
    sp_gltf_bytes packed = sp_gltf_buffer_range(extension);
    unsigned char *bytes = sp_gltf_scratch(extension, count, stride);
    if (!bytes || !packed.data) {
        return (sp_gltf_bytes){0};
    }
    if (!decode(mode, bytes, count, stride, packed)) {
        bool is_newer = packed.size && packed.data[0] == ATTRIBUTES_VERSION_1;
        sp_gltf_fail(extension, "its meshopt data is damaged%s",
                     is_newer ? ", or this meshoptimizer is too old for version 1 of "
                                "KHR_meshopt_compression's attributes"
                              : "");
        return (sp_gltf_bytes){0};
    }
    if (filter == OCTAHEDRAL) {
        meshopt_decodeFilterOct(bytes, count, stride);
    } else if (filter == QUATERNION) {
        meshopt_decodeFilterQuat(bytes, count, stride);
    } else if (filter == EXPONENTIAL) {
        meshopt_decodeFilterExp(bytes, count, stride);
    }
    return (sp_gltf_bytes){bytes, count * stride};
}
#endif
