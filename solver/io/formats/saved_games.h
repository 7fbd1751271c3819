/* The games that Egaroucid and Othello Sensei save. */
#ifndef OUTFLANK_IO_SAVED_GAMES_H
#define OUTFLANK_IO_SAVED_GAMES_H

#include "io/formats/input.h"

bool is_from_egaroucid(json_t *object);
outflank_status read_egaroucid(const json_t *object, outflank_record *record);

/* Sensei writes a transcript, and under it lines such as "Black: Ann". A live source is not kept
 * waiting for those. */
bool is_sensei_tag(const char *line);
void read_sensei_tags(Input *input, outflank_record *record);

#endif
