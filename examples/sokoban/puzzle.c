#include "puzzle.h"

#include <string.h>

void puzzle_start(puzzle *game, const level *layout)
{
    *game = (puzzle){.level = layout, .now.facing = SOUTH};
    for (int row = 0; row < MAX_SIDE && layout->rows[row]; row++, game->rows++) {
        for (int column = 0; layout->rows[row][column]; column++) {
            cell at = {column, row};
            game->columns = column < game->columns ? game->columns : column + 1;
            if (layout->rows[row][column] == '@') {
                game->now.player = at;
            } else if (layout->rows[row][column] == '$') {
                game->now.crates[game->crate_count++] = at;
            }
        }
    }
}

char puzzle_tile(const puzzle *game, cell at)
{
    const char *row = at.row >= 0 && at.row < game->rows ? game->level->rows[at.row] : "";
    return at.column >= 0 && at.column < (int)strlen(row) ? row[at.column] : ' ';
}

static cell next_cell(cell from, heading way)
{
    return (cell){from.column + (way == EAST) - (way == WEST),
                  from.row + (way == SOUTH) - (way == NORTH)};
}

static cell *crate_at(puzzle *game, cell at)
{
    for (cell *crate = game->now.crates; crate < game->now.crates + game->crate_count; crate++) {
        if (crate->column == at.column && crate->row == at.row) {
            return crate;
        }
    }
    return NULL;
}

bool puzzle_move(puzzle *game, heading way)
{
    cell step = next_cell(game->now.player, way);
    cell *pushed = crate_at(game, step);
    cell entered = pushed ? next_cell(step, way) : step;
    game->now.facing = way;
    if (puzzle_tile(game, entered) == '#' || crate_at(game, entered)) {
        return false;
    }
    game->history[game->moves++ % UNDO_DEPTH] = game->now;
    game->undos_left += game->undos_left < UNDO_DEPTH;
    game->now.player = step;
    if (pushed) {
        *pushed = entered;
    }
    return true;
}

void puzzle_undo(puzzle *game)
{
    if (game->undos_left > 0) {
        game->undos_left--;
        game->now = game->history[--game->moves % UNDO_DEPTH];
    }
}

int puzzle_crates_home(const puzzle *game)
{
    int count = 0;
    for (int i = 0; i < game->crate_count; i++) {
        count += puzzle_tile(game, game->now.crates[i]) == '.';
    }
    return count;
}

bool puzzle_is_solved(const puzzle *game)
{
    return puzzle_crates_home(game) == game->crate_count;
}
