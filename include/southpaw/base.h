// Errors and logging, shared by every module.
//
// These rules hold throughout the API:
// - A call that fails returns false, NULL or the zero handle, and sp_error() says why.
// - A zero field in a descriptor means the default, and so does a NULL descriptor where every
//   field has one. Descriptors, and what they point to, are not kept unless the field says so.
// - Destroying NULL or the zero handle does nothing.
// - Text and paths are UTF-8.
// - An object is used by one thread at a time; separate objects are independent.
#ifndef SOUTHPAW_BASE_H
#define SOUTHPAW_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SP_VERSION_MAJOR 0
#define SP_VERSION_MINOR 1
#define SP_VERSION_PATCH 0

#if !defined(SP_BUILDING_SHARED)
#define SP_API
#elif defined(_WIN32)
#define SP_API __declspec(dllexport)
#else
#define SP_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// Why the calling thread's last failed call failed. Never NULL; valid until its next failure.
SP_API const char *sp_error(void);

// The version of the library that is linked, such as "0.1.0".
SP_API const char *sp_version(void);

// How serious a logged message is.
typedef enum sp_log_level {
    SP_LOG_INFO,
    SP_LOG_WARNING,
    SP_LOG_ERROR,
} sp_log_level;

// Where an object sends its messages. Zero prints warnings and errors on standard error.
typedef struct sp_logger {
    void (*write)(void *user, sp_log_level level, const char *message);
    void *user;
} sp_logger;

#ifdef __cplusplus
}
#endif

#endif
