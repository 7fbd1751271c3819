#include "against/findings.h"

#include <math.h>
#include <stdio.h>

enum { MOST_QUESTIONS_SHOWN = 10 };

_Static_assert(sizeof(Label) >= OUTFLANK_COUNT_TEXT_SIZE, "a label holds any count");

const char times_heading[] = "  Outflank, s   program, s     ratio";

void add_times(Text *text, double ours, double theirs) {
    text_printf(text, " %12.4f %12.4f %9.2f", ours, theirs, ours > 0 ? theirs / ours : 0);
}

Label answer_label(double answered) {
    Label label;
    snprintf(label.text, sizeof label.text, "%+.10g", answered == 0 ? 0 : answered);
    return label;
}

Label count_label(outflank_count count) {
    Label label;
    outflank_count_text(count, label.text);
    return label;
}

/* "it answers +4, not -12" */
static void add_wrong_answer(Text *text, const outflank_fault *fault) {
    const outflank_question *question = &fault->question;
    if (!fault->mistake) {
        text_printf(text, "at depth %d it counts %s, not %s", fault->depth,
                    count_label(fault->answered_count).text,
                    count_label(fault->expected_count).text);
        return;
    }
    if (question->alpha < question->beta)
        text_printf(text, "in the window from %d to %d ", question->alpha, question->beta);
    text_add(text, "it answers");
    if (!isnan(fault->answered))
        text_printf(text, " %s", answer_label(fault->answered).text);
    if (fault->move != OUTFLANK_NO_MOVE)
        text_printf(text, " %s", outflank_move_name(fault->move));
    if (question->alpha < question->beta || isnan(fault->answered))
        text_printf(text, ", and the score is %+d", question->score);
    else if (fault->answered != question->score)
        text_printf(text, ", not %+d", question->score);
    else
        text_add(text, ", a wrong move with the right score");
}

static void add_diagram(Text *text, const outflank_position *position) {
    char squares[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(position, squares);
    uint64_t moves = outflank_legal_moves(position);
    text_add(text, "  a b c d e f g h");
    for (int square = 0; square < 64; square++) {
        if (square % 8 == 0)
            text_printf(text, "\n%d", square / 8 + 1);
        text_printf(text, " %c", has_square(moves, square) ? '*' : squares[square]);
    }
    text_printf(text, "   %c to move, * legal\n\n", squares[65]);
}

static void add_question(Text *text, const char *label, const outflank_question *question) {
    char line[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&question->position, line);
    text_printf(text, "%-10s%s", label, line);
    if (question->alpha < question->beta)
        text_printf(text, " %d %d", question->alpha, question->beta);
    text_add(text, "\n");
}

static void add_earlier_questions(Text *text, const outflank_test_verdict *verdict) {
    size_t earlier = verdict->sequence_length > 0 ? verdict->sequence_length - 1 : 0;
    size_t first = earlier > MOST_QUESTIONS_SHOWN ? earlier - MOST_QUESTIONS_SHOWN : 0;
    if (first > 0)
        text_printf(text, "%-10s%s other questions, and\n", "After", grouped(first).text);
    for (size_t i = first; i < earlier; i++)
        add_question(text, i == 0 ? "After" : "", &verdict->sequence[i]);
}

static void add_path(Text *text, const outflank_fault *fault) {
    if (fault->path_length == 0)
        return;
    add_question(text, "From", &(outflank_question){.position = fault->origin});
    text_add(text, "By       ");
    for (int i = 0; i < fault->path_length; i++)
        text_printf(text, " %s", outflank_move_name(fault->path[i]));
    text_add(text, "\n");
}

static void add_moves(Text *text, const outflank_fault *fault) {
    const outflank_position *position = &fault->question.position;
    bool none = !outflank_legal_moves(position) && fault->move_count == 0;
    text_printf(text, "\nLegal moves:%s\n", none ? " none" : "");
    for (int move = 0, i = 0; move <= OUTFLANK_PASS; move++) {
        uint64_t flips = outflank_flips(position, move);
        bool scored = i < fault->move_count && fault->moves[i].move == move;
        if (!flips && !scored)
            continue;
        text_printf(text, "  %s", outflank_move_name(move));
        if (scored)
            text_printf(text, " scores %+d%s", fault->moves[i++].lower, flips ? " and" : "");
        text_add(text, flips ? " flips" : "");
        add_square_names(text, flips);
        text_add(text, "\n");
    }
}

bool is_untried(const outflank_test_verdict *verdict) {
    return !verdict->ok && !verdict->fault && !verdict->error;
}

void add_findings(Text *text, const outflank_test_verdict *verdict) {
    const outflank_fault *fault = verdict->fault;
    if (!fault) {
        add_earlier_questions(text, verdict);
        return;
    }
    text_add(text, "The program is wrong about this position: ");
    add_wrong_answer(text, fault);
    text_printf(text, ".\n%s\n\n", fault->cause);
    add_diagram(text, &fault->question.position);
    add_question(text, "Position", &fault->question);
    add_earlier_questions(text, verdict);
    add_path(text, fault);
    add_moves(text, fault);
}
