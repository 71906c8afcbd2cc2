#include "shader/interpreter/program.h"
#include "shader/lanes/lanes.h"

static void (*const interpreters[SP_SIMD_COUNT])(const sp_batch *batch) = {
#ifdef __aarch64__
    [SP_SIMD_NEON] = sp_interpret_neon,
#else
    [SP_SIMD_SSE2] = sp_interpret_sse2,
    [SP_SIMD_AVX2] = sp_interpret_avx2,
    [SP_SIMD_AVX512] = sp_interpret_avx512,
#endif
};

static bool prepare_part(sp_graph *graph, sp_outputs outputs, sp_arena *arena,
                         sp_cpu_function *function)
{
    sp_schedule schedule;
    bool ok = sp_schedule_build(&schedule, graph, outputs) &&
              sp_assemble_program(&schedule, arena, function);
    sp_schedule_free(&schedule);
    return ok;
}

bool sp_prepare_to_interpret(sp_graph *graph, sp_arena *arena, sp_shader *shader)
{
    sp_cpu_shader parts = {0};
    bool ok = shader->stage == SP_STAGE_PIXEL
                  ? prepare_part(graph, SP_OUTPUTS_ALL, arena, &parts.main)
                  : prepare_part(graph, SP_OUTPUTS_NOT_SYSTEM, arena, &parts.main) &&
                        prepare_part(graph, SP_OUTPUTS_SYSTEM, arena, &parts.position);
    for (int simd = 0; ok && simd < SP_SIMD_COUNT; simd++) {
        if (interpreters[simd]) {
            parts.main.run = interpreters[simd];
            parts.position.run = parts.position.program ? interpreters[simd] : NULL;
            shader->cpu[simd] = sp_arena_copy(arena, &parts, sizeof parts);
            ok = shader->cpu[simd] != NULL;
        }
    }
    return ok;
}
