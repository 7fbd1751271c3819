#include "tasks/testing/protocols.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "board/board.h"

#define CASSIO "ENGINE-PROTOCOL "

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The move that a text starts with, which may be the first of a line such as "d8C8". */
static int scan_move(const char *text) {
    int column = tolower((unsigned char)text[0]) - 'a';
    if (column >= 0 && column < 8 && text[1] >= '1' && text[1] <= '8' &&
        !isdigit((unsigned char)text[2]))
        return 8 * (text[1] - '1') + column;
    size_t length = strcspn(text, " \t,;:/");
    bool pass = (length == 2 || length == 4) && strncasecmp(text, "pass", length) == 0;
    return pass || (length == 2 && strncasecmp(text, "ps", 2) == 0) ? PASS : NO_MOVE;
}

/* NAN if the text does not start with a number. One that no game ends on, such as a search's own
 * infinity, is a wrong answer to follow up. */
static double scan_number(const char *text, const char **rest) {
    char *end = NULL;
    double number = strtod(text, &end);
    *rest = end;
    return end > text ? number : NAN;
}

static bool ask_in_lines(Program *program, Answer *answer) {
    static const char expected[] = "one line that starts with the score";
    static const char separators[] = " \t,;:";
    char line[LONGEST_LINE + 1];
    if (!program_send(program, "%s\n", program->question) ||
        !program_read_only_line(program, line, expected))
        return false;
    const char *rest = NULL;
    answer->score = scan_number(line, &rest);
    answer->move = scan_move(rest + strspn(rest, separators));
    return (!isnan(answer->score) && strchr(separators, *rest)) ||
           program_blame_line(program, line, expected);
}

/* The answer is "=== MOVE/SCORE/TIME", or has blanks for the slashes. The score is optional. */
static bool ask_in_nboard(Program *program, char *board, Answer *answer) {
    if (program->answers_since_start == 0 && !program_send(program, "nboard 2\nset depth 60\n"))
        return false;
    for (char *disc = board; (disc = strchr(disc, 'X'));)
        *disc = '*';
    if (!program_send(program,
                      "set game (;GM[Othello]PC[Outflank]PB[black]PW[white]RE[?]TI[15:00]TY[8]"
                      "BO[8 %s];)\ngo\n",
                      board))
        return false;
    char line[LONGEST_LINE + 1] = "";
    while (!starts_with(line, "==="))
        if (!program_read(program, line))
            return false;
    const char *rest = line + strspn(line, "= ");
    answer->move = scan_move(rest);
    rest += strcspn(rest, " /");
    answer->score = scan_number(rest + (*rest != '\0'), &rest);
    return answer->move != NO_MOVE || program_blame_line(program, line, "'=== MOVE'");
}

/* A bound such as "W-22.00", for the side to move. */
static double scan_cassio_bound(const char *text, int side, const char **rest) {
    double bound = scan_number(text + (*text != '\0'), rest);
    return *text == (side == OUTFLANK_BLACK ? 'W' : 'B') ? -bound : bound;
}

/* "BOARD, move D8, depth 8, @100%, B+12.00 <= v <= B+12.00, ...". The bound that decides the window
 * is the answer. */
static bool scan_cassio_result(const char *line, const outflank_question *question,
                               Answer *answer) {
    static const char move[] = ", move ", proven[] = "@100%, ", between[] = " <= v <= ";
    const char *rest = strstr(line, proven);
    if (!rest || !strstr(line, move))
        return false;
    double first = scan_cassio_bound(rest + strlen(proven), question->position.side, &rest);
    if (isnan(first) || !starts_with(rest, between))
        return false;
    double second = scan_cassio_bound(rest + strlen(between), question->position.side, &rest);
    double lower = fmin(first, second), upper = fmax(first, second);
    answer->move = scan_move(strstr(line, move) + strlen(move));
    answer->score = lower >= question->beta ? lower : upper;
    return !isnan(second) &&
           (lower == upper || lower >= question->beta || upper <= question->alpha);
}

/* The answer is the last result before a "ready.". */
static bool ask_in_cassio(Program *program, const char *board, const outflank_question *question,
                          Answer *answer) {
    if (program->answers_since_start == 0 && !program_send(program, CASSIO "init\n"))
        return false;
    if (!program_send(program, CASSIO "endgame-search %.64s%c %d %d 100\n", board, board[65],
                      question->alpha, question->beta))
        return false;
    char line[LONGEST_LINE + 1] = "";
    char result[LONGEST_LINE + 1] = "";
    while (!*result || !starts_with(line, "ready.")) {
        if (!program_read(program, line))
            return false;
        if (strstr(line, "<= v <=") || starts_with(line, "ERROR"))
            strcpy(result, line);
    }
    return scan_cassio_result(result, question, answer) ||
           program_blame_line(program, result, "a result at 100% that decides the window");
}

bool can_ask(const Program *program, const outflank_position *position) {
    switch (program->options.protocol) {
    case OUTFLANK_PROTOCOL_NBOARD:
        return !outflank_game_over(position);
    case OUTFLANK_PROTOCOL_CASSIO:
        return outflank_legal_moves(position) != 0;
    default:
        return true;
    }
}

bool ask_score(Program *program, const outflank_question *question, double patience,
               Answer *answer) {
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    char text[QUESTION_SIZE];
    outflank_position_text(&question->position, board);
    snprintf(text, sizeof text, "%s %d %d", board, question->alpha, question->beta);
    if (!program_begin(program, has_window(question) ? text : board, patience))
        return false;
    int protocol = program->options.protocol;
    bool answered = protocol == OUTFLANK_PROTOCOL_NBOARD ? ask_in_nboard(program, board, answer)
                    : protocol == OUTFLANK_PROTOCOL_CASSIO
                        ? ask_in_cassio(program, board, question, answer)
                        : ask_in_lines(program, answer);
    if (answered)
        program_answered(program);
    return answered;
}

bool ask_count(Program *program, const outflank_position *position, int depth, double patience,
               outflank_count *count) {
    static const char expected[] = "one line with a count";
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    char line[LONGEST_LINE + 1];
    outflank_position_text(position, board);
    snprintf(line, sizeof line, "%s %d", board, depth);
    if (!program_begin(program, line, patience) || !program_send(program, "%s\n", line) ||
        !program_read_only_line(program, line, expected))
        return false;
    program_answered(program);
    return outflank_count_from_text(line, count) == OUTFLANK_OK ||
           program_blame_line(program, line, expected);
}

void take_leave(Program *program) {
    bool well = program->running && !*program->trouble && program->status == OUTFLANK_OK;
    int protocol = program->options.protocol;
    if (well && protocol != OUTFLANK_PROTOCOL_LINES)
        program_send(program, "%squit\n", protocol == OUTFLANK_PROTOCOL_CASSIO ? CASSIO : "");
    program_stop(program, well);
}
