// HLSL's operators and exact intrinsics, on single components.
//
// A component of any type is held in a double. A result that Direct3D leaves open is NaN.
#ifndef SP_TESTS_CONFORMANCE_RANDOM_OPERATIONS_H
#define SP_TESTS_CONFORMANCE_RANDOM_OPERATIONS_H

#include "program.h"

enum {
    TAKES_BOOL = 1 << BASE_BOOL,
    TAKES_UINT = 1 << BASE_UINT,
    TAKES_FLOAT = 1 << BASE_FLOAT,
    TAKES_INTEGERS = 1 << BASE_INT | TAKES_UINT,
    TAKES_SIGNED = 1 << BASE_INT | TAKES_FLOAT,
    TAKES_NUMBERS = TAKES_INTEGERS | TAKES_FLOAT,
    TAKES_ALL = TAKES_NUMBERS | TAKES_BOOL,
};

typedef enum operation_trait {
    TRAIT_NONE,
    TRAIT_TESTS,   // It gives bools.
    TRAIT_SIGN,    // It gives ints.
    TRAIT_DIVIDES, // It is exact for floats only if the divisor is a power of two.
    TRAIT_SHIFTS,  // Its type is that of its left operand.
} operation_trait;

typedef struct operation {
    const char *name;
    int arity;
    precedence precedence; // PRECEDENCE_POSTFIX for a function.
    unsigned takes;
    operation_trait trait;
    double (*apply)(const double *x);
} operation;

extern const operation operations[];
extern const int operation_count;

// The operation that has this name and two operands.
const operation *operation_named(const char *name);

// Applies it to operands of one base, and gives a component of `result`.
double operation_apply(const operation *o, const double *operands, base result);

double component_convert(double x, base from, base to);

#endif
