#include "shader/lanes/operations.h"

#include <stddef.h>

#define DESCRIBE(name, result, first, second, third, cost, code)                                   \
    [SP_OP_##name] = {#result #first #second #third, #code, cost},

// clang-format off
const sp_op_info sp_ops[SP_OP_COUNT] = {
    [SP_OP_NONE] = {"f", NULL, 0},
    [SP_OP_LITERAL] = {"f", NULL, 0},
    [SP_OP_CONSTANT] = {"f", NULL, 0},
    [SP_OP_INPUT] = {"f", NULL, 0},
    [SP_OP_FLAT_INPUT] = {"f", NULL, 0},
    [SP_OP_SYSTEM] = {"f", NULL, 0},
    [SP_OP_PHI] = {"f", NULL, 0},
    [SP_OP_MOVE] = {"f", NULL, 0},
    [SP_OP_BRANCH] = {"i", NULL, 0},
    [SP_OP_OUTPUT] = {"f", NULL, 0},
    [SP_OP_SYSTEM_OUTPUT] = {"f", NULL, 0},
    [SP_OP_ORDERED_TEXTURE] = {"f", NULL, 100},
    [SP_OP_ORDERED_CALL] = {"f", NULL, 100},
    [SP_OP_TEXTURE] = {"f", NULL, 100},
    [SP_OP_CALL] = {"f", NULL, 100},
    [SP_OP_RESULT] = {"f", NULL, 0},
    [SP_OP_EXTENT] = {"i", NULL, 1},
    [SP_OP_BUFFER_WORD] = {"f", NULL, 12},
    [SP_OP_INDEXED_CONSTANT] = {"f", NULL, 10},
    [SP_OP_TABLE] = {"f", NULL, 10},
    SP_LANE_OPERATIONS(DESCRIBE)
};
// clang-format on
