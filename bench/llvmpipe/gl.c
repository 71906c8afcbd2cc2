#include "llvmpipe/gl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string.h>

struct bench_renderer {
    int width;
    int height;
};

static void make_context(void)
{
    static const EGLint core_profile[] = {EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          3,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    bench_require(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API),
                  "Mesa's EGL cannot start; scripts/install-packages bench installs it");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, core_profile);
    bench_require(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context),
                  "cannot make an OpenGL 3.3 context");
}

static void attach_target(const bench_renderer *renderer, GLenum attachment, GLenum format)
{
    GLuint target;
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, format, renderer->width, renderer->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, target);
}

bench_renderer *bench_start(const bench_options *options)
{
    bench_renderer *renderer = bench_alloc(1, sizeof *renderer);
    *renderer = (bench_renderer){options->width, options->height};
    make_context();
    const char *name = bench_renderer_name(renderer);
    bench_require(strstr(name, "llvmpipe"), "OpenGL is %s, not llvmpipe", name);

    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_target(renderer, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    glViewport(0, 0, renderer->width, renderer->height);
    return renderer;
}

const char *bench_renderer_name(const bench_renderer *renderer)
{
    (void)renderer;
    return (const char *)glGetString(GL_RENDERER);
}

bench_scene bench_load_scene(bench_renderer *renderer, const bench_options *options)
{
    if (strcmp(options->scenes[0], "sprites") == 0) {
        return gl_load_swarm(options);
    }
    attach_target(renderer, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    return gl_load_world(options);
}

void bench_finish_frame(bench_renderer *renderer)
{
    (void)renderer;
    glFinish();
    GLenum error = glGetError();
    bench_require(error == GL_NO_ERROR, "OpenGL error 0x%x", error);
}

sp_image *bench_read_frame(bench_renderer *renderer)
{
    sp_image *image =
        sp_image_create(&(sp_image){.width = renderer->width, .height = renderer->height});
    bench_check(image);
    glReadPixels(0, 0, image->width, image->height, GL_RGBA, GL_UNSIGNED_BYTE, image->data);
    return image;
}

static void attach_shader(GLuint program, GLenum stage, const char *source)
{
    const char *parts[] = {"#version 330 core\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

GLuint gl_use_program(const char *vertex_source, const char *fragment_source)
{
    GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    GLint linked;
    char log[1024] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    bench_require(linked, "GLSL: %s", log);
    glUseProgram(program);
    return program;
}

GLuint gl_make_texture(const sp_image *image, GLint wrap)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    int mips = image->mips > 1 ? image->mips : 1;
    for (int mip = 0; mip < mips; mip++) {
        sp_image level = sp_image_level(image, mip, 0);
        glTexImage2D(GL_TEXTURE_2D, mip, GL_RGBA8, level.width, level.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, level.data);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, mips - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    mips > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void gl_make_buffer(GLenum target, size_t size, const void *data, GLenum usage)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, usage);
}

void gl_add_attribute(GLuint location, int components, GLenum type, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, components, type, type != GL_FLOAT, (GLsizei)stride,
                          (const void *)offset);
}
