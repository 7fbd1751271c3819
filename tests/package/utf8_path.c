/* Reads a file through the Windows DLL, by a name that the usual code pages cannot spell. */
#include <outflank.h>

int main(void) {
    static outflank_record record = {.size = sizeof record};
    outflank_reader *reader = NULL;
    outflank_status status = outflank_reader_open_path(u8"棋譜.obf", NULL, &reader);
    if (status == OUTFLANK_OK)
        status = outflank_reader_next(reader, &record);
    outflank_reader_close(reader);
    return status;
}
