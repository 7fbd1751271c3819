/* Uses files through the Windows DLL, by names that the usual code pages cannot spell. */
#include <outflank.h>

int main(void) {
    static outflank_record record = {.size = sizeof record};
    outflank_reader *reader = NULL;
    if (outflank_reader_open_path(u8"棋譜.obf", NULL, &reader) != OUTFLANK_OK ||
        outflank_reader_next(reader, &record) != OUTFLANK_OK)
        return 1;
    outflank_reader_close(reader);

    outflank_store *store = NULL;
    if (outflank_store_open(u8"証明.db", NULL, &store) != OUTFLANK_OK)
        return 2;
    outflank_store_close(store);

    /* The library must see that a store is in the way. */
    outflank_certificate *certificate = NULL;
    return outflank_certificate_open(u8"証明.db", &certificate) == OUTFLANK_ERROR_IO ? 0 : 3;
}
