#include "program.h"

#include <fcntl.h>
#include <unistd.h>

static const char b3_wins[] = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X";

static void use_the_rules(void) {
    outflank_position position = outflank_start_position();
    OK(outflank_check_position(&position));
    EXPECT(outflank_legal_moves(&position) == 0x0000102004080000);
    EXPECT(outflank_flips(&position, F5) == (uint64_t)1 << 36);
    EXPECT(outflank_play(&position, OUTFLANK_PASS) == OUTFLANK_ERROR_MOVE);
    OK(outflank_play(&position, F5));
    EXPECT(!outflank_game_over(&position) && outflank_empties(&position) == 59);
    EXPECT(outflank_final_score(&position) == -62 && strcmp(outflank_move_name(F5), "f5") == 0);
    char text[OUTFLANK_POSITION_TEXT_SIZE];
    OK(outflank_position_text(&b3_position, text));
    EXPECT(strcmp(text, b3_wins) == 0);
    EXPECT(outflank_transform(&position, OUTFLANK_TRANSPOSE) == OUTFLANK_TRANSPOSE);
}

static void describe(void) {
    FENCED(machine, machine);
    OK(outflank_describe_machine(&machine.it));
    EXPECT(machine.it.usable_cpus >= 1 && machine.it.cpu_count >= 1);
    INTACT(machine);
    EXPECT(outflank_version()[0] && outflank_status_text(OUTFLANK_ERROR_BUSY)[0]);
    EXPECT(strcmp(outflank_isa_name(OUTFLANK_ISA_AVX2), "avx2") == 0);
    EXPECT(outflank_isa_available(OUTFLANK_ISA_PORTABLE));
    EXPECT(outflank_default_threads() >= 1 && !outflank_weights_outdated("no weights", 10));
    EXPECT(strcmp(outflank_pass_name(OUTFLANK_PASS_MIDGAME), "midgame") == 0);
    uint64_t nodes = 0;
    OK(outflank_signature(OUTFLANK_ISA_BEST, &nodes));
    EXPECT(nodes > 0);
}

static void solve(outflank_solver *solver) {
    FENCED(request, request);
    FENCED(result, result);
    request.it.flags = OUTFLANK_ALL_MOVES;
    OK(outflank_solve(solver, &b3_position, &request.it, &result.it));
    EXPECT(result.it.outcome == OUTFLANK_OUTCOME_EXACT && result.it.lower == 2);
    EXPECT(result.it.upper == 2 && result.it.move == B3 && result.it.pv[0] == B3);
    EXPECT(result.it.move_count > 1 && result.it.moves[0].lower == 2 && result.it.nodes > 0);
    request.it.flags = OUTFLANK_WINDOW | OUTFLANK_NO_PV | OUTFLANK_KEEP_TABLE;
    request.it.window_lower = 10;
    request.it.window_upper = 20;
    OK(outflank_solve(solver, &b3_position, &request.it, &result.it));
    EXPECT(result.it.outcome == OUTFLANK_OUTCOME_BOUND && result.it.upper <= 10);
    INTACT(result);
}

static void cancel(const outflank_progress *progress, void *solver) {
    EXPECT(progress->size >= sizeof *progress && progress->seconds > 0);
    outflank_cancel(solver);
}

static void stop_a_solve(outflank_solver *solver) {
    FENCED(request, request);
    FENCED(result, result);
    outflank_position start = outflank_start_position();
    request.it.progress = cancel;
    request.it.user = solver;
    OK(outflank_solve(solver, &start, &request.it, &result.it));
    EXPECT(result.it.outcome == OUTFLANK_OUTCOME_STOPPED);
    OK(outflank_play(&start, result.it.estimate_move));
    INTACT(result);
    outflank_resume(solver);
}

static void solve_in_lane(outflank_solver *lane, int index, void *first_ran) {
    solve(lane);
    if (index == 0)
        *(bool *)first_ran = true;
}

static void solve_many(outflank_solver *solver) {
    FENCED(batch, batch);
    int8_t score = 0;
    batch.it.count = 1;
    batch.it.black = &b3_position.black;
    batch.it.white = &b3_position.white;
    batch.it.lower = &score;
    OK(outflank_solve_batch(solver, &batch.it, NULL, NULL));
    bool ran = false;
    OK(outflank_run_lanes(solver, solve_in_lane, NULL, &ran));
    EXPECT(score == 2 && ran);
}

static void count(outflank_solver *solver) {
    FENCED(perft_request, request);
    FENCED(perft_result, result);
    outflank_position start = outflank_start_position();
    request.it.depth = 5;
    OK(outflank_perft(solver, &start, &request.it, &result.it));
    char text[OUTFLANK_COUNT_TEXT_SIZE];
    OK(outflank_count_text(result.it.count, text));
    EXPECT(strcmp(text, "1396") == 0 && result.it.move_count == 4);
    OK(outflank_perft_distinct(solver, &start, &request.it, &result.it));
    outflank_count distinct;
    OK(outflank_count_from_text("1288", &distinct));
    EXPECT(result.it.count.low == distinct.low);
    INTACT(result);
}

static void expect_three_games(outflank_reader *reader) {
    FENCED(record, record);
    for (int i = 0; i < 3; i++)
        OK(outflank_reader_next(reader, &record.it));
    EXPECT(record.it.flags & OUTFLANK_RECORD_GAME);
    EXPECT(outflank_reader_next(reader, &record.it) == OUTFLANK_END);
    EXPECT(outflank_reader_offset(reader) > 0);
    INTACT(record);
    outflank_reader_close(reader);
}

static ptrdiff_t read_file(void *file, void *buffer, size_t capacity) {
    return (ptrdiff_t)fread(buffer, 1, capacity, file);
}

static void read_games(const char *path) {
    FENCED(reader_options, options);
    outflank_reader *reader = NULL;
    OK(outflank_reader_open_path(path, &options.it, &reader));
    expect_three_games(reader);
    OK(outflank_reader_open_memory("f5\nc4\nd3\n", 9, &options.it, &reader));
    expect_three_games(reader);
    int descriptor = open(path, O_RDONLY);
    EXPECT(outflank_wait_for_input(descriptor, 0));
    OK(outflank_reader_open_descriptor(descriptor, &options.it, &reader));
    expect_three_games(reader);
    close(descriptor);
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    OK(outflank_reader_open(read_file, file, &options.it, &reader));
    expect_three_games(reader);
    fclose(file);
}

static void rewrite_a_game(void) {
    FENCED(record, record);
    outflank_format format = OUTFLANK_FORMAT_AUTO;
    OK(outflank_format_from_name(outflank_format_name(OUTFLANK_FORMAT_MOVES), &format));
    EXPECT(outflank_is_literal("F5D6C3"));
    EXPECT(outflank_utf8_length("\xc3\xab") == 2);
    OK(outflank_parse("C4E3F6", NULL, &record.it));
    OK(outflank_record_transform(&record.it, OUTFLANK_CANONICAL));
    OK(outflank_record_select(&record.it, 58));
    char text[OUTFLANK_RECORD_TEXT_SIZE];
    OK(outflank_record_text(&record.it, format, text));
    EXPECT(strcmp(text, "f5d6\n") == 0);
    EXPECT(outflank_parse("f5a1", NULL, &record.it) == OUTFLANK_ERROR_MOVE && record.it.error[0]);
    INTACT(record);
}

/* The arguments are a file of three games, and a prefix for temporary files. */
int main(int argument_count, char **arguments) {
    EXPECT(argument_count == 3);
    use_the_rules();
    describe();
    read_games(arguments[1]);
    rewrite_a_game();

    FENCED(config, config);
    config.it.threads = 2;
    config.it.hash_bytes = 128 << 20;
    OK(outflank_make_repeatable(&config.it));
    outflank_solver *solver = NULL;
    OK(outflank_solver_create(&config.it, &solver));
    OK(outflank_solver_config(solver, &config.it));
    EXPECT(config.it.threads == 2 && config.it.isa != OUTFLANK_ISA_BEST);
    INTACT(config);
    solve(solver);
    stop_a_solve(solver);
    solve_many(solver);
    count(solver);
    use_the_tasks(solver, arguments[2]);
    outflank_solver_destroy(solver);
    return 0;
}
