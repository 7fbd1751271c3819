/* Reading and writing positions and games. docs/formats.md describes the formats. */
#ifndef OUTFLANK_FORMATS_H
#define OUTFLANK_FORMATS_H

#include "rules.h"

typedef enum outflank_format {
    OUTFLANK_FORMAT_AUTO = 0,     /* recognised from the content */
    OUTFLANK_FORMAT_OBF = 1,      /* position lines in any dialect, and Zebra scripts */
    OUTFLANK_FORMAT_FEN = 2,      /* Edax's FEN */
    OUTFLANK_FORMAT_MOVES = 3,    /* transcripts, one game a line */
    OUTFLANK_FORMAT_GGF = 4,      /* the Generic Game Format of GGS and NBoard */
    OUTFLANK_FORMAT_PGN = 5,      /* Othello PGN */
    OUTFLANK_FORMAT_SGF = 6,      /* SGF with GM[2], in both dialects */
    OUTFLANK_FORMAT_JSON = 7,     /* objects, alone or in an array; read only */
    OUTFLANK_FORMAT_POS = 8,      /* FFO .pos */
    OUTFLANK_FORMAT_DIAGRAM = 9,  /* eight rows and the side to move */
    OUTFLANK_FORMAT_WTHOR = 10,   /* WTHOR .wtb */
    OUTFLANK_FORMAT_TABLE = 11,   /* rows under a header: CSV and the like */
    OUTFLANK_FORMAT_HEX = 12,     /* two bitboards, the mover's first, with a1 in bit 0 */
    OUTFLANK_FORMAT_HEX_MSB = 13, /* the same, with a1 in bit 63 */
    OUTFLANK_FORMAT_INDEXES = 14, /* moves as numbers, from 0 for a1 to 64 for a pass */
    OUTFLANK_FORMAT_TOKENS = 15   /* Othello-GPT's: 1 to 60, without the four centre squares */
} outflank_format;

/* "auto", "obf", "fen", "moves", "ggf", "pgn", "sgf", "json", "pos", "diagram", "wthor", "table",
 * "hex", "hex-msb", "indexes" or "tokens"; null for any other value. The text is static. */
OUTFLANK_API const char *outflank_format_name(outflank_format format);

/* The reverse, in any letter case. An unknown name gives OUTFLANK_ERROR_ARGUMENT. */
OUTFLANK_API outflank_status outflank_format_from_name(const char *name, outflank_format *format);

/* Input past these limits is a bad record with OUTFLANK_ERROR_LIMIT. */
enum {
    OUTFLANK_MAX_LINE_BYTES = 1 << 16,   /* a line as UTF-8, except in GGF and SGF */
    OUTFLANK_MAX_RECORD_BYTES = 1 << 20, /* a game in GGF, PGN or SGF, or a JSON object */
    OUTFLANK_MAX_NESTING = 256           /* JSON values and game variations */
};

/* Sizes of a record's texts, terminator included. A longer name is cut at a character boundary;
 * a longer `id` is refused. */
enum { OUTFLANK_NAME_SIZE = 96, OUTFLANK_ID_SIZE = 256, OUTFLANK_ERROR_SIZE = 320 };
enum { OUTFLANK_NOTE_SIZE = 192 };

/* The flags of a record. */
enum {
    OUTFLANK_RECORD_GAME = 1 << 0,        /* a game, perhaps of no moves; else a position */
    OUTFLANK_RECORD_SCORE = 1 << 1,       /* `score` is given */
    OUTFLANK_RECORD_WINDOW = 1 << 2,      /* `window_lower` and `window_upper` are given */
    OUTFLANK_RECORD_THEORETICAL = 1 << 3, /* `theoretical_empties` and its score are given */
    OUTFLANK_RECORD_RESULT = 1 << 4       /* `result` is given */
};

typedef struct outflank_known_move {
    uint8_t move; /* a legal square, or OUTFLANK_PASS where that is forced */
    int8_t score; /* for the side to move */
} outflank_known_move;

/* One position or game. It holds no pointers, so it can be copied and outlives its reader.
 * Its texts are valid UTF-8, and empty when the input did not give them. */
typedef struct outflank_record {
    size_t size;
    uint64_t line;  /* where it starts, from 1; in a WTHOR file, the number of the game */
    int32_t format; /* the outflank_format that it was read as */
    uint32_t flags;

    outflank_position position; /* the position; for a game, the one after all its plies */
    outflank_position start;    /* where a game starts; for a position, the same as `position` */
    int32_t ply_count;
    uint8_t plies[OUTFLANK_MAX_PLIES]; /* all legal, with every pass that a move follows; a last
                                        * pass is there only if the input wrote it */

    /* The answers that the input claims for `position`. They are not checked. */
    int32_t score;       /* the best score */
    int32_t known_count; /* scored moves, best first; perhaps not all the legal ones */
    outflank_known_move known[64];

    int32_t window_lower, window_upper; /* from JSON or a table; lower < upper */

    int32_t theoretical_empties; /* WTHOR's claim: with this many empties, perfect play ... */
    int32_t theoretical_score;   /* ... ends with Black this many discs ahead */
    int32_t result;              /* Black's recorded lead in discs, even for an unfinished game */

    char id[OUTFLANK_ID_SIZE];     /* the "id" as valid JSON text, to be echoed as it is */
    char name[OUTFLANK_NAME_SIZE]; /* of an opening or a problem */
    char black_name[OUTFLANK_NAME_SIZE];
    char white_name[OUTFLANK_NAME_SIZE];
    char event[OUTFLANK_NAME_SIZE];
    char date[OUTFLANK_NAME_SIZE];

    char error[OUTFLANK_ERROR_SIZE]; /* the cause, in a bad record; it does not name the line */

    /* In an input's first record: the lines above it that were passed over as a title. */
    int32_t title_count;
    uint64_t title_line; /* the first of them */

    /* For the user: what was not read, such as a table's other columns, or a name that is not valid
     * in the encoding. Each thing is noted once, and the last may come with OUTFLANK_END. */
    char note[OUTFLANK_NOTE_SIZE];
} outflank_record;

/* On any system: whether a read would return within that time, or with -1 at all. */
OUTFLANK_API bool outflank_wait_for_input(int descriptor, int milliseconds);

/* Fills `buffer` with at most `capacity` bytes, waiting for no more than one, as read(2) does.
 * Returns their number, 0 at the end of the input, or a negative value on failure. */
typedef ptrdiff_t (*outflank_read_callback)(void *user, void *buffer, size_t capacity);

typedef bool (*outflank_ready_callback)(void *user);

/* Zero is the default for every field but `size`. */
typedef struct outflank_reader_options {
    size_t size;
    int32_t format;                         /* an outflank_format */
    const outflank_position *start;         /* of transcripts, copied; null: the standard start */
    outflank_ready_callback ready, arrived; /* never called: timing does not change a reading */

    /* A `side` or `columns` of another form gives OUTFLANK_ERROR_ARGUMENT, and an unknown
     * `encoding` OUTFLANK_ERROR_UNSUPPORTED. */
    const char *side;     /* "X" or "O": to move in positions that do not say */
    const char *columns;  /* "ROLE=NAME,...", of board, side, moves, id, lower, upper, score */
    const char *encoding; /* a name for iconv; null: UTF-8. A byte-order mark overrides it. */

    /* The whole of WTHOR.JOU and of WTHOR.TRN, borrowed until the reader is closed. */
    const void *wthor_players, *wthor_tournaments;
    size_t wthor_players_size, wthor_tournaments_size;
} outflank_reader_options;

/* A reader streams records in constant memory. From a callback, a pipe or a terminal, a record of
 * one line is given as soon as its newline arrives; docs/formats.md says what follows from
 * that. One thread at a time may use a reader; any number of readers can work at once. */
typedef struct outflank_reader outflank_reader;

/* `options` may be null. On success the caller owns *reader; on failure it is set to null.
 * Nothing is read until outflank_reader_next. `user`, `descriptor` and `bytes` are borrowed until
 * the reader is closed. */
OUTFLANK_API outflank_status outflank_reader_open(outflank_read_callback read, void *user,
                                                  const outflank_reader_options *options,
                                                  outflank_reader **reader);
OUTFLANK_API outflank_status outflank_reader_open_descriptor(int descriptor,
                                                             const outflank_reader_options *options,
                                                             outflank_reader **reader);
OUTFLANK_API outflank_status outflank_reader_open_memory(const void *bytes, size_t length,
                                                         const outflank_reader_options *options,
                                                         outflank_reader **reader);

/* Opens a file, or gives OUTFLANK_ERROR_IO with errno set. Unless the options have them, it takes
 * the names of WTHOR players and tournaments from the .JOU and .TRN files of the same folder. */
OUTFLANK_API outflank_status outflank_reader_open_path(const char *path,
                                                       const outflank_reader_options *options,
                                                       outflank_reader **reader);

/* Null is allowed. */
OUTFLANK_API void outflank_reader_close(outflank_reader *reader);

/* Gives the next record; set record->size first. Returns OUTFLANK_OK, OUTFLANK_END, or the status
 * of a bad record: OUTFLANK_ERROR_SYNTAX, _MOVE, _LIMIT or _UNSUPPORTED. A bad record has `line`,
 * `error` and perhaps `id`, and reading goes on after it. With OUTFLANK_ERROR_MOVE a game also has
 * its plies up to the illegal one. A failed read or allocation gives OUTFLANK_ERROR_IO or _MEMORY
 * once, with `error` set, and then OUTFLANK_END. */
OUTFLANK_API outflank_status outflank_reader_next(outflank_reader *reader, outflank_record *record);

/* About how many bytes of its input the records so far have taken up; 0 for null. */
OUTFLANK_API uint64_t outflank_reader_offset(const outflank_reader *reader);

/* Reads a text that holds exactly one record, with the statuses of outflank_reader_next. A text
 * with none, or with more, gives OUTFLANK_ERROR_SYNTAX. */
OUTFLANK_API outflank_status outflank_parse(const char *text,
                                            const outflank_reader_options *options,
                                            outflank_record *record);

/* Whether a command-line argument is a position or a game, or was clearly meant as one (a board
 * that is a square short, say), and so is neither an option nor the name of a missing file. */
OUTFLANK_API bool outflank_is_literal(const char *text);

/* The bytes in the UTF-8 character that starts a terminated text; 0 if it is malformed. */
OUTFLANK_API int outflank_utf8_length(const char *text);

enum { OUTFLANK_LAST_POSITION = -1 };

/* Narrows a record to the one position that it stands for. A game is cut back to where it has
 * `empties` empty squares, or for OUTFLANK_LAST_POSITION to its last move, in both cases before any
 * forced pass. If WTHOR's theoretical score is about that position, it becomes `score`. A game
 * that never has that many empties gives OUTFLANK_END and is unchanged. A record that is not a
 * game is unchanged too, with OUTFLANK_OK. */
OUTFLANK_API outflank_status outflank_record_select(outflank_record *record, int empties);

/* Turns a record's boards and moves. With OUTFLANK_CANONICAL, records that differ only by a
 * symmetry become the same, and a game from the usual start opens with f5. */
OUTFLANK_API outflank_status outflank_record_transform(outflank_record *record,
                                                       outflank_symmetry symmetry);

/* No record's text is longer than this, terminator included. */
enum { OUTFLANK_RECORD_TEXT_SIZE = 4096 };

/* Writes a record as OBF, FEN, HEX, HEX_MSB, MOVES, GGF, PGN or SGF, with its last newline and a
 * terminator; the texts of several records make a file when joined. The first four hold the last
 * position, and the others the game from `start`. `text` has room for OUTFLANK_RECORD_TEXT_SIZE
 * bytes. A record with an illegal ply gives OUTFLANK_ERROR_MOVE, and another format
 * OUTFLANK_ERROR_UNSUPPORTED. */
OUTFLANK_API outflank_status outflank_record_text(const outflank_record *record,
                                                  outflank_format format, char *text);

#endif
