#include "model/obj/names.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

sp_obj_name *sp_obj_find_name(sp_obj_names *table, sp_obj_word name, sp_arena *arena)
{
    size_t count = table->hashes.count;
    table->hashes.item_size = sizeof(uint64_t);
    if (!SP_RESERVE(table->names, table->capacity, count + 1)) {
        return NULL;
    }
    // A name whose hash is taken by another moves on to the next.
    for (uint64_t hash = sp_hash_bytes(name.start, name.length);; hash++) {
        uint32_t number;
        if (!sp_weld(&table->hashes, &hash, &number)) {
            return NULL;
        }
        sp_obj_name *found = &table->names[number];
        if (number == count) {
            *found = (sp_obj_name){sp_arena_copy(arena, name.start, name.length), -1};
            return found->text ? found : NULL;
        }
        if (strncmp(found->text, name.start, name.length) == 0 && !found->text[name.length]) {
            return found;
        }
    }
}

void sp_obj_names_free(sp_obj_names *table)
{
    sp_welder_free(&table->hashes);
    free(table->names);
}
