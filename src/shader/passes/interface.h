// The last step of pruning.
#ifndef SP_SHADER_PASSES_INTERFACE_H
#define SP_SHADER_PASSES_INTERFACE_H

#include "shader/ir/ir.h"

// Removes the inputs that are not read, gives locations, marks the resources that are used, and
// refuses what passes a limit or is not a constant where it must be.
void sp_settle_interface(sp_ir_module *module);

// A register's letter and how many there are, for each sp_register_kind.
typedef struct sp_register_file {
    char letter;
    int slots;
} sp_register_file;

extern const sp_register_file sp_register_files[];

#endif
