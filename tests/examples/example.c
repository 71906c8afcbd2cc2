#include "examples/example.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <process.h>
#else
#include <spawn.h>
#include <sys/wait.h>
#endif

enum {
    MAX_WORDS = 32,
    WORD_SIZE = 1024,
    // Back ends filter and round a little differently; a shift of one pixel scores far below this.
    STORED_PSNR = 38
};

static const char SCREENSHOT[] = "screenshot.png";
static const char OUTPUT[] = "output.txt";

#ifdef _WIN32
// The words are joined into one command line, so each needs its quotes.
static int run_and_wait(const char *const *words)
{
    static char quoted[MAX_WORDS][WORD_SIZE];
    const char *list[MAX_WORDS] = {0};
    for (int i = 0; words[i]; i++) {
        snprintf(quoted[i], WORD_SIZE, "\"%s\"", words[i]);
        list[i] = quoted[i];
    }
    return (int)_spawnv(_P_WAIT, words[0], list);
}
#else
static int run_and_wait(const char *const *words)
{
    pid_t child;
    int status;
    bool ran = posix_spawn(&child, words[0], NULL, NULL, (char *const *)words, environ) == 0 &&
               waitpid(child, &status, 0) == child;
    return ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
#endif

static int run_into_file(const char *const *words)
{
    int saved = dup(STDERR_FILENO);
    int file = open(OUTPUT, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    assert_true(saved >= 0 && file >= 0);
    dup2(file, STDERR_FILENO);
    int status = run_and_wait(words);
    dup2(saved, STDERR_FILENO);
    close(saved);
    close(file);
    return status;
}

int test_run_example(const char *const *words)
{
    char program[WORD_SIZE];
    snprintf(program, sizeof program, "%s/%s%s", SP_EXAMPLE_FOLDER, words[0], SP_EXAMPLE_SUFFIX);
    const char *all[MAX_WORDS] = {program, "--headless", "--screenshot", SCREENSHOT};
    int count = 4;
    const char *threads = getenv("SOUTHPAW_TEST_THREADS");
    if (threads) {
        all[count++] = "--threads";
        all[count++] = threads;
    }
    for (words++; *words; words++) {
        assert_true(count < MAX_WORDS - 1);
        all[count++] = *words;
    }
    remove(SCREENSHOT);
    return run_into_file(all);
}

static const char *last_output(void)
{
    static char text[4096];
    FILE *file = fopen(OUTPUT, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    return text;
}

void assert_example_printed(const char *text)
{
    if (!strstr(last_output(), text)) {
        fail_msg("\"%s\" is not in: %s", text, last_output());
    }
}

const sp_image *test_example_picture(sp_device *device, int status)
{
    if (status != 0) {
        fail_msg("the example exited with %d: %s", status, last_output());
    }
    if (strstr(last_output(), "Vulkan: Validation")) {
        fail_msg("%s", last_output());
    }
    sp_image *image = test_load_picture(SCREENSHOT);
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){.image = image});
    sp_image_destroy(image);
    return test_read(device, texture);
}

const char *example_script(const char *events)
{
    static const char PATH[] = "script.input";
    FILE *file = fopen(PATH, "wb");
    assert_non_null(file);
    fprintf(file, "southpaw-input 1\n%s", events);
    assert_int_equal(fclose(file), 0);
    return PATH;
}

void assert_matches_stored(const sp_image *picture, const char *name)
{
    char path[WORD_SIZE];
    snprintf(path, sizeof path, "%s/%s.png", SP_STORED_PICTURES, name);
    const char *update = getenv("SOUTHPAW_UPDATE_PICTURES");
    if (update && strcmp(update, "1") == 0) {
        assert_ok(sp_image_save(picture, path));
    }
    sp_image *stored = test_load_picture(path);
    double psnr = test_compare_pictures(picture, stored).psnr;
    sp_image_destroy(stored);
    if (psnr < STORED_PSNR) {
        fail_msg("%s is %.1f dB from %s", SCREENSHOT, psnr, path);
    }
}
