// The sprites scene: one draw of corners that are computed here, because llvmpipe runs its whole
// vertex pipeline again for each instance.
#include "llvmpipe/gl.h"
#include "swarm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char vertex_source[] = "layout(location = 0) in vec2 position;\n"
                                    "layout(location = 1) in vec2 uv;\n"
                                    "layout(location = 2) in vec4 color;\n"
                                    "uniform vec2 to_clip;\n"
                                    "out vec2 coordinates;\n"
                                    "flat out vec4 tint;\n"
                                    "void main() {\n"
                                    "    coordinates = uv;\n"
                                    "    tint = vec4(color.rgb * color.a, color.a);\n"
                                    "    gl_Position = vec4(position * to_clip - 1.0, 0, 1);\n"
                                    "}\n";

static const char fragment_source[] = "in vec2 coordinates;\n"
                                      "flat in vec4 tint;\n"
                                      "uniform sampler2D image;\n"
                                      "out vec4 color;\n"
                                      "void main() {\n"
                                      "    color = texture(image, coordinates) * tint;\n"
                                      "}\n";

typedef struct corner {
    sp_vec2 position;
    sp_vec2 uv;
    uint8_t color[4];
} corner;

static void write_corners(corner *corners, const bench_sprite *sprite, float side)
{
    static const sp_vec2 uvs[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    float cosine = cosf(sprite->rotation) * side;
    float sine = sinf(sprite->rotation) * side;
    sp_color tint = sprite->tint;
    uint8_t color[4] = {(uint8_t)(tint.r * 255 + 0.5f), (uint8_t)(tint.g * 255 + 0.5f),
                        (uint8_t)(tint.b * 255 + 0.5f), (uint8_t)(tint.a * 255 + 0.5f)};
    for (int i = 0; i < 4; i++) {
        float x = uvs[i].x - 0.5f;
        float y = uvs[i].y - 0.5f;
        corners[i].position = (sp_vec2){sprite->position.x + x * cosine - y * sine,
                                        sprite->position.y + x * sine + y * cosine};
        corners[i].uv = uvs[i];
        memcpy(corners[i].color, color, sizeof color);
    }
}

static void draw(void *state, int frame)
{
    (void)frame;
    bench_swarm *swarm = state;
    bench_move_swarm(swarm);
    corner *corners = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    for (int i = 0; i < swarm->count; i++) {
        write_corners(corners + 4 * i, &swarm->sprites[i], swarm->side);
    }
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, 6 * swarm->count, GL_UNSIGNED_INT, NULL);
}

static void make_buffers(size_t sprites)
{
    static const uint32_t quad[6] = {0, 1, 2, 2, 1, 3};
    uint32_t *indices = bench_alloc(sprites, sizeof quad);
    for (size_t i = 0; i < 6 * sprites; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + quad[i % 6];
    }
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    gl_make_buffer(GL_ELEMENT_ARRAY_BUFFER, sprites * sizeof quad, indices, GL_STATIC_DRAW);
    free(indices);
    gl_make_buffer(GL_ARRAY_BUFFER, 4 * sprites * sizeof(corner), NULL, GL_STREAM_DRAW);
    gl_add_attribute(0, 2, GL_FLOAT, sizeof(corner), offsetof(corner, position));
    gl_add_attribute(1, 2, GL_FLOAT, sizeof(corner), offsetof(corner, uv));
    gl_add_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(corner), offsetof(corner, color));
}

// Southpaw's sprites filter premultiplied texels too.
static void make_texture(void)
{
    sp_image *image = bench_make_sprite_image();
    uint8_t *bytes = image->data;
    for (size_t i = 0; i < sp_image_size(image); i++) {
        if (i % 4 != 3) {
            bytes[i] = (uint8_t)((bytes[i] * bytes[i | 3] + 127) / 255);
        }
    }
    gl_make_texture(image, GL_CLAMP_TO_EDGE);
    sp_image_destroy(image);
}

bench_scene gl_load_swarm(const bench_options *options)
{
    bench_swarm *swarm = bench_alloc(1, sizeof *swarm);
    *swarm = bench_make_swarm(options);
    make_buffers((size_t)swarm->count);
    make_texture();
    GLuint program = gl_use_program(vertex_source, fragment_source);
    glUniform2f(glGetUniformLocation(program, "to_clip"), 2 / swarm->size.x, 2 / swarm->size.y);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    sp_color background = swarm->background;
    glClearColor(background.r, background.g, background.b, background.a);
    return (bench_scene){draw, swarm};
}
