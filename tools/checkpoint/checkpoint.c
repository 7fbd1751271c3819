#include "checkpoint/checkpoint.h"

#include <math.h>

#include "board/moves.h"
#include "checkpoint/notation.h"
#include "engine/window.h"

#define NUMBER(value) ((Cell){.number = (int64_t)(value)})
#define MICROSECONDS(seconds) NUMBER(llround((seconds)*1e6))

static void set_record_key(const Account *account, const BoardText *board, Cell *row) {
    Window window = window_of(&account->request);
    row[RECORD_BOARD].text = board->text;
    row[RECORD_WINDOW_LOWER] = NUMBER(window.lower);
    row[RECORD_WINDOW_UPPER] = NUMBER(window.upper);
    row[RECORD_ALL_MOVES] = NUMBER((account->request.flags & OUTFLANK_ALL_MOVES) != 0);
    row[RECORD_WITH_LINE] = NUMBER(!(account->request.flags & OUTFLANK_NO_PV));
}

static void write_record(const Account *account, const outflank_result *result) {
    Text line = {0};
    Text moves = {0};
    text_add(&line, "");
    text_add(&moves, "");
    for (int i = 0; i < result->pv_length; i++)
        text_printf(&line, "%s%s", i > 0 ? " " : "", spelt_move(result->pv[i]));
    for (const outflank_move_score *m = result->moves; m < result->moves + result->move_count; m++)
        add_bounds_text(&moves, (Bounds){(int8_t)m->lower, (int8_t)m->upper, (uint8_t)m->move});
    BoardText board = spelt_board(account->board);
    Cell row[MAX_COLUMNS] = {[RECORD_FINISHED] =
                                 NUMBER(result->outcome != OUTFLANK_OUTCOME_STOPPED),
                             [RECORD_LOWER] = NUMBER(result->lower),
                             [RECORD_UPPER] = NUMBER(result->upper),
                             [RECORD_MOVE] = {.text = spelt_move(result->move)},
                             [RECORD_LINE] = {.text = line.bytes},
                             [RECORD_MOVES] = {.text = moves.bytes},
                             [RECORD_NODES] = NUMBER(result->nodes),
                             [RECORD_MICROSECONDS] = MICROSECONDS(result->seconds)};
    set_record_key(account, &board, row);
    database_write(account->database, RECORDS, row);
    text_free(&line);
    text_free(&moves);
}

static bool read_line(const char *text, Board board, outflank_result *result) {
    for (int move; *text; board = board_play(board, move)) {
        if (!stored_move(&text, board, &move) || move == NO_MOVE)
            return false;
        result->pv[result->pv_length++] = (uint8_t)move;
    }
    return true;
}

static bool read_move_scores(const char *text, Board board, outflank_result *result) {
    for (Bounds bounds; *text;) {
        if (result->move_count == MAX_MOVES || !stored_bounds(&text, board, &bounds) ||
            bounds.move == NO_MOVE)
            return false;
        result->moves[result->move_count++] =
            (outflank_move_score){bounds.move, bounds.lower, bounds.upper, bounds.lower};
    }
    return true;
}

/* From three cells in a row: lower, upper and move. */
static bool read_proven(const Cell *cells, Board board, Bounds *bounds) {
    int move;
    return stored_move(&(const char *){cells[2].text}, board, &move) &&
           make_bounds(cells[0].number, cells[1].number, move, bounds);
}

typedef struct Lookup {
    Account *account;
    outflank_result *result;
} Lookup;

static bool read_record(const Cell *row, void *user) {
    Account *account = ((Lookup *)user)->account;
    account->earlier_nodes = (uint64_t)row[RECORD_NODES].number;
    account->earlier_seconds = (double)row[RECORD_MICROSECONDS].number / 1e6;
    if (!row[RECORD_FINISHED].number)
        return true;
    Bounds proven;
    if (!read_proven(&row[RECORD_LOWER], account->board, &proven))
        return false;
    outflank_result *result = ((Lookup *)user)->result;
    *result = (outflank_result){.size = sizeof *result,
                                .outcome = proven.lower == proven.upper ? OUTFLANK_OUTCOME_EXACT
                                                                        : OUTFLANK_OUTCOME_BOUND,
                                .lower = proven.lower,
                                .upper = proven.upper,
                                .move = proven.move,
                                .estimate = proven.lower,
                                .estimate_move = proven.move,
                                .nodes = account->earlier_nodes,
                                .seconds = account->earlier_seconds};
    account->finished = read_line(row[RECORD_LINE].text, account->board, result) &&
                        read_move_scores(row[RECORD_MOVES].text, account->board, result);
    return account->finished;
}

static bool read_rows(Database *database, TableName table, const Cell key[MAX_COLUMNS],
                      bool (*visit)(const Cell *row, void *user), void *user) {
    if (!database)
        return true;
    database_begin(database);
    database_read(database, table, key, visit, user);
    return database_end(database);
}

Account account_open(Database *database, Board board, const outflank_request *request,
                     outflank_result *result) {
    Account account = {.database = database, .board = board, .request = *request};
    BoardText text = spelt_board(board);
    Cell key[MAX_COLUMNS] = {0};
    set_record_key(&account, &text, key);
    read_rows(database, RECORDS, key, read_record, &(Lookup){&account, result});
    return account;
}

static void add_earlier_cost(const Account *account, outflank_result *result) {
    result->nodes += account->earlier_nodes;
    result->seconds += account->earlier_seconds;
}

void account_report(const Account *account, Plan *plan, uint64_t running_nodes, double seconds) {
    if (!account->request.progress)
        return;
    outflank_progress report = plan_progress(plan, running_nodes, seconds);
    report.nodes += account->earlier_nodes;
    report.seconds += account->earlier_seconds;
    account->request.progress(&report, account->request.user);
}

void account_close(const Account *account, outflank_result *result) {
    add_earlier_cost(account, result);
    if (!account->database)
        return;
    database_begin(account->database);
    write_record(account, result);
    database_end(account->database);
}

static void write_subproblem(Database *database, const BoardText *root, const Vertex *vertex) {
    Text guesses = {0};
    for (int level = 0; level < SURVEY_PROOF; level++)
        add_bounds_text(&guesses, vertex->known[level]);
    BoardText board = spelt_board(vertex->board);
    Bounds proven = vertex_proven(vertex);
    database_write(database, SUBPROBLEMS,
                   (Cell[MAX_COLUMNS]){[SUB_ROOT] = {.text = root->text},
                                       [SUB_BOARD] = {.text = board.text},
                                       [SUB_LOWER] = NUMBER(proven.lower),
                                       [SUB_UPPER] = NUMBER(proven.upper),
                                       [SUB_MOVE] = {.text = spelt_move(proven.move)},
                                       [SUB_GUESSES] = {.text = guesses.bytes},
                                       [SUB_SPLIT_FROM] = NUMBER(vertex->split_from)});
    text_free(&guesses);
}

static bool has_its_move(Board board, Bounds bounds) {
    return bounds.move != NO_MOVE || bounds.lower == -MAX_SCORE || board_game_over(board);
}

static bool read_subproblem(const Cell *row, void *graph) {
    Board board;
    Bounds known[SURVEY_LEVELS];
    const char *guesses = row[SUB_GUESSES].text;
    int64_t split_from = row[SUB_SPLIT_FROM].number;
    if (!stored_board(row[SUB_BOARD].text, &board) || split_from < 0 ||
        split_from > SURVEY_LEVELS || !read_proven(&row[SUB_LOWER], board, &known[SURVEY_PROOF]))
        return false;
    for (int level = 0; level < SURVEY_LEVELS; level++)
        if ((level < SURVEY_PROOF && !stored_bounds(&guesses, board, &known[level])) ||
            !has_its_move(board, known[level]))
            return false;
    Vertex *vertex = graph_vertex(graph, board);
    for (int level = SURVEY_PROOF; level >= 0; level--)
        graph_learn(graph, vertex, level, known[level]);
    graph_split(graph, vertex, (int)split_from);
    return true;
}

Plan *account_resume(const Account *account, const outflank_solver *solver) {
    Plan *plan = plan_create(solver, account->board, &account->request);
    BoardText root = spelt_board(account->board);
    read_rows(account->database, SUBPROBLEMS, (Cell[MAX_COLUMNS]){{.text = root.text}},
              read_subproblem, &plan->graph);
    while (graph_take_changed(&plan->graph))
        continue;
    return plan;
}

static void write_job(Database *database, const BoardText *root, Job job, const Finding *finding,
                      int worker) {
    BoardText board = spelt_board(job.vertex->board);
    bool cuts = !finding->stopped && finding->score > job.alpha;
    database_write(
        database, JOBS,
        (Cell[MAX_COLUMNS]){[JOB_ROOT] = {.text = root->text},
                            [JOB_BOARD] = {.text = board.text},
                            [JOB_ALPHA] = NUMBER(job.alpha),
                            [JOB_LEVEL] = NUMBER(job.level),
                            [JOB_FINISHED] = NUMBER(!finding->stopped),
                            [JOB_SCORE] = NUMBER(finding->stopped ? 0 : finding->score),
                            [JOB_MOVE] = {.text = spelt_move(cuts ? finding->move : NO_MOVE)},
                            [JOB_NODES] = NUMBER(finding->nodes),
                            [JOB_MICROSECONDS] = MICROSECONDS(finding->seconds),
                            [JOB_WORKER] = NUMBER(worker)});
}

bool account_save_job(const Account *account, Plan *plan, Job job, const Finding *finding,
                      int worker, double seconds) {
    Database *database = account->database;
    if (!database)
        return true;
    BoardText root = spelt_board(account->board);
    Bounds proven = vertex_proven(plan->root);
    outflank_result so_far = {.outcome = OUTFLANK_OUTCOME_STOPPED,
                              .lower = proven.lower,
                              .upper = proven.upper,
                              .move = proven.move,
                              .nodes = plan->nodes,
                              .seconds = seconds};
    add_earlier_cost(account, &so_far);
    database_begin(database);
    write_job(database, &root, job, finding, worker);
    for (const Vertex *vertex; (vertex = graph_take_changed(&plan->graph));)
        write_subproblem(database, &root, vertex);
    write_record(account, &so_far);
    return database_end(database);
}

typedef struct JobReader {
    void (*visit)(Question question, Finding finding, void *user);
    void *user;
} JobReader;

static bool read_job(const Cell *row, void *user) {
    const JobReader *reader = user;
    Question question = {.alpha = (int)row[JOB_ALPHA].number, .level = (int)row[JOB_LEVEL].number};
    Finding finding = {.score = (int)row[JOB_SCORE].number,
                       .nodes = (uint64_t)row[JOB_NODES].number,
                       .seconds = (double)row[JOB_MICROSECONDS].number / 1e6};
    if (!stored_board(row[JOB_BOARD].text, &question.board) ||
        !stored_move(&(const char *){row[JOB_MOVE].text}, question.board, &finding.move) ||
        !make_bounds(row[JOB_SCORE].number, row[JOB_SCORE].number, finding.move, &(Bounds){0}))
        return false;
    if (row[JOB_FINISHED].number)
        reader->visit(question, finding, reader->user);
    return true;
}

bool checkpoint_read_jobs(Database *database, Board root,
                          void (*visit)(Question question, Finding finding, void *user),
                          void *user) {
    BoardText text = spelt_board(root);
    return read_rows(database, JOBS, (Cell[MAX_COLUMNS]){{.text = text.text}}, read_job,
                     &(JobReader){visit, user});
}
