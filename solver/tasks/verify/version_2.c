/* The checker, not the file, says which bound each word must prove. A step is finished once it
 * is a leaf, or all the steps that it needs are, and only a finished step can be cited. So if the
 * leaves are true, then by induction so is every step. */
#include "tasks/verify/version_2.h"

#include "tasks/verify/rules.h"

static FinishedSteps *finished_of_same_size(Trees *trees, const ClaimedBound *claimed) {
    return &trees->finished[count_discs(~(claimed->position.own | claimed->position.other))];
}

static void remember(Checker *checker, Trees *trees, const ClaimedBound *claimed) {
    FinishedSteps *finished = finished_of_same_size(trees, claimed);
    if (finished->held < FURTHEST_CITED)
        finished->bounds =
            append(checker, finished->bounds, &finished->held, claimed, sizeof *claimed);
    else
        finished->bounds[finished->count % FURTHEST_CITED] = *claimed;
    finished->count++;
}

static void answer_next_move(Trees *trees, OpenStep *open) {
    trees->wanted = after_move(open->claimed, __builtin_ctzll(open->unanswered));
    open->unanswered &= open->unanswered - 1;
}

/* After a leaf or a citation: finishes the steps that it completes, and finds the next bound. */
static void advance(Checker *checker, Trees *trees) {
    for (; trees->depth > 0; trees->depth--) {
        OpenStep *open = &trees->path[trees->depth - 1];
        if (open->unanswered) {
            answer_next_move(trees, open);
            return;
        }
        remember(checker, trees, &open->claimed);
    }
    if (--trees->trees_left == 0)
        add_claim(checker, &trees->claim);
    trees->wanted = (ClaimedBound){trees->claim.position, false, trees->claim.upper, 0};
}

/* The score is at least S if one move leaves the opponent at most -S. */
static void follow_move(Checker *checker, Trees *trees, int move) {
    if (!trees->wanted.at_least) {
        reject(checker, VERDICT_UNSOUND, "one move cannot prove an upper bound");
    } else if (!is_legal(trees->wanted.position, move)) {
        reject(checker, VERDICT_UNSOUND, "%s is illegal here", move_text(move).text);
    } else {
        trees->path[trees->depth++] = (OpenStep){trees->wanted, 0};
        trees->wanted = after_move(trees->wanted, move);
    }
}

/* It is at most S if the game is not over and every move leaves the opponent at least -S. */
static void follow_every_move(Checker *checker, Trees *trees) {
    bool must_pass;
    OpenStep open = {trees->wanted, legal_squares(trees->wanted.position, &must_pass)};
    if (trees->wanted.at_least || (!open.unanswered && !must_pass)) {
        reject(checker, VERDICT_UNSOUND, "'*' is for an upper bound, in a game that is not over");
        return;
    }
    if (must_pass)
        trees->wanted = after_move(open.claimed, MOVE_PASS);
    else
        answer_next_move(trees, &open);
    trees->path[trees->depth++] = open;
}

static void cite(Checker *checker, Trees *trees, uint64_t distance) {
    const ClaimedBound *wanted = &trees->wanted;
    const FinishedSteps *finished = finished_of_same_size(trees, wanted);
    if (distance < 1 || distance > finished->held) {
        reject(checker, VERDICT_UNSOUND, "no finished step is that far back");
        return;
    }
    const ClaimedBound *said = &finished->bounds[(finished->count - distance) % FURTHEST_CITED];
    if (!is_same_position(said->position, wanted->position) || said->at_least != wanted->at_least ||
        said->bound != wanted->bound)
        reject(checker, VERDICT_UNSOUND, "the cited step says something else");
    advance(checker, trees);
}

static void check_step(Checker *checker, Trees *trees, Words *words) {
    trees->wanted.line = checker->line;
    checker->steps++;
    if (take_word(words, ".")) {
        check_leaf(checker, &trees->wanted);
        remember(checker, trees, &trees->wanted);
        advance(checker, trees);
    } else if (take_word(words, "*")) {
        follow_every_move(checker, trees);
    } else if (*words->rest >= '0' && *words->rest <= '9') {
        int64_t distance = read_count(words);
        if (well_formed(checker, words))
            cite(checker, trees, distance);
    } else {
        int move = read_move(words);
        if (well_formed(checker, words))
            follow_move(checker, trees, move);
    }
}

/* record CLAIM */
static void begin_record(Checker *checker, Trees *trees, Words *words) {
    expect_word(words, "record");
    trees->claim = read_claim(checker, words);
    if (!well_formed(checker, words))
        return;
    trees->trees_left = 2;
    trees->wanted = (ClaimedBound){trees->claim.position, true, trees->claim.lower, 0};
    for (int empties = 0; empties <= 64; empties++)
        trees->finished[empties].count = trees->finished[empties].held = 0;
    if (trees->claim.move != MOVE_NONE)
        follow_move(checker, trees, trees->claim.move);
}

void check_version_2_line(Checker *checker, Trees *trees, Words *words) {
    if (trees->trees_left == 0) {
        begin_record(checker, trees, words);
        return;
    }
    while (trees->trees_left > 0 && words_left(words) && checker->verdict == VERDICT_NO_FAULT)
        check_step(checker, trees, words);
}
