/* Build step: writes the definitions for tables.h to the file named by its argument. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "board/reference.h"

static const int row_steps[4] = {0, 1, 1, 1};
static const int column_steps[4] = {1, 0, 1, -1};

static Bits ray(int square, int lane, int sign, int length) {
    Bits squares = 0;
    for (int distance = 1; distance <= length; distance++) {
        int row = square / 8 + sign * distance * row_steps[lane];
        int column = square % 8 + sign * distance * column_steps[lane];
        if (row >= 0 && row < 8 && column >= 0 && column < 8)
            squares |= bit(8 * row + column);
    }
    return squares;
}

static void write_rays(FILE *out, int square, int sign) {
    fputs("{", out);
    for (int lane = 0; lane < 4; lane++)
        fprintf(out, "0x%" PRIx64 "u,", ray(square, lane, sign, 7));
    fputs("},\n", out);
}

/* The square at a place of one of the lines through `square`, other than itself; or none. */
static Bits square_at(int square, int lane, int place) {
    Bits line = ray(square, lane, 1, 7) | ray(square, lane, -1, 7);
    return line & (lane == 0 ? COLUMN_A << place : (Bits)255 << 8 * place);
}

static int shuffle_byte(int square, int lane, int place) {
    return lane == 0 ? square / 8 : place;
}

static int place_byte(int square, int lane, int place) {
    return (int)(square_at(square, lane, place) >> 8 * shuffle_byte(square, lane, place));
}

static void write_places(FILE *out, int square, int (*entry)(int, int, int)) {
    fputs("{", out);
    for (int lane = 0; lane < 4; lane++) {
        fputs("{", out);
        for (int place = 0; place < 8; place++)
            fprintf(out, "%d,", entry(square, lane, place));
        fputs("},", out);
    }
    fputs("},\n", out);
}

typedef struct LastFlips {
    uint16_t of_shape[4 * 64][256];
    int shapes;
} LastFlips;

/* Returns where the line's entries start, adding them if no other line has the same. */
static int add_last_flips(LastFlips *table, int square, int lane) {
    uint16_t *counts = table->of_shape[table->shapes];
    for (int not_held = 0; not_held < 256; not_held++) {
        Board line = {0, 0};
        for (int place = 0; place < 8; place++)
            *(not_held >> place & 1 ? &line.other : &line.own) |= square_at(square, lane, place);
        counts[not_held] =
            (uint16_t)(count_bits(reference_flips(line, square)) +
                       256 * count_bits(reference_flips(board_after_pass(line), square)));
    }
    int shape = 0;
    while (memcmp(table->of_shape[shape], counts, sizeof table->of_shape[0]) != 0)
        shape++;
    table->shapes += shape == table->shapes;
    return 256 * shape;
}

static void write_squares(FILE *out) {
    LastFlips last = {0};
    fputs("const Square square_tables[64] = {\n", out);
    for (int square = 0; square < 64; square++) {
        fputs("{", out);
        write_rays(out, square, 1);
        write_rays(out, square, -1);
        write_places(out, square, shuffle_byte);
        write_places(out, square, place_byte);
        fprintf(out, "0x%" PRIx64 "u, 0x%" PRIx64 "u, {", bit(square), neighbours_of(bit(square)));
        for (int lane = 0; lane < 4; lane++)
            fprintf(out, "%d,", add_last_flips(&last, square, lane));
        fputs("}},\n", out);
    }
    fputs("};\n_Alignas(CACHE_LINE) const uint16_t last_flip_counts[] = {\n", out);
    for (int i = 0; i < 256 * last.shapes; i++)
        fprintf(out, i % 16 == 15 ? "%d,\n" : "%d,", last.of_shape[i / 256][i % 256]);
    fputs("};\n", out);
}

/* Either side may take any empty square of an edge, since the move can be legal off the edge.
 * Fuller edges must already be in `stable`. */
static uint8_t stable_on_edge(Board edge, const uint8_t *stable) {
    Bits kept = edge.own;
    for (Bits empty = board_empty_squares(edge) & 255; empty;) {
        int place = take_bit(&empty);
        Board ours = board_after_move(edge, place, reference_flips(edge, place));
        Board passed = board_after_pass(edge);
        Board theirs = board_after_move(passed, place, reference_flips(passed, place));
        kept &= stable[256 * ours.other + ours.own] & stable[256 * theirs.own + theirs.other];
    }
    return (uint8_t)kept;
}

static void write_stable_edges(FILE *out) {
    uint8_t stable[256 * 256] = {0};
    for (int discs = 8; discs > 0; discs--)
        for (Bits index = 0; index < sizeof stable; index++) {
            Board edge = {index / 256, index % 256};
            if (!(edge.own & edge.other) && count_bits(index) == discs)
                stable[index] = stable_on_edge(edge, stable);
        }
    fputs("const uint8_t stable_edge_discs[256 * 256] = {\n", out);
    for (size_t index = 0; index < sizeof stable; index++)
        fprintf(out, index % 32 == 31 ? "%d,\n" : "%d,", stable[index]);
    fputs("};\n", out);
}

int main(int argc, char **argv) {
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!out)
        return 1;
    fputs("#include \"kernels/tables.h\"\n", out);
    write_squares(out);
    write_stable_edges(out);
    int failed = ferror(out);
    return fclose(out) != 0 || failed;
}
