// A d3dcompiler_47.dll for Wine, which scripts/setup-windows builds. No program ships with it.
//
// Wine 10's own compiler lacks most of what the later stages and `u` registers need. It still gets
// the first try at vertex and pixel shaders, and a newer release of it, a Linux program, the rest.
#include <windows.h>

#include <d3dcommon.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SIZE = 4096
};

typedef HRESULT(WINAPI *compile_function)(const void *source, SIZE_T size, const char *name,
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

static bool write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

// Its messages go to the standard error.
static HRESULT compile_outside(const void *source, SIZE_T size, const char *entry,
                               const char *profile, ID3DBlob **code)
{
    char input[PATH_SIZE];
    char output[PATH_SIZE];
    name_file(input, "hlsl");
    name_file(output, "dxbc");
    const char *const arguments[] = {getenv("SOUTHPAW_VKD3D_COMPILER"),
                                     "-xhlsl",
                                     "-bdxbc-tpf",
                                     "-e",
                                     entry,
                                     "-p",
                                     profile,
                                     "-o",
                                     output + 2,
                                     input + 2,
                                     NULL};
    spawn_function spawn = (spawn_function)find("ntdll.dll", "__wine_unix_spawnvp");
    read_function read = (read_function)find("d3dcompiler_46.dll", "D3DReadFileToBlob");
    WCHAR wide[PATH_SIZE];
    MultiByteToWideChar(CP_ACP, 0, output, -1, wide, PATH_SIZE);
    bool compiled = write_file(input, source, size) && spawn(arguments, TRUE) == 0;
    HRESULT result = compiled ? read(wide, code) : E_FAIL;
    remove(input);
    remove(output);
    return result;
}

__declspec(dllexport) HRESULT WINAPI
    D3DCompile(const void *source, SIZE_T size, const char *name, const D3D_SHADER_MACRO *macros,
               ID3DInclude *include, const char *entry, const char *profile, UINT flags,
               UINT effect_flags, ID3DBlob **code, ID3DBlob **messages)
{
    compile_function own = (compile_function)find("d3dcompiler_46.dll", "D3DCompile");
    if (strchr("vp", profile[0]) && SUCCEEDED(own(source, size, name, macros, include, entry,
                                                  profile, flags, effect_flags, code, messages))) {
        return S_OK;
    }
    return compile_outside(source, size, entry, profile, code);
}
