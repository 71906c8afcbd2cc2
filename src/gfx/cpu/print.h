// printf in shaders. Lines are collected from all threads, and logged when their draw or dispatch
// is over, in an order that depends only on who printed them.
#ifndef SP_GFX_CPU_PRINT_H
#define SP_GFX_CPU_PRINT_H

#include "base/threads.h"

#include <southpaw/runtime/batch.h>
#include <southpaw/trace.h>

enum {
    SP_PRINT_LINE_SIZE = 512,
    SP_WHO_WORDS = 4,
};

// Who printed a line is up to four numbers, the most significant first. The rest are 0.
//
//   vertex    instance, vertex ID
//   hull      instance, patch, control point or SP_WHO_PATCH_FUNCTION
//   domain    instance, patch, vertex of the patch
//   geometry  instance, primitive, the shader's instance, and any number that keeps them apart
//   pixel     layer, y, x, and 0 or one more than the sample
//   compute   z, y and x of SV_DispatchThreadID
#define SP_WHO_PATCH_FUNCTION UINT32_MAX

typedef struct sp_printed_line {
    const sp_shader *shader;
    int message;
    uint32_t who[SP_WHO_WORDS];
    uint64_t invocation;
    uint64_t sequence;
    uint32_t arguments[SP_MAX_PRINT_ARGUMENTS];
} sp_printed_line;

typedef struct sp_cpu_printer {
    sp_team *team;
    sp_logger logger;
    struct sp_cpu_tracer *tracer; // While a traced dispatch runs.
    int logged;                   // In this frame.
    bool warned;
    uint64_t offered; // Since lines were last logged.
    int count;
    sp_printed_line lines[SP_MAX_PRINTED_LINES]; // A heap, with the last in order on top.
} sp_cpu_printer;

// An sp_batch.print_context.
typedef struct sp_cpu_print_source {
    sp_cpu_printer *printer;
    const sp_shader *shader;
    int lanes;    // In the batch.
    int row_span; // As sp_cpu_shader's.
    // Sets the words that apply. Lanes of one `who` are ordered by `first_invocation` plus lane.
    void (*identify)(const void *context, int lane, uint32_t who[SP_WHO_WORDS]);
    const void *context;
    uint64_t first_invocation;
} sp_cpu_print_source;

// An sp_batch.print, for any thread of the team.
void sp_cpu_print(const sp_batch *batch, const sp_call *call);

// Ends a draw or dispatch, on the caller's thread.
void sp_cpu_log_prints(sp_cpu_printer *printer);

static inline void sp_cpu_print_next_frame(sp_cpu_printer *printer)
{
    printer->logged = 0;
    printer->warned = false;
}

// print_format.c: a message with its arguments, cut to fit.
void sp_cpu_format_message(const sp_shader_message *message, const uint32_t *arguments,
                           char line[SP_PRINT_LINE_SIZE]);

#endif
