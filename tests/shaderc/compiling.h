// Runs the shader compiler on files that a test writes in its working folder.
#ifndef SP_TESTS_SHADERC_COMPILING_H
#define SP_TESTS_SHADERC_COMPILING_H

#include "support/support.h"

#include "base/memory.h"

// A list of tests.
typedef struct test_group {
    const struct CMUnitTest *tests;
    size_t count;
} test_group;

extern const test_group command_tests, entry_point_tests, error_tests, file_tests, header_tests,
    spirv_tests, spirv_input_tests, translate_tests;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

// A pixel shader that uses nothing.
#define ANY_SHADER "float4 PS() : SV_Target { return 1; }\n"

void write_text(const char *path, const char *text);
bool file_exists(const char *path);

// A file's text, valid until the next call.
const char *read_text(const char *path);

// Runs a program and returns its exit status. What it printed is in log.txt. Skips the test if
// CMake did not find the program.
int run(const char *const *arguments);

// Runs southpaw-shaderc with the output folder "out".
int run_shaderc(const char *const *arguments);

// Compiles x.hlsl with this text, and fails the test unless that works.
void compile(const char *source);

// Fails unless a file contains, or lacks, some text.
void assert_file_has(const char *path, const char *text);
void assert_file_lacks(const char *path, const char *text);

#endif
