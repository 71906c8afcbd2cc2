#ifndef SP_BASE_CLOCK_H
#define SP_BASE_CLOCK_H

#include <stdint.h>

// The time since some moment in the past. It never goes back.
uint64_t sp_nanoseconds(void);

#endif
