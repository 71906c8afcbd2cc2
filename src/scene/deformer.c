#include "scene/deformer.h"

#include "base/memory.h"

#include <stdlib.h>

// Of a buffer.
#define MOST_BYTES ((uint64_t)1 << 30)

static bool check_count(const char *field, int count, const sp_geometry *geometry, size_t size)
{
    int most = (int)(MOST_BYTES / size / (uint64_t)geometry->vertex_count);
    return (count >= 0 && count <= most) ||
           sp_fail("%s is %d, but with %d vertices must be from 0 to %d", field, count,
                   geometry->vertex_count, most);
}

// A vertex with no weight at all follows its first joint.
static bool copy_weights(sp_deformer *deformer, sp_influence *to, const sp_influence *from)
{
    int count = 4 * deformer->influence_sets;
    double total = 0;
    for (int i = 0; i < count; i++) {
        if (!sp_check_amount("a weight", from[i / 4].weights[i % 4])) {
            return false;
        }
        total += from[i / 4].weights[i % 4];
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        float weight = total > 0 ? (float)(from[i / 4].weights[i % 4] / total) : (float)(i == 0);
        uint16_t joint = from[i / 4].joints[i % 4];
        if (weight > 0) {
            to[kept / 4].joints[kept % 4] = joint;
            to[kept / 4].weights[kept % 4] = weight;
            kept++;
            deformer->joints_needed =
                joint < deformer->joints_needed ? deformer->joints_needed : joint + 1;
        }
    }
    return true;
}

static bool copy_influences(sp_deformer *deformer, const sp_geometry *geometry)
{
    deformer->influence_sets = geometry->influence_sets ? geometry->influence_sets : 1;
    if (!check_count("influence_sets", deformer->influence_sets, geometry, sizeof(sp_influence))) {
        return false;
    }
    size_t sets = (size_t)deformer->influence_sets;
    deformer->influences = sp_alloc((size_t)geometry->vertex_count * sets, sizeof(sp_influence));
    for (int i = 0; deformer->influences && i < geometry->vertex_count; i++) {
        size_t first = (size_t)i * sets;
        if (!copy_weights(deformer, deformer->influences + first, geometry->influences + first)) {
            return sp_fail("vertex %d: %s", i, sp_error());
        }
    }
    return deformer->influences != NULL;
}

static bool copy_target(sp_vertex_change *changes, sp_vec4 *reach, const sp_morph_target *target,
                        int vertex_count)
{
    for (int i = 0; i < vertex_count; i++) {
        sp_vertex_change *change = &changes[i];
        change->position = target->positions ? target->positions[i] : (sp_vec3){0};
        change->normal = target->normals ? target->normals[i] : (sp_vec3){0};
        change->tangent = target->tangents ? target->tangents[i] : (sp_vec3){0};
        if (!sp_check_vec3("position", change->position)) {
            return sp_fail("vertex %d: %s", i, sp_error());
        }
        sp_vec3 size = sp_narrow(sp_vec4_abs(sp_widen(change->position)));
        *reach = sp_widen(sp_vec3_max(sp_narrow(*reach), size));
    }
    return true;
}

static bool copy_targets(sp_deformer *deformer, const sp_geometry *geometry)
{
    if (!check_count("target_count", geometry->target_count, geometry, sizeof(sp_vertex_change)) ||
        !(geometry->targets || sp_fail("target_count is set, but targets is NULL"))) {
        return false;
    }
    size_t vertices = (size_t)geometry->vertex_count;
    size_t targets = (size_t)geometry->target_count;
    deformer->target_count = geometry->target_count;
    deformer->changes = sp_alloc(vertices * targets, sizeof *deformer->changes);
    deformer->reaches = sp_alloc(targets, sizeof *deformer->reaches);
    if (!deformer->changes || !deformer->reaches) {
        return false;
    }
    for (size_t i = 0; i < targets; i++) {
        if (!copy_target(deformer->changes + i * vertices, &deformer->reaches[i],
                         &geometry->targets[i], geometry->vertex_count)) {
            return sp_fail("target %zu: %s", i, sp_error());
        }
    }
    return true;
}

sp_deformer *sp_deformer_create(const sp_geometry *geometry)
{
    sp_deformer *deformer = sp_alloc(1, sizeof *deformer);
    if (deformer && (!geometry->influences || copy_influences(deformer, geometry)) &&
        (!geometry->target_count || copy_targets(deformer, geometry))) {
        deformer->posed_positions = sp_alloc((size_t)geometry->vertex_count, sizeof(sp_vec3));
        if (deformer->posed_positions) {
            return deformer;
        }
    }
    sp_deformer_destroy(deformer, NULL);
    return NULL;
}

void sp_deformer_destroy(sp_deformer *deformer, sp_device *device)
{
    if (deformer) {
        sp_buffer_destroy(device, deformer->influence_buffer);
        sp_buffer_destroy(device, deformer->change_buffer);
        free(deformer->influences);
        free(deformer->changes);
        free(deformer->reaches);
        free(deformer->posed_positions);
        sp_free_aligned(deformer->joint_boxes);
        free(deformer);
    }
}
