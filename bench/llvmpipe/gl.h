// The peer: OpenGL 3.3 on llvmpipe, driven as directly as it can be. Of Southpaw it uses only the
// maths, shapes and mips that make the scenes.
//
// Everything is drawn upside down, so that the first row in memory is the top one. That also makes
// Direct3D's clockwise front faces OpenGL's counter-clockwise ones.
#ifndef SP_BENCH_LLVMPIPE_GL_H
#define SP_BENCH_LLVMPIPE_GL_H

#include "side.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

// Compiles a program and makes it current.
GLuint gl_use_program(const char *vertex_source, const char *fragment_source);

// Makes and binds a texture of all the image's mips.
GLuint gl_make_texture(const sp_image *image, GLint wrap);

// Makes and binds a buffer.
void gl_make_buffer(GLenum target, size_t size, const void *data, GLenum usage);

// Feeds an input from the bound buffer. Integers are normalized.
void gl_add_attribute(GLuint location, int components, GLenum type, size_t stride, size_t offset);

bench_scene gl_load_world(const bench_options *options);
bench_scene gl_load_swarm(const bench_options *options);

#endif
