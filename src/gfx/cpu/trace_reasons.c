// Why a draw showed nothing.
#include "gfx/cpu/tracer.h"

#include <inttypes.h>

const char *sp_cpu_fate_text(sp_fate fate)
{
    static const char *const texts[SP_FATES] = {
        [SP_FATE_NOT_FINITE] = "a position is NaN or infinite",
        [SP_FATE_NO_W] = "w is 0 at every vertex, as when a matrix was never set",
        [SP_FATE_BEHIND] = "behind the camera (w < 0)",
        [SP_FATE_LEFT] = "left of the view (x < -w)",
        [SP_FATE_RIGHT] = "right of the view (x > w)",
        [SP_FATE_BELOW] = "below the view (y < -w)",
        [SP_FATE_ABOVE] = "above the view (y > w)",
        [SP_FATE_NEAR] = "clipped by the near plane (z < 0)",
        [SP_FATE_FAR] = "clipped by the far plane (z > w)",
        [SP_FATE_DISTANCE] = "removed by a clip or cull distance",
        [SP_FATE_OUTSIDE] = "clipped away",
        [SP_FATE_NO_AREA] = "no area on the screen",
        [SP_FATE_BACK] = "culled as a back face",
        [SP_FATE_FRONT] = "culled as a front face",
        [SP_FATE_SCISSOR] = "outside the viewport or the scissor rectangle",
        [SP_FATE_RASTERIZED] = "covered no sample",
        [SP_FATE_STENCIL] = "failed the stencil test",
        [SP_FATE_DEPTH] = "failed the depth test",
        [SP_FATE_DISCARDED] = "discarded by the pixel shader",
        [SP_FATE_MASKED] = "left out of SV_Coverage",
        [SP_FATE_FAINT] = "dropped by alpha-to-coverage",
        [SP_FATE_DRAWN] = "drawn",
    };
    return texts[fate];
}

static uint64_t count_fates(const sp_traced_call *call, sp_fate first, sp_fate end)
{
    uint64_t count = 0;
    for (sp_fate fate = first; fate < end; fate++) {
        count += call->fates[fate];
    }
    return count;
}

static void list_fates(sp_text *text, const sp_traced_call *call, sp_fate first, sp_fate end,
                       uint64_t total, const char *noun)
{
    for (sp_fate fate = first; fate < end; fate++) {
        if (call->fates[fate]) {
            sp_text_print(text, "      %" PRIu64 " of %" PRIu64 " %s%s: %s\n", call->fates[fate],
                          total, noun, total == 1 ? "" : "s", sp_cpu_fate_text(fate));
        }
    }
}

static void explain_rejections(sp_text *text, const sp_traced_call *call, int corners)
{
    static const char *const kinds[] = {"point", "line", "triangle"};
    uint64_t samples = count_fates(call, SP_FATE_STENCIL, SP_FATES);
    sp_text_print(text, "    showed nothing:\n");
    list_fates(text, call, 0, samples ? SP_FATE_RASTERIZED : SP_FATE_STENCIL, call->primitives,
               kinds[corners - 1]);
    list_fates(text, call, SP_FATE_STENCIL, SP_FATES, samples, "sample");
    if (!samples) {
        sp_text_print(text, "      the first has positions");
        sp_cpu_trace_positions(text, &call->first, corners);
    }
}

static const char *why_no_primitives(const sp_linked_pipeline *state)
{
    if (state->streams.only) {
        return "its pipeline only streams output";
    }
    if (state->shaders[SP_GEOMETRY_STAGE]) {
        return "no whole primitive came out of the geometry shader";
    }
    return state->shaders[SP_HULL_STAGE]
               ? "it has no whole patch whose edge factors are all above 0"
               : "its vertices make no whole primitive";
}

// For a call that drew some samples. NULL if it has something to show for that.
static const char *why_unchanged(const sp_traced_call *call, const sp_cpu_pass *pass,
                                 const sp_cpu_pipeline *pipeline)
{
    if (call->changed_color || !pass->info.color_count || pipeline->writes_views) {
        return NULL;
    }
    bool writes = false;
    bool blends = false;
    for (int i = 0; i < pass->info.color_count; i++) {
        bool written = pass->colors[i].channels & ~pipeline->state.blend[i].keep_channels;
        writes |= written;
        blends |= written && pipeline->state.blend_enabled[i];
    }
    if (!writes) {
        return pipeline->pixel ? "it writes no channel of any target" : "it has no pixel shader";
    }
    return blends ? "blending left every pixel as it was, as an alpha of 0 does"
                  : "every pixel already had the colour that it drew";
}

void sp_cpu_explain_call(sp_text *text, const sp_traced_call *call, const sp_cpu_pass *pass,
                         const sp_cpu_pipeline *pipeline)
{
    if (call->primitives && !call->fates[SP_FATE_DRAWN]) {
        explain_rejections(text, call, pipeline->corners);
        return;
    }
    const char *why = call->primitives ? why_unchanged(call, pass, pipeline)
                                       : why_no_primitives(&pipeline->state);
    if (why) {
        sp_text_print(text, "    showed nothing: %s\n", why);
    }
}
