#include "base/error.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[SP_MESSAGE_SIZE];

const char *sp_error(void)
{
    return last_error;
}

bool sp_fail(const char *format, ...)
{
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
    return false;
}

void sp_log(const sp_logger *logger, sp_log_level level, const char *format, ...)
{
    char message[SP_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (logger && logger->write) {
        logger->write(logger->user, level, message);
    } else if (level != SP_LOG_INFO) {
        fprintf(stderr, "southpaw: %s: %s\n", level == SP_LOG_ERROR ? "error" : "warning", message);
    }
}

void sp_log_error_once(const sp_logger *logger, sp_recent_errors *recent)
{
    const size_t room = sizeof recent->hashes / sizeof recent->hashes[0];
    uint64_t hash = sp_hash_bytes(sp_error(), strlen(sp_error()));
    for (size_t i = 0; i < room; i++) {
        if (recent->hashes[i] == hash) {
            return;
        }
    }
    recent->hashes[recent->count++ % room] = hash;
    sp_log(logger, SP_LOG_ERROR, "%s", sp_error());
}
