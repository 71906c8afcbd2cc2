// The lines, words and numbers of OBJ and MTL files.
#ifndef SP_MODEL_OBJ_LEXER_H
#define SP_MODEL_OBJ_LEXER_H

#include "base/text.h"

// Part of a line. No zero byte need follow it.
typedef struct sp_obj_word {
    const char *start;
    size_t length;
} sp_obj_word;

// The arguments for "%.*s", of a length that suits a message.
#define SP_OBJ_SHOW(word) (int)((word).length < 200 ? (word).length : 200), (word).start

typedef struct sp_obj_lexer {
    const char *next_line;
    const char *end;
    size_t lines_read;
    sp_text statement; // With its continuations joined. Check `failed` after the last.
    size_t line;       // Where the statement starts, from 1.
    const char *at;    // Within the statement.
} sp_obj_lexer;

// Starts on bytes that a zero follows. Fails only if they are UTF-16.
bool sp_obj_lexer_start(sp_obj_lexer *lexer, const char *bytes, size_t size);

// Releases the lexer's memory. Fails if that had run out.
bool sp_obj_lexer_finish(sp_obj_lexer *lexer);

// Moves past the next statement's keyword, which is empty at the end of the file.
sp_obj_word sp_obj_next_statement(sp_obj_lexer *lexer);

// Takes a word, which is empty at the end of the statement or at a comment.
sp_obj_word sp_obj_take_word(sp_obj_lexer *lexer);

// Takes the rest of the statement, which may hold spaces and # as names do.
sp_obj_word sp_obj_take_name(sp_obj_lexer *lexer);

// The same for a file's name, without quotes around it or a comment after it.
sp_obj_word sp_obj_take_path(sp_obj_lexer *lexer);

// Takes words while they are finite numbers, up to `most`, and returns how many.
int sp_obj_take_numbers(sp_obj_lexer *lexer, float *numbers, int most);

// Takes a word if it so much as starts with a finite number, as "1.5f" does.
bool sp_obj_take_loose_number(sp_obj_lexer *lexer, float *number);

// Whether a word is `text`, in any letter case.
bool sp_obj_word_is(sp_obj_word word, const char *text);

// Whether it is one of a list that ends with NULL.
bool sp_obj_word_is_among(sp_obj_word word, const char *const *texts);

#endif
