#include "io/encode/testing.h"

#include <math.h>

const char *rule_name(int rule) {
    static const char *const names[] = {"leaves", "games", "free-pass", "one-pass"};
    return names[rule];
}

json_t *encode_leaves(outflank_count count) {
    char text[OUTFLANK_COUNT_TEXT_SIZE];
    outflank_count_text(count, text);
    return json_string(text);
}

static json_t *with_window(json_t *object, const outflank_question *question) {
    if (question->alpha == question->beta)
        return object;
    return with_member(object, "window", json_pack("[ii]", question->alpha, question->beta));
}

json_t *encode_test_question(const outflank_question *question) {
    return with_member(with_window(encode_position(&question->position), question), "score",
                       json_integer(question->score));
}

json_t *encode_program_score(double score) {
    bool whole = fabs(score) < 1e9 && score == floor(score);
    return whole ? json_integer((json_int_t)score) : encode_real(score);
}

static json_t *encode_wrong_score(const outflank_fault *fault) {
    json_t *moves = json_object();
    for (int i = 0; i < fault->move_count; i++)
        moves = with_member(moves, outflank_move_name(fault->moves[i].move),
                            json_integer(fault->moves[i].lower));
    return with_window(
        json_pack("{si si so so ss so}", "empties", outflank_empties(&fault->question.position),
                  "expected", fault->question.score, "answered",
                  encode_program_score(fault->answered), "move", encode_move(fault->move),
                  "mistake", fault->mistake, "moves", moves),
        &fault->question);
}

static json_t *encode_wrong_count(const outflank_fault *fault) {
    return json_pack("{si so so}", "depth", fault->depth, "expected",
                     encode_leaves(fault->expected_count), "answered",
                     encode_leaves(fault->answered_count));
}

static json_t *encode_fault(const outflank_fault *fault) {
    const outflank_position *position = &fault->question.position;
    json_t *flips = json_object();
    for (int move = 0; move < OUTFLANK_PASS; move++)
        if (outflank_flips(position, move))
            flips = with_member(flips, outflank_move_name(move),
                                encode_squares(outflank_flips(position, move)));
    json_t *object =
        with_members(encode_position(position),
                     fault->mistake ? encode_wrong_score(fault) : encode_wrong_count(fault));
    return with_members(object,
                        json_pack("{ss so so so}", "cause", fault->cause, "origin",
                                  encode_position(&fault->origin), "path",
                                  encode_line(fault->path, fault->path_length), "flips", flips));
}

static json_t *with_sequence(json_t *object, const outflank_test_verdict *verdict) {
    if (verdict->sequence_length < 2)
        return object;
    json_t *sequence = json_array();
    for (size_t i = 0; i < verdict->sequence_length; i++)
        sequence = with_element(sequence, encode_test_question(&verdict->sequence[i]));
    return with_member(object, "sequence", sequence);
}

json_t *encode_findings(const outflank_test_verdict *verdict) {
    json_t *object = json_pack("{sb}", "ok", verdict->ok);
    if (verdict->fault)
        return with_member(object, "fault", with_sequence(encode_fault(verdict->fault), verdict));
    if (verdict->error)
        return with_sequence(with_member(object, "error", encode_text(verdict->error)), verdict);
    return object;
}

json_t *encode_count_findings(const outflank_test_verdict *verdict, int asked_rule) {
    json_t *object = encode_findings(verdict);
    if (verdict->rule == asked_rule)
        return object;
    return with_member(object, "program_rule", json_string(rule_name(verdict->rule)));
}

json_t *encode_stage(const outflank_test_verdict *verdict) {
    json_t *stage = json_pack("{ss so so sf}", "name", verdict->stage ? verdict->stage : "only",
                              "positions", encode_count(verdict->positions), "abandoned",
                              encode_count(verdict->abandoned), "seconds", verdict->seconds);
    stage = with_members(stage, encode_findings(verdict));
    if (!verdict->ok || verdict->timing_count == 0)
        return stage;
    json_t *times = json_array();
    for (size_t i = 0; i < verdict->timing_count; i++) {
        const outflank_timing *timing = &verdict->timings[i];
        times =
            with_element(times, json_pack("{si si sf sf}", "empties", timing->empties, "positions",
                                          timing->positions, "seconds", timing->seconds,
                                          "program_seconds", timing->program_seconds));
    }
    return with_member(stage, "times", times);
}
