#include "analyze/exports.h"

#include "io/encode/analysis.h"

/* tools/browser/page/report.html, with its style and scripts. */
extern const unsigned char analysis_page[];

static const char *const columns[] = {
    "game",       "black_name", "white_name",     "event",    "date",       "number", "empties",
    "side",       "move",       "score",          "best",     "best_score", "loss",   "loss_lower",
    "loss_upper", "exact",      "changes_result", "decisive", NULL};

static void add_rows(Text *rows, const Item *item, const outflank_analysis *analysis) {
    if (rows->length == 0)
        add_csv_header(rows, columns);
    for (int ply = analysis->analysed_from; ply < analysis->ply_count; ply++) {
        json_t *row = with_members(encode_ply(analysis, ply), encode_record_names(&item->record));
        row = with_member(row, "game", encode_count(item->index));
        row = with_member(row, "decisive", json_boolean(ply == analysis->decisive_ply));
        add_csv_row(rows, columns, row);
        json_decref(row);
    }
}

static json_t *encode_page_game(const Item *item, const outflank_analysis *analysis) {
    json_t *opening = json_array();
    for (int ply = 0; ply < analysis->analysed_from; ply++)
        opening = with_element(opening, encode_place(&analysis->steps[ply]));
    return with_members(encode_record_names(&item->record),
                        json_pack("{so so so}", "index", encode_count(item->index), "opening",
                                  opening, "analysis", encode_review(analysis)));
}

void export_game(Exports *exports, const Item *item, const outflank_analysis *analysis) {
    if (analysis->analysed_from > analysis->ply_count)
        return;
    if (exports->csv_path)
        add_rows(&exports->rows, item, analysis);
    if (exports->html_path)
        exports->games = with_element(exports->games ? exports->games : json_array(),
                                      encode_page_game(item, analysis));
}

static void refuse_empty_file(const char *path) {
    if (path)
        fail(interrupted() ? EXIT_STOPPED : EXIT_BAD_INPUT,
             "no game was analysed, so %s is not written", path);
}

void save_exports(Exports *exports) {
    if (exports->rows.length > 0)
        save_file(exports->csv_path, exports->rows.bytes, exports->rows.length);
    else
        refuse_empty_file(exports->csv_path);
    text_free(&exports->rows);
    if (exports->games)
        save_html(exports->html_path, (const char *)analysis_page, exports->games);
    else
        refuse_empty_file(exports->html_path);
}
