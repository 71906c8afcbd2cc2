// Compiling shaders with D3DCompile, once each.
#include "gfx/d3d11/internal.h"
#include "gfx/d3d11/linkage.h"

#include <stddef.h>

// These methods differ only in the type of what they make.
typedef HRESULT(STDMETHODCALLTYPE *shader_creator)(ID3D11Device *device, const void *code,
                                                   SIZE_T size, ID3D11ClassLinkage *linkage,
                                                   ID3D11DeviceChild **shader);

static const size_t creators[SP_STAGE_COUNT] = {
    [SP_VERTEX_STAGE] = offsetof(ID3D11DeviceVtbl, CreateVertexShader),
    [SP_PIXEL_STAGE] = offsetof(ID3D11DeviceVtbl, CreatePixelShader),
    [SP_GEOMETRY_STAGE] = offsetof(ID3D11DeviceVtbl, CreateGeometryShader),
    [SP_HULL_STAGE] = offsetof(ID3D11DeviceVtbl, CreateHullShader),
    [SP_DOMAIN_STAGE] = offsetof(ID3D11DeviceVtbl, CreateDomainShader),
    [SP_COMPUTE_STAGE] = offsetof(ID3D11DeviceVtbl, CreateComputeShader),
};

// Were it linked, a program could not start without it, even on another back end. It stays loaded.
bool sp_d3d11_load_compiler(sp_d3d11_device *device)
{
    HMODULE library = LoadLibraryExW(L"d3dcompiler_47.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    FARPROC address = library ? GetProcAddress(library, "D3DCompile") : NULL;
    memcpy(&device->compile, &address, sizeof address);
    return address || sp_fail("the shader compiler, d3dcompiler_47.dll, is missing or broken");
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

static ID3DBlob *compile(const sp_d3d11_device *device, const char *hlsl, int stage,
                         const char *name)
{
    ID3DBlob *bytecode = NULL;
    ID3DBlob *messages = NULL;
    HRESULT result = device->compile(hlsl, strlen(hlsl), "generated.hlsl", NULL, NULL, "main",
                                     sp_stage_table[stage].profile, D3DCOMPILE_OPTIMIZATION_LEVEL1,
                                     0, &bytecode, &messages);
    if (FAILED(result)) {
        sp_fail("D3DCompile refused %s (0x%08lx): %s", name, (unsigned long)result,
                first_error(messages));
    }
    sp_d3d11_release(messages);
    return SUCCEEDED(result) ? bytecode : NULL;
}

bool sp_d3d11_compile(sp_d3d11_device *device, const char *hlsl, int stage, const char *name,
                      ID3D11DeviceChild **object, ID3DBlob **bytecode)
{
    ID3DBlob *code = compile(device, hlsl, stage, name);
    if (!code) {
        return false;
    }
    shader_creator create;
    memcpy(&create, (const char *)device->device->lpVtbl + creators[stage], sizeof create);
    HRESULT result = create(device->device, ID3D10Blob_GetBufferPointer(code),
                            ID3D10Blob_GetBufferSize(code), NULL, object);
    if (bytecode) {
        *bytecode = code;
    } else {
        sp_d3d11_release(code);
    }
    if (!sp_d3d11_check(device, result, "make a shader")) {
        return false;
    }
    sp_d3d11_set_name(*object, name);
    return true;
}

static void destroy(sp_d3d11_shader *shader)
{
    sp_d3d11_release(shader->bytecode);
    sp_d3d11_release(shader->object);
    free(shader->macros);
    free(shader);
}

static sp_d3d11_shader *add(sp_d3d11_device *device, const sp_shader *source, char *macros)
{
    sp_d3d11_shader *shader = sp_alloc(1, sizeof *shader);
    if (!shader) {
        free(macros);
        return NULL;
    }
    *shader = (sp_d3d11_shader){source, macros, .users = 1, .next = device->shaders};
    char *hlsl = sp_d3d11_linked_source(source, macros);
    bool compiled = hlsl && sp_d3d11_compile(device, hlsl, sp_stage_row(source->stage),
                                             source->name, &shader->object, &shader->bytecode);
    free(hlsl);
    if (!compiled) {
        destroy(shader);
        return NULL;
    }
    device->shaders = shader;
    return shader;
}

sp_d3d11_shader *sp_d3d11_use_shader(sp_d3d11_device *device, const sp_shader *source, char *macros)
{
    if (!macros) {
        return NULL;
    }
    for (sp_d3d11_shader *known = device->shaders; known; known = known->next) {
        if (known->source == source && strcmp(known->macros, macros) == 0) {
            free(macros);
            known->users++;
            return known;
        }
    }
    return add(device, source, macros);
}

void sp_d3d11_leave_shader(sp_d3d11_device *device, sp_d3d11_shader *shader)
{
    if (!shader || --shader->users > 0 || !shader->source->life) {
        return;
    }
    sp_d3d11_shader **link = &device->shaders;
    while (*link != shader) {
        link = &(*link)->next;
    }
    *link = shader->next;
    destroy(shader);
}

void sp_d3d11_release_shaders(sp_d3d11_device *device)
{
    while (device->shaders) {
        sp_d3d11_shader *shader = device->shaders;
        device->shaders = shader->next;
        destroy(shader);
    }
}
