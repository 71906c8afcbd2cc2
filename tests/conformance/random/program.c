// A program's memory, and its text.
#include "program.h"

#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct allocation {
    struct allocation *older;
    max_align_t bytes[];
} allocation;

void *program_allocate(program *p, size_t size)
{
    allocation *made = calloc(1, sizeof *made + size);
    assert_non_null(made);
    made->older = p->allocations;
    p->allocations = made;
    return made->bytes;
}

char *program_format(program *p, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    return memcpy(program_allocate(p, (size_t)length + 1), text, (size_t)length);
}

void program_destroy(program *p)
{
    while (p->allocations) {
        allocation *older = p->allocations->older;
        free(p->allocations);
        p->allocations = older;
    }
    free(p);
}

typedef struct printer {
    char *text; // NULL while measuring.
    size_t length;
    int depth;
    bool line_begun;
} printer;

static void put(printer *out, char c)
{
    if (out->text) {
        out->text[out->length] = c;
    }
    out->length++;
}

static void put_indented(printer *out, char c)
{
    out->depth -= c == '}';
    for (int i = 0; !out->line_begun && i < 4 * out->depth; i++) {
        put(out, ' ');
    }
    put(out, c);
    out->depth += c == '{';
    out->line_begun = c != '\n';
}

static void put_text(printer *out, const char *text)
{
    for (; *text; text++) {
        put_indented(out, *text);
    }
}

static void print_node(printer *out, const node *n);

static void print_child(printer *out, const node *child, int least_precedence)
{
    bool bracketed =
        (int)(child->removed ? PRECEDENCE_UNARY : child->precedence) < least_precedence;
    put_text(out, bracketed ? "(" : "");
    print_node(out, child);
    put_text(out, bracketed ? ")" : "");
}

static void print_removed(printer *out, const node *n)
{
    if (n->kind < NODE_TEXT) {
        put_text(out, "(");
        put_text(out, n->type->name);
        put_text(out, n->type->suffix);
        put_text(out, ")1");
    }
}

static void print_node(printer *out, const node *n)
{
    if (n->removed) {
        print_removed(out, n);
        return;
    }
    if (n->kind == NODE_EFFECT && n->first->removed) {
        return;
    }
    const node *child = n->first;
    for (const char *c = n->text; *c; c++) {
        if (c[0] == '*' && c[1] == '@') {
            for (c++; child; child = child->next) {
                print_node(out, child);
                put_text(out, child->next && child->kind < NODE_TEXT ? ", " : "");
            }
        } else if (child && *c == '`') {
            const node *last = child;
            while (last->next) {
                last = last->next;
            }
            print_node(out, last);
        } else if (child && strchr("@#$", *c)) {
            print_child(out, child, *c == '@' ? 0 : (int)n->precedence + (*c == '$'));
            child = child->next;
        } else {
            put_indented(out, *c);
        }
    }
}

char *program_print(const program *p)
{
    printer measured = {0};
    print_node(&measured, p->root);
    printer out = {calloc(measured.length + 1, 1)};
    assert_non_null(out.text);
    print_node(&out, p->root);
    return out.text;
}
