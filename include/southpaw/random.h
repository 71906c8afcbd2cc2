// Seeded random numbers and smooth noise, which are the same on every machine. Not for secrets.
#ifndef SOUTHPAW_RANDOM_H
#define SOUTHPAW_RANDOM_H

#include <southpaw/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_OCTAVES 16

// A stream of random numbers. Start it at any seed, 0 included: `sp_random dice = {7};`.
//
// C leaves the order of a call's arguments, and of an initializer's, to the compiler. For the same
// results from every compiler, draw one number in each statement.
typedef struct sp_random {
    uint64_t state;
} sp_random;

// The next number, spread evenly from `low` to `high`. Rounding can give `high` itself.
SP_API float sp_random_between(sp_random *random, float low, float high);

// The next whole number from 0 to `count` - 1, or 0 if `count` is below 1.
SP_API int sp_random_below(sp_random *random, int count);

// The next point, spread evenly through a box.
SP_API sp_vec3 sp_random_point(sp_random *random, sp_bounds bounds);

// Smooth noise from -1 to 1, with hills about a unit wide. Each octave after the first adds detail
// of half the size and half the height; `octaves` is kept from 1 to SP_MAX_OCTAVES. A point that is
// not finite gives 0.
SP_API float sp_noise(sp_vec3 point, int octaves, uint32_t seed);

#ifdef __cplusplus
}
#endif

#endif
