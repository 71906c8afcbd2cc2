// Clocks and statistics.
#ifndef SP_BENCH_MEASURE_H
#define SP_BENCH_MEASURE_H

#include <southpaw/image.h>

// Milliseconds on a clock that all processes share.
double bench_now(void);

// The most memory that this process has had resident, in MiB.
double bench_peak_memory(void);

// Sorts the values, of which there is at least one.
double bench_median(double *values, int count);

// In dB, over the colour channels of two RGBA8 pictures of one size. At most 100.
double bench_psnr(const sp_image *a, const sp_image *b);

#endif
