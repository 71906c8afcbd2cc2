// The numbers are those of d3d11TokenizedProgramFormat.hpp, in Windows' driver kit.
#include "adapt.h"

#include <string.h>

enum {
    OPCODE_LD = 45,
    OPCODE_NOP = 58,
    OPCODE_RESINFO = 61,
    OPCODE_DCL_OUTPUT_SGV = 102,
    OPCODE_DCL_OUTPUT_SIV = 103,
    OPCODE_BUFINFO = 121,
    OPCODE_DCL_STREAM = 143,
    OPCODE_LD_UAV_TYPED = 163,
    OPCODE_DCL_GS_INSTANCE_COUNT = 206,
    RESINFO_AS_UINT = 2 << 11,
    LENGTH_SHIFT = 24,
    NAME_PRIMITIVE_ID = 7,
    FOUR_LITERALS = 0x4002,
    SWIZZLE_MASK = 0xffc,
    SWIZZLE_MODE = 1 << 2,
    SWIZZLE_ALL_Y = 0x55 << 4,
};

typedef struct load {
    uint32_t opcode;
    uint32_t result[2];
    uint32_t address_type;
    uint32_t address[4];
    uint32_t resource[2];
} load;

enum {
    LOAD_WORDS = sizeof(load) / sizeof(uint32_t),
    BUFINFO_WORDS = 5,
    DECLARATION_WORDS = 4,
    STREAM_WORDS = 3,
};

static bool is_marked(const load *at)
{
    uint32_t opcode = at->opcode - (LOAD_WORDS << LENGTH_SHIFT);
    return (opcode == OPCODE_LD || opcode == OPCODE_LD_UAV_TYPED) &&
           at->address_type == FOUR_LITERALS && at->address[0] - SIZE_MARK <= BUFFER_AXIS;
}

static void patch(load at, uint32_t *words)
{
    uint32_t axis = at.address[0] - SIZE_MARK;
    at.resource[0] = (at.resource[0] & ~(uint32_t)SWIZZLE_MASK) | SWIZZLE_MODE |
                     axis % BUFFER_AXIS * SWIZZLE_ALL_Y;
    if (axis != BUFFER_AXIS) {
        at.opcode = OPCODE_RESINFO | RESINFO_AS_UINT | LOAD_WORDS << LENGTH_SHIFT;
        memset(at.address, 0, sizeof at.address);
        memcpy(words, &at, sizeof at);
        return;
    }
    const uint32_t query[BUFINFO_WORDS] = {OPCODE_BUFINFO | BUFINFO_WORDS << LENGTH_SHIFT,
                                           at.result[0], at.result[1], at.resource[0],
                                           at.resource[1]};
    for (int i = 0; i < LOAD_WORDS; i++) {
        words[i] = i < BUFINFO_WORDS ? query[i] : OPCODE_NOP | 1 << LENGTH_SHIFT;
    }
}

bool patch_bytecode(uint32_t *container, size_t words, uint32_t instances)
{
    bool patched = false;
    for (size_t i = 0; i + LOAD_WORDS <= words; i++) {
        load at;
        memcpy(&at, &container[i], sizeof at);
        if (is_marked(&at)) {
            patch(at, &container[i]);
            patched = true;
        } else if (container[i] == (OPCODE_DCL_OUTPUT_SGV | DECLARATION_WORDS << LENGTH_SHIFT) &&
                   container[i + DECLARATION_WORDS - 1] == NAME_PRIMITIVE_ID) {
            container[i] = OPCODE_DCL_OUTPUT_SIV | DECLARATION_WORDS << LENGTH_SHIFT;
            patched = true;
        } else if (instances &&
                   container[i] == (OPCODE_DCL_STREAM | STREAM_WORDS << LENGTH_SHIFT)) {
            const uint32_t count[STREAM_WORDS] = {OPCODE_DCL_GS_INSTANCE_COUNT | 2 << LENGTH_SHIFT,
                                                  instances, OPCODE_NOP | 1 << LENGTH_SHIFT};
            memcpy(&container[i], count, sizeof count);
            patched = true;
        }
    }
    return patched;
}
