// A program's arguments in UTF-8.
#ifndef SP_APP_ARGUMENTS_H
#define SP_APP_ARGUMENTS_H

#include <southpaw/base.h>

// A copy of main()'s arguments, or of their tail, ended by NULL.
char **sp_arguments_copy(int argc, char **argv);

void sp_arguments_free(char **arguments);

#endif
