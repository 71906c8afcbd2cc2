// What the bits of each format mean [3.2], worked out here without the library's help.
#ifndef SP_TESTS_CONFORMANCE_TEXTURES_FORMATS_H
#define SP_TESTS_CONFORMANCE_TEXTURES_FORMATS_H

#include "base/memory.h"
#include "conformance/harness.h"

typedef enum number_kind {
    UNORM,
    SRGB,
    FLOATING,
    UNSIGNED,
    SIGNED,
} number_kind;

typedef struct format_rule {
    sp_format format;
    number_kind kind;
    int bits[4]; // From the lowest up; 0 for a channel that is missing.
} format_rule;

// Every uncompressed colour format.
enum {
    FORMAT_COUNT = 33
};
extern const format_rule format_rules[FORMAT_COUNT];
const format_rule *rule_of(sp_format format);

// "float4", "uint4" or "int4".
const char *hlsl_type(sp_format format);

// What a shader sees. A double holds any channel exactly.
typedef struct texel {
    double c[4];
} texel;

// `z` is a layer or a slice.
texel texel_at(const sp_image *image, int mip, int x, int y, int z);

int size_at(int size, int mip);
int layers_at(const sp_image *image, int mip);
bool is_inside(const sp_image *image, int mip, int x, int y, int z);

// An image of this shape, to be destroyed. It holds any values that a shader can read exactly, or
// for filtering only those from 0 to 1.
sp_image *random_image(sp_image shape, uint64_t seed);
sp_image *random_unit_image(sp_image shape, uint64_t seed);

// Each names the format and `where` if it fails.
void assert_texel(sp_format format, texel actual, texel expected, double tolerance, int where);

// Fails unless a shader has read the texel as well as its format demands.
void assert_loaded(sp_format format, texel actual, texel expected, int where);

// Fails unless the format's own channels read as zero, as they do out of range [22.4.6].
void assert_nothing_loaded(sp_format format, texel actual, int where);

// Fails unless `actual` is what the format may hold once `written` has been converted to it.
void assert_stored(sp_format format, texel actual, texel written, int where);

// Fails unless every level of a texture has the bytes of an image's.
void assert_texture_is(sp_device *device, sp_texture texture, const sp_image *image);

#endif
