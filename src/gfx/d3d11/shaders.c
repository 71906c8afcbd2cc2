// Compiling shaders with D3DCompile, once each.
#include "gfx/d3d11/internal.h"
#include "gfx/d3d11/linkage.h"

#include <d3dcompiler.h>

static void release_shader(const sp_d3d11_shader *shader)
{
    sp_d3d11_release(shader->bytecode);
    sp_d3d11_release(shader->vertex);
    sp_d3d11_release(shader->pixel);
}

// Warnings could fill the message before its first error. Wine marks errors by their codes alone.
static const char *first_error(ID3DBlob *messages)
{
    const char *text = messages ? ID3D10Blob_GetBufferPointer(messages) : "";
    const char *error = strstr(text, ": error");
    error = error ? error : strstr(text, ": E");
    while (error && error > text && error[-1] != '\n') {
        error--;
    }
    return error ? error : text;
}

static bool compile(const sp_linked_pipeline *linked, int stage, ID3DBlob **bytecode)
{
    char *source = sp_d3d11_linked_source(linked, stage);
    if (!source) {
        return false;
    }
    const char *name = linked->shaders[stage]->name;
    const char *profile = stage == SP_VERTEX_STAGE ? "vs_5_0" : "ps_5_0";
    ID3DBlob *messages = NULL;
    HRESULT result = D3DCompile(source, strlen(source), "generated.hlsl", NULL, NULL, "main",
                                profile, D3DCOMPILE_OPTIMIZATION_LEVEL1, 0, bytecode, &messages);
    if (FAILED(result)) {
        sp_fail("D3DCompile refused %s (0x%08lx): %s", name, (unsigned long)result,
                first_error(messages));
    }
    sp_d3d11_release(messages);
    free(source);
    return SUCCEEDED(result);
}

static bool create(sp_d3d11_device *device, sp_d3d11_shader *shader, int stage)
{
    const void *code = ID3D10Blob_GetBufferPointer(shader->bytecode);
    SIZE_T size = ID3D10Blob_GetBufferSize(shader->bytecode);
    HRESULT result =
        stage == SP_VERTEX_STAGE
            ? ID3D11Device_CreateVertexShader(device->device, code, size, NULL, &shader->vertex)
            : ID3D11Device_CreatePixelShader(device->device, code, size, NULL, &shader->pixel);
    if (!sp_d3d11_check(device, result, "make a shader")) {
        return false;
    }
    sp_d3d11_set_name(shader->vertex ? (void *)shader->vertex : (void *)shader->pixel,
                      shader->source->name);
    return true;
}

static sp_d3d11_shader key_of(const sp_shader *const *shaders, int stage)
{
    return (sp_d3d11_shader){
        .source = shaders[stage],
        .consumer = stage + 1 < SP_STAGE_COUNT ? shaders[stage + 1] : NULL,
    };
}

static sp_d3d11_shader *find(sp_d3d11_device *device, sp_d3d11_shader key)
{
    for (size_t i = 0; i < device->shader_count; i++) {
        sp_d3d11_shader *known = &device->shaders[i];
        if (known->source == key.source && known->consumer == key.consumer) {
            return known;
        }
    }
    return NULL;
}

const sp_d3d11_shader *sp_d3d11_use_shader(sp_d3d11_device *device,
                                           const sp_linked_pipeline *linked, int stage)
{
    sp_d3d11_shader wanted = key_of(linked->shaders, stage);
    sp_d3d11_shader *shader = find(device, wanted);
    if (!shader) {
        if (!SP_RESERVE(device->shaders, device->shader_capacity, device->shader_count + 1) ||
            !compile(linked, stage, &wanted.bytecode) || !create(device, &wanted, stage)) {
            release_shader(&wanted);
            return NULL;
        }
        shader = &device->shaders[device->shader_count++];
        *shader = wanted;
    }
    shader->users++;
    return shader;
}

void sp_d3d11_leave_shader(sp_d3d11_device *device, const sp_shader *const *shaders, int stage)
{
    sp_d3d11_shader *shader = find(device, key_of(shaders, stage));
    bool run_time = shader->source->life || (shader->consumer && shader->consumer->life);
    if (--shader->users == 0 && run_time) {
        release_shader(shader);
        *shader = device->shaders[--device->shader_count];
    }
}

void sp_d3d11_release_shaders(sp_d3d11_device *device)
{
    for (size_t i = 0; i < device->shader_count; i++) {
        release_shader(&device->shaders[i]);
    }
    free(device->shaders);
}
