// Reporting failures and warnings.
#ifndef SP_BASE_ERROR_H
#define SP_BASE_ERROR_H

#include <southpaw/base.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define SP_PRINTF(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#define SP_PRINTF_LIST(position) __attribute__((format(gnu_printf, position, 0)))
#elif defined(__GNUC__)
#define SP_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#define SP_PRINTF_LIST(position) __attribute__((format(printf, position, 0)))
#else
#define SP_PRINTF(position)
#define SP_PRINTF_LIST(position)
#endif

enum {
    SP_MESSAGE_SIZE = 2048
};

// Sets sp_error() and returns false. The arguments may include sp_error(), to add context.
SP_PRINTF(1) bool sp_fail(const char *format, ...);

SP_PRINTF(3) void sp_log(const sp_logger *logger, sp_log_level level, const char *format, ...);

// Zero is none.
typedef struct sp_recent_errors {
    uint64_t hashes[8];
    unsigned count;
} sp_recent_errors;

// Logs sp_error() unless it is a recent one, so that a fault in a loop is logged once.
void sp_log_error_once(const sp_logger *logger, sp_recent_errors *recent);

#endif
