/* Build step: writes the tables of patterns.h, squares.h and scorer.h to the file named. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "order/scorer.h"

/* In the order of first_row. The low digits are the squares that change most often, so that
 * the rows of related positions share cache lines. */
static const char *const disc_shapes[DISC_SHAPES] = {
    "a1b1a2b2c1a3c2b3c3", "a1b1c1d1e1f1g1h1", "a1b1a2b2c1c2d1d2", "a1a2b1b2a3b3a4b4",
    "a2b2c2d2e2f2g2h2",   "a3b3c3d3e3f3g3h3", "a1b2c3d4e5f6g7h8", "b1c2d3e4f5g6h7"};
static const char *const access_shapes[ACCESS_SHAPES] = {"a1b1a2b2c1a3c2b3c3", "b1c1d1e1f1g1d2e2"};
static const char *const extra_lines[EXTRA_LINES] = {"a4b4c4d4e4f4g4h4", "c1d2e3f4g5h6",
                                                     "d1e2f3g4h5", "e1f2g3h4"};

/* The shapes that are lines, longest first, counted as the patterns' numbers are. */
static const int line_shapes[] = {1, 4, 5, SHAPES, 6, 7, SHAPES + 1, SHAPES + 2, SHAPES + 3};

static int turned_square(const char *name, int turns) {
    int column = name[0] - 'a';
    int row = name[1] - '1';
    for (; turns > 0; turns--) {
        int old_row = row;
        row = column;
        column = 7 - old_row;
    }
    return 8 * row + column;
}

static int pattern_number(const char *shape, int turns, Bits squares) {
    int number = 0;
    for (int digit = 1; *shape; shape += 2, digit *= 3)
        number += squares & bit(turned_square(shape, turns)) ? digit : 0;
    return number;
}

static void write_numbers(FILE *out, int row, const char *const *shapes, int count) {
    fputs("{", out);
    for (Bits byte = 0; byte < 256; byte++) {
        fputs("{", out);
        for (int pattern = 0; pattern < count * TURNS; pattern++)
            fprintf(out, "%d,",
                    pattern_number(shapes[pattern / TURNS], pattern % TURNS, byte << 8 * row));
        fputs("},\n", out);
    }
    fputs("},\n", out);
}

static void write_digits(FILE *out) {
    fputs("const Digits row_digits[8] = {\n", out);
    for (int row = 0; row < 8; row++) {
        fputs("{", out);
        write_numbers(out, row, disc_shapes, DISC_SHAPES);
        write_numbers(out, row, access_shapes, ACCESS_SHAPES);
        write_numbers(out, row, extra_lines, EXTRA_LINES);
        fputs("},\n", out);
    }
    fputs("};\n", out);
}

/* An empty square's own digit is 0, so the tables of three lines interleave on that digit. */
static int first_line_row(int line, int place) {
    int digit = 1;
    for (int i = 0; i < place; i++)
        digit *= 3;
    int block = line < 6 ? EIGHT_SQUARES : SIX_SQUARES;
    return LINE_ROWS + line / 3 * 8 * EIGHT_SQUARES + place * block + line % 3 * digit;
}

static void add_lines(SquareFacts facts[64]) {
    int counts[64] = {0};
    for (int line = 0; line < (int)(sizeof line_shapes / sizeof *line_shapes); line++) {
        int shape = line_shapes[line];
        const char *names = shape < SHAPES ? disc_shapes[shape] : extra_lines[shape - SHAPES];
        /* The turns lay a long diagonal twice, once from each end. */
        int places = strncmp(names, "a1b2", 4) == 0 ? 4 : (int)strlen(names) / 2;
        for (int turn = 0; turn < TURNS; turn++)
            for (int place = 0; place < places; place++) {
                int square = turned_square(names + (size_t)2 * place, turn);
                facts[square].numbers[counts[square]] = (uint8_t)(TURNS * shape + turn);
                facts[square].first_rows[counts[square]++] = first_line_row(line, place);
            }
    }
}

static void write_squares(FILE *out) {
    SquareFacts facts[64];
    for (int turn = 0; turn < TURNS; turn++)
        for (int place = 0; place < 16; place++) {
            int far = max_int(place / 4, place % 4);
            int kind = far * (far + 1) / 2 + min_int(place / 4, place % 4);
            const char name[] = {(char)('a' + place % 4), (char)('1' + place / 4)};
            facts[turned_square(name, turn)] = (SquareFacts){.first_rows[3] = BLANK_ROWS + 1 + kind,
                                                             .numbers[3] = NO_LINE,
                                                             .kind = (uint8_t)kind,
                                                             .turn = (uint8_t)turn};
        }
    add_lines(facts);
    fputs("const SquareFacts square_facts[64] = {\n", out);
    for (int square = 0; square < 64; square++) {
        const int32_t *rows = facts[square].first_rows;
        const uint8_t *numbers = facts[square].numbers;
        fprintf(out, "{0x%" PRIx64 "u,{%d,%d,%d,%d},{%d,%d,%d,%d},%d,%d},\n",
                neighbours_of(bit(square)), rows[0], rows[1], rows[2], rows[3], numbers[0],
                numbers[1], numbers[2], numbers[3], facts[square].kind, facts[square].turn);
    }
    fputs("};\n", out);
}

static void write_views(FILE *out) {
    Random random = {1};
    fputs("const Views square_views[64] = {\n", out);
    for (int square = 0; square < 64; square++) {
        int row = square / 8;
        int column = square % 8;
        bool by_column = min_int(column, 7 - column) < min_int(row, 7 - row);
        Bits line = by_column ? COLUMN_A << column : (Bits)255 << 8 * row;
        Bits near = neighbours_of(bit(square)) | bit(square);
        Bits words[] = {near,
                        displaced(near),
                        line,
                        displaced(line),
                        near | quadrant_of(square),
                        random_next(&random) | 1};
        fputs("{", out);
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            fprintf(out, "0x%" PRIx64 "u,", words[i]);
        fputs("},\n", out);
    }
    fputs("};\n", out);
}

int main(int argc, char **argv) {
    FILE *out = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!out)
        return 1;
    fputs("#include \"order/scorer.h\"\n", out);
    write_digits(out);
    write_squares(out);
    write_views(out);
    int failed = ferror(out);
    return fclose(out) != 0 || failed;
}
