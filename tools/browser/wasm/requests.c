/* The module's one entry: a request in JSON, and its answer. outflank.js gives both their types. */
#include <stdlib.h>
#include <string.h>

#include "order/weights.h"
#include "values.h"

_Static_assert(offsetof(Weights, large_trunks) == 4435392 &&
                   sizeof builtin_weights.large_trunks[0] == 10439936,
               "outflank.js has these numbers");

/* Gives a report to JavaScript, which returns whether to go on. */
__attribute__((import_module("outflank"), import_name("report"))) bool report(const char *json);

typedef struct Call {
    outflank_solver *solver;
    const json_t *request;
    const char *bytes;
    size_t length;
    outflank_record record; /* the request's position or game */
    json_t *answer;
} Call;

static double number(const Call *call, const char *name) {
    return json_number_value(json_object_get(call->request, name));
}

static bool has(const Call *call, const char *name) {
    const json_t *value = json_object_get(call->request, name);
    return value && !json_is_false(value) && !json_is_null(value);
}

static uint32_t flags_of(const Call *call) {
    return (has(call, "allMoves") ? OUTFLANK_ALL_MOVES : 0) |
           (has(call, "keepTable") ? OUTFLANK_KEEP_TABLE : 0);
}

static void send_report(const Call *call, json_t *object) {
    char *text = json_dumps(object, JSON_COMPACT);
    if (text && !report(text))
        outflank_cancel(call->solver);
    free(text);
    json_decref(object);
}

static void report_progress(const outflank_progress *progress, void *call) {
    send_report(call, encode_progress(progress));
}

static void report_empties(int empties, double seconds, void *call) {
    send_report(call, json_pack("{si sf}", "empties", empties, "seconds", seconds));
}

static void report_step(const outflank_step *step, int ply, void *call) {
    send_report(call, json_pack("{si so}", "ply", ply, "step", encode_game_step(step)));
}

/* The bytes are WTHOR's list of players and that of tournaments, which may be empty, and the input.
 */
static outflank_status do_read(Call *call) {
    outflank_reader *reader = NULL;
    outflank_reader_options options = {.size = sizeof options};
    options.side = json_string_value(json_object_get(call->request, "side"));
    options.encoding = json_string_value(json_object_get(call->request, "encoding"));
    options.wthor_players_size = (size_t)number(call, "playersSize");
    options.wthor_tournaments_size = (size_t)number(call, "tournamentsSize");
    size_t lists = options.wthor_players_size + options.wthor_tournaments_size;
    options.wthor_players = call->bytes;
    options.wthor_tournaments = call->bytes + options.wthor_players_size;
    outflank_status status =
        outflank_reader_open_memory(call->bytes + lists, call->length - lists, &options, &reader);
    call->answer = json_array();
    while (status == OUTFLANK_OK && (double)json_array_size(call->answer) < number(call, "most") &&
           outflank_reader_next(reader, &call->record) != OUTFLANK_END)
        if (json_array_append_new(call->answer, from_record(&call->record)) != 0)
            status = OUTFLANK_ERROR_MEMORY;
    outflank_reader_close(reader);
    return status;
}

static outflank_status do_write(Call *call) {
    char text[OUTFLANK_RECORD_TEXT_SIZE] = "";
    outflank_format format;
    outflank_status status = outflank_format_from_name(
        json_string_value(json_object_get(call->request, "format")), &format);
    if (status == OUTFLANK_OK)
        status = outflank_record_text(&call->record, format, text);
    call->answer = json_string(text);
    return status;
}

static outflank_status do_state(Call *call) {
    call->answer = from_state(&call->record.position);
    return OUTFLANK_OK;
}

static outflank_status do_solve(Call *call) {
    const json_t *window = json_object_get(call->request, "window");
    outflank_request request = {
        .size = sizeof request,
        .flags = flags_of(call) | (window ? OUTFLANK_WINDOW : 0),
        .window_lower = (int32_t)json_integer_value(json_array_get(window, 0)),
        .window_upper = (int32_t)json_integer_value(json_array_get(window, 1)),
        .time_limit = number(call, "timeLimit"),
        .progress = report_progress,
        .user = call};
    outflank_result result = {.size = sizeof result};
    outflank_status status =
        outflank_solve(call->solver, &call->record.position, &request, &result);
    call->answer = with_members(encode_result_estimate(&result),
                                encode_result(&call->record.position, &result, request.flags));
    call->answer = with_members(json_pack("{s[] s[]}", "pv", "moves"), call->answer);
    return status;
}

static outflank_status do_estimate(Call *call) {
    outflank_estimate_request request = {.size = sizeof request,
                                         .flags = flags_of(call) |
                                                  (has(call, "depth") ? OUTFLANK_TO_DEPTH : 0),
                                         .depth = (int32_t)number(call, "depth"),
                                         .confidence = (int32_t)number(call, "confidence"),
                                         .time_limit = number(call, "timeLimit"),
                                         .progress = report_progress,
                                         .user = call};
    outflank_estimation estimation = {.size = sizeof estimation};
    outflank_status status =
        outflank_estimate(call->solver, &call->record.position, &request, &estimation);
    call->answer = encode_estimation(&estimation, OUTFLANK_ALL_MOVES);
    return status;
}

static outflank_status do_analyze(Call *call) {
    outflank_step known[OUTFLANK_MAX_PLIES + 1];
    const json_t *encoded = json_object_get(call->request, "known");
    outflank_analysis_request request = {.size = sizeof request,
                                         .flags = flags_of(call),
                                         .progress = report_empties,
                                         .user = call,
                                         .time_limit = number(call, "timeLimit"),
                                         .step_done = report_step,
                                         .from_move = (int32_t)number(call, "fromMove"),
                                         .known_count =
                                             encoded ? decode_game_steps(encoded, known) : 0,
                                         .known = known};
    outflank_analysis analysis = {.size = sizeof analysis};
    outflank_status status = outflank_analyze(call->solver, &call->record,
                                              (int)number(call, "empties"), &request, &analysis);
    call->answer = encode_review(&analysis);
    return status == OUTFLANK_STOPPED ? OUTFLANK_OK : status;
}

static outflank_status do_perft(Call *call) {
    outflank_perft_request request = {.size = sizeof request,
                                      .depth = (int32_t)number(call, "depth")};
    outflank_perft_result result = {.size = sizeof result};
    outflank_status status =
        outflank_perft(call->solver, &call->record.position, &request, &result);
    char digits[OUTFLANK_COUNT_TEXT_SIZE];
    outflank_count_text(result.count, digits);
    call->answer = json_string(digits);
    return status;
}

static outflank_status do_signature(Call *call) {
    uint64_t nodes = 0;
    outflank_status status = outflank_signature(
        has(call, "portable") ? OUTFLANK_ISA_PORTABLE : OUTFLANK_ISA_SIMD128, &nodes);
    call->answer = json_integer((json_int_t)nodes);
    return status;
}

static const struct {
    const char *name;
    outflank_status (*run)(Call *call);
    bool searches;
} operations[] = {{"read", do_read, false},        {"write", do_write, false},
                  {"state", do_state, false},      {"solve", do_solve, true},
                  {"estimate", do_estimate, true}, {"analyze", do_analyze, true},
                  {"perft", do_perft, true},       {"signature", do_signature, false}};

static outflank_status carry_out(Call *call) {
    static outflank_solver *solver;
    const char *name = json_string_value(json_object_get(call->request, "operation"));
    const char *text = json_string_value(json_object_get(call->request, "text"));
    outflank_status status = text ? outflank_parse(text, NULL, &call->record) : OUTFLANK_OK;
    for (size_t i = 0; status == OUTFLANK_OK && name && i < sizeof operations / sizeof *operations;
         i++) {
        if (strcmp(name, operations[i].name) != 0)
            continue;
        if (operations[i].searches && !solver)
            status = outflank_solver_create(NULL, &solver);
        outflank_resume(call->solver = solver);
        return status == OUTFLANK_OK ? operations[i].run(call) : status;
    }
    return status == OUTFLANK_OK ? OUTFLANK_ERROR_ARGUMENT : status;
}

/* The caller frees the answer, which has `value` or `error`. Null if memory ran out. */
char *answer_request(const char *request, const char *bytes, size_t length) {
    json_object_seed(1);
    json_t *parsed = json_loads(request, 0, NULL);
    Call call = {
        .request = parsed, .bytes = bytes, .length = length, .record.size = sizeof call.record};
    outflank_status status = carry_out(&call);
    const char *cause = call.record.error[0] ? call.record.error : outflank_status_text(status);
    json_t *reply = status == OUTFLANK_OK ? json_pack("{sO}", "value", call.answer)
                                          : json_pack("{ss}", "error", cause);
    char *text = json_dumps(reply, JSON_COMPACT);
    json_decref(reply);
    json_decref(call.answer);
    json_decref(parsed);
    return text;
}

const void *weights_address(void) {
    return &builtin_weights;
}
