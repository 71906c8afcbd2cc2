// Block decoding, after section 19.5 of the Direct3D 11.3 Functional Specification.
#ifndef SP_IMAGE_BC_H
#define SP_IMAGE_BC_H

#include <southpaw/image.h>

// A block's 4x4 texels in rows, in the format that sp_format_decoded() names.
typedef union sp_block_texels {
    uint8_t bytes[16][4];
    uint16_t halves[16][4];
} sp_block_texels;

// Decodes one block of any compressed format. Every bit pattern has a result.
void sp_decode_block(sp_format format, const uint8_t *block, sp_block_texels *texels);

#endif
