// Compilers on several threads share nothing. CI also runs this under ThreadSanitizer.
#include "conformance/random/program.h"
#include "support/support.h"

#include "base/hash.h"
#include "base/threads.h"

#include <southpaw/runtime/shader.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREADS = 4,
    SOURCES = 16,
};

typedef struct batch {
    char *const *sources;
    atomic_int next;
    uint64_t outputs[SOURCES]; // A hash of the code, or of the error.
    bool compiled[SOURCES];
    int warnings[SOURCES];
} batch;

static void count_warning(void *user, sp_log_level level, const char *message)
{
    (void)level;
    (void)message;
    ++*(int *)user;
}

static uint64_t hash_code(const sp_shader *shader)
{
    uint64_t hash = sp_hash_bytes(shader->spirv, shader->spirv_words * sizeof(uint32_t));
    for (const char *const *line = shader->hlsl; *line; line++) {
        hash = hash * 3 + sp_hash_bytes(*line, strlen(*line));
    }
    return hash;
}

// Every fourth source is given a macro that breaks it.
static bool is_broken(int index)
{
    return index % 4 == 3;
}

static void compile_batch(void *context, int member)
{
    (void)member;
    batch *b = context;
    for (int i; (i = atomic_fetch_add(&b->next, 1)) < SOURCES;) {
        sp_shader *shader = sp_shader_create(&(sp_shader_desc){
            .source = b->sources[i],
            .entry = "PS",
            .defines = (const char *[]){is_broken(i) ? "return=+return" : NULL, NULL},
            .logger = {count_warning, &b->warnings[i]},
        });
        b->compiled[i] = shader != NULL;
        b->outputs[i] = shader ? hash_code(shader) : sp_hash_bytes(sp_error(), strlen(sp_error()));
        sp_shader_destroy(shader);
    }
}

static void threads_get_the_code_and_messages_that_one_alone_gets(void **state)
{
    (void)state;
    char *sources[SOURCES];
    for (unsigned i = 0; i < SOURCES; i++) {
        program *p = program_generate(i);
        sources[i] = program_print(p);
        program_destroy(p);
    }
    batch alone = {sources};
    batch together = {sources};
    compile_batch(&alone, 0);
    sp_team *team = sp_team_create(THREADS);
    assert_ok(team);
    sp_team_run(team, compile_batch, &together);
    sp_team_destroy(team);
    for (int i = 0; i < SOURCES; i++) {
        free(sources[i]);
        assert_int_equal(together.compiled[i], !is_broken(i));
        assert_int_equal(together.outputs[i], alone.outputs[i]);
        assert_int_equal(together.warnings[i], alone.warnings[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_get_the_code_and_messages_that_one_alone_gets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
