// The filter is half down at the lower of the two Nyquist frequencies, so that whole positions at a
// step of 1 give the samples themselves. It is flat below 0.83 of that, and stops all above 1.17.
#include "audio/resample.h"

#include <southpaw/math.h>

enum {
    LANES = 8,
    BETWEEN_BITS = 32 - SP_SINC_PHASE_BITS,
};

// The modified Bessel function I0 of x, given the square of x.
static double bessel(double square)
{
    double sum = 1;
    double term = 1;
    for (int k = 1; k < 24; k++) {
        term *= square / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

// `distance` counts phases.
static float windowed_sinc(int distance)
{
    const double kaiser_beta = 8;
    if (distance % SP_SINC_PHASES == 0) {
        return distance == 0;
    }
    double x = (double)distance / SP_SINC_PHASES;
    double sine = sp_sin(SP_PI * (float)(distance % (2 * SP_SINC_PHASES)) / SP_SINC_PHASES);
    double inside = 1 - x * x / (SP_SINC_REACH * SP_SINC_REACH);
    double window = bessel(kaiser_beta * kaiser_beta * inside) / bessel(kaiser_beta * kaiser_beta);
    return (float)(sine / (SP_PI * x) * window);
}

void sp_sinc_fill(sp_sinc *sinc)
{
    for (int i = 0; i <= SP_SINC_REACH * SP_SINC_PHASES; i++) {
        sinc->curve[i] = windowed_sinc(i);
    }
    sinc->curve[SP_SINC_REACH * SP_SINC_PHASES + 1] = 0;
    for (int phase = 0; phase <= SP_SINC_PHASES; phase++) {
        for (int tap = 0; tap < SP_SINC_TAPS; tap++) {
            int distance = (tap + 1 - SP_SINC_REACH) * SP_SINC_PHASES - phase;
            sinc->phases[phase][tap] = sinc->curve[distance < 0 ? -distance : distance];
        }
    }
}

// Separate sums let the compiler use vectors without changing the order of the additions.
static float weigh(const float weights[SP_SINC_TAPS], const float *samples)
{
    float sums[LANES] = {0};
    for (int tap = 0; tap < SP_SINC_TAPS; tap += LANES) {
        for (int lane = 0; lane < LANES; lane++) {
            sums[lane] += weights[tap + lane] * samples[tap + lane];
        }
    }
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

static float between_phases(uint64_t position)
{
    return (float)(int)(position & ((1 << BETWEEN_BITS) - 1)) * (1.0f / (1 << BETWEEN_BITS));
}

static void interpolate(const sp_sinc *sinc, const float *const channels[2], uint32_t fraction,
                        float result[2])
{
    const float *before = sinc->phases[fraction >> BETWEEN_BITS];
    const float *after = sinc->phases[(fraction >> BETWEEN_BITS) + 1];
    float between = between_phases(fraction);
    float weights[SP_SINC_TAPS];
    for (int tap = 0; tap < SP_SINC_TAPS; tap++) {
        weights[tap] = before[tap] + (after[tap] - before[tap]) * between;
    }
    result[0] = weigh(weights, channels[0] + 1 - SP_SINC_REACH);
    result[1] =
        channels[1] == channels[0] ? result[0] : weigh(weights, channels[1] + 1 - SP_SINC_REACH);
}

// The curve is stretched by the step, which lowers its cutoff as much.
static void decimate(const sp_sinc *sinc, const float *const channels[2], uint32_t fraction,
                     uint64_t step, float result[2])
{
    // Rounded up, so that no sample beyond the reach is read.
    uint64_t stride = UINT64_MAX / step + 1;
    uint64_t behind = fraction * stride >> 32;
    float left = 0;
    float right = 0;
    for (int side = 0; side < 2; side++) {
        int direction = side ? 1 : -1;
        int index = side;
        for (uint64_t distance = side ? stride - behind : behind;
             distance < SP_SINC_REACH * SP_WHOLE_STEP; distance += stride) {
            const float *pair = &sinc->curve[distance >> BETWEEN_BITS];
            float weight = pair[0] + (pair[1] - pair[0]) * between_phases(distance);
            left += weight * channels[0][index];
            right += weight * channels[1][index];
            index += direction;
        }
    }
    float scale = (float)stride / (float)SP_WHOLE_STEP;
    result[0] = left * scale;
    result[1] = right * scale;
}

void sp_resample(const sp_sinc *sinc, const float *const channels[2], uint32_t fraction,
                 uint64_t step, float result[2])
{
    if (step > SP_WHOLE_STEP) {
        decimate(sinc, channels, fraction, step, result);
    } else if (fraction) {
        interpolate(sinc, channels, fraction, result);
    } else {
        result[0] = *channels[0];
        result[1] = *channels[1];
    }
}
