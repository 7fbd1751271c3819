#include "certificate/strategy.h"

#include <inttypes.h>
#include <stdlib.h>

/* That the score is at least `bound`, or at most. */
typedef struct Thesis {
    outflank_position position;
    bool at_least;
    int bound;
} Thesis;

typedef struct Written {
    Thesis thesis;
    uint64_t step; /* 0 in a free slot */
} Written;

typedef struct Writer {
    const StrategyRequest *request;
    outflank_certificate *draft; /* its status is that of the work */
    uint64_t steps;
    Written *slots; /* an open hash table of the steps, which merges transpositions */
    int slot_bits;
} Writer;

static bool failed(const Writer *writer) {
    return writer->draft->status != OUTFLANK_OK;
}

static Written *slot_for(const Writer *writer, const Thesis *thesis) {
    const outflank_position *position = &thesis->position;
    uint64_t hash = position->black * 0x9e3779b97f4a7c15;
    hash = (hash ^ hash >> 32 ^ position->white) * 0xbf58476d1ce4e5b9;
    for (size_t i = hash >> (64 - writer->slot_bits);; i++) {
        Written *slot = &writer->slots[i & (((size_t)1 << writer->slot_bits) - 1)];
        const Thesis *known = &slot->thesis;
        if (slot->step == 0 ||
            (known->position.black == position->black && known->position.white == position->white &&
             known->position.side == position->side && known->at_least == thesis->at_least &&
             known->bound == thesis->bound))
            return slot;
    }
}

static void double_slots(Writer *writer) {
    Written *old = writer->slots;
    size_t old_count = old ? (size_t)1 << writer->slot_bits : 0;
    Written *doubled = calloc((size_t)2 << writer->slot_bits, sizeof(Written));
    if (!doubled) {
        writer->draft->status = OUTFLANK_ERROR_MEMORY;
        return;
    }
    writer->slots = doubled;
    writer->slot_bits++;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].step)
            *slot_for(writer, &old[i].thesis) = old[i];
    free(old);
}

/* What the thesis needs of the position after a legal move. */
static Thesis after(Thesis thesis, int move) {
    outflank_play(&thesis.position, move);
    return (Thesis){thesis.position, !thesis.at_least, -thesis.bound};
}

/* For a game that is not over. */
static int list_moves(const outflank_position *position, int moves[64]) {
    int count = 0;
    for (uint64_t legal = outflank_legal_moves(position); legal; legal &= legal - 1)
        moves[count++] = __builtin_ctzll(legal);
    if (count == 0)
        moves[count++] = OUTFLANK_PASS;
    return count;
}

/* A forced move needs no advice, and one into a step that is written already costs nothing. */
static int choose_move(Writer *writer, const Thesis *thesis, const int *moves, int count) {
    for (int i = 0; i < count; i++) {
        Thesis next = after(*thesis, moves[i]);
        if (count == 1 || slot_for(writer, &next)->step)
            return moves[i];
    }
    int move = OUTFLANK_NO_MOVE;
    const StrategyRequest *request = writer->request;
    writer->draft->status =
        request->find_move(request->context, &thesis->position, thesis->bound, &move);
    return move;
}

static void add_position(outflank_certificate *draft, const outflank_position *position) {
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, board);
    draft_printf(draft, " %s", board);
}

static uint64_t prove(Writer *writer, Thesis thesis);

/* Writes the steps after the moves, and then this one; with no moves it is a leaf. Returns its
 * number, which means nothing after a failure. */
static uint64_t write_step(Writer *writer, Thesis thesis, const int *moves, int count) {
    uint64_t cited[64];
    for (int i = 0; i < count && !failed(writer); i++)
        cited[i] = prove(writer, after(thesis, moves[i]));
    if (failed(writer))
        return 0;
    outflank_certificate *draft = writer->draft;
    draft_printf(draft, "%" PRIu64, ++writer->steps);
    add_position(draft, &thesis.position);
    draft_printf(draft, " %s %d", thesis.at_least ? ">=" : "<=", thesis.bound);
    for (int i = 0; i < count; i++)
        draft_printf(draft, " %s %" PRIu64, outflank_move_name(moves[i]), cited[i]);
    draft_printf(draft, "%s", count > 0 ? "\n" : " leaf\n");

    if (writer->steps >> (writer->slot_bits - 1))
        double_slots(writer);
    *slot_for(writer, &thesis) = (Written){thesis, writer->steps};
    if (!failed(writer))
        draft->status = writer->request->step_written(writer->request->context, writer->steps);
    return writer->steps;
}

static uint64_t prove(Writer *writer, Thesis thesis) {
    uint64_t known = slot_for(writer, &thesis)->step;
    if (known)
        return known;
    if (thesis.bound == (thesis.at_least ? -64 : 64) || outflank_game_over(&thesis.position) ||
        outflank_empties(&thesis.position) <= writer->request->leaf_empties)
        return write_step(writer, thesis, NULL, 0);
    int moves[64];
    int count = list_moves(&thesis.position, moves);
    if (thesis.at_least)
        moves[0] = choose_move(writer, &thesis, moves, count);
    return write_step(writer, thesis, moves, thesis.at_least ? 1 : count);
}

outflank_status write_strategy(const StrategyRequest *request, outflank_certificate *draft) {
    Writer writer = {.request = request, .draft = draft, .slot_bits = 5};
    draft_begin(draft);
    double_slots(&writer);

    /* The record's own move gets a step however small the position, so that it is proven too. */
    Thesis lower = {request->position, true, request->lower};
    bool has_move = request->move != OUTFLANK_NO_MOVE;
    uint64_t lower_step = write_step(&writer, lower, &request->move, has_move);
    uint64_t upper_step = 0;
    if (!failed(&writer))
        upper_step = prove(&writer, (Thesis){request->position, false, request->upper});
    free(writer.slots);

    draft_printf(draft, "record %" PRIu64, request->index);
    add_position(draft, &request->position);
    draft_printf(draft, " lower %d upper %d move %s by %" PRIu64 " %" PRIu64 "\n", request->lower,
                 request->upper, has_move ? outflank_move_name(request->move) : "none", lower_step,
                 upper_step);
    return draft_end(draft, 1);
}
