// What the compiler says of buffers, textures, group memory, atomics, barriers and printf.
#include "diagnostics.h"

#include <stdio.h>

// The declarations are on line 1, and the body of a compute shader on line 3.
typedef struct source_case {
    const char *declarations;
    const char *body;
    const char *message;
} source_case;

static void check_cases(const source_case *cases, size_t count, bool compiles)
{
    for (size_t i = 0; i < count; i++) {
        char source[1024];
        snprintf(source, sizeof source,
                 "uint n; RWBuffer<uint> o; %s\n"
                 "[numthreads(8, 1, 1)] void CS(uint i : SV_GroupIndex, uint3 g : SV_GroupID) {\n"
                 "%s }",
                 cases[i].declarations, cases[i].body);
        check_source(source, cases[i].message, compiles);
    }
}

static void test_a_resource_does_only_what_its_kind_can(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"StructuredBuffer<uint> b;", "b[0] = 1;", "cannot be written to: it is read-only"},
        {"Texture2D<uint> t;", "t[g.xy] = 1;", "cannot be written to: it is read-only"},
        {"ByteAddressBuffer b;", "b.Store(0, 1);", "ByteAddressBuffer has no method Store"},
        {"AppendStructuredBuffer<uint> b;", "o[0] = b.Consume();", "has no method Consume"},
        {"RWTexture2D<float> t; SamplerState s;", "o[0] = t.SampleLevel(s, 0, 0);",
         "RWTexture2D has no method SampleLevel"},
        {"Texture3D t; SamplerState s;", "o[0] = t.Gather(s, 0).x;", "has no method Gather"},
        {"Texture2DMS<float> t;", "o[0] = t.Load(g.xy);", "Load cannot take (uint2)"},
        {"Texture2D<int> t; SamplerState s;", "o[0] = t.SampleLevel(s, 0, 0);",
         "SampleLevel needs a texture of floats"},
        {"Buffer<float4x4> b;", "", "a Buffer cannot hold float4x4"},
        {"struct S { float x[513]; }; StructuredBuffer<S> b;", "o[0] = b[0].x[0];",
         "S has 2052 bytes, but a buffer's element can have at most 2048"},
        {"StructuredBuffer<double> b;", "o[0] = b[0];", "double is not supported"},
        {"RWBuffer<uint> b[2];", "b[i][0] = 1;", "cannot be chosen at run time"},
        {"RWBuffer<uint> b : register(u8);", "b[0] = 1;", "but the last is u7"},
        {"Buffer<uint> b;", "uint status; b.Load(0, status); o[0] = status;",
         "tiled resources are not supported"},
        {"RasterizerOrderedBuffer<uint> b;", "b[0] = 1;",
         "RasterizerOrderedBuffer is not supported"},
        {"groupshared float4 a[2048]; groupshared uint b;", "a[i] = 1; b = 1;",
         "32772 bytes, past the limit of 32768"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_an_atomic_needs_one_shared_word(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"", "uint own = 0; InterlockedAdd(own, 1);",
         "InterlockedAdd needs a groupshared variable"},
        {"groupshared float f;", "InterlockedAdd(f, 1);", "one int or uint, but this is float"},
        {"groupshared uint2 v;", "InterlockedOr(v, 1);", "one int or uint, but this is uint2"},
        {"RWBuffer<uint2> b;", "InterlockedMax(b[0].x, 1);", "of single 32-bit values"},
        {"Buffer<uint> b;", "InterlockedMin(b[0], 1);", "it is read-only"},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

#define WAIT "GroupMemoryBarrierWithGroupSync();"
#define MISSED "must reach this barrier or none"

static void test_a_barrier_that_a_thread_could_miss_is_refused(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"", "if (i < 4) " WAIT, "3:12: error: all of a group's threads " MISSED},
        {"", "if (i > n) return; " WAIT, MISSED},
        {"", "for (uint k = 0; k < i; k++) " WAIT, MISSED},
        {"", "for (uint k = 0; k < n; k++) { " WAIT " if (o[i]) break; }", MISSED},
        {"", "uint k = 0; if (i) { k = n; o[0] = 1; } if (k) " WAIT, MISSED},
        {"", "uint old; InterlockedAdd(o[0], 1, old); if (old) " WAIT, MISSED},
    };
    check_cases(cases, SP_COUNT_OF(cases), false);
}

static void test_one_that_all_reach_together_compiles(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"", "if (g.x > n) return; " WAIT, ""},
        {"", "for (uint k = n; k > 0; k /= 2) { if (i < k) o[i] += o[i + k]; " WAIT " }", ""},
        {"", "for (uint k = 0; k < i; k++) { if (o[k]) break; o[k] = 1; } " WAIT, ""},
        {"groupshared uint count;",
         "if (i == 0) count = n; " WAIT " for (uint k = 0; k < count; k++) " WAIT, ""},
        {"", "if (i) DeviceMemoryBarrier();", ""},
    };
    check_cases(cases, SP_COUNT_OF(cases), true);
}

static void test_what_is_doubtful_is_warned_of(void **state)
{
    (void)state;
    static const source_case cases[] = {
        {"groupshared uint a = 1;", "o[0] = a;", "have the group's threads set a"},
        {"RWBuffer<float4> b;", "b[0].x = 1;", "a write to part of a texel"},
        {"", "printf(\"%u %u\", g);", "this format takes 2 scalars, but 3 are given"},
        {"", "printf(\"%u%%\", o);", "only numbers can be printed"},
        {"", "printf(i);", "printf needs a format in quotes"},
    };
    check_cases(cases, SP_COUNT_OF(cases), true);
}

static void test_only_some_stages_share_memory(void **state)
{
    (void)state;
    check_source("RWBuffer<float> b; float4 VS() : SV_Position { return b[0]; }",
                 "a vertex shader cannot use b, which is in a u register", false);
    check_source("groupshared float a; float4 PS() : SV_Target { return a; }",
                 "a pixel shader cannot use a, which is groupshared", false);
    check_source("float4 PS() : SV_Target { " WAIT " return 1; }",
                 "needs a group, which only a compute shader has", false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_resource_does_only_what_its_kind_can),
        cmocka_unit_test(test_an_atomic_needs_one_shared_word),
        cmocka_unit_test(test_a_barrier_that_a_thread_could_miss_is_refused),
        cmocka_unit_test(test_one_that_all_reach_together_compiles),
        cmocka_unit_test(test_what_is_doubtful_is_warned_of),
        cmocka_unit_test(test_only_some_stages_share_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
