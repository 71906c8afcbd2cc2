// Usage: write_random_shader SEED FILE
#include "program.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: write_random_shader SEED FILE\n", stderr);
        return 2;
    }
    program *p = program_generate((unsigned)strtoul(argv[1], NULL, 10));
    char *source = program_print(p);
    FILE *file = fopen(argv[2], "wb");
    bool written = file && fputs(source, file) >= 0;
    written = file && fclose(file) == 0 && written;
    if (!written) {
        perror(argv[2]);
    }
    free(source);
    program_destroy(p);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
