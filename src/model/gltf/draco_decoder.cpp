#include "draco_decoder.h"

#include <draco/compression/decode.h>

struct sp_draco_mesh : draco::Mesh {
};

sp_draco_mesh *sp_draco_decode(const void *bytes, size_t size)
{
    sp_draco_mesh *mesh = nullptr;
    try {
        mesh = new sp_draco_mesh;
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        if (draco::Decoder()
                .DecodeBufferToGeometry(&buffer, static_cast<draco::Mesh *>(mesh))
                .ok()) {
            return mesh;
        }
    } catch (...) {
        // Nothing may unwind through C.
    }
    delete mesh;
    return nullptr;
}

void sp_draco_destroy(sp_draco_mesh *mesh)
{
    delete mesh;
}

size_t sp_draco_vertex_count(const sp_draco_mesh *mesh)
{
    return mesh->num_points();
}

size_t sp_draco_index_count(const sp_draco_mesh *mesh)
{
    return size_t{3} * mesh->num_faces();
}

void sp_draco_copy_indices(const sp_draco_mesh *mesh, uint32_t *indices)
{
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (draco::PointIndex corner : mesh->face(face)) {
            *indices++ = corner.value();
        }
    }
}

bool sp_draco_copy_attribute(const sp_draco_mesh *mesh, uint32_t id, int width, float *numbers,
                             bool *are_integers)
{
    const draco::PointAttribute *attribute = mesh->GetAttributeByUniqueId(id);
    if (!attribute ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->num_points())) {
        return false;
    }
    // The accessor says whether they are fractions, and Draco's own flag may differ.
    draco::GeometryAttribute plain = *attribute;
    plain.set_normalized(false);
    *are_integers = draco::IsDataTypeIntegral(plain.data_type());
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, numbers += width) {
        draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !plain.ConvertValue(value, static_cast<int8_t>(width), numbers)) {
            return false;
        }
    }
    return true;
}
