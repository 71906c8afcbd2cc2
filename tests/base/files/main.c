#include "base/files/tests.h"

#include "base/files/disk.h"
#include "base/text.h"

#include <string.h>

#ifndef _WIN32
#include <unistd.h>
#endif

void put_file(const char *path, const char *text)
{
    assert_ok(sp_file_make_folders(path, (size_t)(sp_path_name(path) - path)));
    assert_ok(sp_file_write(path, text, strlen(text)));
}

void empty_folder(const char *path)
{
    assert_ok(sp_file_make_folders(path, strlen(path)));
    char **names = sp_folder_list(path, NULL);
    assert_ok(names);
    for (char **name = names; *name; name++) {
        char file[SP_PATH_SIZE];
        snprintf(file, sizeof file, "%s/%s", path, *name);
        assert_true(sp_disk_remove(file));
    }
    sp_file_free(names);
}

void assert_file_is(const char *path, const char *text)
{
    size_t size;
    char *bytes = sp_file_load(path, &size);
    assert_ok(bytes);
    assert_string_equal(bytes, text);
    assert_int_equal(size, strlen(text));
    sp_file_free(bytes);
}

void assert_folder_has(const char *path, const char *names)
{
    int count;
    char **list = sp_folder_list(path, &count);
    assert_ok(list);
    assert_null(list[count]);
    sp_text joined = {0};
    for (int i = 0; i < count; i++) {
        sp_text_print(&joined, "%s ", list[i]);
    }
    assert_string_equal(sp_text_string(&joined), names);
    sp_text_free(&joined);
    sp_file_free(list);
}

void put_link(const char *path, const char *target)
{
#ifdef _WIN32
    (void)path;
    (void)target;
    skip();
#else
    unlink(path);
    assert_int_equal(symlink(target, path), 0);
#endif
}

void need_zips(void)
{
#ifndef HAS_ZIPS
    assert_null(sp_mount_create(&(sp_mount_desc){.data = "PK", .size = 2}));
    assert_error_has("zips need PhysicsFS");
    skip();
#endif
}

int main(void)
{
    int failed = test_folders() + test_writing() + test_zips() + test_loaders();
#ifdef HAS_APP
    failed += test_saves();
#endif
    return failed != 0;
}
