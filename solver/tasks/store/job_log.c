#include "tasks/store/job_log.h"

#include "tasks/store/spelling.h"

enum { ROOT, BOARD, ALPHA, LEVEL, FINISHED, SCORE, MOVE, NODES, TIME, WORKER };

bool job_write(Database *database, const outflank_position *root, const outflank_job *job,
               const outflank_job_result *result, int worker) {
    BoardText root_text = spelt_board(board_of(root));
    BoardText board = spelt_board(board_of(&job->position));
    bool done = result->outcome == OUTFLANK_JOB_DONE;
    const Cell row[] = {
        [ROOT] = TEXT(root_text.text),
        [BOARD] = TEXT(board.text),
        [ALPHA] = NUMBER(job->alpha),
        [LEVEL] = NUMBER(job->level),
        [FINISHED] = NUMBER(done),
        [SCORE] = NUMBER(done ? result->score : 0),
        [MOVE] = TEXT(spelt_move(done && result->score > job->alpha ? result->move : NO_MOVE)),
        [NODES] = NUMBER(result->nodes),
        [TIME] = spelt_seconds(result->seconds),
        [WORKER] = NUMBER(worker)};
    return database_write(database, "INSERT INTO jobs VALUES (?,?,?,?,?,?,?,?,?,?,?)", row);
}

typedef struct JobReader {
    JobVisitor visit;
    void *user;
} JobReader;

static bool take_job(const Cell *row, void *user) {
    const JobReader *reader = user;
    Board board;
    int move;
    if (!stored_board(row[BOARD].text, &board) || !is_score(row[SCORE].number) ||
        !stored_move(&(const char *){row[MOVE].text}, board, &move))
        return false;
    outflank_job job = {.size = sizeof job,
                        .position = position_of(board, OUTFLANK_BLACK),
                        .alpha = (int)row[ALPHA].number,
                        .level = (int)row[LEVEL].number};
    outflank_job_result result = {.size = sizeof result,
                                  .outcome = OUTFLANK_JOB_DONE,
                                  .score = (int)row[SCORE].number,
                                  .move = move,
                                  .nodes = (uint64_t)row[NODES].number,
                                  .seconds = stored_seconds(row[TIME])};
    if (row[FINISHED].number)
        reader->visit(&job, &result, reader->user);
    return true;
}

bool jobs_read(Database *database, const outflank_position *root, JobVisitor visit, void *user) {
    BoardText text = spelt_board(board_of(root));
    return database_read(database, "SELECT * FROM jobs WHERE root = ?", &TEXT(text.text), take_job,
                         &(JobReader){visit, user});
}
