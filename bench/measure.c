#include "measure.h"

#include "options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// getrusage() would also count the parent's memory from before exec.
double bench_peak_memory(void)
{
    static const char label[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    bench_require(status, "cannot read /proc/self/status");
    double kibibytes = 0;
    for (char line[256]; fgets(line, sizeof line, status);) {
        if (strncmp(line, label, strlen(label)) == 0) {
            kibibytes = strtod(line + strlen(label), NULL);
        }
    }
    fclose(status);
    return kibibytes / 1024;
}

static int compare_values(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_values);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double bench_psnr(const sp_image *a, const sp_image *b)
{
    const uint8_t *first = a->data;
    const uint8_t *second = b->data;
    size_t pixels = (size_t)a->width * a->height;
    double squares = 0;
    for (size_t i = 0; i < pixels * 4; i++) {
        int difference = i % 4 == 3 ? 0 : first[i] - second[i];
        squares += difference * difference;
    }
    return fmin(10 * log10(255.0 * 255 * 3 * (double)pixels / squares), 100);
}
