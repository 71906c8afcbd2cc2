// SOUTHPAW_TEST_SEEDS runs more sequences than the usual few. On the CPU back end each runs twice,
// and must read the same bytes on several threads as on one.
#include "conformance/harness.h"
#include "hardening/random_calls.h"

#include "base/error.h"
#include "gfx/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    CALLS = 6000,
    MAX_CALL_KINDS = 64
};

// The front end's refusals begin with the call's name. The rest come from a validation layer.
// It is right to report a linear sampler on a format that the device cannot filter: the calls do
// not ask, as a program should.
static void count_complaint(void *user, sp_log_level level, const char *message)
{
    if (level == SP_LOG_ERROR && strncmp(message, "sp_", 3) != 0 &&
        !strstr(message, "magFilter-04553")) {
        fprintf(stderr, "%s\n", message);
        ++*(int *)user;
    }
}

// A call that does not suit the open pass is seldom made.
static int choose_call(random_caller *caller)
{
    sp_pass_info pass = sp_pass_describe(caller->device);
    unsigned place = pass.compute ? DISPATCHING : pass.width ? DRAWING : BETWEEN_PASSES;
    int chosen = 0;
    uint32_t total = 0;
    for (int i = 0; random_calls[i].weight; i++) {
        uint32_t weight =
            (uint32_t)random_calls[i].weight * (random_calls[i].places & place ? 8 : 1);
        total += weight;
        chosen = test_random(&caller->seed) % total < weight ? i : chosen;
    }
    return chosen;
}

// How often each kind of call failed, and succeeded.
typedef int outcome_counts[MAX_CALL_KINDS][2];

// What a sequence does about losses.
typedef enum fate {
    MORTAL,
    SURVIVOR,
    OFTEN_LOST
} fate;

static void make_calls(random_caller *caller, fate lot, outcome_counts outcomes)
{
    for (int i = 0; i < CALLS; i++) {
        if (lot == OFTEN_LOST && i % 500 == 250) {
            sp_device_lose(caller->device);
        }
        int kind = choose_call(caller);
        sp_fail("%s", "");
        bool succeeded = random_calls[kind].make(caller);
        assert_true(succeeded || *sp_error());
        outcomes[kind][succeeded]++;
    }
}

static void assert_all_were_tried(outcome_counts outcomes, bool on_cpu)
{
    for (int kind = 0; random_calls[kind].weight; kind++) {
        bool can_succeed = on_cpu || !random_calls[kind].cpu_only;
        if (!outcomes[kind][false] || (can_succeed && !outcomes[kind][true])) {
            fail_msg("%s had only one outcome, so it was hardly tried", random_calls[kind].name);
        }
    }
}

static void assert_still_draws(sp_device *device, const test_quad *quad)
{
    sp_pass_end(device);
    assert_ok(sp_device_present(device) && sp_device_resize(device, 8, 8) &&
              sp_pass_begin(device, NULL));
    assert_ok(quad_bind(device, quad) && quad_draw(device, quad) && sp_pass_end(device));
    assert_pixel(test_read(device, sp_device_screen(device)), 7, 7, 0, (sp_color){1, 1, 1, 1});
}

// Returns a hash of what it read.
static uint64_t run_sequence(uint64_t seed, int threads, fate lot, outcome_counts outcomes)
{
    static random_caller caller;
    static int complaints;
    sp_device *device = sp_device_create(&(sp_device_desc){.width = 16,
                                                           .height = 16,
                                                           .samples = seed % 2 ? 4 : 1,
                                                           .threads = threads,
                                                           .debug = true,
                                                           .logger = {count_complaint, &complaints},
                                                           .survive_loss = lot != MORTAL});
    assert_ok(device);
    caller = (random_caller){.device = device, .seed = seed};
    random_caller_make_noise(&caller);
    assert_ok(stage_kit_create(device, &caller.kit));
    make_calls(&caller, lot, outcomes);
    assert_still_draws(device, &caller.kit.quad);
    sp_device_destroy(device);
    assert_int_equal(complaints, 0);
    return caller.digest;
}

static void random_calls_succeed_or_say_why_and_leave_the_device_working(void **state)
{
    test_need_features(*state, SP_FEATURE_ALL);
    const char *wanted = getenv("SOUTHPAW_TEST_SEEDS");
    // A driver compiles each pipeline, which takes far longer.
    bool on_cpu = sp_device_describe(*state).backend == SP_BACKEND_CPU;
    long seeds = on_cpu ? 16 : 2;
    seeds = wanted ? strtol(wanted, NULL, 10) : seeds;
    outcome_counts outcomes = {0};
    for (long seed = 0; seed < seeds; seed++) {
        uint64_t digest = run_sequence((uint64_t)seed, 1, MORTAL, outcomes);
        fate lot = seed % 4 < 2 ? MORTAL : SURVIVOR;
        if (on_cpu && run_sequence((uint64_t)seed, 2 + (int)seed % 3, lot, outcomes) != digest) {
            fail_msg("seed %ld reads other bytes on several threads, or as a survivor", seed);
        }
        if (on_cpu ? lot == SURVIVOR : seed >= 2) {
            run_sequence((uint64_t)seed, 2, OFTEN_LOST, outcomes);
        }
    }
    assert_all_were_tried(outcomes, on_cpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(random_calls_succeed_or_say_why_and_leave_the_device_working),
    };
    return run_device_tests(tests);
}
