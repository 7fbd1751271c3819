#include "formats/recognise.h"

#include <string.h>

#include "formats/diagram_row.h"
#include "formats/text.h"

typedef struct Tally {
    int characters;
    int squares; /* in letters and signs */
    int digits;  /* 0 and 1 */
} Tally;

static const char *tally_word(const char *word, Tally *tally) {
    while (*word && !is_separator(*word)) {
        Disc disc;
        const char *next = scan_disc(word, &disc);
        tally->characters++;
        if (next)
            ++*(disc >= DISC_ZERO ? &tally->digits : &tally->squares);
        word = next ? next : word + 1;
    }
    return word;
}

static bool is_mostly_squares(Tally tally, int shortest) {
    int squares = tally.squares + (tally.characters >= 32 ? tally.digits : 0);
    return tally.characters >= shortest && 4 * squares >= 3 * tally.characters;
}

const char *find_board(const char *line) {
    const char *first = skip_separators(line);
    if (strspn(first, "XO-") >= 32)
        return first;
    Tally all = {0};
    bool spread = false; /* the squares so far may be a board in groups */
    for (const char *word = first; !ends_word(word);) {
        Tally tally = {0};
        const char *end = tally_word(word, &tally);
        if (is_mostly_squares(tally, 16))
            return spread ? first : word;
        all.characters += tally.characters;
        all.squares += tally.squares;
        all.digits += tally.digits;
        if (is_mostly_squares(all, 24))
            return first;
        spread = spread || is_mostly_squares(all, 8);
        word = skip_separators(end);
    }
    return NULL;
}

/* A board far too short, such as "XXO--" or "------ X". */
static bool is_scrap_of_board(const char *word) {
    size_t length = strspn(word, "XOxo-.*");
    int side;
    if (length < 2 || !ends_word(word + length))
        return false;
    return strcspn(word, "XOxo") < length || scan_side(skip_separators(word + length), &side);
}

/* A square first, after any move number; or two squares in a row anywhere. */
static bool looks_like_moves(const char *line) {
    int move;
    const char *first = skip_digits(line);
    first = skip_separators(first + (first > line ? strspn(first, ".)") : 0));
    const char *end = scan_move(first, &move);
    if (end && (move != OUTFLANK_PASS || scan_square(skip_separators(end), &move) ||
                (!*end && *first != '-')))
        return true;
    if (is_letter(first[0]) && is_digit(first[1]) &&
        (!first[2] || scan_square(skip_separators(first + 2), &move)))
        return true;
    for (const char *at = line; *at; at++) {
        end = scan_square(at, &move);
        if (end && scan_square(end + (*end && strchr(" ,-", *end)), &move))
            return true;
    }
    return false;
}

const char *pgn_tag_name_end(const char *name) {
    while (is_alphanumeric(*name) || *name == '_')
        name++;
    return name;
}

bool starts_pgn_tag(const char *line) {
    line = skip_blanks(line);
    if (*line != '[')
        return false;
    line = skip_blanks(line + 1);
    return is_letter(*line) && *skip_blanks(pgn_tag_name_end(line)) == '"';
}

const char *find_tree(const char *line) {
    line = skip_separators(skip_digits(skip_separators(line)));
    if (*line != '(')
        return NULL;
    const char *next = skip_blanks(line + 1);
    return *next == ';' || !*next ? line : NULL;
}

/* The inside of a GGF or SGF game whose start is lost. */
static bool has_properties(const char *line) {
    const char *close = strchr(line, ']');
    if (!close)
        return false;
    for (const char *at = line; at < close && *at != '['; at++)
        if (at > line && is_blank(at[-1]) && starts_comment(at))
            return false;
    const char *name = close + 1 + (close[1] == ';');
    return is_letter(name[0]) && (name[1] == '[' || (is_letter(name[1]) && name[2] == '['));
}

outflank_format recognise_line(const char *line) {
    const char *first = skip_separators(line);
    int side;
    if (*first == '{' || (*first == '[' && *skip_blanks(first + 1) == '{'))
        return OUTFLANK_FORMAT_JSON;
    if (strspn(first, "XO-") >= 32)
        return OUTFLANK_FORMAT_OBF;
    if (starts_pgn_tag(line))
        return OUTFLANK_FORMAT_PGN;
    if (find_tree(line) || has_properties(line))
        return OUTFLANK_FORMAT_GGF;
    if (looks_like_fen(first))
        return OUTFLANK_FORMAT_FEN;
    if (starts_diagram(line))
        return OUTFLANK_FORMAT_DIAGRAM;
    if (find_board(first) || is_scrap_of_board(first))
        return OUTFLANK_FORMAT_OBF;
    if (looks_like_moves(first))
        return OUTFLANK_FORMAT_MOVES;
    if (strstr(first, "board\":"))
        return OUTFLANK_FORMAT_JSON;
    return find_side_phrase(first, &side) ? OUTFLANK_FORMAT_DIAGRAM : OUTFLANK_FORMAT_AUTO;
}

static bool looks_like_file_name(const char *text) {
    const char *dot = strrchr(text, '.');
    return strpbrk(text, "/_") || (dot && is_letter(dot[1]) && is_letter(dot[2]));
}

bool outflank_is_literal(const char *text) {
    if (!text)
        return false;
    /* The value of an option may be a position or a game. */
    size_t name = after_prefix(text, "--") ? strspn(text, "-abcdefghijklmnopqrstuvwxyz") : 0;
    if (name > 2 && name < 32 && text[name] == '=')
        return false;
    if (is_diagram_trim(text))
        return true;
    outflank_format format = recognise_line(text);
    if (format != OUTFLANK_FORMAT_MOVES)
        return format != OUTFLANK_FORMAT_AUTO;
    return !looks_like_file_name(text) && (name == 0 || is_digit(text[3]));
}
