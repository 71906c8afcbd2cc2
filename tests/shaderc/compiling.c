#include "compiling.h"

#include "base/file.h"
#include "shaderc/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_TEXT = 1 << 20,
    MAX_ARGUMENTS = 32,
};

void write_text(const char *path, const char *text)
{
    assert_ok(sp_file_write(path, text, strlen(text)));
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

const char *read_text(const char *path)
{
    static char text[MAX_TEXT + 1];
    size_t size = 0;
    char *bytes = sp_file_read(path, MAX_TEXT, &size);
    assert_ok(bytes);
    memcpy(text, bytes, size + 1);
    free(bytes);
    return text;
}

int run(const char *const *arguments)
{
    int status = 0;
    assert_ok(sp_run_process(arguments, "log.txt", &status));
    return status;
}

int run_shaderc(const char *const *arguments)
{
    const char *all[MAX_ARGUMENTS] = {TEST_SHADERC,   "--glslc", TEST_GLSLC, "--spirv-opt",
                                      TEST_SPIRV_OPT, "-o",      "out"};
    for (size_t count = 7; *arguments; count++) {
        all[count] = *arguments++;
    }
    return run(all);
}

void compile(const char *source)
{
    write_text("x.hlsl", source);
    if (run_shaderc(ARGUMENTS("--keep", "x.hlsl")) != 0) {
        fail_msg("%s", read_text("log.txt"));
    }
}

void assert_file_has(const char *path, const char *text)
{
    if (!strstr(read_text(path), text)) {
        fail_msg("%s lacks \"%s\":\n%.2000s", path, text, read_text(path));
    }
}

void assert_file_lacks(const char *path, const char *text)
{
    if (strstr(read_text(path), text)) {
        fail_msg("%s has \"%s\":\n%.2000s", path, text, read_text(path));
    }
}
