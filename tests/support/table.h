// Reading the tab-separated indexes of the outside test data.
#ifndef SP_TESTS_TABLE_H
#define SP_TESTS_TABLE_H

#include "support/support.h"

#include <stdio.h>

enum {
    TEST_TABLE_LINE = 4096
};

// A table whose first line names its columns.
typedef struct test_table {
    FILE *file;
    char names[TEST_TABLE_LINE];
    char row[TEST_TABLE_LINE];
    char cell[TEST_TABLE_LINE];
} test_table;

// Opens a file under SOUTHPAW_TEST_DATA, or skips the test.
void test_table_open(test_table *table, const char *relative);

// Moves to the next row. After the last, closes the file and returns false.
bool test_table_next(test_table *table);

// The row's text in a column, valid until the next call. Fails if there is no such column.
const char *test_table_text(test_table *table, const char *column);

// The path of the file that the row's "file" column names, as for test_data_path().
const char *test_table_file(test_table *table, const char *folder);

// The row's numbers in a column, which are parted by spaces or commas. Returns how many there are.
int test_table_numbers(test_table *table, const char *column, double *numbers, int capacity);

// The row's whole number in a column.
int test_table_int(test_table *table, const char *column);

#endif
