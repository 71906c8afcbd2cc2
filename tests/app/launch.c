#include "launch.h"

#include "base/file.h"

#include <string.h>

static char messages[16384];

static void keep_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    if (level != SP_LOG_INFO) {
        size_t length = strlen(messages);
        snprintf(messages + length, sizeof messages - length, "%s\n", message);
    }
}

sp_app *launch(const sp_app_desc *desc, const char *line)
{
    char words[1024];
    snprintf(words, sizeof words, "bin/game %s", line);
    char *argv[32] = {0};
    sp_app_desc filled = desc ? *desc : (sp_app_desc){0};
    filled.argv = argv;
    filled.logger.write = keep_message;
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        argv[filled.argc++] = word;
    }
    *messages = 0;
    return sp_app_create(&filled);
}

const char *launch_messages(void)
{
    return messages;
}

void launch_assert_said(const char *text, const char *file, int line)
{
    if (!strstr(messages, text)) {
        print_error("\"%s\" is not in the messages \"%s\"\n", text, messages);
        _fail(file, line);
    }
}

void write_script(const char *path, const char *events)
{
    char text[1024];
    int size = snprintf(text, sizeof text, "southpaw-input 1\n%s", events);
    assert_ok(sp_file_write(path, text, (size_t)size));
}

void clear_screen(sp_app *app, sp_color color)
{
    assert_ok(sp_pass_begin(sp_app_device(app), &(sp_pass_desc){.colors[0].clear = color}));
    assert_ok(sp_pass_end(sp_app_device(app)));
}
