#include "perft/frontier.h"

#include <stdlib.h>

#include "perft/canonical.h"
#include "perft/step.h"

/* Shallow tasks cannot fill their slices, so there are only enough to keep the threads busy. Of
 * deep ones there are many, so that progress is even. */
static size_t tasks_wanted(int depth, int threads) {
    if (depth <= 4)
        return 0;
    return (size_t)max_int(128 * threads, depth > 7 ? 16384 : 0);
}

static void add_task(Frontier *frontier, Board board, int branch) {
    frontier->tasks[frontier->length] =
        (Task){.board = board, .branch = branch, .twin = frontier->length};
    frontier->unique = ++frontier->length;
}

static bool play_first_moves(Frontier *frontier, Board root, const outflank_perft_request *request,
                             outflank_perft_result *result) {
    Bits moves = board_moves(root);
    bool free_pass = !moves && request->rule == OUTFLANK_RULE_FREE_PASS;
    *frontier =
        (Frontier){.tasks = malloc(MAX_MOVES * sizeof(Task)), .depth = request->depth - !free_pass};
    if (!frontier->tasks)
        return false;
    do {
        int move = moves ? take_bit(&moves) : PASS;
        add_task(frontier, board_play(root, move), result->move_count);
        result->moves[result->move_count++].move = move;
    } while (moves);
    return true;
}

static bool deepen(Frontier *frontier, outflank_perft_rule rule, outflank_perft_result *result) {
    Board children[MAX_MOVES];
    size_t room = 1;
    for (size_t i = 0; i < frontier->length; i++)
        room += (size_t)ply_children(frontier->tasks[i].board, rule, children);
    Frontier next = {.tasks = malloc(room * sizeof(Task)), .depth = frontier->depth - 1};
    if (!next.tasks)
        return false;
    for (size_t i = 0; i < frontier->length; i++) {
        const Task *task = &frontier->tasks[i];
        int count = ply_children(task->board, rule, children);
        if (count == 0)
            count_add(&result->moves[task->branch].count,
                      count_of(finished_game_count(rule, frontier->depth)));
        for (int child = 0; child < count; child++)
            add_task(&next, children[child], task->branch);
    }
    free(frontier->tasks);
    *frontier = next;
    return true;
}

static bool find_twins(Frontier *frontier) {
    size_t slots = 2 * frontier->length + 1;
    size_t *firsts = calloc(slots, sizeof *firsts); /* a hash set of 1 + index */
    if (!firsts)
        return false;
    for (size_t i = 0; i < frontier->length; i++) {
        Task *task = &frontier->tasks[i];
        task->board = board_canonical(task->board);
        size_t slot = (size_t)(board_hash(task->board) >> 32) % slots;
        while (firsts[slot] && !board_equal(frontier->tasks[firsts[slot] - 1].board, task->board))
            slot = (slot + 1) % slots;
        if (firsts[slot])
            frontier->unique--;
        else
            firsts[slot] = i + 1;
        task->twin = firsts[slot] - 1;
    }
    free(firsts);
    return true;
}

bool frontier_build(Frontier *frontier, Board root, const outflank_perft_request *request,
                    int threads, outflank_perft_result *result) {
    if (!play_first_moves(frontier, root, request, result))
        return false;
    while (frontier->length < tasks_wanted(frontier->depth, threads))
        if (!deepen(frontier, request->rule, result))
            return false;
    return request->method != OUTFLANK_PERFT_HASHED || find_twins(frontier);
}
