// The tests of files, mounts and saves.
#ifndef SP_TESTS_BASE_FILES_TESTS_H
#define SP_TESTS_BASE_FILES_TESTS_H

#include "base/file.h"
#include "support/support.h"

// Writes text, with any folders that it needs.
void put_file(const char *path, const char *text);

// Deletes the files in a folder that has no folders, which it makes if need be.
void empty_folder(const char *path);

void assert_file_is(const char *path, const char *text);

// Each name is followed by a space.
void assert_folder_has(const char *path, const char *names);

// These skip the test where there are no links, or no zips.
void put_link(const char *path, const char *target);
void need_zips(void);

int test_folders(void);
int test_loaders(void);
int test_saves(void);
int test_writing(void);
int test_zips(void);

#endif
