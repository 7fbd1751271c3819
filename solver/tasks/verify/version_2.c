/* The checker, not the file, says which statement each word must prove. A step is finished once it
 * is a leaf, or all the steps that it needs are, and only a finished step can be cited. So if the
 * leaves are true, then by induction so is every step. */
#include "tasks/verify/version_2.h"

#include "tasks/verify/rules.h"

static Finished *finished_like(Trees *trees, const Statement *statement) {
    return &trees->finished[count_discs(~(statement->position.own | statement->position.other))];
}

static void remember(Ledger *ledger, Trees *trees, const Statement *statement) {
    Finished *finished = finished_like(trees, statement);
    if (finished->held < FURTHEST_CITED)
        finished->statements =
            append(ledger, finished->statements, &finished->held, statement, sizeof *statement);
    else
        finished->statements[finished->count % FURTHEST_CITED] = *statement;
    finished->count++;
}

static void answer_next_move(Trees *trees, Open *open) {
    trees->wanted = after_move(open->statement, __builtin_ctzll(open->unanswered));
    open->unanswered &= open->unanswered - 1;
}

/* Goes on from a wanted statement that has just been dealt with. */
static void advance(Ledger *ledger, Trees *trees) {
    for (; trees->depth > 0; trees->depth--) {
        Open *open = &trees->path[trees->depth - 1];
        if (open->unanswered) {
            answer_next_move(trees, open);
            return;
        }
        remember(ledger, trees, &open->statement);
    }
    if (--trees->trees_left == 0)
        add_claim(ledger, &trees->claim);
    trees->wanted = (Statement){trees->claim.position, false, trees->claim.upper, 0};
}

/* The score is at least S if one move leaves the opponent at most -S. */
static void follow_move(Ledger *ledger, Trees *trees, int move) {
    if (!trees->wanted.at_least) {
        reject(ledger, VERDICT_UNSOUND, "one move cannot prove an upper bound");
    } else if (!is_legal(trees->wanted.position, move)) {
        reject(ledger, VERDICT_UNSOUND, "%s is illegal here", move_text(move).text);
    } else {
        trees->path[trees->depth++] = (Open){trees->wanted, 0};
        trees->wanted = after_move(trees->wanted, move);
    }
}

/* It is at most S if the game is not over and every move leaves the opponent at least -S. */
static void follow_every_move(Ledger *ledger, Trees *trees) {
    bool must_pass;
    Open open = {trees->wanted, legal_squares(trees->wanted.position, &must_pass)};
    if (trees->wanted.at_least || (!open.unanswered && !must_pass)) {
        reject(ledger, VERDICT_UNSOUND, "'*' is for an upper bound, in a game that is not over");
        return;
    }
    if (must_pass)
        trees->wanted = after_move(open.statement, MOVE_PASS);
    else
        answer_next_move(trees, &open);
    trees->path[trees->depth++] = open;
}

static void cite(Ledger *ledger, Trees *trees, uint64_t distance) {
    const Statement *wanted = &trees->wanted;
    const Finished *finished = finished_like(trees, wanted);
    if (distance < 1 || distance > finished->held) {
        reject(ledger, VERDICT_UNSOUND, "no finished step is that far back");
        return;
    }
    const Statement *said = &finished->statements[(finished->count - distance) % FURTHEST_CITED];
    if (!is_same_position(said->position, wanted->position) || said->at_least != wanted->at_least ||
        said->bound != wanted->bound)
        reject(ledger, VERDICT_UNSOUND, "the cited step says something else");
    advance(ledger, trees);
}

static void check_step(Ledger *ledger, Trees *trees, Words *words) {
    trees->wanted.line = ledger->line;
    ledger->steps++;
    if (take_word(words, ".")) {
        check_leaf(ledger, &trees->wanted);
        remember(ledger, trees, &trees->wanted);
        advance(ledger, trees);
    } else if (take_word(words, "*")) {
        follow_every_move(ledger, trees);
    } else if (*words->rest >= '0' && *words->rest <= '9') {
        int64_t distance = read_count(words);
        if (well_formed(ledger, words))
            cite(ledger, trees, distance);
    } else {
        int move = read_move(words);
        if (well_formed(ledger, words))
            follow_move(ledger, trees, move);
    }
}

/* record CLAIM */
static void begin_record(Ledger *ledger, Trees *trees, Words *words) {
    expect_word(words, "record");
    trees->claim = read_claim(ledger, words);
    if (!well_formed(ledger, words))
        return;
    trees->trees_left = 2;
    trees->wanted = (Statement){trees->claim.position, true, trees->claim.lower, 0};
    for (int empties = 0; empties <= 64; empties++)
        trees->finished[empties].count = trees->finished[empties].held = 0;
    if (trees->claim.move != MOVE_NONE)
        follow_move(ledger, trees, trees->claim.move);
}

void check_version_2_line(Ledger *ledger, Trees *trees, Words *words) {
    if (trees->trees_left == 0) {
        begin_record(ledger, trees, words);
        return;
    }
    while (trees->trees_left > 0 && words_left(words) && ledger->verdict == VERDICT_NO_FAULT)
        check_step(ledger, trees, words);
}
