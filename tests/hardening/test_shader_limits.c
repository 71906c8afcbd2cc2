// Sources that grow until the compiler must refuse them, compiled on a small stack.
#include "support/support.h"

#include "base/memory.h"
#include "base/text.h"

#include <pthread.h>
#include <southpaw/shader.h>
#include <stdio.h>
#include <string.h>

// macOS gives a thread 512 KiB. Sanitizers make every frame several times larger.
#ifdef IS_SANITIZED
#define STACK_BYTES (4 << 20)
#else
#define STACK_BYTES (512 << 10)
#endif

#define BEGIN "float4 PS(float4 p : SV_Position) : SV_Target {"
#define RETURN(value) BEGIN "return " value ";}"

// A source of any size n: `first`, n times `opening`, `middle`, n times `closing`, and `last`.
// In the k-th repeat, $ stands for k and @ for k - 1. Elsewhere $ is n.
typedef struct shape {
    const char *name;
    const char *first;
    const char *opening;
    const char *middle;
    const char *closing;
    const char *last;
} shape;

typedef struct attempt {
    sp_shader_desc desc;
    bool compiled;
    char error[SP_MESSAGE_SIZE];
} attempt;

static void ignore_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static void *compile_here(void *context)
{
    attempt *a = context;
    a->desc.path = "large.hlsl";
    a->desc.entry = "PS";
    a->desc.logger.write = ignore_warning;
    sp_shader *shader = sp_shader_create(&a->desc);
    a->compiled = shader != NULL;
    snprintf(a->error, sizeof a->error, "%s", sp_error());
    sp_shader_destroy(shader);
    return NULL;
}

// Leaves the thread's error in sp_error().
static bool compiles(sp_shader_desc desc)
{
    attempt a = {desc};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, compile_here, &a), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    return a.compiled || sp_fail("%s", a.error);
}

static void append_numbered(sp_text *text, const char *pattern, int number)
{
    while (pattern && *pattern) {
        size_t plain = strcspn(pattern, "$@");
        sp_text_append(text, pattern, plain);
        pattern += plain;
        if (*pattern) {
            sp_text_print(text, "%d", number - (*pattern++ == '@'));
        }
    }
}

static bool compiles_at(const shape *s, int size)
{
    sp_text text = {0};
    append_numbered(&text, s->first, size);
    for (int i = 1; i <= size; i++) {
        append_numbered(&text, s->opening, i);
    }
    append_numbered(&text, s->middle, size);
    for (int i = 1; i <= size; i++) {
        append_numbered(&text, s->closing, i);
    }
    append_numbered(&text, s->last, size);
    assert_false(text.failed);
    bool compiled = compiles((sp_shader_desc){.source = sp_text_string(&text)});
    sp_text_free(&text);
    return compiled;
}

static void expect_limit(const char *name)
{
    const char *error = sp_error();
    if (!strstr(error, ".hlsl") || !(strstr(error, "limit of") || strstr(error, "more than"))) {
        fail_msg("%s: the error names no file or no limit: %s", name, error);
    }
}

static void expect_compiled(const shape *s, int size)
{
    if (!compiles_at(s, size)) {
        fail_msg("%s, %d of them: %s", s->name, size, sp_error());
    }
}

static void expect_refused(const shape *s, int size)
{
    if (compiles_at(s, size)) {
        fail_msg("%s, %d of them, compile", s->name, size);
    }
    expect_limit(s->name);
}

// --- Depth ---

#define TEN(text) text text text text text text text text text text

static const shape nests[] = {
    {"brackets", BEGIN "return ", "(", "p", ")", ";}"},
    {"negations", BEGIN "return ", "- ", "p", "", ";}"},
    {"casts", BEGIN "return ", "(int4)(float4)", "p", "", ";}"},
    {"constructors", BEGIN "return ", "float4(", "p", ")", ";}"},
    {"intrinsics", BEGIN "return ", "max(p.wxyz + $, ", "p", ")", ";}"},
    {"arguments", "float4 f(float4 a) { return a * a; }" BEGIN "return ", "f(", "p", ")", ";}"},
    {"indices", BEGIN "return ", "p[", "p.x", "]", ";}"},
    {"choices", BEGIN "return ", "p.x > $ ? ", "p", " : 0", ";}"},
    {"initializers", BEGIN "float4 a = ", "{", "p", "}", "; return a; }"},
    {"blocks", BEGIN, "{", "p++;", "}", "return p; }"},
    {"ifs", BEGIN, "if (p.x > $) { p.y += p.z;", "", "}", "return p; }"},
    {"loops", BEGIN, "while (p.x < $) { p += p.yzwx;", "", "}", "return p; }"},
    {"switches", BEGIN, "switch (int(p.x++)) { case 1: ", "p++;", "break; }", "return p; }"},
    {"namespaces", "", "namespace n {", "float a;", "}", RETURN("p")},
    {"structs", "", "struct s$ {", "float a;", "} b;", RETURN("p")},
    {"members", "struct s0 { float a; };", "struct s$ { s@ a; };", RETURN("(float)(s$)1")},
    {"dimensions", "static float a", "[1]", ";" RETURN("(float)a")},
    {"calls", "float4 f0(float4 a) { return a; }", "float4 f$(float4 a) { return f@(a) * a; }",
     RETURN("f$(p)")},
    {"calls in deep expressions", "float4 f0(float4 a) { return a; }",
     "float4 f$(float4 a) { return " TEN("-abs(") "f@(a)" TEN(")") "; }", RETURN("f$(p)")},
    {"macro arguments", "#define F(a) a\n" BEGIN "return ", "F(", "p", ")", ";}"},
    {"conditions", "#if ", "(", "1", ")", "\n" RETURN("p") "\n#endif"},
};

// Halving finds the deepest that is allowed, which is what needs the most stack.
static void any_nesting_compiles_up_to_a_limit_and_is_refused_past_it(void **state)
{
    (void)state;
    for (size_t i = 0; i < SP_COUNT_OF(nests); i++) {
        int allowed = 8;
        int refused = 1024;
        expect_compiled(&nests[i], allowed);
        expect_refused(&nests[i], refused);
        expect_refused(&nests[i], 5000);
        while (refused - allowed > 1) {
            int depth = (allowed + refused) / 2;
            *(compiles_at(&nests[i], depth) ? &allowed : &refused) = depth;
        }
        expect_refused(&nests[i], refused);
        print_message("%s: %d\n", nests[i].name, allowed);
    }
}

// --- Length ---

// These are flat to their writer, though a compiler may hold them as deep trees.
static const shape chains[] = {
    {"terms", BEGIN "return p.y", " * p.x + $", ";}"},
    {"commas", BEGIN "return p", ", p.x++", ";}"},
    {"assignments", BEGIN "return ", "p.x += ", "1;}"},
    {"swizzles", BEGIN "return p", ".yzwx", ";}"},
    {"statements", BEGIN, "p.x = p.x * p.y + $;", "return p; }"},
    {"else ifs", BEGIN, "if (p.x < $) p.y = $; else ", "p = 0; return p; }"},
    {"cases", BEGIN "switch (int(p.x)) {", "case $: p.y = $; break;", "} return p; }"},
    {"returns", BEGIN, "if (p.x < $) return $;", "return p; }"},
    {"breaks", BEGIN "while (p.y < 9) {", "if (p.x++ == $) break;", "p.y++; } return p; }"},
    {"bases", "struct s0 { float a; };", "struct s$ : s@ {};", RETURN("((s$)1).a")},
    {"typedefs", "typedef float t0;", "typedef t@ t$;", RETURN("(t$)1")},
    {"constants", "static const int c0 = 1;", "static const int c$ = c@ + 1;", RETURN("c$")},
    {"statics", "float c0;", "static float c$ = c@ + 1;", RETURN("c$")},
    {"macros", "#define M0 p\n", "#define M$ M@\n", RETURN("M$")},
    {"directives", "", "#if 1\n", RETURN("p") "\n", "#endif\n"},
    {"terms of a condition", "#if 1", " + 1", "\n" RETURN("p") "\n#endif"},
};

static void a_long_chain_compiles_or_is_refused_by_a_limit(void **state)
{
    (void)state;
    for (size_t i = 0; i < SP_COUNT_OF(chains); i++) {
        expect_compiled(&chains[i], 24);
        for (int length = 180; length < 10000; length *= 20) {
            if (!compiles_at(&chains[i], length)) {
                expect_limit(chains[i].name);
                print_message("%s: not %d\n", chains[i].name, length);
            }
        }
    }
}

// --- Size ---

// Each repeat at least doubles the work.
static const shape bombs[] = {
    {"doubled macros", "#define M0 p++;\n", "#define M$ M@ M@\n", BEGIN "M$ return p; }"},
    {"doubled empty macros", "#define M0\n", "#define M$ M@ M@\n", RETURN("M$ p")},
    {"doubled arguments", "#define F(a) a a\n" BEGIN, "F(", "p++;", ")", "return p; }"},
    {"doubled names", "#define G(a) a##a\n#define F(a) G(a)\nfloat ", "F(", "a", ")",
     ";" RETURN("p")},
    {"doubled calls", "float4 f0(float4 a) { return a * a + 1; }",
     "float4 f$(float4 a) { return f@(f@(a)); }", RETURN("f$(p)")},
    {"doubled empty calls", "void f0() {}", "void f$() { f@(); f@(); }", BEGIN "f$(); return p; }"},
    {"doubled structs", "struct s0 { float a; };", "struct s$ { s@ a, b; };",
     RETURN("(float)(s$)1")},
    {"doubled empty structs", "struct s0 {};", "struct s$ { s@ a, b; };",
     "struct t { s$ a; float b; }; t c;" RETURN("c.b")},
    {"doubled arrays", "static float a", "[2]", ";" RETURN("(float)a")},
};

static void a_small_source_that_expands_without_bound_is_refused(void **state)
{
    (void)state;
    for (size_t i = 0; i < SP_COUNT_OF(bombs); i++) {
        expect_compiled(&bombs[i], 4);
        expect_refused(&bombs[i], 64);
    }
}

static void loops_that_are_too_long_to_unroll_stay_loops(void **state)
{
    (void)state;
    static const shape loops[] = {
        {"turns", BEGIN "[unroll] for (int i = 0; i < $0000000; i++) p = p * p + i; return p; }"},
        {"endless loops", BEGIN, "[unroll] for (int i$ = 0; i$ != 1; i$ += 2)", "p++; return p; }"},
        {"nested loops", BEGIN, "[unroll] for (int i$ = 0; i$ < 8; i$++)", "p *= p; return p; }"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(loops); i++) {
        expect_compiled(&loops[i], 12);
    }
}

static void a_source_may_have_16_mebibytes(void **state)
{
    (void)state;
    const shape kibibytes = {"KiB", "//", TEN(TEN("0123456789")) "012345678901234567890123",
                             "\n" RETURN("p")};
    expect_compiled(&kibibytes, 16 * 1024 - 1);
    expect_refused(&kibibytes, 16 * 1024);
    assert_error_has("16 MiB");
}

static void endless_recursion_is_refused(void **state)
{
    (void)state;
    assert_false(compiles((sp_shader_desc){
        .source = "float f(); float g() { return f(); } float f() { return g(); }" RETURN("f()")}));
    assert_error_has("recurs");
}

// Each file includes the next, `times` times.
static bool includes_compile(int depth, int times)
{
    char names[100][16];
    char sources[100][64];
    sp_shader_include includes[101] = {0};
    for (int i = 0; i < depth; i++) {
        snprintf(names[i], sizeof names[i], "%d.hlsl", i);
        int length = snprintf(sources[i], sizeof sources[i], "#include \"%d.hlsl\"\n", i + 1);
        snprintf(sources[i] + length, sizeof sources[i] - (size_t)length, "#include \"%d.hlsl\"\n",
                 i + 1);
        sources[i][i + 1 < depth ? length * times : 0] = '\0';
        includes[i] = (sp_shader_include){names[i], sources[i]};
    }
    return compiles(
        (sp_shader_desc){.source = "#include \"0.hlsl\"\n" RETURN("p"), .includes = includes});
}

static void includes_may_nest_64_deep_but_not_multiply_without_bound(void **state)
{
    (void)state;
    assert_ok(includes_compile(64, 1));
    assert_false(includes_compile(65, 1));
    assert_error_has("64 deep");
    assert_ok(includes_compile(8, 2));
    assert_false(includes_compile(60, 2));
    expect_limit("doubled includes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_nesting_compiles_up_to_a_limit_and_is_refused_past_it),
        cmocka_unit_test(a_long_chain_compiles_or_is_refused_by_a_limit),
        cmocka_unit_test(a_small_source_that_expands_without_bound_is_refused),
        cmocka_unit_test(loops_that_are_too_long_to_unroll_stay_loops),
        cmocka_unit_test(a_source_may_have_16_mebibytes),
        cmocka_unit_test(endless_recursion_is_refused),
        cmocka_unit_test(includes_may_nest_64_deep_but_not_multiply_without_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
