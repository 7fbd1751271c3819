/* `outflank verify`: gives a file to the checker in tools/verify, and prints what it says. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "frame/frame.h"
#include "verify/certificate.h"

static int leaf_limit = DEFAULT_LEAF_LIMIT;
static int64_t objects_printed;

static const Option verify_options[] = {
    INT_OPTION("max-leaf-empties", "N", &leaf_limit, 0, 64,
               "Refuse a certificate that leaves larger positions to be searched (default: 24)"),
    END_OF_OPTIONS};

static void begin_object(Text *json, const char *path, int64_t line) {
    json_begin_object(json, NULL);
    json_int(json, "index", ++objects_printed);
    json_text(json, "file", path);
    if (line > 0)
        json_int(json, "line", line);
}

static void print_failure_json(const char *path, int64_t line, const char *cause) {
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
static bool read_file(const char *path, Certificate *certificate) {
    int descriptor = open_to_read(path);
    char block[1 << 16];
    ptrdiff_t length = -1;
    while (descriptor >= 0 && (length = interruptible_read(descriptor, block, sizeof block)) > 0)
        if (!certificate_read(certificate, block, (size_t)length))
            break;
    if (length < 0)
        refuse_file(path, errno);
    if (descriptor >= 0)
        close(descriptor);
    return length >= 0;
}

static bool show_progress(size_t confirmed, size_t total) {
    progress_show("%s of %s leaves searched", grouped(confirmed).text, grouped(total).text);
    return !interrupted();
}

static outflank_position position_of(const Claim *claim) {
    Position position = claim->position;
    return position.black_to_move
               ? (outflank_position){position.own, position.other, OUTFLANK_BLACK}
               : (outflank_position){position.other, position.own, OUTFLANK_WHITE};
}

static void add_claim_json(Text *json, const char *path, const Claim *claim) {
    outflank_position position = position_of(claim);
    begin_object(json, path, claim->line);
    json_int(json, "record", claim->index);
    json_position(json, &position);
    json_text(json, "status", claim->lower == claim->upper ? "exact" : "bound");
    json_bounds(json, claim->lower, claim->upper);
    json_text(json, "move", claim->move == MOVE_NONE ? NULL : move_text(claim->move).text);
    json_bool(json, "ok", true);
    json_end_line(json);
}

static void add_claim_sentence(Text *text, const Claim *claim) {
    outflank_position position = position_of(claim);
    char board[OUTFLANK_POSITION_TEXT_SIZE];
    outflank_position_text(&position, board);
    text_printf(text, "%" PRId64 ". %s\n   %s to move scores ", claim->index, board,
                colour_name(position.side));
    if (claim->lower == claim->upper)
        text_printf(text, "exactly %+d", claim->lower);
    else if ((claim->lower == -64) == (claim->upper == 64))
        text_printf(text, "from %+d to %+d", claim->lower, claim->upper);
    else if (claim->upper == 64)
        text_printf(text, "at least %+d", claim->lower);
    else
        text_printf(text, "at most %+d", claim->upper);
    if (claim->move != MOVE_NONE)
        text_printf(text, ", and %s achieves %+d", move_text(claim->move).text, claim->lower);
    text_add(text, ".\n");
}

static void print_claims(const char *path, const Certificate *certificate, double seconds) {
    Text text = {0};
    for (size_t i = 0; i < certificate->claim_count && !interrupted(); i++) {
        if (shared.json)
            add_claim_json(&text, path, &certificate->claims[i]);
        else
            add_claim_sentence(&text, &certificate->claims[i]);
        output_text(&text);
    }
    if (!shared.json && !interrupted()) {
        text_printf(&text, "%sVerified%s %s record%s in %s: %s steps", style(GREEN), style(PLAIN),
                    grouped(certificate->claim_count).text,
                    certificate->claim_count == 1 ? "" : "s", duration_label(seconds).text,
                    grouped(certificate->total_steps).text);
        if (certificate->leaf_count > 0)
            text_printf(&text, ", %s of them by searching at most %d empties",
                        grouped(certificate->leaf_count).text, certificate->largest_leaf);
        text_add(&text, ".\n");
        output_text(&text);
    }
    text_free(&text);
}

static PRINTF_LIKE(2) void report(const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_at(place, format, arguments);
    va_end(arguments);
}

static void print_fault(const char *path, const Certificate *certificate) {
    static const ExitCode codes[] = {[VERDICT_UNREADABLE] = EXIT_BAD_INPUT,
                                     [VERDICT_UNSOUND] = EXIT_DISAGREED,
                                     [VERDICT_STOPPED] = EXIT_STOPPED,
                                     [VERDICT_NO_MEMORY] = EXIT_SYSTEM};
    int64_t line = certificate->verdict == VERDICT_STOPPED ? 0 : certificate->line;
    Text place = {0};
    text_add(&place, path);
    if (line > 0)
        text_printf(&place, ":%" PRId64, line);
    note_exit(codes[certificate->verdict]);
    report(place.bytes, "not verified: %s", certificate->cause);
    text_free(&place);
    print_failure_json(path, line, certificate->cause);
}

static void verify_file(const char *path, Searchers searchers) {
    double started = wall_seconds();
    Certificate certificate = {.leaf_limit = leaf_limit};
    if (read_file(path, &certificate)) {
        if (certificate_conclude(&certificate, searchers) == VERDICT_PROVEN)
            print_claims(path, &certificate, wall_seconds() - started);
        else
            print_fault(path, &certificate);
    }
    certificate_free(&certificate);
}

static void run_verify(Arguments operands) {
    if (operands.count == 0) {
        fail(EXIT_BAD_INPUT, "no certificate given; 'outflank solve --certificate' writes one");
        return;
    }
    int threads = shared.config.threads > 0 ? shared.config.threads : cpus_here();
    Searchers searchers = {threads, show_progress};
    for (int i = 0; i < operands.count && !interrupted(); i++)
        verify_file(operands.values[i], searchers);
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
