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

/* The same bound, as it applies to the opponent after a legal move. */
static ClaimedBound after(ClaimedBound claimed, int move) {
    return (ClaimedBound){board_play(claimed.board, move), !claimed.side, !claimed.at_least,
                          (int8_t)-claimed.bound};
}

/* Counts the stable discs that are anchored to a corner: along each line, their neighbour is an
 * edge or another such disc. The verifier finds at least these, so it can decide the leaf at once.
 */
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

static bool is_leaf(const Writer *writer, const ClaimedBound *claimed) {
    Board board = claimed->board;
    return board_empties(board) <= writer->request->leaf_empties ||
           (claimed->at_least ? 2 * anchored_discs(board.own) - MAX_SCORE >= claimed->bound
                              : MAX_SCORE - 2 * anchored_discs(board.other) <= claimed->bound) ||
           board_game_over(board);
}

/* Searches only as a last resort: it prefers a forced move, then the move that an interrupted run
 * wrote here, then one that transposes to a step that is written already. */
static int choose_move(Writer *writer, const ClaimedBound *claimed) {
    Bits moves = board_moves(claimed->board);
    if (count_bits(moves) <= 1)
        return moves ? first_bit(moves) : PASS;
    int move = draft_earlier_move(writer->draft);
    if (move != NO_MOVE && moves & bit(move))
        return move;
    while (moves) {
        ClaimedBound next = after(*claimed, move = take_bit(&moves));
        if (citations_find(&writer->citations, &next))
            return move;
    }
    const StrategyRequest *request = writer->request;
    outflank_position position = position_of(claimed->board, claimed->side);
    writer->draft->status = request->find_move(request->context, &position, claimed->bound, &move);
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

static void finish_step(Writer *writer, const ClaimedBound *claimed) {
    if (!failed(writer) && !citations_add(&writer->citations, claimed))
        writer->draft->status = OUTFLANK_ERROR_MEMORY;
}

static void prove(Writer *writer, ClaimedBound claimed) {
    begin_word(writer);
    if (failed(writer))
        return;
    uint64_t distance = citations_find(&writer->citations, &claimed);
    if (distance) {
        char digits[24];
        snprintf(digits, sizeof digits, "%" PRIu64, distance);
        add_word(writer, digits);
        return;
    }
    if (is_leaf(writer, &claimed)) {
        add_word(writer, ".");
    } else if (claimed.at_least) {
        int move = choose_move(writer, &claimed);
        if (failed(writer))
            return;
        add_word(writer, outflank_move_name(move));
        prove(writer, after(claimed, move));
    } else {
        add_word(writer, "*");
        Bits moves = board_moves(claimed.board);
        do
            prove(writer, after(claimed, moves ? take_bit(&moves) : PASS));
        while (moves);
    }
    finish_step(writer, &claimed);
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
    ClaimedBound lower = {board, side, true, (int8_t)request->lower};
    prove(&writer, request->move == NO_MOVE ? lower : after(lower, request->move));
    if (request->move != NO_MOVE)
        finish_step(&writer, &lower);
    prove(&writer, (ClaimedBound){board, side, false, (int8_t)request->upper});
    draft_add(draft, "\n", 1);
    citations_free(&writer.citations);
    return draft_end(draft, 1);
}
