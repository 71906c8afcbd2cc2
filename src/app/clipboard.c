// The desktop's clipboard is read only when the program asks, so that a recording holds nothing
// that was not pasted. It is read at most once a frame, and not after the program has set it, so a
// replay that has the text from the frame's start gives every call the same answer.
#include "app/app.h"

#include "base/memory.h"
#include "input/event.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CLIPBOARD_SIZE = 16 << 20
};

static const char *text_of(const sp_clipboard *clipboard)
{
    return clipboard->text ? clipboard->text : "";
}

// Keeps `offset` bytes, and puts `text` after them. It may be a part of the present text.
static bool store(sp_clipboard *clipboard, size_t offset, const char *text)
{
    size_t size = strlen(text) + 1;
    if (!SP_RESERVE(clipboard->text, clipboard->capacity, offset + size)) {
        return false;
    }
    memmove(clipboard->text + offset, text, size);
    return true;
}

static bool check_text(const char *text)
{
    if (strlen(text) > MAX_CLIPBOARD_SIZE) {
        return sp_fail("the text is longer than the limit of %d MiB", MAX_CLIPBOARD_SIZE >> 20);
    }
    return sp_looks_like_utf8(text) || sp_fail("the text is not UTF-8");
}

bool sp_app_start_clipboard(sp_app *app, bool live)
{
    app->clipboard.shared = live;
    app->clipboard.settled = false;
    size_t length = 0;
    for (int i = 0; sp_input_event(app->input, i); i++) {
        const sp_event *event = sp_input_event(app->input, i);
        if (event->kind == SP_EVENT_CLIPBOARD) {
            if (!store(&app->clipboard, length, event->text)) {
                return false;
            }
            length += strlen(event->text);
        }
    }
    return true;
}

static void warn_unread(const sp_app *app, const char *reason)
{
    sp_log(&app->settings.device.logger, SP_LOG_WARNING, "the clipboard is taken as empty: %s",
           reason);
}

static bool read_desktop(sp_app *app)
{
    // No line of a script comes before its first frame.
    if (app->frames_started == 0) {
        warn_unread(app, "it cannot be read before the first frame");
        return true;
    }
    char *text = sp_window_clipboard();
    if (!text) {
        return false;
    }
    if (!check_text(text)) {
        warn_unread(app, sp_error());
        *text = 0;
    }
    bool kept =
        strcmp(text, text_of(&app->clipboard)) == 0 ||
        (store(&app->clipboard, 0, text) &&
         (!app->recorder || sp_recorder_write_clipboard(app->recorder, app->info.frame, text)));
    free(text);
    return kept;
}

const char *sp_app_clipboard(sp_app *app)
{
    if (!app) {
        return "";
    }
    if (app->clipboard.shared && !app->clipboard.settled) {
        app->clipboard.settled = true;
        sp_app_check(app, read_desktop(app));
    }
    return text_of(&app->clipboard);
}

bool sp_app_set_clipboard(sp_app *app, const char *text)
{
    if (!app) {
        return false;
    }
    if (!text || !check_text(text)) {
        return sp_fail("sp_app_set_clipboard: %s", text ? sp_error() : "the text is NULL");
    }
    sp_clipboard *clipboard = &app->clipboard;
    if (!store(clipboard, 0, text)) {
        return false;
    }
    clipboard->settled = true;
    return !clipboard->shared || sp_window_set_clipboard(clipboard->text);
}
