#include <stdarg.h>
#include <stdio.h>

#include "tasks/store/database.h"

bool database_fail(Database *database, outflank_status status, const char *format, ...) {
    if (!database_well(database))
        return false;
    database->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(database->error, sizeof database->error, format, arguments);
    va_end(arguments);
    return false;
}
