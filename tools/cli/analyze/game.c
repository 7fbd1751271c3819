#include "analyze/game.h"

#include <inttypes.h>

/* A game that takes longer than this is also saved on the way. */
#define SECONDS_BETWEEN_SAVES 2.0

typedef struct Game {
    const Item *item;
    Checkpoint *checkpoint;
    Text key;
    SavedWork before; /* from earlier runs */
    double started, last_saved;
    int first_done;
    outflank_step steps[OUTFLANK_MAX_PLIES + 1]; /* by ply, from `first_done` on */
} Game;

static void write_key(Text *key, const Question *question, const outflank_record *record) {
    char start[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&record->start, start);
    text_printf(key, "empties=%d from-move=%d time-limit=%g all-moves=%d %s;", question->empties,
                question->from_move, question->time_limit, question->all_moves, start);
    for (int ply = 0; ply < record->ply_count; ply++)
        text_add(key, outflank_move_name(record->plies[ply]));
}

static void resume(Game *game, const Question *question) {
    const outflank_record *record = &game->item->record;
    write_key(&game->key, question, record);
    checkpoint_find(game->checkpoint, game->key.bytes, &game->before);
    for (int i = game->before.count; i-- > 0 && game->first_done > 0;)
        game->steps[--game->first_done] = game->before.steps[i];
}

static void save(Game *game, bool finished, uint64_t nodes, double seconds) {
    checkpoint_save(game->checkpoint, game->key.bytes,
                    &(SavedWork){.finished = finished,
                                 .nodes = nodes,
                                 .seconds = seconds,
                                 .count = game->item->record.ply_count + 1 - game->first_done,
                                 .steps = game->steps + game->first_done});
    game->last_saved = wall_seconds();
}

static void keep_step(const outflank_step *step, int ply, void *user) {
    Game *game = user;
    game->steps[ply] = *step;
    game->first_done = ply < game->first_done ? ply : game->first_done;
    double now = wall_seconds();
    if (now - game->last_saved > SECONDS_BETWEEN_SAVES)
        save(game, false, game->before.nodes, game->before.seconds + now - game->started);
}

static void show_progress(int empties, double seconds, void *user) {
    const Game *game = user;
    Text detail = {0};
    text_printf(&detail, "#%" PRIu64 "  back to %d empties  %s", game->item->index, empties,
                duration_label(seconds).text);
    show_pipeline_progress(detail.bytes);
    text_free(&detail);
}

outflank_status analyze_game(outflank_solver *solver, const Question *question, const Item *item,
                             bool shows_progress, outflank_analysis *analysis) {
    Game game = {.item = item,
                 .checkpoint = question->checkpoint,
                 .before.steps = analysis->steps,
                 .first_done = item->record.ply_count + 1};
    game.started = game.last_saved = wall_seconds();
    if (game.checkpoint)
        resume(&game, question);
    bool finished = game.before.finished; /* then it is asked for nothing but the summary */
    outflank_analysis_request request = {.size = sizeof request,
                                         .flags = question->all_moves ? OUTFLANK_ALL_MOVES : 0,
                                         .progress = shows_progress ? show_progress : NULL,
                                         .user = &game,
                                         .time_limit = finished ? 0 : question->time_limit,
                                         .step_done = game.checkpoint ? keep_step : NULL,
                                         .from_move = question->from_move,
                                         .known_count = game.before.count,
                                         .known = game.steps + game.first_done};
    outflank_status status = outflank_analyze(solver, &item->record,
                                              finished ? 0 : question->empties, &request, analysis);
    analysis->nodes += game.before.nodes;
    analysis->seconds = game.before.seconds + (finished ? 0 : analysis->seconds);
    if (game.checkpoint && !finished && (status == OUTFLANK_OK || status == OUTFLANK_STOPPED))
        save(&game, status == OUTFLANK_OK, analysis->nodes, analysis->seconds);
    text_free(&game.key);
    return status;
}
