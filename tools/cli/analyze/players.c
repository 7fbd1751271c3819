#include "analyze/players.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Player {
    char name[OUTFLANK_NAME_SIZE];
    int games;
    double lost_proven, lost_estimated;
    int won_endings, held_endings;
} Player;

static Player *find_player(Players *players, const char *name) {
    if (!players->row_by_name)
        players->row_by_name = json_object();
    const json_t *row = json_object_get(players->row_by_name, name);
    if (row)
        return &players->rows[json_integer_value(row)];
    json_object_set_new_nocheck(players->row_by_name, name, encode_count(players->count));
    players->rows = must_have(realloc(players->rows, (players->count + 1) * sizeof(Player)));
    Player *player = memset(&players->rows[players->count++], 0, sizeof(Player));
    snprintf(player->name, sizeof player->name, "%s", name);
    return player;
}

void count_game(Players *players, const outflank_record *game, const outflank_analysis *analysis) {
    const char *names[] = {game->black_name[0] ? game->black_name : "(Black)",
                           game->white_name[0] ? game->white_name : "(White)"};
    for (int side = OUTFLANK_BLACK; side <= OUTFLANK_WHITE; side++) {
        Player *player = find_player(players, names[side]);
        player->games++;
        player->lost_proven += analysis->lost_proven[side];
        player->lost_estimated += analysis->lost[side] - analysis->lost_proven[side];
        player->won_endings += analysis->ending_winner == side;
        player->held_endings += analysis->ending_winner == side && analysis->ending_held;
    }
}

static int fewest_lost_first(const void *first, const void *second) {
    const Player *a = first;
    const Player *b = second;
    double difference = (a->lost_proven + a->lost_estimated) * b->games -
                        (b->lost_proven + b->lost_estimated) * a->games;
    return difference != 0 ? (difference > 0) - (difference < 0) : strcmp(a->name, b->name);
}

static json_t *encode_player(const Player *player) {
    json_t *share = player->won_endings
                        ? json_real((double)player->held_endings / player->won_endings)
                        : json_null();
    return json_pack("{so si sf sf si si so}", "player", encode_text(player->name), "games",
                     player->games, "loss_proven", player->lost_proven / player->games,
                     "loss_estimated", player->lost_estimated / player->games, "won_endings",
                     player->won_endings, "held_endings", player->held_endings, "held_share",
                     share);
}

/* The name comes last, where its width on the screen does not matter. */
static void add_row(Text *text, const Player *player, bool with_estimates) {
    Label estimated;
    Label held = {"-"};
    snprintf(estimated.text, sizeof estimated.text, "~%.1f",
             player->lost_estimated / player->games);
    if (player->won_endings)
        snprintf(held.text, sizeof held.text, "%.0f%%",
                 100.0 * player->held_endings / player->won_endings);
    text_printf(text, "%5d  %11.1f", player->games, player->lost_proven / player->games);
    if (with_estimates)
        text_printf(text, "  %14s", estimated.text);
    text_printf(text, "  %11d  %4s  ", player->won_endings, held.text);
    text_add_printable(text, player->name);
    text_add(text, "\n");
}

void print_players(Players *players) {
    if (players->count == 0)
        return;
    qsort(players->rows, players->count, sizeof(Player), fewest_lost_first);
    bool with_estimates = false;
    for (size_t i = 0; i < players->count; i++)
        with_estimates |= players->rows[i].lost_estimated > 0;
    Text text = {0};
    if (!shared.json)
        text_printf(&text, "%sGames  Lost a game%s  Won endings  Held  Player%s\n", style(DIM),
                    with_estimates ? "  Also estimated" : "", style(PLAIN));
    for (size_t i = 0; i < players->count; i++)
        if (shared.json)
            text_add_json(&text, encode_player(&players->rows[i]));
        else
            add_row(&text, &players->rows[i], with_estimates);
    output_text(&text);
    text_free(&text);
    json_decref(players->row_by_name);
    free(players->rows);
}
