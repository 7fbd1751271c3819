/* The data for tools/browser/page/report.html, which draws it. */
#include <string.h>

#include "analyze/results.h"

static const unsigned char page[] = {
#include "analysis_page.inc"
    0};

static void json_scores(Text *json, const outflank_step *step) {
    json_int(json, "value", step->best_score);
    json_move(json, "best", step->best_move);
    json_bool(json, "exact", step->exact);
    json_line(json, "line", step->line, step->line_length);
    json_begin_object(json, "scores");
    uint64_t legal = outflank_legal_moves(&step->position);
    for (int square = 0; square < 64; square++)
        if (has_square(legal, square))
            json_int(json, outflank_move_name(square), step->move_scores[square]);
    json_end_object(json);
}

static void json_step(Text *json, const outflank_analysis *analysis, int ply) {
    const outflank_step *step = &analysis->steps[ply];
    json_begin_object(json, NULL);
    json_position(json, &step->position);
    json_int(json, "number", step->number);
    if (ply < analysis->ply_count)
        json_move(json, "move", step->move);
    else
        json_bool(json, "over", outflank_game_over(&step->position));
    if (ply >= analysis->analysed_from)
        json_scores(json, step);
    if (ply >= analysis->analysed_from && ply < analysis->ply_count) {
        json_int(json, "loss", step->loss);
        json_bool(json, "changes_result", step->changes_result);
    }
    json_end_object(json);
}

void add_page_game(Text *games, const Item *item, const outflank_analysis *analysis) {
    const outflank_record *game = &item->record;
    Text json = {0};
    json_begin_object(&json, NULL);
    json_unsigned(&json, "index", item->index);
    json_record_names(&json, game);
    json_int(&json, "first", analysis->analysed_from);
    json_int(&json, "decisive", analysis->decisive_ply);
    json_begin_array(&json, "steps");
    for (int ply = 0; ply <= analysis->ply_count; ply++)
        json_step(&json, analysis, ply);
    json_end_array(&json);
    json_end_line(&json);

    /* Without a '<', no name can end the script element that holds the data. */
    text_add(games, games->length ? "," : "");
    for (const char *at = json.bytes; *at;) {
        size_t plain = strcspn(at, "<");
        text_append(games, at, plain);
        at += plain;
        if (*at) {
            text_add(games, "\\u003c");
            at++;
        }
    }
    text_free(&json);
}

bool save_page(const char *path, const Text *games) {
    static const char marker[] = "GAMES_GO_HERE";
    const char *before = (const char *)page;
    const char *place = strstr(before, marker);
    Text html = {0};
    text_append(&html, before, (size_t)(place - before));
    text_append(&html, games->bytes, games->length);
    text_add(&html, place + strlen(marker));
    bool saved = save_file(path, html.bytes, html.length);
    text_free(&html);
    return saved;
}
