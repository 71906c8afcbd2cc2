#include "shader/front/check/checker.h"

sp_scope *sp_new_scope(sp_checker *checker)
{
    sp_scope *scope = sp_take(checker->compilation, 1, sizeof *scope);
    scope->parent = checker->scope;
    return scope;
}

void sp_open_block(sp_checker *checker)
{
    checker->scope = sp_new_scope(checker);
    checker->scope->function = checker->function;
}

// A block's symbols can never be named again, so searches need not pass them.
void sp_close_block(sp_checker *checker)
{
    for (sp_symbol *symbol = checker->scope->last_symbol; symbol; symbol = symbol->previous) {
        sp_symbol **link = &symbol->name->symbols;
        for (; *link != symbol; link = &(*link)->next_alike) {
            sp_charge(checker->compilation, 0, 1);
        }
        *link = symbol->next_alike;
    }
    checker->scope = checker->scope->parent;
}

sp_symbol *sp_add_symbol(sp_checker *checker, sp_symbol_kind kind, sp_name *name)
{
    sp_symbol *symbol = sp_take(checker->compilation, 1, sizeof *symbol);
    *symbol = (sp_symbol){kind, name, checker->scope, name->symbols, checker->scope->last_symbol};
    return name->symbols = checker->scope->last_symbol = symbol;
}

sp_symbol *sp_symbol_in(sp_checker *checker, sp_symbol *first, sp_symbol_kind kind,
                        const sp_scope *scope)
{
    uint64_t steps = 1;
    for (; first && (first->kind != kind || first->scope != scope); first = first->next_alike) {
        steps++;
    }
    sp_charge(checker->compilation, 0, steps);
    return first;
}

sp_symbol *sp_find_member(sp_checker *checker, const sp_scope *scope, sp_symbol_kind kind,
                          const sp_name *name)
{
    sp_symbol *found = NULL;
    for (; scope && !found; scope = scope->inherited) {
        found = sp_symbol_in(checker, name->symbols, kind, scope);
    }
    return found;
}

static sp_symbol *find_visible(sp_checker *checker, sp_symbol_kind kind, const sp_name *name)
{
    sp_symbol *found = NULL;
    for (const sp_scope *scope = checker->scope; scope && !found; scope = scope->parent) {
        found = sp_find_member(checker, scope, kind, name);
    }
    return found;
}

sp_scope *sp_scope_of_path(sp_checker *checker, sp_path path)
{
    sp_scope *scope = path.from_root ? checker->program->root : NULL;
    for (const sp_token *word = path.first; word < sp_path_end(path); word += 2) {
        sp_symbol *found = scope ? sp_find_member(checker, scope, SP_SYMBOL_SCOPE, word->name)
                                 : find_visible(checker, SP_SYMBOL_SCOPE, word->name);
        if (!found) {
            sp_refuse(checker->compilation, word->position, "there is no namespace or struct %s",
                      word->name->text);
        }
        scope = found->inner;
    }
    return scope;
}

sp_symbol *sp_find_symbol(sp_checker *checker, sp_path path, sp_symbol_kind kind)
{
    const sp_scope *scope = sp_scope_of_path(checker, path);
    const sp_name *name = sp_path_end(path)->name;
    return scope ? sp_find_member(checker, scope, kind, name) : find_visible(checker, kind, name);
}
