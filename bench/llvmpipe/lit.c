// The lit scenes: one instanced draw of static buffers for each part.
#include "llvmpipe/gl.h"
#include "world.h"

static const char vertex_source[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec3 normal;\n"
                                    "layout(location = 2) in vec2 uv;\n"
                                    "layout(location = 3) in vec3 offset;\n"
                                    "uniform mat4 view_projection;\n"
                                    "out vec3 world_position, world_normal;\n"
                                    "out vec2 coordinates;\n"
                                    "void main() {\n"
                                    "    world_position = position + offset;\n"
                                    "    world_normal = normal;\n"
                                    "    coordinates = uv;\n"
                                    "    gl_Position = view_projection * vec4(world_position, 1);\n"
                                    "}\n";

// Written for exactly two white lights, which Southpaw's general shader cannot assume.
static const char fragment_source[] =
    "in vec3 world_position, world_normal;\n"
    "in vec2 coordinates;\n"
    "uniform sampler2D image;\n"
    "uniform vec3 eye, sun_direction, lamp_position, lamp_attenuation, shades;\n"
    "uniform float lamp_range, power;\n"
    "out vec4 color;\n"
    "vec2 light(vec3 to_light, vec3 n, vec3 reflected) {\n"
    "    float facing = dot(n, to_light);\n"
    "    float shine = pow(max(dot(reflected, to_light), 0.0), power);\n"
    "    return facing > 0.0 ? vec2(facing, shine) : vec2(0);\n"
    "}\n"
    "void main() {\n"
    "    vec3 n = normalize(world_normal);\n"
    "    vec3 reflected = reflect(normalize(world_position - eye), n);\n"
    "    vec3 to_lamp = lamp_position - world_position;\n"
    "    float d = length(to_lamp);\n"
    "    float reached = float(d <= lamp_range);\n"
    "    float fade = reached / dot(lamp_attenuation, vec3(1, d, d * d));\n"
    "    vec2 sum = light(-sun_direction, n, reflected) +\n"
    "               light(to_lamp / d, n, reflected) * fade;\n"
    "    vec4 texel = texture(image, coordinates);\n"
    "    float matte = shades.x * (1.0 + reached) + shades.y * sum.x;\n"
    "    color = vec4(texel.rgb * matte + shades.z * sum.y, texel.a);\n"
    "}\n";

typedef struct lit_scene {
    bench_world world;
    GLuint textures[BENCH_MAX_TEXTURES];
    GLuint arrays[BENCH_MAX_PARTS];
    int index_counts[BENCH_MAX_PARTS];
    GLint view_projection;
    GLint eye;
} lit_scene;

// The rotation is baked into the vertices, so that an instance is only an offset.
static void upload_part(lit_scene *scene, int index)
{
    const bench_part *part = &scene->world.parts[index];
    sp_geometry *geometry = sp_geometry_create(&part->shape);
    bench_check(geometry);
    for (int i = 0; part->rotation.w != 0 && i < geometry->vertex_count; i++) {
        sp_vertex *vertex = &geometry->vertices[i];
        vertex->position = sp_vec3_rotate(vertex->position, part->rotation);
        vertex->normal = sp_vec3_rotate(vertex->normal, part->rotation);
    }
    glGenVertexArrays(1, &scene->arrays[index]);
    glBindVertexArray(scene->arrays[index]);
    gl_make_buffer(GL_ELEMENT_ARRAY_BUFFER, geometry->index_count * sizeof(uint32_t),
                   geometry->indices, GL_STATIC_DRAW);
    gl_make_buffer(GL_ARRAY_BUFFER, geometry->vertex_count * sizeof(sp_vertex), geometry->vertices,
                   GL_STATIC_DRAW);
    gl_add_attribute(0, 3, GL_FLOAT, sizeof(sp_vertex), offsetof(sp_vertex, position));
    gl_add_attribute(1, 3, GL_FLOAT, sizeof(sp_vertex), offsetof(sp_vertex, normal));
    gl_add_attribute(2, 2, GL_FLOAT, sizeof(sp_vertex), offsetof(sp_vertex, uv));
    gl_make_buffer(GL_ARRAY_BUFFER, part->count * sizeof(sp_vec3), part->positions, GL_STATIC_DRAW);
    gl_add_attribute(3, 3, GL_FLOAT, sizeof(sp_vec3), 0);
    glVertexAttribDivisor(3, 1);
    scene->index_counts[index] = geometry->index_count;
    sp_geometry_destroy(geometry);
}

static void set_vector(GLuint program, const char *name, sp_vec3 value)
{
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

static void set_lighting(GLuint program, const bench_world *world)
{
    set_vector(program, "sun_direction", world->sun_direction);
    set_vector(program, "lamp_position", world->lamp_position);
    set_vector(program, "lamp_attenuation", world->lamp_attenuation);
    set_vector(program, "shades",
               (sp_vec3){world->material.ambient * world->light.ambient,
                         world->material.diffuse * world->light.diffuse,
                         world->material.specular * world->light.specular});
    glUniform1f(glGetUniformLocation(program, "lamp_range"), world->lamp_range);
    glUniform1f(glGetUniformLocation(program, "power"), world->power);
}

static void draw(void *state, int frame)
{
    static const sp_mat4 to_opengl = {{{1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 2, 0}, {0, 0, -1, 1}}};
    const lit_scene *scene = state;
    const bench_world *world = &scene->world;
    sp_camera camera = bench_camera(world->eye, frame);
    sp_mat4 matrix = sp_mat4_multiply(sp_camera_view_projection(&camera, world->size), to_opengl);
    glUniformMatrix4fv(scene->view_projection, 1, GL_FALSE, matrix.m[0]);
    glUniform3f(scene->eye, camera.position.x, camera.position.y, camera.position.z);

    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    for (int i = 0; i < world->part_count; i++) {
        glBindTexture(GL_TEXTURE_2D, scene->textures[world->parts[i].texture]);
        glBindVertexArray(scene->arrays[i]);
        glDrawElementsInstanced(GL_TRIANGLES, scene->index_counts[i], GL_UNSIGNED_INT, NULL,
                                world->parts[i].count);
    }
}

bench_scene gl_load_world(const bench_options *options)
{
    lit_scene *scene = bench_alloc(1, sizeof *scene);
    scene->world = bench_make_world(options);
    for (int i = 0; i < scene->world.texture_count; i++) {
        sp_image *image = bench_make_texture(i);
        scene->textures[i] = gl_make_texture(image, GL_REPEAT);
        sp_image_destroy(image);
    }
    for (int i = 0; i < scene->world.part_count; i++) {
        upload_part(scene, i);
    }
    GLuint program = gl_use_program(vertex_source, fragment_source);
    set_lighting(program, &scene->world);
    scene->view_projection = glGetUniformLocation(program, "view_projection");
    scene->eye = glGetUniformLocation(program, "eye");
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return (bench_scene){draw, scene};
}
