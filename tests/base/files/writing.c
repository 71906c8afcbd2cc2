// Files are written whole or not at all.
#include "base/files/tests.h"

#include <southpaw/image.h>

#include <stdlib.h>

#ifdef __linux__
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

static void a_file_appears_only_when_it_is_committed(void **state)
{
    (void)state;
    empty_folder("parts");
    put_file("parts/out", "old");
    for (int commits = 0; commits < 2; commits++) {
        sp_file_writer *writer = sp_file_writer_open("parts/out");
        assert_ok(writer && sp_file_writer_write(writer, "size=?;", 7) &&
                  sp_file_writer_patch(writer, 5, "9", 1) && sp_file_writer_write(writer, "ab", 2));
        assert_file_is("parts/out", "old");
        if (commits) {
            assert_ok(sp_file_writer_commit(writer));
        } else {
            assert_false(sp_file_writer_patch(writer, 9, "x", 1));
            assert_false(sp_file_writer_commit(writer));
        }
        assert_folder_has("parts", "out ");
    }
    assert_file_is("parts/out", "size=9;ab");
}

static void saving_makes_folders_and_names_what_is_in_the_way(void **state)
{
    (void)state;
    assert_ok(sp_file_save("new/caf\xc3\xa9/slot 1", NULL, 0));
    assert_file_is("new/caf\xc3\xa9/slot 1", "");
    assert_false(sp_file_save("new/caf\xc3\xa9/slot 1/inner", "x", 1));
    assert_error_has("slot 1: Not a directory");
    assert_false(sp_file_save("new", "x", 1));
    assert_error_has("new: Is a directory");
    assert_false(sp_file_save(NULL, "x", 1));
}

#ifdef __linux__
// `southpaw convert` and `render` save with sp_image_save().
static void save_picture(const char *path)
{
    sp_image *image = sp_image_create(&(sp_image){.width = 1, .height = 1});
    assert_ok(sp_image_save(image, path));
    sp_image_destroy(image);
}

static void a_link_is_written_through(void **state)
{
    (void)state;
    empty_folder("links");
    empty_folder("targets");
    put_link("links/first.png", "second.png");
    put_link("links/second.png", "../targets/picture.png");
    for (int exists = 0; exists < 2; exists++) {
        struct stat status;
        save_picture("links/first.png");
        assert_true(lstat("links/first.png", &status) == 0 && S_ISLNK(status.st_mode));
        assert_true(lstat("targets/picture.png", &status) == 0 && status.st_size > 3);
        assert_folder_has("targets", "picture.png ");
        put_file("targets/picture.png", "old");
    }
    put_link("links/loop", "loop");
    assert_false(sp_file_write("links/loop", "x", 1));
    assert_error_has("symbolic links");
}

static void permissions_are_kept_and_a_new_file_obeys_the_umask(void **state)
{
    (void)state;
    empty_folder("rights");
    struct stat status;
    mode_t mask = umask(027);
    save_picture("rights/picture.png");
    assert_true(stat("rights/picture.png", &status) == 0 && (status.st_mode & 0777) == 0640);
    const mode_t modes[] = {0600, 0664};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(chmod("rights/picture.png", modes[i]), 0);
        save_picture("rights/picture.png");
        assert_true(stat("rights/picture.png", &status) == 0 &&
                    (status.st_mode & 0777) == modes[i]);
    }
    umask(mask);
}

// The limit on a file's size kills the writer in the middle of its write or, ignored, fails it.
static void an_interrupted_or_failed_write_leaves_only_the_old_file(void **state)
{
    (void)state;
    empty_folder("killed");
    int nameless = open("killed", O_TMPFILE | O_WRONLY, 0600);
    if (nameless < 0) {
        skip();
    }
    close(nameless);
    put_file("killed/out.dds", "old");
    for (int dies = 0; dies < 2; dies++) {
        pid_t child = fork();
        if (child == 0) {
            sp_image *image = sp_image_create(&(sp_image){.width = 256, .height = 256});
            signal(SIGXFSZ, dies ? SIG_DFL : SIG_IGN);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){10000, 10000});
            _exit(sp_image_save(image, "killed/out.dds") ? 0 : 7);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(dies ? WIFSIGNALED(status) : WEXITSTATUS(status) == 7);
        assert_folder_has("killed", "out.dds ");
        assert_file_is("killed/out.dds", "old");
    }
}
#endif

int test_writing(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_appears_only_when_it_is_committed),
        cmocka_unit_test(saving_makes_folders_and_names_what_is_in_the_way),
#ifdef __linux__
        cmocka_unit_test(a_link_is_written_through),
        cmocka_unit_test(permissions_are_kept_and_a_new_file_obeys_the_umask),
        cmocka_unit_test(an_interrupted_or_failed_write_leaves_only_the_old_file),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
