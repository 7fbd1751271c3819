#include "io/formats/formats.h"

#include "io/formats/writers.h"

static const struct {
    const char *name;
    Parser *read;
    Writer *write;
} formats[] = {
    [OUTFLANK_FORMAT_AUTO] = {"auto", NULL, NULL},
    [OUTFLANK_FORMAT_OBF] = {"obf", read_position_line, put_obf},
    [OUTFLANK_FORMAT_FEN] = {"fen", read_fen, put_fen},
    [OUTFLANK_FORMAT_MOVES] = {"moves", read_transcript, put_moves},
    [OUTFLANK_FORMAT_GGF] = {"ggf", read_tree, put_ggf},
    [OUTFLANK_FORMAT_PGN] = {"pgn", read_pgn, put_pgn},
    [OUTFLANK_FORMAT_SGF] = {"sgf", read_tree, put_sgf},
    [OUTFLANK_FORMAT_JSON] = {"json", read_json, NULL},
    [OUTFLANK_FORMAT_POS] = {"pos", read_position_line, NULL},
    [OUTFLANK_FORMAT_DIAGRAM] = {"diagram", read_diagram, NULL},
    [OUTFLANK_FORMAT_WTHOR] = {"wthor", NULL, NULL},
    [OUTFLANK_FORMAT_TABLE] = {"table", NULL, NULL},
    [OUTFLANK_FORMAT_HEX] = {"hex", read_hex, put_hex},
    [OUTFLANK_FORMAT_HEX_MSB] = {"hex-msb", read_hex, put_hex_msb},
    [OUTFLANK_FORMAT_INDEXES] = {"indexes", read_indexes, NULL},
};

Parser *parser_of(outflank_format format) {
    return formats[format].read;
}

const char *outflank_format_name(outflank_format format) {
    return (size_t)format < COUNT(formats) ? formats[format].name : NULL;
}

outflank_status outflank_format_from_name(const char *name, outflank_format *format) {
    for (size_t i = 0; name && format && i < COUNT(formats); i++)
        if (span_is(span_of(name), formats[i].name)) {
            *format = (outflank_format)i;
            return OUTFLANK_OK;
        }
    return OUTFLANK_ERROR_ARGUMENT;
}

outflank_status outflank_record_text(const outflank_record *record, outflank_format format,
                                     char *text) {
    if (!text)
        return OUTFLANK_ERROR_ARGUMENT;
    text[0] = '\0';
    if ((size_t)format >= COUNT(formats) || !formats[format].write)
        return OUTFLANK_ERROR_UNSUPPORTED;
    return write_record(record, formats[format].write, text);
}
