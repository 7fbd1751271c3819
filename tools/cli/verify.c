/* `outflank verify`: gives a file to the checker, and prints what it says. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "frame/frame.h"

enum { NOT_GIVEN = -1 };

static int leaf_limit = NOT_GIVEN;
static int64_t part, parts;
static int64_t objects_printed;

static bool parse_part(const Option *option, const char *value) {
    const char *rest = scan_integer(value, 1, INT32_MAX, &part);
    if (rest && *rest == '/' && (rest = scan_integer(rest + 1, part, INT32_MAX, &parts)) && !*rest)
        return true;
    return refuse_value(option, value, "K/N with K from 1 to N, such as 3/16");
}

static const Option verify_options[] = {
    CUSTOM_OPTION("part", "K/N", parse_part, NULL,
                  "Search only that part of the leaves; the file is proven if all N parts pass"),
    INT_OPTION("max-leaf-empties", "N", &leaf_limit, 0, 64,
               "Refuse a certificate that leaves larger positions to be searched (default: 24)"),
    END_OF_OPTIONS};

static void begin_object(Text *json, const char *path, uint64_t line) {
    json_begin_object(json, NULL);
    json_int(json, "index", ++objects_printed);
    json_text(json, "file", path);
    if (line > 0)
        json_unsigned(json, "line", line);
}

static void print_failure_json(const char *path, uint64_t line, const char *cause) {
    if (!shared.json)
        return;
    Text json = {0};
    begin_object(&json, path, line);
    json_bool(&json, "ok", false);
    json_text(&json, "error", cause);
    json_end_line(&json);
    output_text(&json);
    text_free(&json);
}

static void refuse_file(const char *path, int error) {
    ExitCode code = error == EIO ? EXIT_SYSTEM : EXIT_BAD_INPUT;
    fail(error == EINTR ? EXIT_STOPPED : code, "cannot read %s: %s", path, strerror(error));
    print_failure_json(path, 0, strerror(error));
}

/* False if the file could not be read, which is reported. */
static bool read_file(const char *path, outflank_verifier *verifier) {
    int descriptor = open_to_read(path);
    char block[1 << 16];
    ptrdiff_t length = -1;
    while (descriptor >= 0 && (length = interruptible_read(descriptor, block, sizeof block)) > 0)
        if (outflank_verifier_read(verifier, block, (size_t)length) != OUTFLANK_OK)
            break;
    if (length < 0)
        refuse_file(path, errno);
    if (descriptor >= 0)
        close(descriptor);
    return length >= 0;
}

static bool show_progress(size_t confirmed, size_t total, void *user) {
    (void)total, (void)user;
    progress_show("%s leaves searched", grouped(confirmed).text);
    return !interrupted();
}

static void add_claim_json(Text *json, const char *path, const outflank_claim *claim) {
    begin_object(json, path, claim->line);
    json_unsigned(json, "record", claim->index);
    json_position(json, &claim->position);
    json_text(json, "status", claim->lower == claim->upper ? "exact" : "bound");
    json_bounds(json, claim->lower, claim->upper);
    json_text(json, "move",
              claim->move == OUTFLANK_NO_MOVE ? NULL : outflank_move_name(claim->move));
    json_bool(json, "ok", true);
    json_end_line(json);
}

static void add_claim_sentence(Text *text, const outflank_claim *claim) {
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&claim->position, board);
    text_printf(text, "%" PRIu64 ". %s\n   %s to move scores ", claim->index, board,
                colour_name(claim->position.side));
    if (claim->lower == claim->upper)
        text_printf(text, "exactly %+d", claim->lower);
    else if ((claim->lower == -64) == (claim->upper == 64))
        text_printf(text, "from %+d to %+d", claim->lower, claim->upper);
    else if (claim->upper == 64)
        text_printf(text, "at least %+d", claim->lower);
    else
        text_printf(text, "at most %+d", claim->upper);
    if (claim->move != OUTFLANK_NO_MOVE)
        text_printf(text, ", and %s achieves %+d", outflank_move_name(claim->move), claim->lower);
    text_add(text, ".\n");
}

static void print_claims(const char *path, const outflank_verifier *verifier,
                         const outflank_verdict *verdict, double seconds) {
    Text text = {0};
    outflank_claim claim;
    for (uint64_t i = 0;
         outflank_verifier_claim(verifier, i, &claim) == OUTFLANK_OK && !interrupted(); i++) {
        if (shared.json)
            add_claim_json(&text, path, &claim);
        else
            add_claim_sentence(&text, &claim);
        output_text(&text);
    }
    if (!shared.json && !interrupted()) {
        text_printf(&text, "%sVerified%s %s record%s in %s: %s steps", style(GREEN), style(PLAIN),
                    grouped(verdict->records).text, verdict->records == 1 ? "" : "s",
                    duration_label(seconds).text, grouped(verdict->steps).text);
        if (verdict->leaves > 0)
            text_printf(&text, ", %s of them by searching at most %d empties",
                        grouped(verdict->leaves).text, verdict->largest_leaf);
        text_add(&text, ".\n");
        output_text(&text);
    }
    text_free(&text);
}

static void print_part(const char *path, const outflank_verdict *verdict) {
    Text text = {0};
    if (shared.json) {
        begin_object(&text, path, 0);
        json_int(&text, "part", part);
        json_int(&text, "parts", parts);
        json_unsigned(&text, "steps", verdict->steps);
        json_unsigned(&text, "leaves", verdict->leaves);
        json_bool(&text, "ok", true);
        json_end_line(&text);
    } else {
        text_printf(&text,
                    "Part %" PRId64 " of %" PRId64 " has no fault in its %s leaves. Nothing is "
                    "proven until every part has passed.\n",
                    part, parts, grouped(verdict->leaves).text);
    }
    output_text(&text);
    text_free(&text);
}

static PRINTF_LIKE(2) void report(const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(place, format, arguments);
    va_end(arguments);
}

static void print_fault(const char *path, outflank_status status, const outflank_verdict *verdict) {
    Text place = {0};
    text_add(&place, path);
    if (verdict->line > 0)
        text_printf(&place, ":%" PRIu64, verdict->line);
    Text cause = {0};
    text_printf(&cause, "%s%s", verdict->cause,
                status == OUTFLANK_ERROR_LIMIT ? "; --max-leaf-empties raises it" : "");
    note_exit(status == OUTFLANK_ERROR_UNSOUND ? EXIT_DISAGREED : exit_code_for(status));
    report(place.bytes, "not verified: %s", cause.bytes);
    print_failure_json(path, verdict->line, cause.bytes);
    text_free(&cause);
    text_free(&place);
}

static void verify_file(const char *path, const outflank_verifier_options *options) {
    double started = wall_seconds();
    outflank_verifier *verifier = NULL;
    if (succeeded(outflank_verifier_create(options, &verifier), "verify") &&
        read_file(path, verifier)) {
        outflank_verdict verdict = {.size = sizeof verdict};
        outflank_status status = outflank_verifier_finish(verifier, &verdict);
        if (status == OUTFLANK_OK && parts > 1)
            print_part(path, &verdict);
        else if (status == OUTFLANK_OK)
            print_claims(path, verifier, &verdict, wall_seconds() - started);
        else
            print_fault(path, status, &verdict);
    }
    outflank_verifier_destroy(verifier);
}

static void run_verify(Arguments operands) {
    if (operands.count == 0) {
        fail(EXIT_BAD_INPUT, "no certificate given; 'outflank solve --certificate' writes one");
        return;
    }
    outflank_verifier_options options = {
        .size = sizeof options,
        .flags = leaf_limit == NOT_GIVEN ? 0 : OUTFLANK_VERIFY_LEAF_LIMIT,
        .max_leaf_empties = leaf_limit == NOT_GIVEN ? 0 : leaf_limit,
        .threads = shared.config.threads > 0 ? shared.config.threads : outflank_default_threads(),
        .may_go_on = show_progress,
        .part = (int32_t)part,
        .parts = (int32_t)parts};
    for (int i = 0; i < operands.count && !interrupted(); i++)
        verify_file(operands.values[i], &options);
}

const Command verify_command = {
    .name = "verify",
    .operands = "FILE...",
    .summary = "Check a certificate, without the solver",
    .details = "FILE is from 'solve --certificate', or - for standard input. Nothing is called\n"
               "proven until the whole file has passed. The exit status is 1 if a step does not\n"
               "follow, and 2 if the file is not a whole certificate.",
    .options = {verify_options},
    .run = run_verify,
};
