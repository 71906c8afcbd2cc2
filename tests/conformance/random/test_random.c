// Random shaders against their own evaluation, in every pixel and with no tolerance.
//
// SOUTHPAW_TEST_SEEDS says how many to try, and SOUTHPAW_TEST_FIRST_SEED where to begin. One that
// fails is cut down to what shows the fault, and printed.
#include "conformance/harness.h"
#include "program.h"

#include <southpaw/shader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAS_BUILT_SHADERS
#include "seed_1.hlsl.h"
#include "seed_2.hlsl.h"
#include "seed_3.hlsl.h"
#endif

typedef struct bench {
    sp_device *device;
    sp_shader *cover;
    sp_texture target;
} bench;

typedef enum verdict {
    VERDICT_RIGHT,
    VERDICT_REFUSED,
    VERDICT_WRONG,
} verdict;

typedef struct outcome {
    verdict verdict;
    char message[1024];
} outcome;

static bench open_bench(sp_device *device)
{
    sp_shader *cover = sp_shader_create(
        &(sp_shader_desc){.source = "float4 VS(uint i : SV_VertexID) : SV_Position"
                                    "{ return float4(i == 2 ? 3 : -1, i == 1 ? 3 : -1, 0, 1); }"});
    assert_ok(cover);
    return (bench){device, cover,
                   test_target(device, SP_FORMAT_RGBA32F, PICTURE_WIDTH, PICTURE_HEIGHT)};
}

static outcome refusal(void)
{
    outcome result = {VERDICT_REFUSED};
    snprintf(result.message, sizeof result.message, "%s", sp_error());
    return result;
}

static outcome compare_picture(const program *p, const sp_image *image)
{
    outcome result = {VERDICT_RIGHT};
    for (int i = 0; i < PICTURE_WIDTH * PICTURE_HEIGHT; i++) {
        const float *found = (const float *)image->data + (size_t)i * 4;
        const float *wanted = p->picture[i / PICTURE_WIDTH][i % PICTURE_WIDTH];
        if (found[0] != wanted[0] || found[1] != wanted[1] || found[2] != wanted[2] ||
            found[3] != wanted[3]) {
            result.verdict = VERDICT_WRONG;
            snprintf(result.message, sizeof result.message,
                     "pixel (%d, %d) is (%g, %g, %g, %g), not (%g, %g, %g, %g)", i % PICTURE_WIDTH,
                     i / PICTURE_WIDTH, found[0], found[1], found[2], found[3], wanted[0],
                     wanted[1], wanted[2], wanted[3]);
            break;
        }
    }
    return result;
}

static outcome draw(const bench *b, const program *p, const sp_shader *shader)
{
    sp_device *device = b->device;
    sp_pipeline pipeline = sp_pipeline_create(device, &(sp_pipeline_desc){b->cover, shader});
    if (!pipeline.id) {
        return refusal();
    }
    sp_buffer constants = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof p->constants, p->constants});
    sp_color clear = {PICTURE_CLEAR, PICTURE_CLEAR, PICTURE_CLEAR, PICTURE_CLEAR};
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0] = {b->target, .clear = clear}}));
    assert_ok(sp_set_pipeline(device, pipeline));
    assert_ok(sp_set_constants(device, SP_STAGE_PIXEL, 0, constants));
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = 3}));
    assert_ok(sp_pass_end(device));
    sp_image *image = sp_texture_read(device, b->target, 0, 0);
    assert_ok(image);
    outcome result = compare_picture(p, image);
    sp_image_destroy(image);
    sp_buffer_destroy(device, constants);
    sp_pipeline_destroy(device, pipeline);
    assert_ok(sp_device_present(device));
    return result;
}

// Truncation and the like are meant.
static void ignore_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static outcome compile_and_draw(const bench *b, const program *p)
{
    char *source = program_print(p);
    sp_shader *shader = sp_shader_create(
        &(sp_shader_desc){.source = source, .entry = "PS", .logger.write = ignore_warning});
    free(source);
    outcome result = shader ? draw(b, p, shader) : refusal();
    sp_shader_destroy(shader);
    return result;
}

// Refusals are alike if the words after their positions begin alike.
static bool same_fault(const outcome *a, const outcome *b)
{
    const char *first = strchr(a->message, ' ');
    const char *second = strchr(b->message, ' ');
    return a->verdict == b->verdict &&
           (a->verdict == VERDICT_WRONG || (first && second && strncmp(first, second, 24) == 0));
}

// Removes what it can at and below a node, and returns whether that was anything.
static bool reduce(const bench *b, program *p, node *n, outcome *fault)
{
    if (n->removed) {
        return false;
    }
    if (!n->needed) {
        n->removed = true;
        outcome smaller = program_evaluate(p) ? (outcome){VERDICT_RIGHT} : compile_and_draw(b, p);
        if (same_fault(&smaller, fault)) {
            *fault = smaller;
            return true;
        }
        n->removed = false;
    }
    bool reduced = false;
    for (node *child = n->first; child; child = child->next) {
        reduced |= reduce(b, p, child, fault);
    }
    return reduced;
}

static void report(const program *p, unsigned seed, const outcome *fault)
{
    char *source = program_print(p);
    fprintf(stderr, "Seed %u: %s\n%sInputs:", seed, fault->message, source);
    free(source);
    for (int i = 0; i < UNIFORM_CELLS; i++) {
        fprintf(stderr, "%s %g", i && i % 4 == 0 ? "," : "", p->uniforms[i]);
    }
    fputs("\n", stderr);
}

static unsigned setting(const char *name, unsigned otherwise)
{
    const char *text = getenv(name);
    return text && *text ? (unsigned)strtoul(text, NULL, 10) : otherwise;
}

static void random_shaders_draw_what_they_evaluate_to(void **state)
{
    bench b = open_bench(*state);
    bool cpu = sp_device_describe(b.device).backend == SP_BACKEND_CPU;
    unsigned first = setting("SOUTHPAW_TEST_FIRST_SEED", 1);
    unsigned count = setting("SOUTHPAW_TEST_SEEDS", cpu ? 300 : 20);
    outcome result = {VERDICT_RIGHT};
    for (unsigned seed = first; seed - first < count && result.verdict == VERDICT_RIGHT; seed++) {
        program *p = program_generate(seed);
        result = compile_and_draw(&b, p);
        if (result.verdict != VERDICT_RIGHT) {
            print_error("Seed %u failed, and is being reduced.\n", seed);
            while (reduce(&b, p, p->root, &result)) {
            }
            report(p, seed, &result);
        }
        program_destroy(p);
    }
    sp_shader_destroy(b.cover);
    assert_int_equal(result.verdict, VERDICT_RIGHT);
}

static void random_shaders_that_are_built_in_draw_the_same(void **state)
{
#ifdef HAS_BUILT_SHADERS
    const sp_shader *const shaders[] = {&seed_1_PS, &seed_2_PS, &seed_3_PS};
    bench b = open_bench(*state);
    int failures = 0;
    for (unsigned seed = 1; seed <= sizeof shaders / sizeof(void *); seed++) {
        program *p = program_generate(seed);
        outcome result = draw(&b, p, shaders[seed - 1]);
        if (result.verdict != VERDICT_RIGHT) {
            report(p, seed, &result);
            failures++;
        }
        program_destroy(p);
    }
    sp_shader_destroy(b.cover);
    assert_int_equal(failures, 0);
#else
    (void)state;
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(random_shaders_draw_what_they_evaluate_to),
        device_test(random_shaders_that_are_built_in_draw_the_same),
    };
    return run_device_tests(tests);
}
