#include "support/support.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/options.h"
#include "base/pool.h"
#include "base/threads.h"

#include <stdlib.h>
#include <string.h>

static void an_error_can_quote_the_one_before(void **state)
{
    (void)state;
    sp_fail("inner %d%%", 5);
    assert_false(sp_fail("outer: %s", sp_error()));
    assert_string_equal(sp_error(), "outer: inner 5%");
}

static void an_impossible_allocation_is_an_error(void **state)
{
    (void)state;
    assert_null(sp_alloc(SIZE_MAX / 2, 4));
    assert_error_has("out of memory");
}

static void a_removed_id_stays_stale_when_its_slot_is_reused(void **state)
{
    (void)state;
    sp_pool pool = {.item_size = sizeof(int)};
    uint64_t first;
    uint64_t second;
    *(int *)sp_pool_add(&pool, &first) = 7;
    sp_pool_remove(&pool, first);
    assert_null(sp_pool_get(&pool, 0));
    assert_int_equal(*(int *)sp_pool_add(&pool, &second), 0);
    assert_int_equal(pool.slot_count, 1);
    assert_null(sp_pool_get(&pool, first));
    assert_non_null(sp_pool_get(&pool, second));
    sp_pool_free(&pool);
}

static void a_file_with_accents_in_its_name_reads_back(void **state)
{
    (void)state;
    assert_ok(sp_file_write("tést 纹理.bin", "old", 3));
    assert_ok(sp_file_write("tést 纹理.bin", "newer", 5));
    size_t size;
    char *data = sp_file_read("tést 纹理.bin", 5, &size);
    assert_int_equal(size, 5);
    assert_string_equal(data, "newer");
    free(data);
    assert_null(sp_file_read("tést 纹理.bin", 4, &size));
    assert_error_has("tést 纹理.bin: the file is larger than the limit of 4 bytes");
}

static void file_errors_name_the_file(void **state)
{
    (void)state;
    size_t size;
    assert_null(sp_file_read("absent.bin", 10, &size));
    assert_error_has("absent.bin: No such file");
    assert_false(sp_file_write("absent/out.bin", "x", 1));
    assert_error_has("absent/out.bin: No such file");
}

typedef struct sample_command {
    sp_command_line line;
    int size[2];
    float point[3];
    int mode;
    bool quiet;
    sp_word_list defines;
    char text[128];
    char *words[16];
} sample_command;

// Reads `text`, whose arguments are separated by '|'.
static bool read_sample(sample_command *command, sp_command_line line, const char *text)
{
    static const char *const modes[] = {"slow", "fast", NULL};
    static const sp_value_kind mode = {sp_read_choice, "MODE", "slow or fast", .choices = modes};
    static const sp_value_kind point = {sp_read_numbers, "X,Y,Z", "a point", -9, 9, 3, ", "};
    const sp_command_option options[] = {
        {"size", "", command->size, &sp_size_value, .shared = true},
        {"spot", "", command->point, &point},
        {"mode", "", &command->mode, &mode},
        {"quiet", "", &command->quiet, .letter = 'q'},
        {"define", "", &command->defines, &sp_words_value, .letter = 'D'},
    };
    *command = (sample_command){line};
    sp_add_options(&command->line, options, SP_COUNT_OF(options));
    snprintf(command->text, sizeof command->text, "program|%s", text);
    int count = 0;
    for (char *word = strtok(command->text, "|"); word; word = strtok(NULL, "|")) {
        command->words[count++] = word;
    }
    return sp_read_command_line(&command->line, count, command->words);
}

static void assert_words(const char *const *words, int count, const char *expected)
{
    char joined[128] = "";
    for (int i = 0; i < count; i++) {
        snprintf(joined + strlen(joined), sizeof joined - strlen(joined), "%s|", words[i]);
    }
    assert_string_equal(joined, expected);
}

static void options_and_arguments_come_in_any_order_and_form(void **state)
{
    (void)state;
    sample_command command;
    assert_true(read_sample(&command, (sp_command_line){.max_arguments = 4},
                            "a|--si=3X4|-qDone|-|--spot|1, -2.5 3e0|b|--mo|FAST|-D|two|--|-q"));
    assert_memory_equal(command.size, ((int[]){3, 4}), sizeof command.size);
    assert_memory_equal(command.point, ((float[]){1, -2.5f, 3}), sizeof command.point);
    assert_true(command.quiet && command.mode == 1);
    assert_words(command.defines.words, command.defines.count, "one|two|");
    assert_words((const char **)command.line.arguments, command.line.argument_count, "a|-|b|-q|");
    sp_command_line_free(&command.line);
}

static void a_mistake_on_a_command_line_is_named(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"--s|1", "ambiguous option \"--s\""},
        {"-qz", "unknown option \"-z\""},
        {"-D", "-D needs a value"},
        {"--define|--quiet", "--define needs a value"},
        {"--quiet=1", "--quiet takes no value, found \"--quiet=1\""},
        {"--mode|slowest|--size|0x1", "--mode: expected slow or fast, found \"slowest\""},
        {"--size|3 4",
         "--size: expected WxH, such as 1280x720, each from 1 to 16384, found \"3 4\""},
        {"--spot|1,2,3,", "--spot: expected a point from -9 to 9, found \"1,2,3,\""},
        {"--spot|1,,3", "--spot: expected a point from -9 to 9, found \"1,,3\""},
        {"--spot|1,2,9.5", "--spot: expected a point from -9 to 9, found \"1,2,9.5\""},
        {"stray", "unexpected argument \"stray\""},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sample_command command;
        assert_false(read_sample(&command, (sp_command_line){0}, cases[i][0]));
        assert_string_equal(command.line.error, cases[i][1]);
        assert_int_equal(command.line.status, 2);
        sp_command_line_free(&command.line);
    }
}

static void what_is_not_spelled_out_is_passed_on_in_order(void **state)
{
    (void)state;
    sample_command command;
    assert_true(read_sample(&command, (sp_command_line){.passes_on = true},
                            "a|--frames|2|-q|--size|3x4|--mo|fast|-xy|--help|--|-Done"));
    assert_true(command.quiet && command.mode == 0 && command.size[0] == 0);
    assert_words(command.line.passed.words, command.line.passed.count,
                 "program|a|--frames|2|--size|3x4|--mo|fast|-xy|--help|--|-Done|");
    sp_command_line_free(&command.line);
}

static void count_job(void *context, int index, int member)
{
    (void)member;
    ((int *)context)[index]++;
}

static void shared_jobs_are_each_done_once(void **state)
{
    (void)state;
    for (int threads = 0; threads <= 3; threads++) {
        int done[100] = {0};
        sp_share_jobs(99, threads, count_job, done);
        for (int i = 0; i < 100; i++) {
            assert_int_equal(done[i], i < 99);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_jobs_are_each_done_once),
        cmocka_unit_test(an_error_can_quote_the_one_before),
        cmocka_unit_test(an_impossible_allocation_is_an_error),
        cmocka_unit_test(a_removed_id_stays_stale_when_its_slot_is_reused),
        cmocka_unit_test(a_file_with_accents_in_its_name_reads_back),
        cmocka_unit_test(file_errors_name_the_file),
        cmocka_unit_test(options_and_arguments_come_in_any_order_and_form),
        cmocka_unit_test(a_mistake_on_a_command_line_is_named),
        cmocka_unit_test(what_is_not_spelled_out_is_passed_on_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
