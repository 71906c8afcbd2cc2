// What folding knows of the values in variables, along the path that it is following.
//
// Every store is kept; pruning removes those that no load is left to read.
#ifndef SP_SHADER_PASSES_CONTENTS_H
#define SP_SHADER_PASSES_CONTENTS_H

#include "shader/ir/build.h"

typedef struct sp_change_record {
    sp_ir_value *element;
    sp_ir_value value;
} sp_change_record;

typedef SP_LIST(sp_change_record) sp_changes;

// Variables are named as in the copier's source, and values as in its result.
typedef struct sp_contents {
    sp_ir_copier *copier;
    sp_ir_value **known; // For each variable, its elements' values, or 0 where they are unknown.
    sp_changes journal;  // The values that `known` had. A mark is a count of its items.
} sp_contents;

// Copies the DECLARE at `at`, or adds a translated LOAD or STORE.
void sp_fold_declaration(sp_contents *contents, sp_ir_value at);
sp_ir_value sp_fold_load(sp_contents *contents, uint32_t variable, sp_ir_instruction load);
void sp_fold_store(sp_contents *contents, uint32_t variable, sp_ir_instruction store);

// Forgets whatever a store could reach.
void sp_forget_stored(sp_contents *contents, uint32_t variable, const sp_ir_instruction *store);

// The elements that have changed since a mark, with the values that they have now.
sp_changes sp_list_changes(sp_contents *contents, uint32_t mark);
void sp_undo_changes(sp_contents *contents, uint32_t mark);

// After the second side of an IF that began at `mark`, keeps what the sides that reach its end
// agree on. `first` is what the first side changed.
void sp_merge_sides(sp_contents *contents, uint32_t mark, sp_changes first, bool first_ends,
                    bool second_ends);

#endif
