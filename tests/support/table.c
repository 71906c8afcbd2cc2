#include "support/table.h"

#include <stdlib.h>
#include <string.h>

void test_table_open(test_table *table, const char *relative)
{
    table->file = fopen(test_data_path(relative), "rb");
    assert_non_null(table->file);
    assert_non_null(fgets(table->names, sizeof table->names, table->file));
}

bool test_table_next(test_table *table)
{
    if (fgets(table->row, sizeof table->row, table->file)) {
        return true;
    }
    fclose(table->file);
    return false;
}

static size_t cell_length(const char *cell)
{
    return strcspn(cell, "\t\r\n");
}

static const char *next_cell(const char *cell)
{
    cell += cell_length(cell);
    return *cell == '\t' ? cell + 1 : "";
}

const char *test_table_text(test_table *table, const char *column)
{
    const char *name = table->names;
    const char *cell = table->row;
    while (cell_length(name) != strlen(column) || strncmp(name, column, strlen(column)) != 0) {
        assert_true(*name);
        name = next_cell(name);
        cell = next_cell(cell);
    }
    snprintf(table->cell, sizeof table->cell, "%.*s", (int)cell_length(cell), cell);
    return table->cell;
}

const char *test_table_file(test_table *table, const char *folder)
{
    char relative[2 * TEST_TABLE_LINE];
    snprintf(relative, sizeof relative, "%s/%s", folder, test_table_text(table, "file"));
    return test_data_path(relative);
}

int test_table_numbers(test_table *table, const char *column, double *numbers, int capacity)
{
    const char *text = test_table_text(table, column);
    for (int count = 0;; count++) {
        char *end;
        double number = strtod(text, &end);
        if (end == text) {
            return count;
        }
        assert_true(count < capacity);
        numbers[count] = number;
        text = end + (*end == ',');
    }
}

int test_table_int(test_table *table, const char *column)
{
    double number = 0;
    assert_int_equal(test_table_numbers(table, column, &number, 1), 1);
    return (int)number;
}
