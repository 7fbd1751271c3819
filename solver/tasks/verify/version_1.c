/* A step is true if it is a leaf that the search confirms, or if it follows by the rules from
 * earlier steps. So by induction, every step of a file that passes is true. */
#include "tasks/verify/version_1.h"

#include <inttypes.h>

/* The earlier step of that number, if it says just what is needed. Else null. */
static const Step *cite(Checker *checker, const Steps *steps, int64_t number, ClaimedBound needed) {
    if (number < 1 || (uint64_t)number > steps->count) {
        reject(checker, VERDICT_UNSOUND, "step %" PRId64 " is not an earlier step of this record",
               number);
        return NULL;
    }
    const Step *step = &steps->steps[number - 1];
    const ClaimedBound *said = &step->claimed;
    if (!is_same_position(said->position, needed.position))
        reject(checker, VERDICT_UNSOUND, "step %" PRId64 " is about another position", number);
    else if (said->at_least != needed.at_least || said->bound != needed.bound)
        reject(checker, VERDICT_UNSOUND, "step %" PRId64 " says %s %d, where %s %d is needed",
               number, said->at_least ? ">=" : "<=", said->bound,
               needed.at_least ? ">=" : "<=", needed.bound);
    else
        return step;
    return NULL;
}

/* The score is at least S if one move leaves the opponent at most -S. It is at most S if the game
 * is not over and every move leaves the opponent at least -S. */
static bool check_moves(Checker *checker, const Steps *steps, Words *words, Step *step) {
    const ClaimedBound *said = &step->claimed;
    bool unanswered[MOVE_NONE + 1];
    for (int move = 0; move <= MOVE_NONE; move++)
        unanswered[move] = is_legal(said->position, move);
    do {
        int move = read_move(words);
        int64_t number = read_count(words);
        if (!well_formed(checker, words))
            return false;
        if (!unanswered[move])
            return reject(checker, VERDICT_UNSOUND, "%s is illegal here, or is given twice",
                          move_text(move).text);
        if (!cite(checker, steps, number, after_move(*said, move)))
            return false;
        unanswered[move] = false;
        if (said->at_least) {
            step->move = move;
            return true;
        }
    } while (words_left(words));
    for (int move = 0; move <= MOVE_PASS; move++)
        if (unanswered[move])
            return reject(checker, VERDICT_UNSOUND, "the legal move %s is not answered",
                          move_text(move).text);
    return true;
}

/* NUMBER BOARD SIDE >= SCORE MOVE STEP
 * NUMBER BOARD SIDE <= SCORE MOVE STEP MOVE STEP ...
 * Either may have "leaf" in place of its moves. */
static void check_step(Checker *checker, Steps *steps, Words *words) {
    Step step = {.claimed.line = checker->line, .move = MOVE_NONE};
    int64_t number = read_count(words);
    step.claimed.position = read_position(words);
    step.claimed.at_least = take_word(words, ">=");
    if (!step.claimed.at_least)
        expect_word(words, "<=");
    step.claimed.bound = read_score(words);
    if (!well_formed(checker, words))
        return;
    if ((uint64_t)number != steps->count + 1)
        reject(checker, VERDICT_UNSOUND, "step %zu should come next", steps->count + 1);
    else if (take_word(words, "leaf"))
        check_leaf(checker, &step.claimed);
    else
        check_moves(checker, steps, words, &step);
    steps->steps = append(checker, steps->steps, &steps->count, &step, sizeof step);
}

/* record CLAIM by STEP STEP */
static void check_record(Checker *checker, Steps *steps, Words *words) {
    Claim claim = read_claim(checker, words);
    expect_word(words, "by");
    int64_t lower_step = read_count(words);
    int64_t upper_step = read_count(words);
    if (!well_formed(checker, words))
        return;
    const Step *lower =
        cite(checker, steps, lower_step, (ClaimedBound){claim.position, true, claim.lower, 0});
    if (!lower ||
        !cite(checker, steps, upper_step, (ClaimedBound){claim.position, false, claim.upper, 0}))
        return;
    if (claim.move != lower->move)
        reject(checker, VERDICT_UNSOUND, "the move of step %" PRId64 " is %s, not %s", lower_step,
               move_text(lower->move).text, move_text(claim.move).text);
    add_claim(checker, &claim);
    checker->steps += steps->count;
    steps->count = 0;
}

void check_version_1_line(Checker *checker, Steps *steps, Words *words) {
    if (take_word(words, "record"))
        check_record(checker, steps, words);
    else
        check_step(checker, steps, words);
}
