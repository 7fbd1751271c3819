#include "tasks/certificate/strategy.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "board/moves.h"
#include "tasks/certificate/citations.h"

enum { LINE_WIDTH = 96 };

typedef struct Writer {
    const StrategyRequest *request;
    outflank_certificate *draft; /* its status is that of the work */
    uint64_t steps;
    size_t column;
    Citations citations;
} Writer;

static bool failed(const Writer *writer) {
    return writer->draft->status != OUTFLANK_OK;
}

/* What the thesis needs of the position after a legal move. */
static Thesis after(Thesis thesis, int move) {
    return (Thesis){board_play(thesis.board, move), !thesis.side, !thesis.at_least,
                    (int8_t)-thesis.bound};
}

/* The discs that hang on the corners: along each line they have an edge, or another of them, for a
 * neighbour. The verifier's rule finds these at least. */
static int anchored_discs(Bits discs) {
    const Bits sides = 0x8181818181818181;
    const Bits ends = 0xff000000000000ff;
    Bits stable = 0;
    for (Bits known = 1; known != stable;) {
        known = stable;
        stable = discs & (sides | known << 1 | known >> 1) & (ends | known << 8 | known >> 8) &
                 (sides | ends | ((known << 7 | known >> 7) & (known << 9 | known >> 9)));
    }
    return count_bits(stable);
}

static bool is_leaf(const Writer *writer, const Thesis *thesis) {
    Board board = thesis->board;
    return board_empties(board) <= writer->request->leaf_empties ||
           (thesis->at_least ? 2 * anchored_discs(board.own) - MAX_SCORE >= thesis->bound
                             : MAX_SCORE - 2 * anchored_discs(board.other) <= thesis->bound) ||
           board_game_over(board);
}

/* A forced move needs no advice, and one into a step that is written already costs nothing. */
static int choose_move(Writer *writer, const Thesis *thesis) {
    Bits moves = board_moves(thesis->board);
    if (count_bits(moves) <= 1)
        return moves ? first_bit(moves) : PASS;
    int move = draft_earlier_move(writer->draft);
    if (move != NO_MOVE && moves & bit(move))
        return move;
    while (moves) {
        Thesis next = after(*thesis, move = take_bit(&moves));
        if (citations_find(&writer->citations, &next))
            return move;
    }
    const StrategyRequest *request = writer->request;
    outflank_position position = position_of(thesis->board, thesis->side);
    writer->draft->status = request->find_move(request->context, &position, thesis->bound, &move);
    return move;
}

static void begin_word(Writer *writer) {
    if (writer->column >= LINE_WIDTH) {
        draft_add(writer->draft, "\n", 1);
        writer->column = 0;
    } else if (writer->column > 0) {
        draft_add(writer->draft, " ", 1);
    }
}

static void add_word(Writer *writer, const char *word) {
    draft_add(writer->draft, word, strlen(word));
    writer->column += strlen(word) + 1;
    if (!failed(writer))
        writer->draft->status =
            writer->request->step_written(writer->request->context, ++writer->steps);
}

static void finish_step(Writer *writer, const Thesis *thesis) {
    if (!failed(writer) && !citations_add(&writer->citations, thesis))
        writer->draft->status = OUTFLANK_ERROR_MEMORY;
}

static void prove(Writer *writer, Thesis thesis) {
    begin_word(writer);
    if (failed(writer))
        return;
    uint64_t distance = citations_find(&writer->citations, &thesis);
    if (distance) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRIu64, distance);
        add_word(writer, digits);
        return;
    }
    if (is_leaf(writer, &thesis)) {
        add_word(writer, ".");
    } else if (thesis.at_least) {
        int move = choose_move(writer, &thesis);
        if (failed(writer))
            return;
        add_word(writer, outflank_move_name(move));
        prove(writer, after(thesis, move));
    } else {
        add_word(writer, "*");
        Bits moves = board_moves(thesis.board);
        do
            prove(writer, after(thesis, moves ? take_bit(&moves) : PASS));
        while (moves);
    }
    finish_step(writer, &thesis);
}

static void add_claim(outflank_certificate *draft, const StrategyRequest *request) {
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    char line[256];
    outflank_position_text(&request->position, board);
    snprintf(line, sizeof line, "record %" PRIu64 " %s lower %d upper %d move %s\n", request->index,
             board, request->lower, request->upper,
             request->move == NO_MOVE ? "none" : outflank_move_name(request->move));
    draft_add(draft, line, strlen(line));
}

outflank_status write_strategy(const StrategyRequest *request, outflank_certificate *draft) {
    Writer writer = {.request = request, .draft = draft};
    draft_begin(draft);
    add_claim(draft, request);
    Board board = board_of(&request->position);
    uint8_t side = (uint8_t)request->position.side;
    Thesis lower = {board, side, true, (int8_t)request->lower};
    prove(&writer, request->move == NO_MOVE ? lower : after(lower, request->move));
    if (request->move != NO_MOVE)
        finish_step(&writer, &lower);
    prove(&writer, (Thesis){board, side, false, (int8_t)request->upper});
    draft_add(draft, "\n", 1);
    citations_free(&writer.citations);
    return draft_end(draft, 1);
}
