// What follows from a description with no device: its lists, its default pose and its bounds.
#include "base/memory.h"
#include "model/record.h"

#include <stdlib.h>

// A small file can show a large mesh at very many nodes. After this many vertices and indices, a
// mesh that has been seen before is measured by its box.
static const int64_t EXACT_BOUNDS_BUDGET = 50000000;

// A skinned or morphed mesh has no such box.
static const int64_t POSED_BUDGET = 250000000;

typedef struct surveyor {
    sp_model *model;
    sp_arena scratch;
    int *first_surfaces; // For each mesh.
    sp_bounds *boxes;    // For each surface, once it is seen.
    bool *seen_surfaces;
    bool *seen_materials;
    bool *seen_joints; // For each node.
    sp_vec3 *positions;
    size_t position_capacity;
    int64_t work;
} surveyor;

// --- The default pose ---

static sp_vec3 bend(const sp_influence *influences, int sets, const sp_mat4 *joints, sp_vec3 point)
{
    sp_vec3 sum = {0};
    float total = 0;
    for (int i = 0; i < 4 * sets; i++) {
        float weight = influences[i / 4].weights[i % 4];
        if (weight > 0) {
            sp_vec3 moved = sp_vec3_transform_point(point, joints[influences[i / 4].joints[i % 4]]);
            sum = sp_vec3_add(sum, sp_vec3_scale(moved, weight));
            total += weight;
        }
    }
    return total > 0 ? (sp_vec3){sum.x / total, sum.y / total, sum.z / total}
                     : sp_vec3_transform_point(point, joints[0]);
}

static int influence_sets(const sp_geometry *geometry)
{
    return geometry->influence_sets ? geometry->influence_sets : 1;
}

void sp_model_pose_part(const sp_model *model, const sp_shown_surface *part, sp_vec3 *positions)
{
    const sp_geometry *geometry = &part->surface->geometry;
    const sp_model_node *node = &model->file.nodes[part->node];
    for (int i = 0; i < geometry->vertex_count; i++) {
        positions[i] = geometry->vertices[i].position;
    }
    for (int target = 0; node->weights && target < geometry->target_count; target++) {
        const sp_vec3 *moves = geometry->targets[target].positions;
        float weight = node->weights[target];
        for (int i = 0; moves && weight != 0 && i < geometry->vertex_count; i++) {
            positions[i] = sp_vec3_add(positions[i], sp_vec3_scale(moves[i], weight));
        }
    }
    bool skinned = sp_part_is_skinned(model, part);
    int sets = influence_sets(geometry);
    for (int i = 0; i < geometry->vertex_count; i++) {
        positions[i] = skinned ? bend(geometry->influences + (size_t)i * sets, sets,
                                      model->joint_matrices[node->skin], positions[i])
                               : sp_vec3_transform_point(positions[i], model->worlds[part->node]);
    }
}

// --- Nodes ---

static bool is_finite(sp_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static bool place_nodes(surveyor *survey)
{
    sp_model *model = survey->model;
    int count = model->file.node_count;
    int *depths = sp_arena_alloc(&survey->scratch, (size_t)count, sizeof *depths);
    model->worlds = sp_model_alloc(model, count, sizeof *model->worlds);
    if (!depths || !model->worlds) {
        return false;
    }
    sp_mat4 base = model->z_up ? sp_model_z_to_y() : sp_mat4_identity();
    for (int i = 0; i < count; i++) {
        const sp_model_node *node = &model->file.nodes[i];
        bool is_root = node->parent == SP_NONE;
        depths[i] = is_root ? 1 : depths[node->parent] + 1;
        if (depths[i] > SP_MAX_MODEL_DEPTH) {
            return sp_fail("its nodes are nested beyond the limit of %d", SP_MAX_MODEL_DEPTH);
        }
        model->worlds[i] =
            sp_mat4_multiply(node->transform, is_root ? base : model->worlds[node->parent]);
    }
    return true;
}

static bool allocate_lists(surveyor *survey)
{
    sp_model *model = survey->model;
    const sp_model_description *file = &model->file;
    int64_t parts = 0;
    int cameras = 0;
    int lights = 0;
    for (int i = 0; i < file->node_count; i++) {
        const sp_model_node *node = &file->nodes[i];
        parts += node->mesh == SP_NONE ? 0 : file->meshes[node->mesh].surface_count;
        cameras += node->camera != NULL;
        lights += node->light != NULL;
    }
    if (parts > SP_MAX_MODEL_PARTS) {
        return sp_fail("its nodes show more meshes than the limit of %d", SP_MAX_MODEL_PARTS);
    }
    model->parts = sp_model_alloc(model, (int)parts, sizeof *model->parts);
    model->cameras = sp_model_alloc(model, cameras, sizeof *model->cameras);
    model->lights = sp_model_alloc(model, lights, sizeof *model->lights);
    survey->first_surfaces =
        sp_arena_alloc(&survey->scratch, (size_t)file->mesh_count, sizeof(int));
    return model->parts && model->cameras && model->lights && survey->first_surfaces;
}

static void fill_lists(const surveyor *survey)
{
    sp_model *model = survey->model;
    const sp_model_description *file = &model->file;
    for (int i = 0; i < file->mesh_count; i++) {
        survey->first_surfaces[i] = model->surface_count;
        model->surface_count += file->meshes[i].surface_count;
    }
    for (int i = 0; i < file->node_count; i++) {
        const sp_model_node *node = &file->nodes[i];
        if (node->camera) {
            model->cameras[model->camera_count++] = i;
        }
        if (node->light) {
            model->lights[model->light_count++] = i;
        }
        for (int j = 0; node->mesh != SP_NONE && j < file->meshes[node->mesh].surface_count; j++) {
            model->parts[model->part_count++] = (sp_shown_surface){
                i, survey->first_surfaces[node->mesh] + j, &file->meshes[node->mesh].surfaces[j]};
        }
    }
}

// --- Parts ---

static int count_once(bool *seen)
{
    int count = !*seen;
    *seen = true;
    return count;
}

static bool find_joint_matrices(const surveyor *survey, int index)
{
    sp_model *model = survey->model;
    const sp_model_skin *skin = &model->file.skins[index];
    if (skin->joint_count == 0) {
        return sp_fail("a skin has no joints");
    }
    sp_mat4 *matrices = sp_model_alloc(model, skin->joint_count, sizeof *matrices);
    for (int i = 0; matrices && i < skin->joint_count; i++) {
        matrices[i] = sp_mat4_multiply(skin->inverse_binds[i], model->worlds[skin->joints[i]]);
        model->info.joints += count_once(&survey->seen_joints[skin->joints[i]]);
    }
    model->joint_matrices[index] = matrices;
    return matrices != NULL;
}

static const char *mesh_name(const sp_model *model, const sp_shown_surface *part)
{
    return model->file.meshes[model->file.nodes[part->node].mesh].name;
}

static bool prepare_skin(const surveyor *survey, const sp_shown_surface *part)
{
    const sp_model *model = survey->model;
    const sp_geometry *geometry = &part->surface->geometry;
    int skin = model->file.nodes[part->node].skin;
    size_t count = 4 * (size_t)geometry->vertex_count * influence_sets(geometry);
    for (size_t i = 0; i < count; i++) {
        const sp_influence *influence = &geometry->influences[i / 4];
        if (influence->weights[i % 4] > 0 &&
            influence->joints[i % 4] >= model->file.skins[skin].joint_count) {
            return sp_fail("mesh \"%s\" names a joint that its skin lacks", mesh_name(model, part));
        }
    }
    return model->joint_matrices[skin] || find_joint_matrices(survey, skin);
}

static int corner_count(const sp_geometry *geometry)
{
    return geometry->indices ? geometry->index_count : geometry->vertex_count;
}

static bool measure_exactly(surveyor *survey, const sp_shown_surface *part)
{
    sp_model *model = survey->model;
    const sp_geometry *geometry = &part->surface->geometry;
    if (!SP_RESERVE(survey->positions, survey->position_capacity, geometry->vertex_count) ||
        (sp_part_is_skinned(model, part) && !prepare_skin(survey, part))) {
        return false;
    }
    sp_model_pose_part(model, part, survey->positions);
    sp_bounds box = sp_bounds_empty();
    int corners = corner_count(geometry);
    for (int i = 0; i < corners; i++) {
        uint32_t vertex = geometry->indices ? geometry->indices[i] : (uint32_t)i;
        if (!is_finite(survey->positions[vertex])) {
            return sp_fail("mesh \"%s\" has a vertex that is not at a finite position",
                           mesh_name(model, part));
        }
        model->info.bounds = sp_bounds_add(model->info.bounds, survey->positions[vertex]);
        box = sp_bounds_add(box, geometry->vertices[vertex].position);
    }
    survey->boxes[part->number] = box;
    return true;
}

static bool measure(surveyor *survey, const sp_shown_surface *part)
{
    sp_model *model = survey->model;
    const sp_geometry *geometry = &part->surface->geometry;
    if (!survey->seen_surfaces[part->number]) {
        return measure_exactly(survey, part);
    }
    bool is_rigid = !sp_part_is_skinned(model, part) && !model->file.nodes[part->node].weights;
    if (is_rigid && survey->work > EXACT_BOUNDS_BUDGET) {
        sp_bounds box = sp_bounds_transform(survey->boxes[part->number], model->worlds[part->node]);
        model->info.bounds = sp_bounds_merge(model->info.bounds, box);
        return (is_finite(box.min) && is_finite(box.max)) || measure_exactly(survey, part);
    }
    survey->work += (int64_t)geometry->vertex_count + corner_count(geometry);
    if (!is_rigid && survey->work > POSED_BUDGET) {
        return sp_fail(
            "it repeats posed meshes beyond the limit of %d million vertices and indices",
            (int)(POSED_BUDGET / 1000000));
    }
    return measure_exactly(survey, part);
}

static void count_part(const surveyor *survey, const sp_shown_surface *part)
{
    sp_model_info *info = &survey->model->info;
    const sp_geometry *geometry = &part->surface->geometry;
    if (geometry->topology == SP_TOPOLOGY_POINTS) {
        info->points += corner_count(geometry);
    } else if (geometry->topology == SP_TOPOLOGY_LINES) {
        info->lines += corner_count(geometry) / 2;
    } else {
        info->triangles += corner_count(geometry) / 3;
    }
    if (geometry->target_count > info->morph_targets) {
        info->morph_targets = geometry->target_count;
    }
    info->meshes += count_once(&survey->seen_surfaces[part->number]);
    if (part->surface->material != SP_NONE) {
        info->materials += count_once(&survey->seen_materials[part->surface->material]);
    }
}

static bool survey_parts(surveyor *survey)
{
    sp_model *model = survey->model;
    const sp_model_description *file = &model->file;
    sp_arena *scratch = &survey->scratch;
    model->joint_matrices = (sp_mat4 **)sp_model_alloc(model, file->skin_count, sizeof(sp_mat4 *));
    survey->boxes = sp_arena_alloc(scratch, (size_t)model->surface_count, sizeof(sp_bounds));
    survey->seen_surfaces = sp_arena_alloc(scratch, (size_t)model->surface_count, sizeof(bool));
    survey->seen_materials = sp_arena_alloc(scratch, (size_t)file->material_count, sizeof(bool));
    survey->seen_joints = sp_arena_alloc(scratch, (size_t)file->node_count, sizeof(bool));
    if (!model->joint_matrices || !survey->boxes || !survey->seen_surfaces ||
        !survey->seen_materials || !survey->seen_joints) {
        return false;
    }
    for (int i = 0; i < model->part_count; i++) {
        if (!measure(survey, &model->parts[i])) {
            return false;
        }
        count_part(survey, &model->parts[i]);
    }
    return model->part_count > 0 || sp_fail("the file holds no triangles, lines or points");
}

bool sp_model_survey(sp_model *model)
{
    surveyor survey = {.model = model};
    model->info = (sp_model_info){.bounds = sp_bounds_empty(),
                                  .nodes = model->file.node_count - model->file.added_node_count};
    bool done = place_nodes(&survey) && allocate_lists(&survey);
    if (done) {
        fill_lists(&survey);
        done = survey_parts(&survey);
    }
    free(survey.positions);
    sp_arena_free(&survey.scratch);
    return done;
}
