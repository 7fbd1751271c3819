/* Gathers the text of one GGF or SGF game, which may share a line or run over many. */
#include "io/formats/parsers.h"

typedef struct Gathering {
    char *text;
    size_t length; /* counted on past the limit */
    int64_t depth, deepest;
    bool in_value, escaped;
    bool is_ggf;
} Gathering;

/* A root node at the start of a line shows that the game before it was cut short. */
static bool starts_root(const char *line) {
    const char *tree = find_tree(line);
    return tree && (after_prefix(tree, "(;gm[") || after_prefix(tree, "(;ff["));
}

static void keep(Gathering *game, char c) {
    if (game->length < OUTFLANK_MAX_RECORD_BYTES)
        game->text[game->length] = c;
    game->length++;
}

/* GGF has no escapes, so its backslashes are kept as SGF would write them. */
static void gather(Gathering *game, const char *at) {
    char c = *at;
    keep(game, c);
    if (!game->in_value && (c | ' ') >= 'b' && (c | ' ') <= 'g')
        game->is_ggf |= AFTER_ANY(at, "gm[othello", "gm[reversi", "bo[8") != NULL;
    if (game->is_ggf && game->in_value && c == '\\') {
        keep(game, c);
        return;
    }
    if (game->in_value) {
        game->in_value = game->escaped || c != ']';
        game->escaped = !game->escaped && c == '\\';
        return;
    }
    game->in_value = c == '[';
    game->depth += (c == '(') - (c == ')');
    if (game->depth > game->deepest)
        game->deepest = game->depth;
}

/* Returns whether the game was closed. */
static bool gather_game(Source *source, const char *at, Gathering *game) {
    for (;;) {
        while (*at) {
            gather(game, at++);
            if (game->depth == 0) {
                source_unread(source, at);
                return true;
            }
        }
        bool same_line = source->cut;
        if (same_line)
            source_unread(source, at);
        else
            gather(game, "\n");
        at = source_line(source);
        if (!at)
            return false;
        if (!same_line && starts_root(at)) {
            source_unread(source, at);
            return false;
        }
        if (!same_line && !game->in_value && starts_comment(skip_blanks(at)))
            at += strlen(at);
    }
}

outflank_status read_tree(Input *input, const char *line, outflank_record *record) {
    const char *tree = find_tree(line);
    if (!tree)
        return SYNTAX_ERROR(record, "a GGF or SGF game starts with '(;', not '%s'",
                            excerpt_of(span_of(line)).text);
    if (need_room(input, record) != OUTFLANK_OK)
        return OUTFLANK_ERROR_MEMORY;

    Gathering game = {.text = input->room};
    bool closed = gather_game(&input->source, tree, &game);
    if (game.length > OUTFLANK_MAX_RECORD_BYTES)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT, "the game is longer than %d bytes",
                             OUTFLANK_MAX_RECORD_BYTES);
    if (game.deepest > OUTFLANK_MAX_NESTING)
        return record_refuse(record, OUTFLANK_ERROR_LIMIT,
                             "variations are nested more than %d deep", OUTFLANK_MAX_NESTING);
    if (!closed)
        return SYNTAX_ERROR(record, "the game is cut short: a '%c' is never closed",
                            game.in_value ? '[' : '(');
    game.text[game.length] = '\0';
    return parse_tree(game.text, input->start, record);
}
