// Brings SPIR-V into the one form from which all three back ends are served.
//
// A normalized module has one function, its entry point "main", with Direct3D's meaning for
// remainders and system values. Its inputs and outputs are as interface.h describes, and its
// cbuffers as flatten.h does. A resource's binding is its register plus its SP_BINDING_ base.
#ifndef SP_SHADERC_NORMALIZE_H
#define SP_SHADERC_NORMALIZE_H

#include "shaderc/declarations.h"

// The module's functions must have been inlined. The result is valid if the module is, and wants
// optimizing. What the back ends lack is refused by name.
bool sp_normalize(const sp_spirv *module, const sp_declarations *declarations, sp_spirv *out);

#endif
