// Finding a signal's value between its samples, with a windowed sinc.
#ifndef SP_AUDIO_RESAMPLE_H
#define SP_AUDIO_RESAMPLE_H

#include <southpaw/base.h>

// Steps and fractions count 2^-32 of a frame.
#define SP_WHOLE_STEP (UINT64_C(1) << 32)

enum {
    SP_SINC_REACH = 16, // The zero crossings on each side.
    SP_SINC_TAPS = 2 * SP_SINC_REACH,
    SP_SINC_PHASE_BITS = 8,
    SP_SINC_PHASES = 1 << SP_SINC_PHASE_BITS,
    SP_MAX_STEP = 64, // In frames.
    SP_MAX_REACH = SP_SINC_REACH * SP_MAX_STEP,
};

typedef struct sp_sinc {
    float curve[SP_SINC_REACH * SP_SINC_PHASES + 2]; // From its middle outward.
    float phases[SP_SINC_PHASES + 1][SP_SINC_TAPS];  // The same, in the order of each fraction.
} sp_sinc;

void sp_sinc_fill(sp_sinc *sinc);

// How many samples on each side sp_resample() may read.
static inline int sp_resample_reach(uint64_t step)
{
    return step <= SP_WHOLE_STEP ? SP_SINC_REACH
                                 : (int)((step * SP_SINC_REACH + SP_WHOLE_STEP - 1) >> 32);
}

// Each channel's value at `fraction` past the sample that it points to, less whatever is too high
// for samples that lie `step` apart. For mono, both pointers are the same.
void sp_resample(const sp_sinc *sinc, const float *const channels[2], uint32_t fraction,
                 uint64_t step, float result[2]);

#endif
