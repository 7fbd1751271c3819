/* Outflank: an exact Othello endgame solver. Include this header alone.
 *
 * Most programs need only these ten functions:
 *
 *     outflank_parse           read a position or a game from text           formats.h
 *     outflank_legal_moves     the moves of a position                       rules.h
 *     outflank_play            make one                                      rules.h
 *     outflank_move_name       a move as text, such as "f5"                  rules.h
 *     outflank_solver_create   make a solver, which owns threads and tables  solve.h
 *     outflank_solve           the exact score, a best move and the line     solve.h
 *     outflank_solve_batch     the same for arrays of positions              batch.h
 *     outflank_estimate        a likely score, where a proof is too long     estimate.h
 *     outflank_solver_destroy  free the solver                               solve.h
 *     outflank_status_text     what went wrong, in words                     core.h
 *
 * The library has no mutable globals, never prints and never exits: every failure is an
 * outflank_status. It keeps no pointer that it is given beyond the call, unless the
 * declaration says so. */
#ifndef OUTFLANK_H
#define OUTFLANK_H

#include "outflank/analysis.h"
#include "outflank/batch.h"
#include "outflank/certificate.h"
#include "outflank/core.h"
#include "outflank/estimate.h"
#include "outflank/formats.h"
#include "outflank/generate.h"
#include "outflank/jobs.h"
#include "outflank/machine.h"
#include "outflank/perft.h"
#include "outflank/predict.h"
#include "outflank/rules.h"
#include "outflank/solve.h"
#include "outflank/store.h"
#include "outflank/testing.h"
#include "outflank/verify.h"

#endif
