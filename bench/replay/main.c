/* outflank-replay: how a solve would go on more ranks. See docs/internals/measuring.md. */
#include <stdio.h>
#include <unistd.h>

#include "frame/frame.h"
#include "frame/program.h"
#include "ranks.h"

enum { MOST_RANKS = 1 << 20 };

static struct {
    const char *checkpoint;
    const char *ranks;
    uint64_t nodes_per_second;
    double latency;
} settings = {.ranks = "16,256,4096", .nodes_per_second = 25000000, .latency = 100e-6};

static const Option options[] = {
    TEXT_OPTION("checkpoint", "FILE", &settings.checkpoint,
                "Holds the jobs of a finished solve (default: search each job)"),
    TEXT_OPTION("ranks", "N,N...", &settings.ranks, "The sizes to simulate (default: 16,256,4096)"),
    UINT64_OPTION("speed", "NODES", &settings.nodes_per_second, 1, INT64_MAX,
                  "A rank's nodes a second (default: 25000000)"),
    SECONDS_OPTION("latency", &settings.latency, "Of a job's two messages (default: 0.0001)"),
    END_OF_OPTIONS};

static void print_row(Archive *archive, int ranks) {
    double speed = (double)settings.nodes_per_second;
    Replay charged = replay(archive, (Cluster){ranks, speed, settings.latency, true});
    Replay ideal = archive->recorded ? replay(archive, (Cluster){ranks, speed, 0, false}) : charged;
    int score = archive->score;
    if (interrupted())
        return;
    if (ideal.score != score || charged.score != score)
        fail(EXIT_DISAGREED, "the replay on %d ranks contradicts the recorded score", ranks);
    double alone = (double)archive->nodes / speed;
    printf("%6d", ranks);
    if (archive->recorded)
        printf(" %9.1f", alone / ideal.seconds);
    printf(" %11.0f%%", 100 * (ideal.nodes / (double)archive->nodes - 1));
    if (archive->recorded)
        printf(" %11.0f%%", 100 * ideal.unrecorded_nodes / ideal.nodes);
    else
        printf(" %12s %6.0f%%", grouped(charged.jobs).text,
               100 * charged.unpaid_nodes / charged.nodes);
    printf(" %5.0f%% %9.1f %11.0f%%\n", 100 * (1 - ideal.nodes / speed / ranks / ideal.seconds),
           alone / charged.seconds, 100 * charged.planning_seconds / charged.seconds);
    output_flush();
}

static void print_heading(const Archive *archive) {
    if (!archive->recorded) {
        printf("A plain solve takes %s nodes\n", grouped(archive->nodes).text);
        printf("%6s %12s %12s %7s %6s %9s %12s\n", "ranks", "extra nodes", "jobs", "unpaid", "idle",
               "charged", "coordinator");
        return;
    }
    printf("%s jobs and %s nodes; the largest job has %s\n", grouped(archive->job_count).text,
           grouped(archive->nodes).text, grouped(archive->largest_job).text);
    printf("%6s %9s %12s %12s %6s %9s %12s\n", "ranks", "speed-up", "extra nodes", "unrecorded",
           "idle", "charged", "coordinator");
}

static void print_table(Archive *archive) {
    print_heading(archive);
    for (const char *rest = settings.ranks; *rest && !interrupted(); rest += *rest == ',') {
        int64_t ranks;
        if (!(rest = scan_integer(rest, 1, MOST_RANKS, &ranks))) {
            fail(EXIT_BAD_INPUT, "--ranks takes numbers from 1 to %d, such as 16,256", MOST_RANKS);
            return;
        }
        print_row(archive, (int)ranks);
    }
}

static void replay_position(const outflank_position *position) {
    outflank_config config = shared.config;
    config.threads = 1;
    outflank_solver *solver = open_solver(&config);
    Archive archive = {0};
    if (solver && archive_open(&archive, settings.checkpoint, position, solver))
        print_table(&archive);
    archive_close(&archive, settings.checkpoint);
    close_solver(solver);
}

static void run_replay(Arguments operands) {
    interrupt_install();
    if (settings.checkpoint && access(settings.checkpoint, F_OK) != 0) {
        fail(EXIT_BAD_INPUT, "--checkpoint must name an existing file");
        return;
    }
    Input *input = input_open(operands, INPUT_POSITIONS);
    for (Item item; input && input_next(input, &item);)
        if (item.kind == ITEM_GOOD)
            replay_position(&item.record.position);
        else
            print_problem(&item);
    input_close(input);
}

static const Command replay_command = {
    .name = "replay",
    .standalone = true,
    .operands = "INPUT...",
    .summary = "Simulate a solve on many ranks",
    .options = {options, input_options},
    .run = run_replay,
};

int main(int argc, char **argv) {
    return run_standalone(&replay_command, argc, argv);
}
