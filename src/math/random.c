// Random numbers by SplitMix64 (Steele, Lea and Flood, 2014), and gradient noise from its hash.
#include <southpaw/random.h>

// 2^64 over the golden ratio. It is odd, so a stream passes through every state.
static const uint64_t STRIDE = 0x9E3779B97F4A7C15U;

// Every bit of the result depends on every bit of `bits`.
static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static uint32_t next_bits(sp_random *random)
{
    random->state += STRIDE;
    return (uint32_t)(mix(random->state) >> 32);
}

float sp_random_between(sp_random *random, float low, float high)
{
    return (float)(low + ((double)high - low) * (next_bits(random) * 0x1p-32));
}

int sp_random_below(sp_random *random, int count)
{
    uint64_t bits = next_bits(random);
    return count < 1 ? 0 : (int)((bits * (uint64_t)count) >> 32);
}

sp_vec3 sp_random_point(sp_random *random, sp_bounds bounds)
{
    sp_vec3 point;
    point.x = sp_random_between(random, bounds.min.x, bounds.max.x);
    point.y = sp_random_between(random, bounds.min.y, bounds.max.y);
    point.z = sp_random_between(random, bounds.min.z, bounds.max.z);
    return point;
}

// Where a coordinate lies in the lattice.
typedef struct span {
    uint64_t cell;
    float offset;
    float weight; // Of the next cell. Its first two derivatives are 0 at both ends.
} span;

static span span_at(double coordinate)
{
    // Doubles have no fractions left out there, and the cell must fit an integer.
    const double farthest = 0x1p62;
    double within = fabs(coordinate) < farthest ? coordinate : 0;
    double cell = floor(within);
    float t = (float)(within - cell);
    return (span){(uint64_t)(int64_t)cell, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

// From -1 to 1.
static float slope_of(uint64_t bits)
{
    return (float)(bits & UINT16_MAX) * (2.0f / UINT16_MAX) - 1;
}

// Blends a random slope from each corner of the cell.
static float one_octave(span x, span y, span z, uint64_t key)
{
    float sum = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        unsigned i = corner & 1;
        unsigned j = (corner >> 1) & 1;
        unsigned k = corner >> 2;
        uint64_t bits = mix(((key + x.cell + i) * STRIDE + y.cell + j) * STRIDE + z.cell + k);
        float rise = slope_of(bits) * (x.offset - (float)i) +
                     slope_of(bits >> 16) * (y.offset - (float)j) +
                     slope_of(bits >> 32) * (z.offset - (float)k);
        sum += rise * (i ? x.weight : 1 - x.weight) * (j ? y.weight : 1 - y.weight) *
               (k ? z.weight : 1 - z.weight);
    }
    return sum;
}

float sp_noise(sp_vec3 point, int octaves, uint32_t seed)
{
    if (!isfinite(point.x) || !isfinite(point.y) || !isfinite(point.z)) {
        return 0;
    }
    // An octave is 0 at each point of its lattice, so each is shifted from the whole numbers and
    // from the others.
    const double shift = 0.381966;
    // An octave seldom passes 0.6, which would leave much of the range unused.
    const float gain = 2.5f;
    int count = octaves < 1 ? 1 : octaves < SP_MAX_OCTAVES ? octaves : SP_MAX_OCTAVES;
    float sum = 0;
    float total = 0;
    for (int i = 0; i < count; i++) {
        double scale = 1 << i;
        double start = shift * (i + 1);
        float height = (float)(1 / scale);
        uint64_t key = mix((uint64_t)seed * SP_MAX_OCTAVES + (uint64_t)i + STRIDE);
        sum +=
            height * one_octave(span_at(point.x * scale + start), span_at(point.y * scale + start),
                                span_at(point.z * scale + start), key);
        total += height;
    }
    // This bends any number into the range, and leaves small ones nearly as they are.
    float value = gain * sum / total;
    return value / sqrtf(1 + value * value);
}
