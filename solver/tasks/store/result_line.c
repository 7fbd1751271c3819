#include "tasks/store/result_line.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "board/moves.h"
#include "tasks/checksum/checksum.h"
#include "tasks/store/spelling.h"

static bool refuse(ResultLine *line, const char *fault) {
    snprintf(line->fault, sizeof line->fault, "%s", fault);
    return false;
}

static const char *text_member(const json_t *object, const char *name) {
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

static bool read_position(const json_t *object, ResultLine *line) {
    const char *side = text_member(object, "side");
    Board discs;
    if (!stored_board(text_member(object, "board"), &discs) ||
        (strcmp(side, "X") != 0 && strcmp(side, "O") != 0))
        return refuse(line, "it needs a \"board\" of 64 of X, O and -, and a \"side\" of X or O");
    line->position = position_of(discs, OUTFLANK_BLACK);
    line->position.side = side[0] == 'X' ? OUTFLANK_BLACK : OUTFLANK_WHITE;
    return true;
}

static bool read_move(const json_t *name, Board board, int *move) {
    const char *text = !name || json_is_null(name) ? "-" : json_string_value(name);
    return text && stored_move(&text, board, move) && !*text;
}

/* One that is far out of range stays so. */
static bool read_score(const json_t *object, const char *name, int *score) {
    const json_t *member = json_object_get(object, name);
    double value = json_number_value(member);
    *score = (int)fmax(-2 * MAX_SCORE, fmin(value, 2 * MAX_SCORE));
    return json_is_number(member) && value == floor(value);
}

static bool read_bounds(const json_t *object, ResultLine *line, Bounds *bounds) {
    Board board = board_of(&line->position);
    int lower;
    int upper;
    int move;
    if (!read_score(object, "lower", &lower) || !read_score(object, "upper", &upper))
        return refuse(line, "it needs a whole \"lower\" and \"upper\"");
    if (!read_move(json_object_get(object, "move"), board, &move))
        return refuse(line, "its \"move\" is not legal");
    return make_bounds(board, lower, upper, move, bounds) ||
           refuse(line, "its bounds are impossible: they are even, in order, and from -64 to 64");
}

static bool read_pv(const json_t *pv, ResultLine *line) {
    outflank_result *result = &line->result;
    Board board = board_of(&line->position);
    int score = result->lower;
    for (size_t ply = 0; ply < json_array_size(pv); ply++, score = -score) {
        int move;
        if (ply == OUTFLANK_MAX_PLIES || !read_move(json_array_get(pv, ply), board, &move) ||
            move == NO_MOVE)
            return refuse(line, "its \"pv\" has an illegal move");
        result->pv[result->pv_length++] = (uint8_t)move;
        board = board_play(board, move);
    }
    return !board_game_over(board) || board_final_score(board) == score ||
           refuse(line, "its \"pv\" ends in another score");
}

static bool read_move_scores(const json_t *moves, ResultLine *line) {
    outflank_result *result = &line->result;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        Bounds bounds = {0};
        if (!read_bounds(json_array_get(moves, i), line, &bounds))
            return false;
        if (i == MAX_MOVES || bounds.move == NO_MOVE ||
            !make_bounds(board_play(board_of(&line->position), bounds.move), -bounds.upper,
                         -bounds.lower, NO_MOVE, &(Bounds){0}))
            return refuse(line, "one of its \"moves\" is impossible");
        result->moves[result->move_count++] = (outflank_move_score){
            .move = bounds.move, .lower = bounds.lower, .upper = bounds.upper};
    }
    return true;
}

/* A cost that is missing or absurd counts as none. */
static double read_cost(const json_t *object, const char *name, double most) {
    double cost = json_number_value(json_object_get(object, name));
    return cost > 0 && cost <= most ? cost : 0;
}

static bool read_object(const json_t *object, ResultLine *line) {
    Bounds bounds = {0};
    if (!read_position(object, line) || !read_bounds(object, line, &bounds))
        return false;
    line->result = (outflank_result){.lower = bounds.lower,
                                     .upper = bounds.upper,
                                     .move = bounds.move,
                                     .nodes = (uint64_t)read_cost(object, "nodes", 1e18),
                                     .seconds = read_cost(object, "seconds", 1e9)};
    if ((bounds.lower == bounds.upper && !read_pv(json_object_get(object, "pv"), line)) ||
        !read_move_scores(json_object_get(object, "moves"), line))
        return false;
    Checksums due = checksums_of(&line->position, &line->result);
    line->bounds_checked = strcmp(text_member(object, "checksum"), due.bounds) == 0;
    line->moves_checked = strcmp(text_member(object, "moves_checksum"), due.moves) == 0;
    return true;
}

bool result_line_read(const char *text, size_t length, ResultLine *line) {
    /* A record's `id` is echoed as it came, and may be too large for an integer. */
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_error_t error;
    json_t *object = json_loadb(text, length, flags, &error);
    *line = (ResultLine){.unsolved = json_object_get(object, "error") ||
                                     json_object_get(object, "skipped")};
    bool good = object ? line->unsolved || read_object(object, line) : refuse(line, error.text);
    json_decref(object);
    return good;
}
