// Mounted zips: good ones give their files, and bad ones an error.
#include "base/files/tests.h"

#include "base/files/zip_writer.h"
#include "base/memory.h"
#include "base/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static const zip_file GOOD[] = {
    {"a.txt", "stored"},
    {"A.txt", "capital", .method = 8},
    {"a/", ""},
    {"a/b/c", "deep"},
    {"a\\caf\xc3\xa9", "old", .method = 8},
    {"empty", ""},
    {0},
};

static sp_mount *mount_bytes(const sp_text *zip, size_t size, const char *at)
{
    return sp_mount_create(
        &(sp_mount_desc){.path = "my.zip", .data = zip->bytes, .size = size, .at = at});
}

static void another_programs_zip_gives_the_files_that_went_in(void **state)
{
    (void)state;
    need_zips();
    sp_mount *first = sp_mount_create(&(sp_mount_desc){.path = OUTSIDE_ZIP, .at = "first"});
    sp_mount *second = sp_mount_create(&(sp_mount_desc){.path = OUTSIDE_ZIP});
    assert_ok(first && second);
    sp_mount_destroy(first);
    int count;
    char **names = sp_folder_list(SOURCE_FOLDER "/include/southpaw", &count);
    assert_true(count > 30);
    for (int i = 0; i < count; i++) {
        char path[SP_PATH_SIZE];
        snprintf(path, sizeof path, "%s/include/southpaw/%s", SOURCE_FOLDER, names[i]);
        const char *packed = path + sizeof SOURCE_FOLDER;
        char *text = sp_file_load(path, NULL);
        if (text) {
            assert_file_is(packed, text);
        } else {
            assert_true(sp_folder_exists(packed));
        }
        sp_file_free(text);
    }
    sp_file_free(names);
    sp_mount_destroy(second);
}

static void a_zip_is_listed_and_read_even_after_a_program(void **state)
{
    (void)state;
    need_zips();
    sp_text zip = zip_of(GOOD);
    sp_text joined = {0};
    sp_text_print(&joined, "%100s", "a program");
    sp_text_append(&joined, zip.bytes, zip.length);
    sp_mount *mount = mount_bytes(&joined, joined.length, "z");
    assert_ok(mount);
    assert_folder_has("z", "A.txt a.txt a/ empty ");
    assert_folder_has("z/a/", "b/ caf\xc3\xa9 ");
    assert_file_is("z/a.txt", "stored");
    assert_file_is("z/A.txt", "capital");
    assert_file_is("z/a/b/../caf\xc3\xa9", "old");
    assert_file_is("z/empty", "");
    size_t size;
    assert_null(sp_file_read("z/a.txt", 5, &size));
    assert_error_has("limit of 5 bytes");
    sp_file_reader *reader = sp_file_reader_open("z/A.txt");
    sp_mount_destroy(mount);
    sp_text_free(&joined);
    char bytes[8] = "";
    assert_ok(reader && sp_file_reader_seek(reader, 3) &&
              sp_file_reader_read(reader, bytes, 7, &size));
    assert_string_equal(bytes, "ital");
    sp_file_reader_close(reader);
    sp_text_free(&zip);
}

static void a_zip_that_lies_or_leads_out_is_refused(void **state)
{
    (void)state;
    need_zips();
    static const struct {
        zip_file file;
        bool mounts;
        const char *error;
    } cases[] = {
        {{"../x", "text"}, false, "my.zip: \"../x\" leads out of the zip"},
        {{"a\\..\\..\\x", "text"}, false, "leads out"},
        {{"/x", "text"}, false, "leads out"},
        {{"C:x", "text"}, false, "leads out"},
        {{"./x", "text"}, false, "not supported"},
        {{"good", "text"}, false, "\"good\" is in it twice"},
        {{"x", "text", .false_size = 3}, false, "\"x\" claims a size that cannot be true"},
        {{"x", "text", .false_size = 5}, false, "cannot be true"},
        {{"x", "text", .method = 8, .false_size = 4000000000u}, false, "cannot be true"},
        {{"x", "text", .method = 8, .false_size = 5}, true, "shorter than the 5 bytes"},
        {{"x", "text", .method = 8, .false_size = 3}, true, "longer than the 3 bytes"},
        {{"x", "text", .damage = 1}, true, "x: in my.zip: it fails its CRC"},
        {{"x", "text", .flags = 1}, true, "encrypted"},
        {{"x", "text", .method = 14}, true, "other than Deflate"},
        {{"x", "good", .mode = 0120777}, true, "symbolic link"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_text zip = zip_of((zip_file[]){{"good", "good"}, cases[i].file, {0}});
        sp_mount *mount = mount_bytes(&zip, zip.length, NULL);
        assert_int_equal(mount != NULL, cases[i].mounts);
        if (mount) {
            assert_file_is("good", "good");
            assert_null(sp_file_reader_open("x"));
            assert_null(sp_file_load("x", NULL));
        }
        assert_error_has(cases[i].error);
        sp_mount_destroy(mount);
        sp_text_free(&zip);
    }
}

static void no_cut_or_changed_byte_gives_wrong_contents(void **state)
{
    (void)state;
    need_zips();
    sp_text zip = zip_of(GOOD);
    uint64_t seed = 1;
    for (size_t at = 0; at < zip.length; at++) {
        assert_null(mount_bytes(&zip, at, "z"));
        assert_error_has("my.zip: it is not a zip, or is cut short");
        char before = zip.bytes[at];
        zip.bytes[at] = (char)(before ^ (1 + test_random(&seed) % 255));
        sp_mount *mount = mount_bytes(&zip, zip.length, "z");
        const char *paths[] = {"z/a.txt", "z/A.txt"};
        for (int i = 0; i < 2; i++) {
            char *text = sp_file_load(paths[i], NULL);
            assert_true(!text || strcmp(text, GOOD[i].bytes) == 0);
            sp_file_free(text);
        }
        sp_mount_destroy(mount);
        zip.bytes[at] = before;
    }
    sp_text_free(&zip);
}

typedef struct shared_work {
    sp_text zip;
    atomic_int started;
    atomic_int right;
} shared_work;

static void mount_and_read(void *context, int member)
{
    shared_work *work = context;
    char at[16];
    char path[32];
    snprintf(at, sizeof at, "t%d", member);
    snprintf(path, sizeof path, "%s/a/b/c", at);
    while (atomic_fetch_add(&work->started, 1) < 400) {
        sp_mount *mount = mount_bytes(&work->zip, work->zip.length, at);
        char *text = sp_file_load(path, NULL);
        sp_mount_destroy(mount);
        work->right += text && strcmp(text, "deep") == 0 && !sp_file_exists(path);
        sp_file_free(text);
    }
}

static void threads_mount_and_read_at_once(void **state)
{
    (void)state;
    need_zips();
    shared_work work = {zip_of(GOOD)};
    sp_team *team = sp_team_create(4);
    sp_team_run(team, mount_and_read, &work);
    sp_team_destroy(team);
    assert_int_equal(work.right, 400);
    sp_text_free(&work.zip);
}

int test_zips(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_programs_zip_gives_the_files_that_went_in),
        cmocka_unit_test(a_zip_is_listed_and_read_even_after_a_program),
        cmocka_unit_test(a_zip_that_lies_or_leads_out_is_refused),
        cmocka_unit_test(no_cut_or_changed_byte_gives_wrong_contents),
        cmocka_unit_test(threads_mount_and_read_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
