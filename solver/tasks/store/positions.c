#include "tasks/store/positions.h"

#include <string.h>

#include "board/symmetry.h"

enum { BOARD, SOURCE, PREMISES, SEEN, LOWER, UPPER, MOVE, GUESSES, DIVIDED };

static Knowledge turned(Knowledge known, int symmetry) {
    for (int level = 0; level < LEVELS; level++)
        known.at[level].move = (uint8_t)move_symmetry(known.at[level].move, symmetry);
    return known;
}

bool position_as_seen(Board board, int64_t seen, outflank_position *position, Knowledge *known) {
    if (seen < 0 || seen >= 2 * (int64_t)SYMMETRIES)
        return false;
    int symmetry = (int)seen % SYMMETRIES;
    *position = position_of(board_symmetry(board, symmetry), (int)seen / SYMMETRIES);
    *known = turned(*known, symmetry);
    return true;
}

/* Its moves are on the row's own board. */
static bool parse_claim(const Cell *row, Board *board, Claim *claim) {
    *claim = (Claim){.source = row[SOURCE].number, .premises = (Premises)row[PREMISES].number};
    return stored_board(row[BOARD].text, board) &&
           stored_knowledge(&row[LOWER], row[GUESSES], row[DIVIDED], *board, &claim->known);
}

static Bounds claimed_bounds(const Claim *claim) {
    return bounds_resting_on(claim->known.at[PROOF_LEVEL], claim->premises);
}

/* Of equal bounds it keeps the surer, and of those the one with a move. */
static void tighten(SourcedBounds *tightest, Bounds fresh, int64_t source) {
    Bounds *known = &tightest->bounds;
    int surer = premises_doubt(known->lower_premises) - premises_doubt(fresh.lower_premises);
    bool brings_move = known->move == NO_MOVE && fresh.move != NO_MOVE;
    if (fresh.lower > known->lower || (fresh.lower == known->lower && fresh.lower > -MAX_SCORE &&
                                       (surer > 0 || (surer == 0 && brings_move)))) {
        bounds_take_lower(known, fresh);
        tightest->lower_source = source;
    }
    if (has_better_upper(fresh, *known)) {
        bounds_take_upper(known, fresh);
        tightest->upper_source = source;
    }
}

/* Where they disagree, the later guesses win. */
static void merge_guesses(Knowledge *known, const Knowledge *later) {
    known->divided_from = (uint8_t)min_int(known->divided_from, later->divided_from);
    for (int level = 0; level < PROOF_LEVEL; level++)
        if (bounds_agree(known->at[level], later->at[level]))
            bounds_merge(&known->at[level], later->at[level]);
        else
            known->at[level] = later->at[level];
}

static StoredPosition nothing_stored(outflank_position position) {
    SourcedBounds none = {.bounds = no_bounds()};
    return (StoredPosition){position, none, none, none, knowledge_of(no_bounds())};
}

/* False if the store's own proofs contradict each other, which it never lets happen. */
static bool gather(StoredPosition *stored, const Claim *claim) {
    Bounds bounds = claimed_bounds(claim);
    if (!claim->premises)
        tighten(&stored->own, bounds, claim->source);
    if (!(claim->premises & ASSUMED))
        tighten(&stored->proven, bounds, claim->source);
    tighten(&stored->all, bounds, claim->source);
    if (!bounds_cross(stored->all.bounds)) {
        merge_guesses(&stored->known, &claim->known);
        stored->known.at[PROOF_LEVEL] = stored->all.bounds;
        overrule_below(&stored->known, PROOF_LEVEL);
    }
    return !bounds_cross(stored->own.bounds);
}

/* Reading the rows of one position, perhaps before a claim is added to them. */
typedef struct Lookup {
    Board board; /* canonical */
    int seen;    /* the symmetry that leads from there to the position, plus 8 if White moves */
    StoredPosition stored;
    const Claim *coming;
    Knowledge same_row;    /* what the coming claim's row has already */
    SourcedBounds implied; /* from the rows that rest on no more than it does */
} Lookup;

static bool take_row(const Cell *row, void *user) {
    Lookup *lookup = user;
    Board board;
    Claim claim;
    if (!parse_claim(row, &board, &claim) || !board_equal(board, lookup->board))
        return false;
    claim.known = turned(claim.known, lookup->seen % SYMMETRIES);
    const Claim *coming = lookup->coming;
    if (coming && claim.source == coming->source && claim.premises == coming->premises)
        lookup->same_row = claim.known;
    if (coming && !(claim.premises & ~coming->premises))
        tighten(&lookup->implied, claim.known.at[PROOF_LEVEL], claim.source);
    return gather(&lookup->stored, &claim);
}

static Lookup look_up(Database *database, const outflank_position *position, const Claim *coming) {
    int to_canonical = canonical_symmetry(board_of(position));
    Lookup lookup = {.board = board_symmetry(board_of(position), to_canonical),
                     .seen = inverse_symmetry(to_canonical) + SYMMETRIES * position->side,
                     .stored = nothing_stored(*position),
                     .coming = coming,
                     .same_row = knowledge_of(no_bounds()),
                     .implied.bounds = no_bounds()};
    BoardText key = spelt_board(lookup.board);
    if (!database_read(database,
                       "SELECT * FROM positions WHERE board = ? ORDER BY source, premises",
                       &TEXT(key.text), take_row, &lookup))
        lookup.stored = nothing_stored(*position);
    return lookup;
}

StoredPosition position_read(Database *database, const outflank_position *position) {
    return look_up(database, position, NULL).stored;
}

static bool same_bounds(Bounds a, Bounds b) {
    return a.lower == b.lower && a.upper == b.upper && a.move == b.move;
}

static bool is_news(const Lookup *lookup, const Claim *claim) {
    SourcedBounds implied = lookup->implied;
    tighten(&implied, claim->known.at[PROOF_LEVEL], claim->source);
    StoredPosition after = lookup->stored;
    gather(&after, claim);
    const Knowledge *before = &lookup->stored.known;
    bool news = !same_bounds(implied.bounds, lookup->implied.bounds) ||
                claim->known.divided_from < before->divided_from;
    for (int level = 0; level < PROOF_LEVEL; level++)
        news |= !same_bounds(after.known.at[level], before->at[level]);
    return news;
}

static void write_row(Database *database, const Lookup *lookup, const Claim *claim) {
    Knowledge known = lookup->same_row;
    bounds_merge(&known.at[PROOF_LEVEL], claim->known.at[PROOF_LEVEL]);
    merge_guesses(&known, &claim->known);
    overrule_below(&known, PROOF_LEVEL);
    known = turned(known, inverse_symmetry(lookup->seen % SYMMETRIES));
    Bounds proven = known.at[PROOF_LEVEL];
    List guesses = {0};
    for (int level = 0; level < PROOF_LEVEL && !same_bounds(known.at[0], proven); level++)
        list_bounds(&guesses, known.at[level]);
    BoardText board = spelt_board(lookup->board);
    const Cell row[] = {[BOARD] = TEXT(board.text),
                        [SOURCE] = NUMBER(claim->source),
                        [PREMISES] = NUMBER(claim->premises),
                        [SEEN] = NUMBER(lookup->seen),
                        [LOWER] = NUMBER(proven.lower),
                        [UPPER] = NUMBER(proven.upper),
                        [MOVE] = TEXT(spelt_move(proven.move)),
                        [GUESSES] = TEXT(guesses.text),
                        [DIVIDED] = NUMBER(known.divided_from)};
    database_write(database, "REPLACE INTO positions VALUES (?,?,?,?,?,?,?,?,?,?)", row);
}

StoredPosition position_add(Database *database, const outflank_position *position,
                            const Claim *claim) {
    Lookup lookup = look_up(database, position, claim);
    Bounds fresh = claim->known.at[PROOF_LEVEL];
    bool fits = bounds_agree(lookup.same_row.at[PROOF_LEVEL], fresh) &&
                (claim->premises || bounds_agree(lookup.stored.own.bounds, fresh));
    if (fits && (claim->imported ? bounds_say_anything(fresh) : is_news(&lookup, claim)))
        write_row(database, &lookup, claim);
    return lookup.stored;
}

typedef struct PageReader {
    PositionPage *page;
    int64_t seen; /* in the first row of the position in hand */
} PageReader;

/* Rows out of order could make the pages go round for ever. */
static bool add_to_page(const Cell *row, void *user) {
    PageReader *reader = user;
    PositionPage *page = reader->page;
    int order = strcmp(row[BOARD].text, page->last.text);
    if (order > 0)
        reader->seen = row[SEEN].number;
    Board board;
    Claim claim;
    outflank_position position;
    if (order < 0 || page->count == (order > 0 ? PAGE_POSITIONS : 0) ||
        !parse_claim(row, &board, &claim) ||
        !position_as_seen(board, reader->seen, &position, &claim.known))
        return false;
    if (order > 0)
        page->positions[page->count++] = nothing_stored(position);
    page->last = spelt_board(board);
    return gather(&page->positions[page->count - 1], &claim);
}

bool positions_next_page(Database *database, PositionPage *page) {
    BoardText after = page->last;
    page->count = 0;
    return database_read(database,
                         "SELECT * FROM positions WHERE board IN (SELECT DISTINCT board FROM"
                         " positions WHERE board > ? ORDER BY board LIMIT ?)"
                         " ORDER BY board, source, premises",
                         (Cell[]){TEXT(after.text), NUMBER(PAGE_POSITIONS)}, add_to_page,
                         &(PageReader){.page = page}) &&
           page->count > 0;
}
