// A headless app with ImGui, on the back end under test.
#ifndef SP_TESTS_IMGUI_SESSION_HPP
#define SP_TESTS_IMGUI_SESSION_HPP

#include <southpaw/imgui.hpp>

extern "C" {
#include "app/launch.h"
#include "conformance/harness.h"
#include "support/pictures.h"
}

#define imgui_test(function)                                                                       \
    cmocka_unit_test_prestate_setup_teardown(function, test_begin, test_finish,                    \
                                             const_cast<char *>(#function))

extern const CMUnitTest drawing_tests[];
extern const CMUnitTest input_tests[];

struct session {
    sp_app *app;
    sp_device *device;
    sp_imgui *ui;
};

// Plays these lines of an input script on a screen of 200x100.
session start(const char *events, const char *flags = "");

// Fails unless the app ends with this status, having said nothing if that is 0.
void finish(const session &running, int status = 0);

// Runs each frame of the script, over black, with `widgets` between its begin and end.
template <typename Widgets> void play(const session &running, Widgets widgets)
{
    while (sp_app_frame(running.app)) {
        clear_screen(running.app, sp_rgb(0, 0, 0));
        sp_imgui_begin(running.ui);
        widgets(static_cast<int>(sp_app_describe(running.app).frame));
        sp_imgui_end(running.ui);
    }
}

#endif
