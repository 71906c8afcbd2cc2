// A d3dcompiler_47.dll for Wine, which scripts/setup-windows builds. No program ships with it.
//
// Wine 10's own compiler lacks most of what the later stages and `u` registers need. It still gets
// the first try at vertex and pixel shaders, and a newer release of it, a Linux program, the rest.
#include "adapt.h"

#define COBJMACROS
#include <windows.h>

#include <d3dcommon.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SIZE = 4096
};

typedef HRESULT WINAPI compile_function(const void *source, SIZE_T size, const char *name,
                                        const D3D_SHADER_MACRO *macros, ID3DInclude *include,
                                        const char *entry, const char *profile, UINT flags,
                                        UINT effect_flags, ID3DBlob **code, ID3DBlob **messages);
typedef HRESULT(WINAPI *read_function)(const WCHAR *path, ID3DBlob **blob);
typedef LONG(WINAPI *spawn_function)(const char *const *arguments, int wait);

static void (*find(const char *library, const char *name))(void)
{
    return (void (*)(void))GetProcAddress(LoadLibraryA(library), name);
}

// Drive Z: is the root of the Linux file system.
static void name_file(char path[PATH_SIZE], const char *extension)
{
    snprintf(path, PATH_SIZE, "Z:%s/shader-%lu.%s", getenv("SOUTHPAW_WINE_SESSION"),
             GetCurrentThreadId(), extension);
}

static bool write_source(const char *path, const void *source, size_t size, uint32_t *instances)
{
    FILE *file = fopen(path, "wb");
    if (file) {
        *instances = write_adapted_source(file, source, size);
    }
    return file && fclose(file) == 0;
}

static bool write_blob(const char *path, ID3DBlob *blob)
{
    FILE *file = fopen(path, "wb");
    bool written =
        file && fwrite(ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob), 1, file);
    return file && fclose(file) == 0 && written;
}

static bool read_blob(const char *path, ID3DBlob **blob)
{
    WCHAR wide[PATH_SIZE];
    MultiByteToWideChar(CP_ACP, 0, path, -1, wide, PATH_SIZE);
    return SUCCEEDED(((read_function)find("d3dcompiler_46.dll", "D3DReadFileToBlob"))(wide, blob));
}

// Fills in the first argument with one of vkd3d's programs, whose messages go to the standard
// error.
static bool run(const char *program, const char **arguments)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", getenv("SOUTHPAW_VKD3D"), program);
    arguments[0] = path;
    return ((spawn_function)find("ntdll.dll", "__wine_unix_spawnvp"))(arguments, TRUE) == 0;
}

static HRESULT compile_outside(const void *source, SIZE_T size, const char *entry,
                               const char *profile, ID3DBlob **code)
{
    char input[PATH_SIZE];
    char output[PATH_SIZE];
    name_file(input, "in");
    name_file(output, "out");
    const char *from = input + strlen("Z:");
    const char *to = output + strlen("Z:");
    const char *compile[] = {"",      "-xhlsl", "-bdxbc-tpf", "-e", entry, "-p",
                             profile, "-o",     to,           from, NULL};
    const char *sign[] = {"", "--ignore-checksum", "-o", to, "--emit", from, NULL};
    uint32_t instances = 0;
    bool compiled = write_source(input, source, size, &instances) &&
                    run("vkd3d-compiler", compile) && read_blob(output, code);
    if (compiled && patch_bytecode(ID3D10Blob_GetBufferPointer(*code),
                                   ID3D10Blob_GetBufferSize(*code) / sizeof(uint32_t), instances)) {
        compiled = write_blob(input, *code);
        ID3D10Blob_Release(*code);
        compiled = compiled && run("vkd3d-dxbc", sign) && read_blob(output, code);
    }
    remove(input);
    remove(output);
    return compiled ? S_OK : E_FAIL;
}

__declspec(dllexport) compile_function D3DCompile;

HRESULT WINAPI D3DCompile(const void *source, SIZE_T size, const char *name,
                          const D3D_SHADER_MACRO *macros, ID3DInclude *include, const char *entry,
                          const char *profile, UINT flags, UINT effect_flags, ID3DBlob **code,
                          ID3DBlob **messages)
{
    compile_function *own = (compile_function *)find("d3dcompiler_46.dll", "D3DCompile");
    if (strchr("vp", profile[0]) && SUCCEEDED(own(source, size, name, macros, include, entry,
                                                  profile, flags, effect_flags, code, messages))) {
        return S_OK;
    }
    return compile_outside(source, size, entry, profile, code);
}
