// The input assembler's other half: vertex buffers into the rows of a batch.
#include "gfx/vertex_format.h"

#include "gfx/cpu/stages/amplify.h"

#include "gfx/cpu/stages/half.h"

// Where each lane's vertex lies in one buffer.
typedef struct addresses {
    sp_row offsets;
    sp_row valid;
    bool all_valid;
    bool all_same;
} addresses;

// `end` is where, within a vertex, the bytes to be read end. Reads past the buffer give zeros
// (D3D11.3, 8.19.2).
static void find_addresses(const sp_cpu_draw *draw, int slot, uint32_t end, const uint32_t *ids,
                           int count, addresses *found)
{
    const sp_vertex_slot *layout = &draw->pipeline->state.slots[slot];
    uint32_t base = layout->per_instance ? draw->first_instance : draw->base_vertex;
    uint32_t stride = (uint32_t)layout->stride;
    uint32_t size = draw->streams[slot].size;
    uint32_t held = size < end ? 0 : (size - end) / stride + 1;
    sp_vi missing = {0};
    sp_vi different = {0};
    for (int i = 0; i * SP_LANES < count; i++) {
        sp_vu index = (sp_vu)sp_load(&ids[i * SP_LANES]) + base;
        sp_vi valid = index < held;
        SP_INTS(&found->offsets)[i] = (sp_vi)(index * stride) & valid;
        SP_INTS(&found->valid)[i] = valid;
        sp_vi present = sp_lane_numbers() < count - i * SP_LANES;
        missing |= ~valid & present;
        different |= ((sp_vi)index ^ (int32_t)(ids[0] + base)) & present;
    }
    found->all_valid = !sp_any(missing);
    found->all_same = !sp_any(different != 0);
}

static sp_vi unpack(const sp_vertex_format_info *format, const sp_vi words[4], int component)
{
    int bits = format->bits;
    int first = component * bits;
    sp_vu at_top = (sp_vu)words[first / 32] << (32 - bits - first % 32);
    sp_vi value = (sp_vi)(at_top >> (32 - bits));
    switch (format->encoding) {
    case SP_ENCODING_FLOAT:
        return (sp_vi)sp_widen_half(value);
    case SP_ENCODING_UNORM:
        return (sp_vi)(sp_to_float(value) / (float)((1 << bits) - 1));
    case SP_ENCODING_SNORM: {
        sp_vf scaled = sp_to_float((sp_vi)at_top >> (32 - bits)) / (float)((1 << (bits - 1)) - 1);
        return (sp_vi)sp_max(scaled, sp_splat(-1));
    }
    default:
        return value;
    }
}

static void read_element(const uint8_t *data, const sp_vertex_format_info *format,
                         const addresses *from, int vectors, sp_row rows[4])
{
    bool plain = format->bits == 32 && from->all_valid;
    int distinct = from->all_same ? 1 : vectors;
    for (int i = 0; i < distinct; i++) {
        sp_vi words[4];
        sp_load_records(data, &from->offsets.u[i * SP_LANES], 1, words);
        if (plain) {
            SP_UNROLL
            for (int c = 0; c < 4; c++) {
                SP_INTS(&rows[c])[i] = words[c];
            }
            continue;
        }
        sp_vi packed[4] = {words[0], words[1], words[2], words[3]};
        for (int c = 0; c < format->components; c++) {
            sp_vi value = format->bits == 32 ? packed[c] : unpack(format, packed, c);
            SP_INTS(&rows[c])[i] = value & SP_INTS(&from->valid)[i];
        }
    }
    for (int i = distinct; i < vectors; i++) {
        SP_UNROLL
        for (int c = 0; c < 4; c++) {
            SP_INTS(&rows[c])[i] = SP_INTS(&rows[c])[0];
        }
    }
}

// Components that the format lacks are 0, but for a fourth of 1.
static void fill_missing(const sp_vertex_format_info *format, unsigned wanted, int vectors,
                         sp_row rows[4])
{
    bool integer = format->encoding == SP_ENCODING_UINT || format->encoding == SP_ENCODING_INT;
    sp_vi one = integer ? sp_splat_int(1) : (sp_vi)sp_splat(1);
    for (int c = format->components; wanted >> c; c++) {
        for (int i = 0; i < vectors; i++) {
            SP_INTS(&rows[c])[i] = c == 3 ? one : (sp_vi){0};
        }
    }
}

void sp_fetch_vertices(sp_worker *worker, uint64_t rows, const uint32_t *vertex_ids,
                       const uint32_t *instance_ids, int count)
{
    static const uint8_t nothing[SP_BUFFER_PADDING];
    const sp_cpu_draw *draw = worker->draw;
    const sp_linked_pipeline *state = &draw->pipeline->state;
    int vectors = (count + SP_LANES - 1) / SP_LANES;
    addresses from;
    int addressed_slot = -1;
    for (int location = 0; rows; location++, rows >>= 4) {
        if (!(rows & 15)) {
            continue;
        }
        const sp_linked_element *element = &state->elements[location];
        const sp_vertex_format_info *format = sp_vertex_format_describe(element->format);
        const sp_vertex_slot *slot = &state->slots[element->slot];
        const uint32_t *ids = slot->per_instance ? instance_ids : vertex_ids;
        const sp_cpu_stream *stream = &draw->streams[element->slot];
        uint32_t end = (uint32_t)(element->offset + sp_vertex_format_size(format));
        // While whole vertices are in the buffer, a slot's elements share their addresses.
        if (addressed_slot != element->slot) {
            find_addresses(draw, element->slot, (uint32_t)slot->stride, ids, count, &from);
            addressed_slot = from.all_valid ? element->slot : -1;
        }
        if (addressed_slot < 0) {
            find_addresses(draw, element->slot, end, ids, count, &from);
        }
        sp_row *inputs = &worker->inputs[location * 4];
        read_element(stream->size < end ? nothing : stream->data + element->offset, format, &from,
                     vectors, inputs);
        fill_missing(format, rows & 15, vectors, inputs);
    }
}

void sp_shade_vertices(sp_worker *worker, const sp_cpu_function *function, uint64_t kept,
                       const uint32_t *vertex_ids, const uint32_t *instance_ids, int count)
{
    sp_fetch_vertices(worker, function->inputs_read & ~kept, vertex_ids, instance_ids, count);
    int vectors = (count + SP_LANES - 1) / SP_LANES;
    for (int i = 0; function->system_read && i < vectors; i++) {
        SP_INTS(&worker->system[SP_ROW_VERTEX_ID])[i] = sp_load(&vertex_ids[i * SP_LANES]);
        SP_INTS(&worker->system[SP_ROW_INSTANCE_ID])[i] = sp_load(&instance_ids[i * SP_LANES]);
        SP_INTS(&worker->system[SP_ROW_COVERED])[i] = sp_lane_numbers() < count - i * SP_LANES;
    }
    sp_run_shader(worker, function, SP_VERTEX_STAGE, vectors, -1);
}

#include <southpaw/runtime/lanes_end.h>
