/* Outflank: an exact Othello endgame solver. Include this header alone.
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
