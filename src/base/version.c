#include <southpaw/base.h>

#define TEXT(value) #value
#define VERSION_TEXT(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

const char *sp_version(void)
{
    return VERSION_TEXT(SP_VERSION_MAJOR, SP_VERSION_MINOR, SP_VERSION_PATCH);
}
