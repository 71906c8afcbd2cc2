// The game's rules and levels. Its replays are tests of its own project.
#include "support/support.h"

#include "puzzle.h"

#include <stdlib.h>

enum {
    MAX_POSITIONS = 1 << 18,
    SLOT_COUNT = 2 * MAX_POSITIONS
};

// The same for positions that differ only in which crate is which; never 0.
static uint64_t key_of(const puzzle *game)
{
    uint64_t key = (uint64_t)game->now.player.row * MAX_SIDE + (uint64_t)game->now.player.column;
    for (int place = 0; place < game->rows * game->columns; place++) {
        for (int i = 0; i < game->crate_count; i++) {
            cell crate = game->now.crates[i];
            key = crate.row * game->columns + crate.column == place ? key << 8 | place : key;
        }
    }
    return key;
}

static bool is_new(uint64_t *seen, uint64_t key)
{
    size_t slot = key % (SLOT_COUNT - 1);
    while (seen[slot] && seen[slot] != key) {
        slot = (slot + 1) % SLOT_COUNT;
    }
    bool fresh = !seen[slot];
    seen[slot] = key;
    return fresh;
}

// A breadth-first search through the game's own moves. Returns 0 if there is no solution.
static int fewest_moves(puzzle *game)
{
    uint64_t *seen = calloc(SLOT_COUNT, sizeof *seen);
    struct {
        position at;
        int moves;
    } *queue = calloc(MAX_POSITIONS, sizeof *queue);
    assert_true(seen && queue);
    queue[0].at = game->now;
    int fewest = 0;
    for (int head = 0, tail = 1; head < tail && !fewest; head++) {
        for (heading way = NORTH; way <= WEST; way++) {
            game->now = queue[head].at;
            if (puzzle_move(game, way) && is_new(seen, key_of(game))) {
                assert_int_not_equal(puzzle_tile(game, game->now.player), ' ');
                assert_in_range(tail, 1, MAX_POSITIONS - 1);
                queue[tail].at = game->now;
                queue[tail++].moves = queue[head].moves + 1;
                fewest = puzzle_is_solved(game) ? queue[head].moves + 1 : fewest;
            }
        }
    }
    free(seen);
    free(queue);
    return fewest;
}

static void every_level_is_walled_in_and_solved_at_best_in_its_par(void **state)
{
    (void)state;
    for (int i = 0; i < LEVEL_COUNT; i++) {
        puzzle game;
        puzzle_start(&game, &levels[i]);
        assert_int_equal(fewest_moves(&game), levels[i].par);
    }
}

static void one_crate_is_pushed_and_undo_brings_it_back(void **state)
{
    (void)state;
    static const level corridor = {.rows = {"#$$@$_#"}};
    puzzle game;
    puzzle_start(&game, &corridor);
    assert_false(puzzle_move(&game, WEST));
    assert_true(puzzle_move(&game, EAST));
    assert_false(puzzle_move(&game, EAST));
    assert_int_equal(game.now.crates[2].column, 5);
    puzzle_undo(&game);
    puzzle_undo(&game);
    assert_int_equal(game.now.crates[2].column, 4);
    assert_int_equal(game.moves, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_is_walled_in_and_solved_at_best_in_its_par),
        cmocka_unit_test(one_crate_is_pushed_and_undo_brings_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
