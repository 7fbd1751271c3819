#include "io/formats/recognise.h"

#include "io/formats/diagram_row.h"
#include "io/formats/typing.h"

typedef struct Tally {
    int characters;
    int squares; /* in letters and signs */
    int digits;  /* 0 and 1 */
} Tally;

/* Rules of # and + are common, and boards of little else are not. */
static const char *tally_word(const char *word, Tally *tally) {
    while (*word && !is_separator(*word)) {
        Sign sign;
        const char *next = *word == '#' || *word == '+' ? NULL : scan_sign(word, &sign);
        tally->characters++;
        if (next)
            ++*(sign == SIGN_ZERO || sign == SIGN_ONE ? &tally->digits : &tally->squares);
        word = next ? next : word + character_length(word);
    }
    return word;
}

static bool is_mostly_squares(Tally tally, int shortest) {
    int squares = tally.squares + (tally.characters >= 32 ? tally.digits : 0);
    return tally.characters >= shortest && 4 * squares >= 3 * tally.characters;
}

/* In any signs, such as Cyrillic look-alikes, a board is about 64 characters of a few kinds. */
static bool has_shape_of_board(Span word, int characters) {
    if (characters < 56 || characters > 72)
        return false;
    int kinds = count_kinds(word);
    return kinds >= 2 && kinds <= 6 && strspn(word.text, "-=+*#_~") < word.length;
}

/* Passes over a guard, or a label such as "board=", that touches the board. */
static const char *board_in_word(const char *word, const char *end) {
    for (const char *at = word; end - at > 32; at++)
        if (is_guard(*at) || *at == ':' || *at == '(' || *at == '[')
            word = end - at > 64 ? at + 1 : word;
    return word;
}

const char *find_board(const char *line) {
    const char *first = skip_separators(line);
    if (strspn(first, "XO-") >= 32)
        return first;
    Tally all = {0};
    const char *spread = NULL; /* from here the squares may be a board in groups */
    for (const char *word = first; !ends_word(word);) {
        Tally tally = {0};
        const char *end = tally_word(word, &tally);
        if (is_mostly_squares(tally, 16) ||
            has_shape_of_board(span_between(word, end), tally.characters))
            return spread && all.characters >= 8 ? spread : board_in_word(word, end);
        if (!spread && tally.squares == tally.characters)
            spread = word;
        if (spread) {
            all.characters += tally.characters;
            all.squares += tally.squares;
            all.digits += tally.digits;
        }
        if (is_mostly_squares(all, 24))
            return spread;
        if (all.characters > 0 && 2 * all.squares < all.characters)
            spread = NULL, all = (Tally){0};
        word = skip_separators(end);
    }
    return NULL;
}

static bool looks_like_fen(const char *text) {
    int slashes = 0;
    int fitting = 0;
    int length = 0;
    for (; text[length] && !is_separator(text[length]); length++) {
        slashes += text[length] == '/';
        fitting += is_digit(text[length]) || to_lower(text[length]) == 'p';
    }
    return slashes >= 3 && fitting >= 4 && 2 * (slashes + fitting) > length + slashes / 2;
}

const char *find_fen(const char *line) {
    const char *word = skip_separators(line);
    const char *labelled = AFTER_ANY(word, "position fen ", "fen:", "fen ");
    word = labelled ? skip_separators(labelled) : word;
    return looks_like_fen(word) ? word : NULL;
}

const char *find_spreadsheet_error(const char *line) {
    for (const char *at = line; *at; at++) {
        if (at > line && !strchr(",;\t|\"", at[-1]))
            continue;
        const char *end = AFTER_ANY(at, "#name?", "#nom?", "#nombre?", "#nome?", "#naam?", "#ref!",
                                    "#value!", "#error!", "#n/a", "err:5");
        if (end && ends_word(skip_digits(end)))
            return at;
        if (*at == '%' || *at == '#')
            break;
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

/* A square first, after any move number or label; or two squares in a row anywhere. */
static bool looks_like_moves(const char *line) {
    int move;
    int side;
    line = scan_moves_label(line) ? scan_moves_label(line) : line;
    const char *first = skip_digits(line);
    first = skip_separators(first + (first > line ? strspn(first, ".)") : 0));
    const char *end = scan_move(first, &move);
    if (end && (move != OUTFLANK_PASS || scan_square(skip_separators(end), &move) ||
                (!*end && *first != '-')))
        return true;
    if (is_letter(first[0]) && is_digit(first[1]) &&
        (!first[2] || scan_square(skip_separators(first + 2), &move)))
        return true;
    end = scan_colour(first, &side);
    end = end ? scan_square(end + strspn(end, " :"), &move) : NULL;
    if (end && (!*skip_separators(end) || scan_colour(skip_separators(end), &side)))
        return true;
    return find_moves(line) != NULL;
}

static bool looks_like_hex(const char *line) {
    line += strspn(line, "([{");
    const char *digits = after_prefix(line, "0x");
    if (digits)
        return strspn(digits, HEX_DIGITS) > 0;
    return strspn(line, HEX_DIGITS) == 16 && strspn(skip_separators(line + 16), HEX_DIGITS) == 16 &&
           !(find_moves(line) == line && find_moves(line + 12) == line + 12);
}

static bool looks_like_indexes(const char *line) {
    enum { FEWEST = 4 };
    int count = 0;
    for (int number; *(line += strspn(line, " \t,;[]()")); count++)
        if (!(line = scan_whole(line, &number)) || number > OUTFLANK_PASS)
            return false;
    return count >= FEWEST;
}

bool starts_json(const char *line) {
    const char *first = skip_separators(line);
    const char *second = *first == '[' ? skip_blanks(first + 1) : "?";
    return *first == '{' || *second == '{' || !*second || (*second == ']' && !second[1]);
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

const char *scan_listed_move(const char *line, int *side, int *move) {
    line = skip_blanks(line);
    const char *number_end = skip_digits(line);
    const char *end = scan_colour(skip_blanks(number_end + (*number_end == '.')), side);
    if (!end || *end != ' ')
        return NULL;
    *move = OUTFLANK_PASS;
    if (number_end == line)
        return strcmp(end, " passes") == 0 ? "" : NULL;
    end = scan_square(end + 1, move);
    return end ? after_prefix(end + strspn(end, " -0123456789"), "flips") : NULL;
}

bool is_listed_move(const char *line) {
    int side;
    int move;
    return scan_listed_move(line, &side, &move) != NULL;
}

outflank_format recognise_line(const char *line) {
    const char *first = skip_separators(line);
    int side;
    if (strspn(first, "XO-") >= 32)
        return OUTFLANK_FORMAT_OBF;
    if (looks_like_hex(first))
        return OUTFLANK_FORMAT_HEX;
    if (starts_json(first))
        return OUTFLANK_FORMAT_JSON;
    if (starts_pgn_tag(line))
        return OUTFLANK_FORMAT_PGN;
    if (find_tree(line) || has_properties(line))
        return OUTFLANK_FORMAT_GGF;
    if (find_fen(first))
        return OUTFLANK_FORMAT_FEN;
    if (column_order(line) != NO_LETTERS || is_frame(line) || resembles_row(line))
        return OUTFLANK_FORMAT_DIAGRAM;
    if (find_board(first) || is_scrap_of_board(first))
        return OUTFLANK_FORMAT_OBF;
    if (looks_like_moves(first) || is_listed_move(first))
        return OUTFLANK_FORMAT_MOVES;
    if (strstr(first, "board\":"))
        return OUTFLANK_FORMAT_JSON;
    if (looks_like_indexes(first))
        return OUTFLANK_FORMAT_INDEXES;
    return find_side_phrase(first, &side) ? OUTFLANK_FORMAT_DIAGRAM : OUTFLANK_FORMAT_AUTO;
}

/* A row in which # stands for Black, and not one that is commented out. */
static bool is_row_of_hashes(const char *comment) {
    Row row;
    return *comment == '#' && strspn(comment, "#Oo-.+ \t,|") >= 8 && scan_row(comment, &row);
}

outflank_format recognise_false_comment(const char *comment) {
    int side;
    const char *end = word_end(comment);
    bool has_white = memchr(comment, 'O', end - comment);
    if (find_spreadsheet_error(comment))
        return OUTFLANK_FORMAT_TABLE;
    if (end - comment == 64 && strspn(comment + 1, "XO-.#") == 63 &&
        (has_white || scan_side(skip_separators(end), &side)))
        return OUTFLANK_FORMAT_OBF;
    if (is_row_of_hashes(comment) && memchr(comment, 'O', strnlen(comment, 16)))
        return OUTFLANK_FORMAT_DIAGRAM;
    bool is_cut_move = comment[1] >= '1' && comment[1] <= '8' && find_moves(comment) &&
                       find_moves(comment) == comment + 2;
    return is_cut_move ? OUTFLANK_FORMAT_MOVES : OUTFLANK_FORMAT_AUTO;
}

/* "32-32", "40 : 24" or "Black: 36". */
static bool has_disc_count(const char *line) {
    for (const char *at = line; *at; at++) {
        if (at > line && (is_alphanumeric(at[-1]) || at[-1] == ':' || at[-1] == '-'))
            continue;
        int first = 0;
        int second = 0;
        const char *end = is_digit(*at) ? skip_blanks(scan_whole(at, &first)) : "";
        if (*end == ':' || *end == '-')
            end = skip_blanks(end + 1);
        else if (scan_colour(at, &second))
            end = scan_colour(at, &second) + strspn(scan_colour(at, &second), " :=)");
        else
            continue;
        end = is_digit(*end) ? scan_whole(end, &second) : NULL;
        if (end && first + second <= 64 && !is_alphanumeric(*end) && *end != ':' && *end != '-' &&
            !scan_square(at, &first))
            return true;
    }
    return false;
}

bool is_caption(const char *line) {
    line = skip_separators(line);
    if (AFTER_ANY(line, "legal moves", "valid moves", "possible moves"))
        return true;
    return recognise_line(line) == OUTFLANK_FORMAT_AUTO && has_disc_count(line) &&
           !strpbrk(line, ",;\t");
}

bool has_trace_of_record(const char *line) {
    bool in_fields = strpbrk(line, ",;\t|");
    for (const char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' && !is_blank(*at))
            return true;
    for (const char *word = skip_separators(line); *word; word = skip_separators(word_end(word))) {
        int value;
        const char *end = word_end(word);
        const char *next = skip_separators(end);
        if ((*word == 'X' || *word == 'O') && end == word + 1 &&
            (!*next || scan_square(next, &value) || scan_whole(next, &value)))
            return true;
        const char *before = word;
        while (before > line && (before[-1] == ' ' || before[-1] == '"'))
            before--;
        bool is_field = in_fields && (before == line || is_separator(before[-1])) &&
                        strchr(",;\t|", end[strspn(end, " \"")]);
        bool is_sign = end == word + character_length(word) && scan_colour(word, &value);
        if (is_field && (is_sign || scan_square(word, &value) == end))
            return true;
    }
    return false;
}

outflank_status take_trailing_name(outflank_record *record, const char *text) {
    text = skip_separators(text);
    int side;
    if (!ends_word(text) && find_board(text))
        return SYNTAX_ERROR(record, "the line holds a second record; give each a line of its own");
    if (!ends_word(text) && find_side_phrase(text, &side) && side != record->position.side &&
        outflank_legal_moves(&record->position))
        return SYNTAX_ERROR(record, "%s is to move here, but the line goes on with '%s'",
                            side_name(record->position.side), excerpt_of(span_of(text)).text);
    record_take_name(record, text);
    return OUTFLANK_OK;
}

void fold_line(Source *source) {
    char *line = source->line;
    if (source->plain || source->cut || starts_json(line) || starts_pgn_tag(line) ||
        find_tree(line))
        return;
    fold_typing(line);
    source->line_length = strlen(line);
}

static bool is_barred_row(const char *line) {
    Row row;
    return *skip_blanks(line) == '|' && scan_row(line, &row);
}

static const char *next_line(Source *source, Patience patience, bool with_rows) {
    while (source_has_line(source, patience)) {
        const char *line = source_line(source);
        if (!line)
            break;
        if (source->cut) {
            source_unread(source, line);
            break;
        }
        fold_line(source);
        const char *content = skip_separators(line);
        if ((*content && !starts_comment(content)) ||
            (with_rows && (is_blank_row(line) || is_row_of_hashes(content) || is_barred_row(line))))
            return line;
        if (*content && recognise_false_comment(content) != OUTFLANK_FORMAT_AUTO) {
            source_unread(source, line);
            break;
        }
    }
    return NULL;
}

const char *next_typed_line(Source *source, Patience patience) {
    return next_line(source, patience, false);
}

const char *next_typed_line_or_row(Source *source, Patience patience) {
    return next_line(source, patience, true);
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
    if (column_order(text) != NO_LETTERS)
        return true;
    outflank_format format = recognise_line(text);
    if (format == OUTFLANK_FORMAT_DIAGRAM && !strpbrk(text, " \t\n"))
        return text[strspn(text, "XOxo-.*")] == '\0';
    if (format != OUTFLANK_FORMAT_MOVES)
        return format != OUTFLANK_FORMAT_AUTO;
    return !looks_like_file_name(text) && (name == 0 || is_digit(text[3]));
}
