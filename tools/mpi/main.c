/* outflank-mpi. Rank 0 runs the `solve` command as it stands, with the ranks for its back end: the
 * pipeline's threads only wait there, one for each record in flight. */
#include <signal.h>

#include "commands.h"
#include "frame/frame.h"
#include "frame/program.h"
#include "mpi/coordinator.h"
#include "solve/back_end.h"

enum { RECORDS_PER_THREAD = 16 };

static Ranks ranks;
static Coordinator *coordinator;

static bool set_up_ranks(bool repeatable) {
    Setup setup = {shared.config, repeatable};
    Text weights = {0};
    bool ready =
        check_isa() && load_weights(&setup.config, &weights) && ranks_set_up(&ranks, setup);
    text_free(&weights);
    return ready;
}

static void close_ranks(outflank_solver *solver) {
    coordinator_stop(coordinator);
    close_solver(solver);
}

static outflank_solver *open_ranks(const LongSolves *settings) {
    if (!set_up_ranks(settings->repeatable))
        return NULL;
    outflank_config config = shared.config;
    config.bind = OUTFLANK_BIND_NONE;
    config.threads = 1;
    if (pipeline_settings.parallelism != PARALLEL_POSITION) {
        pipeline_settings.parallelism = PARALLEL_BATCH;
        config.threads = ranks.threads < OUTFLANK_MAX_THREADS / RECORDS_PER_THREAD
                             ? ranks.threads * RECORDS_PER_THREAD
                             : OUTFLANK_MAX_THREADS;
    }
    outflank_solver *solver = open_solver(&config);
    if (solver && (coordinator = coordinator_start(&ranks, settings, solver)))
        return solver;
    close_solver(solver);
    return NULL;
}

static outflank_status solve_on_ranks(outflank_solver *solver, const outflank_position *position,
                                      const outflank_request *request, outflank_result *result) {
    (void)solver;
    return coordinator_solve(coordinator, position, request, result);
}

static void run(int argc, char **argv) {
    static const BackEnd on_ranks = {.open = open_ranks,
                                     .solve = solve_on_ranks,
                                     .close = close_ranks,
                                     .unattended = true,
                                     .remote = true};
    static const Command *const commands[] = {&solve_command, NULL};
    back_end = &on_ranks;
    run_program("outflank-mpi", commands, argc, argv);
}

int main(int argc, char **argv) {
    begin_program();
    forgo_colour(); /* a launcher gives its ranks a terminal, even when its own output is a file */
    ranks.wakeup = NO_WAKEUP;
    bool linked = link_open(&ranks.world);
    interrupt_install();        /* again, over any handlers of MPI's */
    interrupt_also_on(SIGUSR1); /* which mpirun passes on, where it takes SIGTERM for itself */
    if (linked && ranks.world.rank == 0) {
        run(argc, argv);
        ranks_dismiss(&ranks);
        if (interrupted() && final_exit_code() != EXIT_DONE)
            link_insist_on_exit_code((int)final_exit_code());
    } else if (linked) {
        serve_rank_zero(&ranks.world);
    }
    link_close();
    return ranks.world.rank == 0 ? (int)final_exit_code() : EXIT_DONE;
}
