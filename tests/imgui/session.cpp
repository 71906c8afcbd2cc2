#include "imgui/session.hpp"

#include <stdio.h>

session start(const char *events, const char *flags)
{
    write_script("test.input", events);
    char line[256];
    snprintf(line, sizeof line, "--headless --size 200x100 --replay test.input %s", flags);
    sp_app *app = launch(nullptr, line);
    assert_ok(app);
    ImGui::SetCurrentContext(ImGui::CreateContext());
    sp_imgui *ui = sp_imgui_create(app);
    assert_ok(ui);
    return {app, sp_app_device(app), ui};
}

void finish(const session &running, int status)
{
    sp_imgui_destroy(running.ui);
    ImGui::DestroyContext();
    int actual = sp_app_destroy(running.app);
    if (status == 0) {
        assert_string_equal(launch_messages(), "");
    }
    assert_int_equal(actual, status);
}

int main()
{
    const CMUnitTest *const groups[] = {drawing_tests, input_tests};
    return test_run_groups(groups, 2);
}
