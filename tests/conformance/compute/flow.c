// A thread's effects happen only on its own path, and in the order of its code.
#include "conformance/compute/suite.h"

#include "flow.hlsl.h"

enum {
    GROUP_SIZE = 40,
    GROUPS = 33,
    THREADS = GROUP_SIZE * GROUPS,
    OWN_WORDS = 8,
};

typedef void thread_model(uint32_t *own, uint32_t bits, uint32_t mode, uint32_t turns);

static void branches(uint32_t *own, uint32_t bits, uint32_t mode, uint32_t turns)
{
    (void)turns;
    uint32_t before = own[0];
    own[0] = bits & 1 ? 1 : mode == 0 ? 2 : before;
    own[1] = before + own[0];
    own[2] = mode == 1 ? 3 : own[2];
    uint32_t choice = bits >> 2 & 3;
    bool is_middle = choice == 1 || choice == 2;
    if ((mode == 1 && (bits & 2)) || (is_middle && (bits & 16))) {
        return;
    }
    own[3] = choice == 0 ? 4 : own[3];
    own[4] = is_middle ? own[1] : own[4];
    own[5] = choice == 3 ? before : own[5];
    own[6]++;
}

static void loops(uint32_t *own, uint32_t bits, uint32_t mode, uint32_t turns)
{
    (void)mode;
    for (uint32_t i = 0; i < turns; i++) {
        if (bits >> i & 1) {
            continue;
        }
        own[0] += i;
        for (uint32_t k = 0; k < bits % 5; k++) {
            own[1 + k] = own[1 + k] * 3 + own[0];
            if ((bits >> (k + i)) % 16 == 0) {
                return;
            }
        }
        if (own[7] % 4 == (bits >> i) % 4) {
            break;
        }
        own[7] += bits >> i;
    }
    while (own[5] % 7 != bits % 7) {
        own[5]++;
    }
    own[6] = 0;
}

static void check(sp_device *device, const sp_shader *shader, thread_model *model, uint32_t mode,
                  uint32_t turns)
{
    static uint32_t source[THREADS];
    static uint32_t words[THREADS * OWN_WORDS];
    sp_buffer input = make_random_words(device, source, THREADS);
    sp_buffer output = make_random_words(device, words, SP_COUNT_OF(words));
    run_job(device, (job){shader, {GROUPS}, {output}, {input}, .constants = {mode, turns}});
    for (int i = 0; i < THREADS; i++) {
        model(&words[i * OWN_WORDS], source[i], mode, turns);
    }
    assert_words(device, output, words, SP_COUNT_OF(words));
}

static void writes_follow_branches_switches_and_returns(void **state)
{
    for (uint32_t mode = 0; mode < 3; mode++) {
        check(*state, &flow_Branches, branches, mode, 0);
    }
}

static void writes_follow_loops_that_threads_leave_at_different_times(void **state)
{
    check(*state, &flow_Loops, loops, 0, 0);
    check(*state, &flow_Loops, loops, 0, 20);
}

// Other stages stop such a loop after 65,536 turns, and so does lavapipe.
static void on_the_cpu_a_compute_shader_may_loop_for_longer(void **state)
{
    need_cpu(*state);
    uint32_t expected[GROUP_SIZE];
    uint32_t sum = 0;
    for (uint32_t i = 0; i < 70000 + GROUP_SIZE; i++) {
        expected[i < 70000 ? 0 : i - 70000] = sum;
        sum = sum * 3 + i;
    }
    sp_buffer output = make_words(*state, GROUP_SIZE, UNTOUCHED);
    run_job(*state, (job){&flow_LongLoop, .writables = {output}, .constants = {0, 70000}});
    assert_words(*state, output, expected, GROUP_SIZE);
}

const struct CMUnitTest flow_tests[] = {
    device_test(writes_follow_branches_switches_and_returns),
    device_test(writes_follow_loops_that_threads_leave_at_different_times),
    device_test(on_the_cpu_a_compute_shader_may_loop_for_longer),
    {0},
};
