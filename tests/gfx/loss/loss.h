// What the tests of a lost device share.
#ifndef SP_TESTS_GFX_LOSS_LOSS_H
#define SP_TESTS_GFX_LOSS_LOSS_H

#include "conformance/harness.h"
#include "gfx/keeper/internal.h"
#include "gfx/quad.h"

// --- main.c ---

// What a survivor has logged.
typedef struct heard_messages {
    int errors;
    int warnings;
    char warning[SP_MESSAGE_SIZE]; // The last.
} heard_messages;

extern heard_messages heard;

// As device_test(), for a test that starts a survivor. It fails if that logs an error.
#define loss_test(function)                                                                        \
    cmocka_unit_test_prestate_setup_teardown(function, test_begin, finish_loss_test, #function)
int finish_loss_test(void **state);

// A device of the back end under test that survives losses, and whose driver is watched. It lives
// until the next is started, or the test ends.
sp_device *start_survivor(void);

// Loses it on purpose, and presents, which must bring it back.
void lose_and_recover(sp_device *device);

// --- driver.c: a driver that fails on cue ---

typedef struct driver_plan {
    int calls_left;                          // The call that takes this to 0 finds the device gone.
    bool gone;                               // So does every later one, until a new device is made.
    int calls;                               // All so far.
    int absences;                            // So many attempts at a new device find no driver.
    int starts;                              // Attempts so far.
    void (*alter)(sp_native_device *device); // Is shown each new device.
} driver_plan;

extern driver_plan driver;

// Replaces each function of the driver that returns a result, on this device and those after it.
void watch_driver(sp_device *device);

// Counts a call of the driver, and says whether it fails.
bool driver_fails(void);

// Each has a file of its own. The CPU has no driver, so the calls of its table stand in.
void watch_cpu(sp_backend_table *table);
void watch_vulkan(sp_native_device *device);
void watch_d3d11(sp_native_device *device);

// --- sweep.c ---

// A program, as far as a sweep needs to know it.
typedef struct swept_program {
    void *(*create)(sp_device *device);
    void (*change)(void *program, int step); // What it changes stays changed.
    void (*draw)(void *program, int step);   // The whole screen.
    void (*destroy)(void *program);
} swept_program;

// Loses the device at the first call of a frame that changes, draws and presents; then at the call
// `stride` later, and so on. Each next frame must draw just what a device with no loss draws.
// Returns the number of losses.
int sweep(const swept_program *program, int stride);

// Lists of tests, each of which ends at one with no name.
extern const struct CMUnitTest app_tests[];
extern const struct CMUnitTest content_tests[];
extern const struct CMUnitTest recovery_tests[];
extern const struct CMUnitTest reuse_tests[];
extern const struct CMUnitTest telling_tests[];
extern const struct CMUnitTest window_tests[];
extern const struct CMUnitTest device_sweep_tests[];
extern const struct CMUnitTest world_sweep_tests[];

#endif
