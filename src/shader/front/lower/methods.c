// The table of the methods of textures and buffers.
#include "shader/front/lower/lowering.h"

#include "base/memory.h"

enum {
    MAX_STRUCTURE_BYTES = 2048, // D3D11_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES
};

// The forms that have each method.
enum {
    MIPPED = SP_FORM_LINE | SP_FORM_FLAT | SP_FORM_VOLUME,
    SAMPLED = MIPPED | SP_FORM_CUBE,
    COMPARED = SAMPLED & ~SP_FORM_VOLUME,
    GATHERED = SP_FORM_FLAT | SP_FORM_CUBE,
    UNMIPPED = SP_FORM_TYPED | SP_FORM_RW_TEXELS,
    INDEXED = SP_FORM_STRUCTURED | SP_FORM_RW_STRUCTURED,
    STRUCTURED = INDEXED | SP_FORM_APPEND | SP_FORM_CONSUME,
    RAW = SP_FORM_RAW | SP_FORM_RW_RAW,
};

#define GATHERS(color, component)                                                                  \
    {"Gather" color, "gSc|ot", GATHERED, sp_lower_gather, SP_IR_GATHER, component},                \
        {"Gather" color, "gScoooo|t", SP_FORM_FLAT, sp_lower_gather, SP_IR_GATHER, component},     \
        {"GatherCmp" color, "gCcr|ot", GATHERED, sp_lower_gather, SP_IR_GATHER, component},        \
    {                                                                                              \
        "GatherCmp" color, "gCcroooo|t", SP_FORM_FLAT, sp_lower_gather, SP_IR_GATHER, component    \
    }

static const sp_method methods[] = {
    {"Sample", "eSc|omt", SAMPLED, sp_lower_sample, SP_IR_SAMPLE},
    {"SampleBias", "eScb|omt", SAMPLED, sp_lower_sample, SP_IR_SAMPLE},
    {"SampleLevel", "eScb|ot", SAMPLED, sp_lower_sample, SP_IR_SAMPLE_LEVEL},
    {"SampleGrad", "eScxy|omt", SAMPLED, sp_lower_sample, SP_IR_SAMPLE_GRADIENT},
    {"SampleCmp", "fCcr|omt", COMPARED, sp_lower_sample, SP_IR_SAMPLE},
    {"SampleCmpLevelZero", "fCcr|ot", COMPARED, sp_lower_sample, SP_IR_SAMPLE_LEVEL},
    GATHERS("", 0),
    GATHERS("Red", 0),
    GATHERS("Green", 1),
    GATHERS("Blue", 2),
    GATHERS("Alpha", 3),
    {"CalculateLevelOfDetail", "fSl", SAMPLED, sp_lower_level, SP_IR_LEVEL_OF_DETAIL, 0},
    {"CalculateLevelOfDetailUnclamped", "fSl", SAMPLED, sp_lower_level, SP_IR_LEVEL_OF_DETAIL, 1},
    {"GetSamplePosition", "Fi", SP_FORM_MULTISAMPLED, sp_lower_sample_position, SP_IR_SIZE},

    {"Load", "ep|ot", MIPPED, sp_lower_fetch, SP_IR_FETCH},
    {"Load", "eqi|ot", SP_FORM_MULTISAMPLED, sp_lower_fetch, SP_IR_FETCH},
    {"Load", "eq|t", UNMIPPED, sp_lower_fetch, SP_IR_FETCH},
    {"Load", "e1|t", INDEXED, sp_lower_element, SP_IR_READ_WORD},
    {"[]", "eq|i", MIPPED | SP_FORM_MULTISAMPLED, sp_lower_fetch, SP_IR_FETCH},
    {"[]", "eq", UNMIPPED, sp_lower_fetch, SP_IR_FETCH},
    {"[]", "e1", INDEXED, sp_lower_element, SP_IR_READ_WORD},

    {".Length", "L", SAMPLED | UNMIPPED | SP_FORM_MULTISAMPLED, sp_lower_size, SP_IR_SIZE},
    {".Length", "1", STRUCTURED | RAW, sp_lower_buffer_size, SP_IR_SIZE},
    {"GetDimensions", "vWHD", SAMPLED | UNMIPPED, sp_lower_size, SP_IR_SIZE},
    {"GetDimensions", "viWHDM", SAMPLED, sp_lower_size, SP_IR_SIZE},
    {"GetDimensions", "vWHDM", SP_FORM_MULTISAMPLED, sp_lower_size, SP_IR_SIZE},
    {"GetDimensions", "vuu", STRUCTURED, sp_lower_buffer_size, SP_IR_SIZE},
    {"GetDimensions", "vu", RAW, sp_lower_buffer_size, SP_IR_SIZE},

    {"IncrementCounter", "1", SP_FORM_RW_STRUCTURED, sp_lower_counter, SP_IR_INCREMENT},
    {"DecrementCounter", "1", SP_FORM_RW_STRUCTURED, sp_lower_counter, SP_IR_DECREMENT},
    {"Append", "ve", SP_FORM_APPEND, sp_lower_append, SP_IR_INCREMENT},
    {"Consume", "e", SP_FORM_CONSUME, sp_lower_consume, SP_IR_DECREMENT},

    {"Load", "11|t", RAW, sp_lower_raw_load, SP_IR_READ_WORD},
    {"Load2", "21|t", RAW, sp_lower_raw_load, SP_IR_READ_WORD},
    {"Load3", "31|t", RAW, sp_lower_raw_load, SP_IR_READ_WORD},
    {"Load4", "41|t", RAW, sp_lower_raw_load, SP_IR_READ_WORD},
    {"Store", "v11", SP_FORM_RW_RAW, sp_lower_raw_store, SP_IR_WRITE_WORD},
    {"Store2", "v12", SP_FORM_RW_RAW, sp_lower_raw_store, SP_IR_WRITE_WORD},
    {"Store3", "v13", SP_FORM_RW_RAW, sp_lower_raw_store, SP_IR_WRITE_WORD},
    {"Store4", "v14", SP_FORM_RW_RAW, sp_lower_raw_store, SP_IR_WRITE_WORD},
    {"InterlockedAdd", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedAnd", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedCompareExchange", "v1nnu", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedCompareStore", "v1nn", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedExchange", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedMax", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedMin", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedOr", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
    {"InterlockedXor", "v1n|u", SP_FORM_RW_RAW, sp_lower_raw_atomic, SP_IR_ATOMIC},
};

const sp_method *sp_next_method(const sp_object_kind *kind, const char *name,
                                const sp_method *previous)
{
    const sp_method *end = methods + SP_COUNT_OF(methods);
    const sp_method *next = previous ? previous + 1 : methods;
    while (next < end && !((next->forms & kind->form) && strcmp(next->name, name) == 0)) {
        next++;
    }
    return next < end ? next : NULL;
}

const char *sp_obstacle_to_memory(sp_types *types, const sp_type *type)
{
    if (type->has_objects || !type->scalars) {
        return sp_take_printed(types->compilation, "memory holds only numbers, and not %s",
                               sp_type_name(types, type));
    }
    return memchr(sp_bases_of(types, type), SP_BASE_DOUBLE, type->scalars)
               ? "double is not supported"
               : NULL;
}

const char *sp_obstacle_to_object(sp_types *types, const sp_type *object)
{
    const sp_type *element = object->element;
    if (object->object->traits & SP_OBJECT_ORDERED) {
        return sp_take_printed(types->compilation, "%s is not supported", object->object->name);
    }
    if (element && element->scalars * sizeof(uint32_t) > MAX_STRUCTURE_BYTES) {
        return sp_take_printed(
            types->compilation, "%s has %zu bytes, but a buffer's element can have at most %d",
            sp_type_name(types, element), element->scalars * sizeof(uint32_t), MAX_STRUCTURE_BYTES);
    }
    return element ? sp_obstacle_to_memory(types, element) : NULL;
}
