/* All that a command needs. To add one, define `const Command NAME_command` in a file of its own
 * and list it in commands.h and commands.c. */
#ifndef OUTFLANK_CLI_FRAME_H
#define OUTFLANK_CLI_FRAME_H

#include <outflank.h>

#include "frame/arguments.h"
#include "frame/describe.h"
#include "frame/documents.h"
#include "frame/files.h"
#include "frame/input.h"
#include "frame/option.h"
#include "frame/pipeline.h"
#include "frame/shared_options.h"
#include "system/host.h"
#include "system/interrupt.h"
#include "system/report.h"
#include "system/terminal.h"
#include "system/text.h"

#endif
