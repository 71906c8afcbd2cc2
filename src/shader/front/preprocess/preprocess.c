#include "shader/front/preprocess/preprocess.h"

// An #if whose #endif has not come.
typedef struct open_condition {
    sp_position position;
    bool is_taken; // The text here counts.
    bool is_done;  // No later #elif or #else can be taken.
    bool has_else;
} open_condition;

typedef struct preprocessor {
    sp_compilation *compilation;
    sp_source_files *files;
    sp_names *names;
    sp_tokens out;
    sp_tokens pending; // Read since macros last changed, and not yet expanded.
    sp_packing packing;
    int depth;
} preprocessor;

typedef struct open_file {
    sp_source_file *source;
    sp_lexer lexer;
    sp_token next;
    SP_LIST(open_condition) conditions;
} open_file;

static void read_source(preprocessor *p, sp_source_file *source);

static bool is_skipping(const open_file *file)
{
    return file->conditions.count && !file->conditions.items[file->conditions.count - 1].is_taken;
}

static void expand_pending(preprocessor *p)
{
    uint32_t first = p->out.count;
    sp_expand_macros(p->names, p->pending.items, p->pending.count, &p->out);
    for (uint32_t i = first; i < p->out.count; i++) {
        p->out.items[i].packing = (uint8_t)p->packing;
    }
    p->pending.count = 0;
}

// The tokens of a directive, after its #, and then SP_TOKEN_END.
static sp_tokens read_line(preprocessor *p, open_file *file)
{
    sp_tokens line = {0};
    sp_token end = {sp_intern(p->names, "", 0), file->next.position};
    while (!(file->next = sp_lex(&file->lexer)).starts_line) {
        SP_APPEND(p->compilation, line, file->next);
        end.position = file->lexer.start + (sp_position)(file->lexer.next - file->lexer.text);
    }
    SP_APPEND(p->compilation, line, end);
    return line;
}

static const char *text_at(const open_file *file, sp_position at)
{
    return file->source->text + (at - file->source->start);
}

// --- Directives ---

static bool holds(preprocessor *p, const sp_token *line)
{
    if (sp_token_is(line, "if") || sp_token_is(line, "elif")) {
        return sp_condition_holds(p->names, line + 1);
    }
    if (sp_token_is(line, "else")) {
        return true;
    }
    if (line[1].kind != SP_TOKEN_WORD) {
        sp_refuse(p->compilation, line[1].position, "#%s needs a name", line->name->text);
    }
    return (line[1].name->macro != NULL) == sp_token_is(line, "ifdef");
}

static void read_condition(preprocessor *p, open_file *file, const sp_token *line)
{
    const char *word = line->name->text;
    if (word[0] == 'i') {
        open_condition opened = {line->position, .is_done = is_skipping(file)};
        SP_APPEND(p->compilation, file->conditions, opened);
    } else if (file->conditions.count == 0) {
        sp_refuse(p->compilation, line->position, "#%s has no #if", word);
    }
    open_condition *condition = &file->conditions.items[file->conditions.count - 1];
    if (sp_token_is(line, "endif")) {
        file->conditions.count--;
        return;
    }
    if (condition->has_else) {
        sp_refuse(p->compilation, line->position, "#%s comes after #else", word);
    }
    condition->has_else = sp_token_is(line, "else");
    condition->is_taken = !condition->is_done && holds(p, line);
    condition->is_done |= condition->is_taken;
}

// A backslash in a file's name is no escape, so the name is taken from the text where it can be.
static const char *included_name(preprocessor *p, const open_file *file, sp_tokens line)
{
    const char *text = text_at(file, line.items[1].position);
    sp_tokens expanded = {0};
    if (line.items[1].kind == SP_TOKEN_WORD) {
        sp_expand_macros(p->names, line.items + 1, line.count - 1, &expanded);
        text = "";
    }
    for (uint32_t i = 0; i < expanded.count; i++) {
        text = sp_take_printed(p->compilation, "%s%s", text, expanded.items[i].name->text);
    }
    size_t length = *text ? strcspn(text + 1, *text == '<' ? ">\n" : "\"\n") : 0;
    if ((*text != '<' && *text != '"') || text[1 + length] != (*text == '<' ? '>' : '"')) {
        sp_refuse(p->compilation, line.items[1].position,
                  "#include needs a name in quotes or angle brackets");
    }
    return sp_take_text(p->compilation, text + 1, length);
}

static bool starts_with_condition(preprocessor *p, const sp_source_file *source)
{
    sp_lexer lexer = {p->names, source->text, source->text, source->start};
    sp_token first = sp_lex(&lexer);
    return sp_token_is(&first, "#") && sp_is_among(sp_lex(&lexer).name->text, "if ifdef ifndef");
}

static void include(preprocessor *p, const open_file *file, sp_tokens line)
{
    sp_position at = line.items[1].position;
    sp_charge(p->compilation, at, 4096);
    const char *name = included_name(p, file, line);
    sp_source_file *source = sp_open_include(p->files, file->source, name, at);
    if (source->only_once) {
        return;
    }
    if (source->is_open && !starts_with_condition(p, source)) {
        sp_warn(p->compilation, at, "%s is already being included, and has no guard", name);
    } else if (p->depth > SP_MAX_INCLUDE_DEPTH) {
        sp_refuse(p->compilation, at, "includes nest more than %d deep", SP_MAX_INCLUDE_DEPTH);
    } else {
        read_source(p, source);
    }
}

static void read_pragma(preprocessor *p, const open_file *file, const sp_token *words)
{
    if (sp_token_is(words, "once")) {
        file->source->only_once = true;
    } else if (sp_is_among_any_case(words->name->text, "pack_matrix")) {
        const char *order = sp_token_is(words + 1, "(") ? words[2].name->text : "";
        if (!sp_is_among_any_case(order, "row_major column_major")) {
            sp_warn(p->compilation, words->position, "pack_matrix needs row_major or column_major");
            return;
        }
        p->packing = sp_lower_case(order[0]) == 'r' ? SP_PACK_ROWS : SP_PACK_COLUMNS;
    }
}

static void renumber(preprocessor *p, const open_file *file, sp_tokens line)
{
    sp_tokens words = {0};
    sp_expand_macros(p->names, line.items + 1, line.count - 1, &words);
    if (words.items->kind != SP_TOKEN_NUMBER) {
        sp_refuse(p->compilation, words.items->position, "#line needs a number");
    }
    const char *name = words.items[1].name->text;
    name =
        name[0] == '"' && name[1] ? sp_take_text(p->compilation, name + 1, strlen(name) - 2) : NULL;
    sp_position end = line.items[line.count - 1].position;
    size_t rest = strcspn(text_at(file, end), "\n");
    if (text_at(file, end)[rest]) {
        int number = (int)(sp_read_number(p->compilation, words.items).integer & 0xFFFFFFF);
        sp_renumber_source(p->compilation, end + (sp_position)rest + 1, name, number);
    }
}

static void read_directive(preprocessor *p, open_file *file)
{
    sp_tokens line = read_line(p, file);
    const sp_token *first = line.items;
    const char *word = first->name->text;
    if (sp_is_among(word, "if ifdef ifndef elif else endif")) {
        read_condition(p, file, first);
        return;
    }
    if (is_skipping(file) || first->kind == SP_TOKEN_END) {
        return;
    }
    expand_pending(p);
    const char *rest = text_at(file, first[1].position);
    if (sp_token_is(first, "define")) {
        sp_define_macro(p->names, first + 1);
    } else if (sp_token_is(first, "undef")) {
        first[1].name->macro = NULL;
    } else if (sp_token_is(first, "include")) {
        include(p, file, line);
    } else if (sp_token_is(first, "pragma")) {
        read_pragma(p, file, first + 1);
    } else if (sp_token_is(first, "line")) {
        renumber(p, file, line);
    } else if (sp_token_is(first, "error")) {
        sp_refuse(p->compilation, first->position, "#error %.*s", (int)strcspn(rest, "\n"), rest);
    } else if (sp_is_among(word, "warning extension version")) {
        sp_warn(p->compilation, first->position, "#%s %.*s", word, (int)strcspn(rest, "\n"), rest);
    } else {
        sp_refuse(p->compilation, first->position, "there is no directive #%s", word);
    }
}

static void read_source(preprocessor *p, sp_source_file *source)
{
    open_file file = {source, {p->names, source->text, source->text, source->start}};
    bool was_open = source->is_open;
    source->is_open = true;
    p->depth++;
    sp_charge(p->compilation, source->start, strlen(source->text) / 4);
    file.next = sp_lex(&file.lexer);
    while (file.next.kind != SP_TOKEN_END) {
        if (file.next.starts_line && sp_token_is(&file.next, "#")) {
            read_directive(p, &file);
            continue;
        }
        if (!is_skipping(&file)) {
            SP_APPEND(p->compilation, p->pending, file.next);
        }
        file.next = sp_lex(&file.lexer);
    }
    if (file.conditions.count > 0) {
        sp_refuse(p->compilation, file.conditions.items[file.conditions.count - 1].position,
                  "this #if has no #endif");
    }
    p->depth--;
    source->is_open = was_open;
}

static void define_given(preprocessor *p, const char *given)
{
    int length = (int)strcspn(given, "=");
    const char *text = sp_take_printed(p->compilation, "%.*s %s", length, given,
                                       given[length] ? given + length + 1 : "1");
    sp_position start = sp_add_source(p->compilation, "<defines>", text, strlen(text));
    sp_lexer lexer = {p->names, text, text, start};
    sp_tokens line = {0};
    sp_token token;
    do {
        token = sp_lex(&lexer);
        SP_APPEND(p->compilation, line, token);
    } while (token.kind != SP_TOKEN_END);
    sp_define_macro(p->names, line.items);
}

sp_tokens sp_preprocess(sp_source_files *files, sp_source_file *main_source, sp_names *names)
{
    preprocessor p = {names->compilation, files, names};
    for (const char *const *given = files->unit->origin.defines; *given; given++) {
        define_given(&p, *given);
    }
    read_source(&p, main_source);
    expand_pending(&p);
    size_t length = strlen(main_source->text);
    while (length > 0 && strchr(" \t\n", main_source->text[length - 1])) {
        length--;
    }
    // The parser may look a few tokens past the end.
    sp_token end = {sp_intern(names, "", 0), main_source->start + (sp_position)length};
    for (int i = 0; i < 4; i++) {
        SP_APPEND(p.compilation, p.out, end);
    }
    return p.out;
}
