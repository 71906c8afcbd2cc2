// Each file's tests.
#ifndef SP_TESTS_TEXT_LISTS_H
#define SP_TESTS_TEXT_LISTS_H

#include "sprite/canvas.h"

extern const test_list text_tests, font_tests, language_tests, shaping_tests, work_tests;

#endif
