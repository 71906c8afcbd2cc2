// Places, listings, mounted folders, and files that other files name.
#include "base/files/tests.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static sp_mount *mount_folder(const char *path, const char *at)
{
    sp_mount *mount = sp_mount_create(&(sp_mount_desc){.path = path, .at = at});
    assert_ok(mount);
    return mount;
}

static void the_program_is_in_its_own_folder(void **state)
{
    (void)state;
#ifdef _WIN32
    const char *name = "test_files.exe";
#else
    const char *name = "test_files";
#endif
    char path[SP_MAX_PATH_SIZE];
    assert_ok(sp_program_path(name, path));
    assert_true(sp_path_is_absolute(path) && sp_file_exists(path));
    assert_false(sp_file_exists(name));
    sp_mount *mount = sp_mount_create(&(sp_mount_desc){.path = ".", .beside_program = true});
    assert_true(sp_file_exists(name));
    sp_mount_destroy(mount);
}

static void the_users_folder_follows_the_systems_custom(void **state)
{
    (void)state;
    char path[SP_MAX_PATH_SIZE];
#ifdef _WIN32
    assert_int_equal(_putenv("APPDATA=C:\\Users\\a b\\Roaming"), 0);
    assert_ok(sp_user_path("studio/game", "slot", path));
    assert_string_equal(path, "C:/Users/a b/Roaming/studio/game/slot");
#elif !defined(__APPLE__)
    setenv("HOME", "/home/a b", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_ok(sp_user_path("studio/game", "slot", path));
    assert_string_equal(path, "/data/studio/game/slot");
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_ok(sp_user_path("game", NULL, path));
    assert_string_equal(path, "/home/a b/.local/share/game/");
#endif
    const char *bad[] = {NULL,   "",    "..", "a/../b",  "/a", "a/",
                         "a\\b", "C:a", "a?", "Nul.txt", "a."};
    for (size_t i = 0; i < SP_COUNT_OF(bad); i++) {
        assert_false(sp_user_path(bad[i], NULL, path));
        assert_error_has("the program's name");
    }
}

static void the_newest_mount_that_has_a_file_gives_it(void **state)
{
    (void)state;
    put_file("game/a", "disk");
    put_file("game/b", "disk");
    put_file("game/c", "disk");
    put_file("base/b", "base");
    put_file("base/c", "base");
    put_file("mod/c", "mod");
    put_file("mod/caf\xc3\xa9 2/d", "mod");
    sp_mount *base = mount_folder("base", "game");
    sp_mount *mod = mount_folder("mod/", "./game/");
    assert_file_is("game/a", "disk");
    assert_file_is("game/b", "base");
    assert_file_is("game/c", "mod");
    assert_file_is("game/caf\xc3\xa9 2/../a", "disk");
    assert_folder_has("game", "a b c caf\xc3\xa9 2/ ");
    assert_false(sp_file_exists("gamec"));
    char absolute[SP_PATH_SIZE];
    assert_ok(sp_path_make_absolute("game//./c", absolute));
    assert_file_is(absolute, "mod");

    put_file("game/c", "written");
    assert_file_is("mod/c", "mod");
    sp_mount_destroy(base);
    assert_file_is("game/b", "disk");
    assert_file_is("game/c", "mod");
    sp_mount_destroy(mod);
    assert_file_is("game/c", "written");
    assert_folder_has("game", "a b c ");
}

static void a_mount_makes_the_folders_that_lead_to_it(void **state)
{
    (void)state;
    put_file("loose/Art/Hero.png", "hero");
    sp_mount *mount = mount_folder("loose", "no/such/place");
    assert_true(sp_folder_exists("no") && !sp_file_exists("no"));
    assert_folder_has("no", "such/ ");
    assert_false(sp_file_exists("no/such/place/../loose/Art/Hero.png"));
    char found[SP_PATH_SIZE];
    assert_ok(
        sp_file_find_named("no/map.json", "SUCH\\place\\art\\HERO.PNG", "no/map.json", found));
    assert_file_is(found, "hero");
    sp_mount_destroy(mount);
    assert_null(sp_folder_list("no", NULL));
    assert_error_has("no: No such file");
    assert_null(sp_mount_create(&(sp_mount_desc){.path = "no"}));
    assert_error_has("no: No such file");
    assert_null(sp_mount_create(NULL));
    sp_mount_destroy(NULL);
}

static void a_reader_seeks_and_stops_at_the_end(void **state)
{
    (void)state;
    put_file("streams/digits", "0123456789");
    sp_mount *mount = mount_folder("streams", NULL);
    sp_file_reader *reader = sp_file_reader_open("digits");
    sp_mount_destroy(mount);
    assert_ok(reader);
    char bytes[8];
    size_t count = 0;
    assert_int_equal(sp_file_reader_size(reader), 10);
    assert_ok(sp_file_reader_seek(reader, 7) && sp_file_reader_read(reader, bytes, 8, &count));
    assert_int_equal(count, 3);
    assert_memory_equal(bytes, "789", 3);
    assert_false(sp_file_reader_seek(reader, 11));
    assert_int_equal(sp_file_reader_tell(reader), 10);
    sp_file_reader_close(reader);
    assert_null(sp_file_reader_open("streams"));
    assert_error_has("streams: Is a directory");
}

static void assert_confined(const char *map, const char *name)
{
    char found[SP_PATH_SIZE];
    assert_ok(sp_file_find_named(map, name, NULL, found));
    assert_file_is(found, "private");
    assert_false(sp_file_find_named(map, name, map, found));
    assert_error_has("is outside the folder");
}

static void no_spelling_leads_out_of_a_confined_folder(void **state)
{
    (void)state;
    put_file("home/level/sets/own", "own");
    put_file("home/level2/diary", "private");
    put_file("home/diary", "private");
    char path[SP_PATH_SIZE];
    assert_ok(sp_path_make_absolute("home/diary", path));
    const char *names[] = {"../diary", "..\\DIARY", "sets/../../diary", "../level2/diary", path};
    for (size_t i = 0; i < SP_COUNT_OF(names); i++) {
        assert_confined("home/level/map", names[i]);
    }
    assert_false(sp_file_find_named("home/level/map", "../absent", "home/level/map", path));
    assert_error_has("\"../absent\" is outside");
    assert_ok(sp_file_find_named("home/level/sets/set", "../Sets/own", "home/level/map", path));
    assert_ok(sp_file_find_named("home/level/sets/set", "Q:\\art\\own", "home/level/map", path));
    assert_file_is(path, "own");
}

static void no_link_leads_out_of_a_confined_folder(void **state)
{
    (void)state;
    put_file("linked/level/own", "own");
    put_file("linked/diary", "private");
    put_link("linked/level/file", "../diary");
    put_link("linked/level/folder", "..");
    put_link("linked/level/self", ".");
    put_link("linked/level/alias", "own");
    put_link("shortcut", "linked/level");
    sp_mount *mount = mount_folder("linked", "mounted");
    const char *maps[] = {"linked/level/map", "shortcut/map", "mounted/level/map"};
    for (size_t i = 0; i < SP_COUNT_OF(maps); i++) {
        char found[SP_PATH_SIZE];
        assert_confined(maps[i], "file");
        assert_confined(maps[i], "FOLDER/diary");
        assert_ok(sp_file_find_named(maps[i], "alias", maps[i], found));
    }
    assert_confined(maps[0], "self/../diary");
    sp_mount_destroy(mount);
}

int test_folders(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_is_in_its_own_folder),
        cmocka_unit_test(the_users_folder_follows_the_systems_custom),
        cmocka_unit_test(the_newest_mount_that_has_a_file_gives_it),
        cmocka_unit_test(a_mount_makes_the_folders_that_lead_to_it),
        cmocka_unit_test(a_reader_seeks_and_stops_at_the_end),
        cmocka_unit_test(no_spelling_leads_out_of_a_confined_folder),
        cmocka_unit_test(no_link_leads_out_of_a_confined_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
