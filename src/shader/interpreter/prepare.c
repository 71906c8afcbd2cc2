#include "shader/interpreter/program.h"
#include "shader/lanes/lanes.h"

static void (*const interpreters[SP_SIMD_COUNT])(const sp_batch *batch) = {
#ifdef __aarch64__
    [SP_SIMD_NEON] = sp_interpret_neon,
#elif defined(__wasm__)
    [SP_SIMD_WASM] = sp_interpret_wasm,
#else
    [SP_SIMD_SSE2] = sp_interpret_sse2,
    [SP_SIMD_AVX2] = sp_interpret_avx2,
#ifndef SP_NO_AVX512
    [SP_SIMD_AVX512] = sp_interpret_avx512,
#endif
#endif
};

void sp_interpret_batch(const sp_batch *batch)
{
    int lanes = batch->vector_lanes;
    int simd = lanes == 16 ? SP_SIMD_AVX512 : lanes == 8 ? SP_SIMD_AVX2 : 0;
    // Every processor has one instruction set of four lanes, which is the first that it has.
    while (!interpreters[simd]) {
        simd++;
    }
    interpreters[simd](batch);
}

static bool prepare_part(sp_graph *graph, sp_shader_part part, sp_arena *arena,
                         sp_cpu_function *function)
{
    sp_schedule schedule;
    bool ok = sp_schedule_build(&schedule, graph, part) &&
              sp_assemble_program(&schedule, arena, function);
    sp_schedule_free(&schedule);
    return ok;
}

bool sp_prepare_to_interpret(sp_graph *graph, sp_arena *arena, sp_shader *shader)
{
    sp_cpu_shader parts = graph->facts;
    sp_cpu_function *const functions[SP_PART_COUNT] = {&parts.main, &parts.position, &parts.patch};
    bool ok = true;
    for (sp_shader_part part = 0; ok && part < SP_PART_COUNT; part++) {
        ok = !sp_has_part(shader->stage, part) || prepare_part(graph, part, arena, functions[part]);
    }
    for (int simd = 0; ok && simd < SP_SIMD_COUNT; simd++) {
        if (interpreters[simd]) {
            for (sp_shader_part part = 0; part < SP_PART_COUNT; part++) {
                functions[part]->run = functions[part]->program ? interpreters[simd] : NULL;
            }
            shader->cpu[simd] = sp_arena_copy(arena, &parts, sizeof parts);
            ok = shader->cpu[simd] != NULL;
        }
    }
    return ok;
}
