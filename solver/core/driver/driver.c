#include "driver/driver.h"

#include <math.h>
#include <string.h>

#include "board/moves.h"
#include "driver/result.h"

static void add_children(Driver *driver) {
    Goal *root = &driver->root;
    Bits moves = board_moves(root->board);
    do {
        int move = moves ? take_bit(&moves) : PASS;
        Goal *child = &driver->children[root->child_count++];
        *child = goal_create(board_play(root->board, move), window_for_child(root->window));
        child->reached_by = move;
    } while (moves);
    root->children = driver->goals = driver->children;
    driver->goal_count = root->child_count;
    goal_gather(root);
}

void driver_begin(Driver *driver, Evaluator evaluator, Board board,
                  const outflank_request *request) {
    memset(driver, 0, offsetof(Driver, children));
    driver->policy.evaluator = evaluator;
    driver->timetable = (Timetable){.count = 1, .periods = {{.stage = STAGE_ITERATIONS}}};
    driver->start = clock_seconds();
    driver->deadline = request->time_limit > 0 ? driver->start + request->time_limit : 0;
    driver->wants_line = !(request->flags & OUTFLANK_NO_PV);
    driver->goals = &driver->root;
    driver->goal_count = 1;
    driver->root = goal_create(board, window_of(request));
    driver->root.wants_ties = request->flags & OUTFLANK_BEST_MOVES;
    if (request->flags & OUTFLANK_ALL_MOVES && !board_game_over(board))
        add_children(driver);
}

static Period current_period(const Driver *driver) {
    int beyond = driver->period - driver->timetable.count;
    return beyond < 0 ? driver->timetable.periods[driver->period]
                      : (Period){.stage = STAGE_MOVE + beyond};
}

Stage driver_stage(const Driver *driver) {
    return current_period(driver).stage;
}

static bool period_is_over(const Driver *driver) {
    double until = current_period(driver).until;
    return until > 0 && clock_seconds() >= driver->start + until;
}

double driver_seconds_left(const Driver *driver) {
    return driver->deadline > 0 ? fmax(driver->deadline - clock_seconds(), 0) : INFINITY;
}

static bool goals_decided(const Driver *driver) {
    for (int i = 0; i < driver->goal_count; i++)
        if (!goal_decided(&driver->goals[i]))
            return false;
    return true;
}

static bool lacks_move(const Goal *root) {
    return root->lower > -MAX_SCORE && root->move == NO_MOVE && !board_game_over(root->board);
}

static bool is_exact(const Driver *driver) {
    return driver->root.lower == driver->root.upper && goals_decided(driver);
}

/* Adds a best move to the line, or NO_MOVE at the end of the game. After -64 any move is best. */
static void extend_line(Driver *driver, int move) {
    Line *line = &driver->line;
    while (move != NO_MOVE) {
        line->moves[line->length++] = (uint8_t)move;
        line->board = board_play(line->board, move);
        line->score = -line->score;
        if (line->score > -MAX_SCORE)
            return;
        move = first_legal_move(line->board);
    }
    driver->contradicted |=
        !board_game_over(line->board) || board_final_score(line->board) != line->score;
    driver->period++;
}

static void begin_ties(Driver *driver) {
    const Goal *root = &driver->root;
    Bits moves = board_moves(root->board);
    if (moves)
        driver->best_moves = root->lower == -MAX_SCORE ? moves : bit(root->move);
    driver->open_ties = moves & ~driver->best_moves;
}

static void begin_line(Driver *driver) {
    driver->line = (Line){.board = driver->root.board, .score = driver->root.lower};
    extend_line(driver, result_of_goals(&driver->root, true).move);
}

static void next_stage(Driver *driver) {
    driver->period++;
    Stage stage = driver_stage(driver);
    if (stage == STAGE_TIGHTENING)
        tightening_begin(&driver->tightening, driver->timetable.affordable_nodes);
    else if (stage == STAGE_TIES && driver->root.wants_ties && is_exact(driver))
        begin_ties(driver);
    else if (stage == STAGE_LINE && driver->wants_line && is_exact(driver))
        begin_line(driver);
}

/* Taking turns keeps the goals equally well known, whenever the solve is stopped. */
static int ask_goals(Driver *driver, Question *questions) {
    int count = 0;
    for (Goal *goal = driver->goals; goal < driver->goals + driver->goal_count; goal++) {
        if (!iteration_ready(&driver->policy, goal))
            continue;
        Question *own = &questions[count];
        count += iteration_questions(goal, own);
        if (goal->turn < questions[0].goal->turn) {
            Question first = *own;
            *own = questions[0];
            questions[0] = first;
        }
    }
    return count;
}

static Question move_question(Board board, int reached_by, int score, outflank_pass pass) {
    Question question = proof_question(board, reached_by, score - 1, pass);
    question.wants_move = true;
    question.window = (Window){score - 1, score + 1};
    return question;
}

/* The questions of the current stage, or 0 if it has no more. */
static int ask(Driver *driver, Question *questions) {
    const Goal *root = &driver->root;
    const Line *line = &driver->line;
    switch (driver_stage(driver)) {
    case STAGE_MIDGAME: /* of no use once a search has reached the end of the game */
        questions[0] = (Question){.kind = ASK_MIDGAME, .budget = NO_BUDGET};
        return driver->goals->basis.selectivity == 0 && !goals_decided(driver);
    case STAGE_ITERATIONS:
        return period_is_over(driver) ? 0 : ask_goals(driver, questions);
    case STAGE_TIGHTENING:
        return !period_is_over(driver) && !goals_decided(driver) &&
               tightening_question(&driver->tightening, &driver->policy.evaluator, driver->goals,
                                   driver->goal_count, questions);
    case STAGE_MOVE:
        questions[0] = move_question(root->board, NO_MOVE, root->lower, OUTFLANK_PASS_EXACT);
        return lacks_move(root);
    case STAGE_TIES:
        return ask_of_moves(root->board, driver->open_ties, root->lower - 1, questions);
    case STAGE_LINE:
        if (line->length > 0)
            questions[0] = move_question(line->board, line->moves[line->length - 1], line->score,
                                         OUTFLANK_PASS_LINE);
        return line->length > 0;
    case STAGE_DONE:
        break;
    }
    return 0;
}

int driver_questions(Driver *driver, Question questions[MAX_MOVES]) {
    for (; !driver->stopped && !driver->contradicted && driver_stage(driver) != STAGE_DONE;
         next_stage(driver)) {
        int count = ask(driver, questions);
        double until = current_period(driver).until;
        for (int i = 0; i < count; i++)
            questions[i].deadline = until > 0 ? driver->start + until : 0;
        if (count > 0)
            return count;
    }
    return 0;
}

/* False if the answer contradicts a proof. */
static bool take(Driver *driver, const Question *question, Answer answer) {
    switch (driver_stage(driver)) {
    case STAGE_ITERATIONS:
        return iteration_take(question, answer);
    case STAGE_TIGHTENING:
        return tightening_take(&driver->tightening, question, answer);
    case STAGE_MOVE:
        return goal_take_proof(&driver->root, question->alpha, answer.score, answer.move);
    case STAGE_TIES:
        driver->open_ties &= ~bit(question->move);
        if (answer.score < question->alpha)
            driver->best_moves |= bit(question->move);
        return -answer.score <= driver->root.lower;
    case STAGE_LINE:
        if (answer.score != driver->line.score)
            return false;
        extend_line(driver, answer.move);
        return true;
    case STAGE_MIDGAME: /* the search has put its estimates straight into the goals */
        next_stage(driver);
        break;
    case STAGE_DONE:
        break;
    }
    return true;
}

void driver_take(Driver *driver, const Question *question, Answer answer) {
    if (answer.outcome == STOPPED)
        driver->stopped = true;
    else if (answer.outcome == GAVE_UP && period_is_over(driver))
        next_stage(driver);
    else if (!take(driver, question, answer))
        driver->contradicted = true;
    goal_gather(&driver->root);
}

outflank_result driver_result(const Driver *driver) {
    bool decided = goals_decided(driver) && !lacks_move(&driver->root);
    outflank_result result = result_of_goals(&driver->root, decided);
    if (!decided || driver->contradicted || driver_stage(driver) != STAGE_DONE)
        return result;
    result.outcome = result.lower == result.upper ? OUTFLANK_OUTCOME_EXACT : OUTFLANK_OUTCOME_BOUND;
    result.best_moves = driver->best_moves;
    result.pv_length = driver->line.length;
    memcpy(result.pv, driver->line.moves, sizeof result.pv);
    return result;
}
