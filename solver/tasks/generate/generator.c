/* Plays games on all threads, a round at a time, and gives their positions in the games' order. */
#include <stdlib.h>

#include "base/sized.h"
#include "solver/solver.h"
#include "tasks/generate/draw.h"
#include "tasks/generate/seen.h"

/* Rounds start small, so that the first positions come at once. */
enum { FEWEST_IN_A_ROUND = 8, MOST_IN_A_ROUND = 512 };

enum { MOST_FRUITLESS_GAMES = 2000 };

struct outflank_generator {
    outflank_generation options;
    uint64_t games;
    uint64_t fruitless_games; /* the latest games in a row that gave no new position */
    Seen seen;
    outflank_generated *queue;
    size_t next, end, capacity;
};

typedef struct Round {
    const outflank_generator *generator;
    Evaluator evaluator;
    size_t games;
    atomic_size_t taken;
    size_t counts[MOST_IN_A_ROUND];
} Round;

outflank_status outflank_generator_create(const outflank_generation *wanted,
                                          outflank_generator **generator) {
    outflank_generation options;
    if (generator)
        *generator = NULL;
    if (!generator || !sized_read(&options, sizeof options, wanted) ||
        options.flags & ~(uint64_t)(OUTFLANK_UNIQUE | OUTFLANK_FROM_GAMES) ||
        options.fewest_empties < 1 || options.fewest_empties > options.most_empties ||
        options.most_empties > 60 || (unsigned)options.kind > OUTFLANK_KIND_SET_UP ||
        options.least_margin < 0 || options.least_margin > options.most_margin ||
        options.most_margin > MAX_SCORE || (unsigned)options.per_game > OUTFLANK_MOST_PER_GAME)
        return OUTFLANK_ERROR_ARGUMENT;
    if (!(*generator = calloc(1, sizeof **generator)))
        return OUTFLANK_ERROR_MEMORY;
    options.per_game = max_int(options.per_game, 1);
    (*generator)->options = options;
    return OUTFLANK_OK;
}

void outflank_generator_destroy(outflank_generator *generator) {
    if (generator) {
        free(generator->queue);
        free(generator->seen.slots);
    }
    free(generator);
}

static bool make_room(outflank_generator *generator, size_t more) {
    if (generator->next == generator->end)
        generator->next = generator->end = 0;
    if (generator->end + more > generator->capacity) {
        size_t capacity = 2 * generator->end + more;
        outflank_generated *queue = realloc(generator->queue, capacity * sizeof *queue);
        if (!queue)
            return false;
        generator->queue = queue;
        generator->capacity = capacity;
    }
    return !(generator->options.flags & OUTFLANK_UNIQUE) || seen_reserve(&generator->seen, more);
}

/* Adds a game's positions to the queue, without repeats if they are to be unique. `drawn` may point
 * into the queue's spare room. */
static void enqueue(outflank_generator *generator, const outflank_generated *drawn, size_t count) {
    size_t before = generator->end;
    for (size_t i = 0; i < count; i++)
        if (!(generator->options.flags & OUTFLANK_UNIQUE) ||
            seen_add(&generator->seen, board_of(&drawn[i].position)))
            generator->queue[generator->end++] = drawn[i];
    generator->fruitless_games = generator->end > before ? 0 : generator->fruitless_games + 1;
    generator->games++;
}

/* A long run repays moving the weights to huge pages, as a large solve does. */
static Evaluator evaluator_for(outflank_solver *solver, const outflank_generator *generator) {
    bool is_long = generator->games >= MOST_IN_A_ROUND;
    return (Evaluator){solver->entry_points->search, solver_weights(solver, is_long ? 60 : 0),
                       &solver->tuning};
}

outflank_status outflank_generator_add_game(outflank_generator *generator, outflank_solver *solver,
                                            const outflank_record *given) {
    outflank_record game;
    if (!generator || !solver || !given || !sized_read(&game, sizeof game, given) ||
        !(generator->options.flags & OUTFLANK_FROM_GAMES) ||
        (unsigned)game.ply_count > OUTFLANK_MAX_PLIES)
        return OUTFLANK_ERROR_ARGUMENT;
    outflank_position position = game.start;
    outflank_status status = outflank_check_position(&position);
    for (int ply = 0; ply < game.ply_count && status == OUTFLANK_OK; ply++)
        status = outflank_play(&position, game.plies[ply]);
    if (status != OUTFLANK_OK)
        return status;
    if (!make_room(generator, OUTFLANK_MAX_PLIES + 1))
        return OUTFLANK_ERROR_MEMORY;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    outflank_generated *room = generator->queue + generator->end;
    enqueue(generator, room,
            draw_from_record(&generator->options, evaluator_for(solver, generator),
                             generator->games, &game, room));
    solver_release(solver);
    return OUTFLANK_OK;
}

static void play_games(outflank_solver *lane, int index, void *user) {
    (void)index;
    Round *round = user;
    const outflank_generator *generator = round->generator;
    for (size_t i;
         !solver_cancelled(lane) && (i = atomic_fetch_add(&round->taken, 1)) < round->games;)
        round->counts[i] =
            draw_from_self_play(&generator->options, round->evaluator, generator->games + i,
                                generator->queue + i * generator->options.per_game);
}

/* Call it only when the queue is empty. */
static outflank_status play_round(outflank_generator *generator, outflank_solver *solver) {
    size_t per_game = (size_t)generator->options.per_game;
    Round round = {.generator = generator, .games = MOST_IN_A_ROUND};
    if (generator->games < MOST_IN_A_ROUND - FEWEST_IN_A_ROUND)
        round.games = (size_t)generator->games + FEWEST_IN_A_ROUND;
    if (!make_room(generator, round.games * per_game))
        return OUTFLANK_ERROR_MEMORY;
    if (!solver_claim(solver))
        return OUTFLANK_ERROR_BUSY;
    round.evaluator = evaluator_for(solver, generator);
    solver_release(solver);
    outflank_status status = outflank_run_lanes(solver, play_games, NULL, &round);
    if (status == OUTFLANK_OK && atomic_load(&round.taken) < round.games)
        status = OUTFLANK_STOPPED;
    for (size_t i = 0; status == OUTFLANK_OK && i < round.games; i++)
        enqueue(generator, generator->queue + i * per_game, round.counts[i]);
    return status;
}

outflank_status outflank_generate(outflank_generator *generator, outflank_solver *solver,
                                  outflank_generated *positions, size_t capacity, size_t *count) {
    if (!generator || !solver || !positions || capacity == 0 || !count)
        return OUTFLANK_ERROR_ARGUMENT;
    *count = 0;
    while (generator->next == generator->end) {
        if (generator->options.flags & OUTFLANK_FROM_GAMES ||
            generator->fruitless_games >= MOST_FRUITLESS_GAMES)
            return OUTFLANK_END;
        outflank_status status = play_round(generator, solver);
        if (status != OUTFLANK_OK)
            return status;
    }
    while (*count < capacity && generator->next < generator->end)
        positions[(*count)++] = generator->queue[generator->next++];
    return OUTFLANK_OK;
}
