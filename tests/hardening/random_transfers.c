// Random calls of transfer.h, and views.
#include "hardening/random_values.h"

enum {
    MOST_WORDS = 16
};

// Usually a few whole words.
static size_t byte_count(random_caller *caller)
{
    size_t words = (size_t)number(caller, MOST_WORDS);
    return words * 4 + one_in(caller, 20);
}

bool change_buffer(random_caller *caller)
{
    sp_buffer buffer = any_buffer(caller);
    size_t offset = byte_count(caller);
    size_t size = byte_count(caller);
    sp_buffer source = any_buffer(caller);
    switch (below(caller, 3)) {
    case 0:
        return sp_buffer_write(caller->device, buffer, offset, data(caller), size);
    case 1:
        return sp_buffer_copy(caller->device, buffer, offset, source, byte_count(caller), size);
    default:
        return sp_buffer_clear(caller->device, buffer, test_random(&caller->seed));
    }
}

bool read_buffer(random_caller *caller)
{
    uint32_t words[MOST_WORDS + 2];
    sp_buffer written = {caller->fittings[FITTING_LIST + below(caller, 3)]};
    sp_buffer buffer = one_in(caller, 2) ? written : any_buffer(caller);
    size_t offset = byte_count(caller);
    size_t size = byte_count(caller);
    bool read = sp_buffer_read(caller->device, buffer, offset, words, size);
    add_to_digest(caller, words, read ? size : 0);
    return read;
}

static sp_texture_origin origin(random_caller *caller)
{
    return (sp_texture_origin){option(caller, 9), option(caller, 9), option(caller, 3),
                               option(caller, 3)};
}

// Two textures that are chosen at random are seldom alike.
static sp_texture create_alike(random_caller *caller, sp_texture model)
{
    sp_texture_info info = sp_texture_describe(caller->device, model);
    sp_texture_desc desc = {NULL,      info.kind,   info.format,  info.width,         info.height,
                            info.mips, info.layers, info.samples, .depth = info.depth};
    return sp_texture_create(caller->device, &desc);
}

bool copy_texture(random_caller *caller)
{
    sp_texture textures[2] = {any_texture(caller)};
    sp_texture alike = one_in(caller, 2) ? create_alike(caller, textures[0]) : (sp_texture){0};
    textures[1] = alike.id ? alike : any_texture(caller);
    sp_texture_region region = {origin(caller), origin(caller), option(caller, 9),
                                option(caller, 9)};
    int to = below(caller, 2);
    bool copied = sp_texture_copy(caller->device, textures[to], textures[!to],
                                  one_in(caller, 3) ? NULL : &region);
    sp_texture_destroy(caller->device, alike);
    return copied;
}

bool clear_texture(random_caller *caller)
{
    sp_texture texture = any_texture(caller);
    return sp_texture_clear(caller->device, texture, color(caller));
}

bool generate_mips(random_caller *caller)
{
    return sp_texture_generate_mips(caller->device, any_texture(caller));
}

bool create_view(random_caller *caller)
{
    sp_texture_view_desc desc = {
        any_texture(caller), (sp_texture_kind)option(caller, SP_TEXTURE_3D + 1),
        option(caller, 3),   option(caller, 3),
        option(caller, 7),   option(caller, 7)};
    sp_texture made = sp_texture_create_view(caller->device, &desc);
    if (made.id) {
        uint64_t *id = place(caller, caller->textures);
        sp_texture_destroy(caller->device, (sp_texture){*id});
        *id = made.id;
    }
    return made.id != 0;
}

bool read_later(random_caller *caller)
{
    uint64_t *id = place(caller, caller->readbacks);
    sp_readback_destroy(caller->device, (sp_readback){*id});
    sp_buffer buffer = any_buffer(caller);
    sp_texture texture = any_texture(caller);
    sp_texture_origin level = origin(caller);
    size_t offset = byte_count(caller);
    sp_readback made =
        one_in(caller, 2) ? sp_buffer_read_later(caller->device, buffer, offset, byte_count(caller))
                          : sp_texture_read_later(caller->device, texture, level.mip, level.layer);
    *id = made.id ? made.id : *id;
    return made.id != 0;
}

bool finish_read(random_caller *caller)
{
    sp_readback readback = {handle(caller, caller->readbacks)};
    if (one_in(caller, 2) && !sp_readback_ready(caller->device, readback)) {
        return true;
    }
    return one_in(caller, 2) ? sp_readback_data(caller->device, readback) != NULL
                             : sp_readback_image(caller->device, readback) != NULL;
}

bool create_query(random_caller *caller)
{
    uint64_t *id = place(caller, caller->queries);
    sp_query_destroy(caller->device, (sp_query){*id});
    sp_query made = sp_query_create(caller->device, (sp_query_kind)number(caller, 3));
    *id = made.id ? made.id : *id;
    return made.id != 0;
}

bool mark_query(random_caller *caller)
{
    sp_query query = {handle(caller, caller->queries)};
    return (one_in(caller, 2) ? sp_query_begin : sp_query_end)(caller->device, query);
}

bool finish_query(random_caller *caller)
{
    sp_query query = {handle(caller, caller->queries)};
    uint64_t result;
    return (one_in(caller, 2) && !sp_query_ready(caller->device, query)) ||
           sp_query_result(caller->device, query, &result);
}
