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
static const char *checkpoint;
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
    TEXT_OPTION("checkpoint", "FILE", &checkpoint,
                "Note the progress in FILE, so that the same command resumes"),
    INT_OPTION("max-leaf-empties", "N", &leaf_limit, 0, 64,
               "Refuse a certificate that leaves larger positions to be searched (default: 24)"),
    END_OF_OPTIONS};

/* Takes the members over. A line of 0 is left out. */
static void print_object(const char *path, uint64_t line, json_t *members, bool ok) {
    json_t *object =
        json_pack("{sI so}", "index", (json_int_t)++objects_printed, "file", encode_text(path));
    if (line > 0)
        object = with_member(object, "line", encode_count(line));
    print_json(with_member(with_members(object, members), "ok", json_boolean(ok)));
}

static void print_failure_json(const char *path, uint64_t line, const char *cause) {
    if (shared.json)
        print_object(path, line, json_pack("{so}", "error", encode_text(cause)), false);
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

static json_t *encode_claim(const outflank_claim *claim) {
    json_t *object = json_pack("{so}", "record", encode_count(claim->index));
    object = with_members(object, encode_position(&claim->position));
    object = with_members(object, encode_bounds(claim->lower, claim->upper));
    return with_member(object, "move", encode_move(claim->move));
}

static void add_claim_sentence(Text *text, const outflank_claim *claim, const char *verb) {
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&claim->position, board);
    text_printf(text, "%" PRIu64 ". %s\n   %s to move %s ", claim->index, board,
                colour_name(claim->position.side), verb);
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

static bool next_claim(const outflank_verifier *verifier, uint64_t *place, outflank_claim *claim) {
    return !interrupted() &&
           outflank_verifier_stated_claim(verifier, (*place)++, claim) == OUTFLANK_OK;
}

static void print_proven_json(const char *path, const outflank_verifier *verifier,
                              const outflank_verdict *verdict) {
    outflank_claim claim;
    for (uint64_t place = 0; next_claim(verifier, &place, &claim);) {
        json_t *more =
            json_pack("{ss ss}", "status", claim.lower == claim.upper ? "exact" : "bound", "sha256",
                      verdict->sha256);
        print_object(path, claim.line, with_members(encode_claim(&claim), more), true);
    }
}

static void print_part_json(const char *path, const outflank_verifier *verifier,
                            const outflank_verdict *verdict) {
    json_t *claims = json_array();
    outflank_claim claim;
    for (uint64_t place = 0; next_claim(verifier, &place, &claim);)
        claims = with_element(claims, encode_claim(&claim));
    json_t *members = json_pack("{si si ss so so so}", "part", (int)part, "parts", (int)parts,
                                "sha256", verdict->sha256, "steps", encode_count(verdict->steps),
                                "leaves", encode_count(verdict->leaves), "claims", claims);
    print_object(path, 0, members, true);
}

static void add_proven_summary(Text *text, const outflank_verdict *verdict, double seconds) {
    text_printf(text, "%sVerified%s %s record%s in %s: %s steps", style(GREEN), style(PLAIN),
                grouped(verdict->records).text, plural(verdict->records),
                duration_label(seconds).text, grouped(verdict->steps).text);
    if (verdict->leaves > 0)
        text_printf(text, ", %s of them by searching at most %d empties",
                    grouped(verdict->leaves).text, verdict->largest_leaf);
    text_add(text, ".\n");
}

static void add_part_summary(Text *text, const char *path, const outflank_verdict *verdict) {
    text_printf(text, "Part %" PRId64 " of %" PRId64 " of ", part, parts);
    text_add_printable(text, path);
    text_printf(text,
                " has no fault in its %s leaves.\nSHA-256 %s\n"
                "Nothing is proven until every part has passed, each with that same SHA-256.\n",
                grouped(verdict->leaves).text, verdict->sha256);
}

static void print_sentences(const char *path, const outflank_verifier *verifier,
                            const outflank_verdict *verdict, double seconds) {
    Text text = {0};
    outflank_claim claim;
    for (uint64_t place = 0; next_claim(verifier, &place, &claim); output_text(&text))
        add_claim_sentence(&text, &claim, parts > 1 ? "is claimed to score" : "scores");
    if (parts > 1)
        add_part_summary(&text, path, verdict);
    else
        add_proven_summary(&text, verdict, seconds);
    if (verdict->resumed_leaves > 0)
        text_printf(&text,
                    "An earlier run searched %s of the leaves, according to the checkpoint.\n",
                    grouped(verdict->resumed_leaves).text);
    if (!interrupted())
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
    bool of_checkpoint = status == OUTFLANK_ERROR_ARGUMENT || status == OUTFLANK_ERROR_IO;
    text_add(&place, of_checkpoint ? checkpoint : path);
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
        if (status != OUTFLANK_OK)
            print_fault(path, status, &verdict);
        else if (!shared.json)
            print_sentences(path, verifier, &verdict, wall_seconds() - started);
        else if (parts > 1)
            print_part_json(path, verifier, &verdict);
        else
            print_proven_json(path, verifier, &verdict);
    }
    outflank_verifier_destroy(verifier);
}

static void run_verify(Arguments operands) {
    if (operands.count == 0) {
        fail(EXIT_BAD_INPUT, "no certificate given; 'outflank solve --certificate' writes one");
        return;
    }
    if (checkpoint && operands.count > 1) {
        fail(EXIT_BAD_INPUT, "--checkpoint is for one certificate");
        return;
    }
    outflank_verifier_options options = {
        .size = sizeof options,
        .flags = leaf_limit == NOT_GIVEN ? 0 : OUTFLANK_VERIFY_LEAF_LIMIT,
        .max_leaf_empties = leaf_limit == NOT_GIVEN ? 0 : leaf_limit,
        .threads = shared.config.threads > 0 ? shared.config.threads : outflank_default_threads(),
        .may_go_on = show_progress,
        .part = (int32_t)part,
        .parts = (int32_t)parts,
        .checkpoint = checkpoint};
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
