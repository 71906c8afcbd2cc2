// The pixel trace. While it is taken, each draw runs alone and its tiles on one thread, through the
// same stages as ever. Each round is first surveyed, which starts a note for every primitive near
// the pixel; the stages then add to the notes what they do there.
#ifndef SP_GFX_CPU_TRACER_H
#define SP_GFX_CPU_TRACER_H

#include "gfx/cpu/device.h"

enum {
    SP_MAX_NOTES = 256, // In a round.
    SP_MAX_NOTED_PRINTS = 64,
    SP_MAX_SURVEYED_CORNERS = 9 + SP_MAX_CLIP_DISTANCES,
};

// What became of a primitive, and from SP_FATE_STENCIL on, of a sample.
typedef enum sp_fate {
    SP_FATE_NOT_FINITE,
    SP_FATE_NO_W,
    SP_FATE_BEHIND,
    SP_FATE_LEFT,
    SP_FATE_RIGHT,
    SP_FATE_BELOW,
    SP_FATE_ABOVE,
    SP_FATE_NEAR,
    SP_FATE_FAR,
    SP_FATE_DISTANCE,
    SP_FATE_OUTSIDE,
    SP_FATE_NO_AREA,
    SP_FATE_BACK,
    SP_FATE_FRONT,
    SP_FATE_SCISSOR,
    SP_FATE_RASTERIZED,
    SP_FATE_STENCIL,
    SP_FATE_DEPTH,
    SP_FATE_DISCARDED,
    SP_FATE_MASKED,
    SP_FATE_FAINT,
    SP_FATE_DRAWN,
    SP_FATES,
} sp_fate;

// A primitive on its way to the rasterizer. A line or a point repeats its vertices.
typedef struct sp_surveyed_primitive {
    uint32_t vertices[3];
    uint32_t instance;
    float positions[3][4];
    float distances[3][SP_MAX_CLIP_DISTANCES];
    int corner_count;                            // Of what clipping leaves.
    int32_t corners[SP_MAX_SURVEYED_CORNERS][2]; // In subpixels.
} sp_surveyed_primitive;

typedef struct sp_trace_note {
    const sp_cpu_draw *draw;
    uint32_t vertices[3];
    uint32_t instance;
    const sp_cpu_triangle *triangle; // The last of the primitive's that reached the pixel.
    bool rejected;                   // Before the rasterizer.
    int prints;
    sp_text text;
} sp_trace_note;

// What is known of the draw call that is running.
typedef struct sp_traced_call {
    uint64_t fates[SP_FATES];
    uint64_t primitives;
    uint32_t instance;         // Of the last of them,
    uint64_t next_in_instance; // and how many of that instance there have been.
    sp_surveyed_primitive first;
    bool changed_color;
    bool has_unlisted;
    sp_text primitives_text;
} sp_traced_call;

typedef struct sp_cpu_tracer {
    int x;
    int y;
    sp_text text;
    bool cut; // The text is as long as it may be.
    int passes;
    uint64_t draws;  // In the pass.
    uint64_t misses; // Of those, the ones that showed only elsewhere.
    sp_traced_call call;
    sp_trace_note thread; // What the running dispatch's thread (x, y, 0) has printed.
    int note_count;
    sp_trace_note notes[SP_MAX_NOTES];
} sp_cpu_tracer;

// --- trace.c: passes and draws ---

bool sp_cpu_begin_trace(sp_native_device *native, int x, int y);
const char *sp_cpu_end_trace(sp_native_device *native);
void sp_cpu_trace_skipped(sp_native_device *native, const char *pipeline, const char *why);
void sp_cpu_free_trace(sp_cpu_device *device);

void sp_cpu_trace_pass_begin(const sp_cpu_round *round);
void sp_cpu_trace_pass_end(const sp_cpu_round *round);

// These two end a round, and a call.
void sp_cpu_list_notes(sp_cpu_tracer *tracer);
void sp_cpu_trace_draw(sp_cpu_tracer *tracer, const sp_cpu_pass *pass,
                       const sp_cpu_pipeline *pipeline, bool recorded);

void sp_cpu_trace_dispatch(sp_cpu_tracer *tracer, const sp_cpu_pipeline *pipeline);

// --- trace_primitives.c ---

void sp_cpu_trace_primitive(const sp_cpu_round *round, const sp_cpu_draw *draw,
                            const sp_surveyed_primitive *primitive);

// The note of a triangle that has reached the pixel, or NULL if there was no room for one.
sp_trace_note *sp_cpu_note_of(const sp_cpu_round *round, const sp_cpu_triangle *triangle);

// --- trace_reasons.c ---

const char *sp_cpu_fate_text(sp_fate fate);

// Appends lines that say why the call showed nothing; none if it did show.
void sp_cpu_explain_call(sp_text *text, const sp_traced_call *call, const sp_cpu_pass *pass,
                         const sp_cpu_pipeline *pipeline);

// --- trace_values.c: each appends to a text ---

// One sample's depth and stencil tests. Depths are as tiles keep them.
typedef struct sp_traced_test {
    int sample;
    bool back;
    bool stencil_passed;
    bool passed;
    int32_t depth;
    int32_t old_depth;
    int32_t old_stencil;
    int32_t new_stencil;
} sp_traced_test;

void sp_cpu_trace_positions(sp_text *text, const sp_surveyed_primitive *primitive, int corners);
void sp_cpu_trace_test(sp_text *text, const sp_cpu_pass *pass, const sp_cpu_draw *draw,
                       const sp_traced_test *test);

// `flat_lane` is where the lane's flat inputs are.
void sp_cpu_trace_inputs(sp_text *text, const sp_cpu_pipeline *pipeline, const sp_batch *batch,
                         int lane, int flat_lane);
void sp_cpu_trace_print(sp_trace_note *note, const sp_batch *batch, int message, int lane);
void sp_cpu_trace_thread_print(sp_cpu_tracer *tracer, const sp_printed_line *line);
void sp_cpu_trace_outputs(sp_text *text, const sp_shader *shader, const sp_batch *batch, int lane);

// A target's four channels at each sample, as floats or integers, after a draw.
void sp_cpu_trace_color(sp_text *text, const sp_cpu_pass *pass, int target,
                        uint32_t words[SP_MAX_SAMPLES][4]);

// What the pass's targets hold at the pixel, when no draws wait.
void sp_cpu_trace_targets(sp_text *text, const sp_cpu_round *round, bool ended);

#endif
