#include "io/formats/recognise.h"

/* In any signs, such as Cyrillic look-alikes, a board is about 64 characters of a few kinds. */
static bool has_shape_of_board(Span word) {
    enum { MOST_KINDS = 6 };
    if (word.length < 56 || count_characters(word) < 56 || count_characters(word) > 72)
        return false;
    const char *kinds[MOST_KINDS + 1];
    int count = 0;
    for (const char *at = word.text; at < word.text + word.length && count <= MOST_KINDS;) {
        int length = character_length(at);
        int i = 0;
        for (kinds[count] = at; strncmp(kinds[i], at, length) != 0;)
            i++;
        count += i == count;
        at += length;
    }
    return count >= 2 && count <= MOST_KINDS && strspn(word.text, "-=+*#_~") < word.length;
}

typedef struct Tally {
    int characters;
    int squares; /* in letters and signs, but not # and +, of which rules are drawn */
} Tally;

static const char *tally_word(const char *word, Tally *tally) {
    for (Sign sign; *word && !is_separator(*word); tally->characters++) {
        const char *next = *word == '#' || *word == '+' ? NULL : scan_sign(word, &sign);
        tally->squares += next && !is_digit(*word);
        word = next ? next : word + (*word & 0x80 ? character_length(word) : 1);
    }
    return word;
}

static bool is_mostly_squares(Tally tally, int shortest) {
    return tally.characters >= shortest && 4 * tally.squares >= 3 * tally.characters;
}

/* Passes over a guard, or a label such as "board=", that touches the board. */
static const char *board_in_word(const char *word, const char *end) {
    for (const char *at = word; end - at > 64; at++)
        word = is_guard(*at) || is_one_of(*at, ":([") ? at + 1 : word;
    return word;
}

const char *find_board(const char *line) {
    Tally all = {0};
    const char *spread = NULL; /* from here the squares may be a board in groups */
    for (const char *word = skip_separators(line), *end; *word; word = skip_separators(end)) {
        if (!spread && strspn(word, "XO-") >= 32)
            return word;
        Tally tally = {0};
        end = tally_word(word, &tally);
        if (is_comment(word))
            break;
        if (is_mostly_squares(tally, 16) || has_shape_of_board(span_between(word, end)))
            return spread && all.characters >= 8 ? spread : board_in_word(word, end);
        spread = !spread && tally.squares == tally.characters ? word : spread;
        if (spread)
            all = (Tally){all.characters + tally.characters, all.squares + tally.squares};
        if (is_mostly_squares(all, 24))
            return spread;
        if (2 * all.squares < all.characters)
            spread = NULL, all = (Tally){0};
    }
    return NULL;
}

const char *find_fen(const char *line) {
    const char *word = skip_separators(line);
    const char *labelled = AFTER_ANY(word, "position fen ", "fen:", "fen ");
    word = labelled ? skip_separators(labelled) : word;
    int slashes = 0;
    int fitting = 0;
    int length = 0;
    for (; word[length] && !is_separator(word[length]); length++) {
        slashes += word[length] == '/';
        fitting += is_digit(word[length]) || to_lower(word[length]) == 'p';
    }
    return slashes >= 3 && fitting >= 4 && 2 * (slashes + fitting) > length + slashes / 2 ? word
                                                                                          : NULL;
}

/* At the start of the line, or after a count. */
const char *find_tree(const char *line) {
    line = skip_separators(skip_digits(skip_separators(line)));
    return *line == '(' && (*skip_blanks(line + 1) == ';' || !*skip_blanks(line + 1)) ? line : NULL;
}

static const char *scan_spreadsheet_error(const char *text) {
    const char *end = AFTER_ANY(text, "#name?", "#nom?", "#nombre?", "#nome?", "#naam?", "#ref!",
                                "#value!", "#error!", "#n/a", "err:5");
    return end && ends_word(skip_digits(end)) ? end : NULL;
}

outflank_status check_for_lost_board(const char *line, outflank_record *record) {
    for (const char *at = line; *at; at += strcspn(at, ",;\t|\""), at += *at != '\0')
        if (scan_spreadsheet_error(at))
            return SYNTAX_ERROR(record,
                                "'%s' is what a spreadsheet makes of a board that starts with -, "
                                "which it takes for a formula; import that column as text",
                                EXCERPT_OF_WORD(at));
    return OUTFLANK_OK;
}

bool is_comment(const char *text) {
    if (!starts_comment(text))
        return false;
    int side;
    const char *end = word_end(text);
    bool is_board = end - text == 64 && strspn(text + 1, "XO-.#") == 63 &&
                    (memchr(text, 'O', 64) || scan_side(skip_separators(end), &side));
    bool is_row = is_row_of_hashes(text) && memchr(text, 'O', strnlen(text, 16));
    bool is_cut_move = is_one_of(text[1], "12345678") && find_moves(text) == text + 2;
    return !is_board && !is_row && !is_cut_move && !scan_spreadsheet_error(text);
}

bool starts_json(const char *line) {
    const char *first = skip_separators(line);
    const char *second = *first == '[' ? skip_blanks(first + 1) : "?";
    return *first == '{' || *second == '{' || !*second || (*second == ']' && !second[1]);
}

Span pgn_tag_name(const char *line) {
    const char *name = *skip_blanks(line) == '[' ? skip_blanks(skip_blanks(line) + 1) : "";
    const char *end = name;
    while (is_alphanumeric(*end) || *end == '_')
        end++;
    return is_letter(*name) && *skip_blanks(end) == '"' ? span_between(name, end) : (Span){0};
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

/* The inside of a GGF or SGF game whose start is lost. */
static bool has_properties(const char *line) {
    const char *close = line + strcspn(line, "]%#");
    const char *name = *close == ']' ? close + 1 + (close[1] == ';') : "";
    return is_letter(name[0]) && (name[1] == '[' || (is_letter(name[1]) && name[2] == '['));
}

static bool looks_like_hex(const char *line) {
    line += strspn(line, "([{");
    const char *digits = after_prefix(line, "0x");
    if (digits)
        return strspn(digits, HEX_DIGITS) > 0;
    return strspn(line, HEX_DIGITS) == 16 && strspn(skip_separators(line + 16), HEX_DIGITS) == 16;
}

/* A board far too short, such as "XXO--" or "------ X". */
static bool is_scrap_of_board(const char *word) {
    size_t length = strspn(word, "XOxo-.*");
    int side;
    return length >= 2 && ends_word(word + length) &&
           (strcspn(word, "XOxo") < length || scan_side(skip_separators(word + length), &side));
}

/* Anything like a move comes first, or moves stand further on. A title may name two squares. */
static bool looks_like_moves(const char *line) {
    int value;
    if (scan_moves_label(line) && !*(line = scan_moves_label(line)))
        return true;
    const char *first = skip_digits(line);
    first = skip_separators(first + (first > line ? strspn(first, ".)") : 0));
    const char *end = scan_move(first, &value);
    if (end && (value != OUTFLANK_PASS || (!*end && *first != '-')))
        return true;
    if (is_letter(first[0]) && is_digit(first[1]) &&
        (!first[2] || scan_square(skip_separators(first + 2), &value)))
        return true;
    const char *moves = find_moves(line);
    return (squares_in(line) && !*moves_end(line)) || scan_listed_move(line, &value, &value) ||
           (moves &&
            (starts_with_opening(moves) || find_moves(moves + 2) || !ends_word(moves + 2)));
}

/* At least four small numbers, and at most one other word. */
static bool looks_like_numbers(const char *line) {
    static const char gaps[] = " \t,;[]()";
    int counts[2] = {0};
    for (int number; *(line += strspn(line, gaps)); line += strcspn(line, gaps))
        counts[is_round_number((Span){line, strcspn(line, gaps)}, &number) && number <= 64]++;
    return counts[true] >= 4 && counts[false] <= counts[true] / 8;
}

outflank_format recognise_line(const char *line) {
    const char *first = skip_separators(line);
    int value;
    if (strspn(first, "XO-") >= 32)
        return OUTFLANK_FORMAT_OBF;
    if (starts_with_opening(first) && scan_square(first + 2, &value) &&
        scan_square(first + 4, &value))
        return OUTFLANK_FORMAT_MOVES;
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
    if (looks_like_moves(first))
        return OUTFLANK_FORMAT_MOVES;
    if (looks_like_numbers(first))
        return OUTFLANK_FORMAT_INDEXES;
    return find_side_phrase(first, &value) ? OUTFLANK_FORMAT_DIAGRAM : OUTFLANK_FORMAT_AUTO;
}

bool gives_only_side(const char *line, int *side) {
    return !find_board(line) && !resembles_row(line) && column_order(line) == NO_LETTERS &&
           (!find_moves(line) || strstr(line, "legal") || strstr(line, "Legal")) &&
           is_side_line(line, side);
}

/* "32-32", "40 : 24" or "Black: 36". */
static bool starts_disc_count(const char *text) {
    int first = 0;
    int second;
    const char *end = is_digit(*text) ? skip_blanks(scan_whole(text, &first)) : "";
    if (*end == ':' || *end == '-')
        end = skip_blanks(end + 1);
    else if (!scan_square(text, &second) && (end = scan_colour(text, &second)))
        end += strspn(end, " :=)");
    else
        return false;
    end = is_digit(*end) ? scan_whole(end, &second) : NULL;
    return end && first + second <= 64 && !is_alphanumeric(*end) && *end != ':' && *end != '-';
}

bool is_caption(const char *line) {
    line = skip_separators(line);
    if (AFTER_ANY(line, "legal moves", "valid moves", "possible moves"))
        return true;
    if (recognise_line(line) != OUTFLANK_FORMAT_AUTO || strpbrk(line, ",;\t"))
        return false;
    for (const char *at = line; *at; at++)
        if ((at == line || !(is_alphanumeric(at[-1]) || is_one_of(at[-1], ":-"))) &&
            starts_disc_count(at))
            return true;
    return false;
}

bool is_sentence(const char *line) {
    int words = 0;
    for (; *line; line += strcspn(line, " "), line += strspn(line, " "))
        words += is_letter(line[0]) && is_letter(line[1]);
    return words >= 4;
}

bool has_trace_of_record(const char *line) {
    if (strchr(line, '\1') || strstr(line, "\":") || (!*word_end(line) && squares_in(line)))
        return true;
    const char *field = line; /* the end of the word before */
    for (const char *word = skip_separators(line); *word; word = skip_separators(field)) {
        int value;
        const char *end = word_end(word);
        const char *next = skip_separators(end);
        bool is_side = is_one_of(*word, "XO") && end == word + 1 &&
                       (!*next || scan_square(next, &value) || scan_whole(next, &value));
        bool is_field = (field == line || strcspn(field, ",;\t|") < (size_t)(word - field)) &&
                        strchr(",;\t|", end[strspn(end, " \"")]) && strpbrk(line, ",;\t|");
        bool is_sign = end == word + character_length(word) && scan_colour(word, &value);
        if (is_side || after_prefix(word, "0x") || strspn(word, HEX_DIGITS) >= 12 ||
            (is_field && (is_sign || scan_square(word, &value) == end)))
            return true;
        field = end;
    }
    return false;
}

bool outflank_is_literal(const char *text) {
    if (!text)
        return false;
    /* The value of an option may be a position or a game. */
    size_t name = after_prefix(text, "--") ? strspn(text, "-abcdefghijklmnopqrstuvwxyz") : 0;
    if (name > 2 && name < 32 && text[name] == '=')
        return false;
    outflank_format format = recognise_line(text);
    if (format == OUTFLANK_FORMAT_DIAGRAM && !strpbrk(text, " \t\n"))
        return text[strspn(text, "XOxo-.*")] == '\0';
    if (format != OUTFLANK_FORMAT_MOVES)
        return format != OUTFLANK_FORMAT_AUTO;
    const char *dot = strrchr(text, '.');
    bool is_file_name = strpbrk(text, "/_") || (dot && is_letter(dot[1]) && is_letter(dot[2]));
    return !is_file_name && squares_in(text) && (name == 0 || is_digit(text[3]));
}
