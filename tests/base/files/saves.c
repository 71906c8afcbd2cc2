// Where an app's saves go.
#include "base/files/tests.h"

#include "app/app.h"
#include "app/launch.h"

#include <stdlib.h>

// Makes "user" the user's folder, with one save of the game's in it.
static int start(void **state)
{
    (void)state;
    char folder[SP_PATH_SIZE];
    assert_ok(sp_path_make_absolute("user", folder));
    empty_folder("user/game");
    put_file("user/game/slot", "real");
#ifdef _WIN32
    return _putenv_s("APPDATA", folder);
#else
    return setenv("XDG_DATA_HOME", folder, 1);
#endif
}

static void assert_save_is(sp_app *app, const char *text)
{
    char *save = sp_app_load(app, "slot", NULL);
    assert_int_equal(sp_app_has_save(app, "slot"), text != NULL);
    if (text) {
        assert_ok(save);
        assert_string_equal(save, text);
    } else {
        assert_null(save);
        assert_error_has("slot: No such file");
    }
    sp_file_free(save);
}

static void save_and_delete(sp_app *app)
{
    assert_ok(sp_app_save(app, "slot", "first", 5) && sp_app_save(app, "slot", "2nd", 3));
    assert_save_is(app, "2nd");
    assert_ok(sp_app_delete_save(app, "slot") && sp_app_delete_save(app, "slot"));
    assert_save_is(app, NULL);
    assert_ok(sp_app_save(app, "slot", "last", 4));
    assert_false(sp_app_save(app, "../slot", "x", 1));
    assert_error_has("\"../slot\" is not a plain name");
}

static void a_run_that_must_repeat_leaves_the_users_saves_alone(void **state)
{
    (void)state;
    write_script("empty.input", "");
    sp_app *apps[] = {launch(NULL, "--headless"), launch(NULL, "--headless --replay empty.input"),
                      launch(NULL, "--headless --record out.input")};
    for (int i = 0; i < 3; i++) {
        assert_save_is(apps[i], NULL);
        save_and_delete(apps[i]);
        assert_int_equal(sp_app_destroy(apps[i]), 0);
        assert_file_is("user/game/slot", "real");
    }
    assert_false(sp_app_save(NULL, "slot", "x", 1) || sp_app_load(NULL, "slot", NULL));
}

static void an_ordinary_run_uses_the_users_folder_whatever_is_mounted(void **state)
{
    (void)state;
    put_file("shadow/slot", "mounted");
    sp_mount *mount = sp_mount_create(&(sp_mount_desc){.path = "shadow", .at = "user/game"});
    sp_app *app = launch(NULL, "--headless");
    app->info.repeatable = false; // As in a window, which this test then need not open.
    assert_save_is(app, "real");
    save_and_delete(app);
    sp_app_destroy(app);
    sp_mount_destroy(mount);
    assert_file_is("user/game/slot", "last");
}

static void a_save_folder_takes_the_place_of_both(void **state)
{
    (void)state;
    empty_folder("chosen");
    sp_app *app = launch(NULL, "--headless --save-folder chosen");
    assert_save_is(app, NULL);
    save_and_delete(app);
    sp_app_destroy(app);
    assert_file_is("chosen/slot", "last");
    assert_file_is("user/game/slot", "real");
}

int test_saves(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_run_that_must_repeat_leaves_the_users_saves_alone, start),
        cmocka_unit_test_setup(an_ordinary_run_uses_the_users_folder_whatever_is_mounted, start),
        cmocka_unit_test_setup(a_save_folder_takes_the_place_of_both, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
