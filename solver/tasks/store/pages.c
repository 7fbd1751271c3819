#include "tasks/store/pages.h"

#include <stdlib.h>
#include <string.h>

/* Places in the file's header, and in a page's. */
enum { PAGE_SIZE_AT = 16, PAGE_COUNT_AT = 28, FIRST_TRUNK_AT = 32, FILE_HEADER = 100 };
enum { FIRST_FREE_BLOCK_AT = 1, CELL_COUNT_AT = 3, CONTENT_AT = 5, FRAGMENTS_AT = 7 };

enum { INNER_INDEX = 2, INNER_TABLE = 5, LEAF_INDEX = 10, LEAF_TABLE = 13 };

/* A longer row would go on in another page. Only an absurd file name makes one. */
enum { USUAL_PAGE_SIZE = 4096, LONGEST_ROW = USUAL_PAGE_SIZE };

static uint64_t big_endian(const uint8_t *bytes, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

/* Reading past the end fails it, and gives zeros. */
typedef struct Cursor {
    const uint8_t *at, *end;
    bool failed;
} Cursor;

/* Of up to 56 bits, which is all that sizes and row numbers need. */
static uint64_t next_varint(Cursor *cursor) {
    uint64_t value = 0;
    for (int i = 0; i < 8 && cursor->at < cursor->end; i++) {
        value = value << 7 | (*cursor->at & 0x7f);
        if (*cursor->at++ < 0x80)
            return value;
    }
    cursor->failed = true;
    return 0;
}

static Cursor next_bytes(Cursor *cursor, uint64_t count) {
    cursor->failed |= count > (uint64_t)(cursor->end - cursor->at);
    const uint8_t *start = cursor->at;
    cursor->at += cursor->failed ? 0 : count;
    return (Cursor){start, cursor->at, cursor->failed};
}

typedef struct RowBuffer {
    FoundRow row;
    int64_t rowid;
    char *text_end;
    char texts[LONGEST_ROW + MAX_COLUMNS + 1];
} RowBuffer;

/* A store has only integers and texts, and a null where the value is the rowid. */
static Cell next_cell(Cursor *values, uint64_t type, RowBuffer *buffer) {
    enum { ROWID = 0, LONGEST_INTEGER = 6, ZERO = 8, ONE = 9, FIRST_TEXT = 13 };
    static const int integer_sizes[] = {0, 1, 2, 3, 4, 6, 8};
    if (type == ROWID || type == ZERO || type == ONE)
        return NUMBER(type == ROWID ? buffer->rowid : type == ONE);
    bool is_text = type >= FIRST_TEXT && type % 2 == 1;
    values->failed |= type > LONGEST_INTEGER && !is_text;
    if (values->failed)
        return NUMBER(0);
    Cursor value =
        next_bytes(values, is_text ? (type - FIRST_TEXT) / 2 : (uint64_t)integer_sizes[type]);
    int size = (int)(value.end - value.at);
    if (!is_text) {
        uint64_t sign = size > 0 ? (uint64_t)1 << (8 * size - 1) : 0;
        return NUMBER((big_endian(value.at, size) ^ sign) - sign);
    }
    char *text = memcpy(buffer->text_end, value.at, (size_t)size);
    text[size] = '\0';
    buffer->text_end += size + 1;
    return TEXT(text);
}

static bool parse_row(Cursor *cursor, bool has_rowid, RowBuffer *buffer) {
    uint64_t size = next_varint(cursor);
    buffer->rowid = has_rowid ? (int64_t)next_varint(cursor) : 0;
    Cursor values = next_bytes(cursor, size);
    Cursor types = values;
    types.end = next_bytes(&values, next_varint(&types)).end;
    FoundRow *row = &buffer->row;
    row->cell_count = 0;
    row->has_rowid = has_rowid;
    buffer->text_end = buffer->texts;
    while (size <= LONGEST_ROW && types.at < types.end && !types.failed && !values.failed &&
           row->cell_count <= MAX_COLUMNS)
        row->cells[row->cell_count++] = next_cell(&values, next_varint(&types), buffer);
    return row->cell_count > 0 && !types.failed && !values.failed && types.at == types.end &&
           values.at == values.end;
}

typedef struct Page {
    const uint8_t *bytes, *header;
    int size;
    RowFinder *finder;
} Page;

/* The size of the intact row at an offset, or 0 if there is none. */
static int row_at(const Page *page, int offset, bool has_rowid, bool take) {
    RowBuffer buffer;
    RowFinder *finder = page->finder;
    Cursor cursor = {page->bytes + min_int(offset, page->size), page->bytes + page->size, false};
    if (!parse_row(&cursor, has_rowid, &buffer) || !finder->recognize(&buffer.row, finder->user))
        return 0;
    if (take)
        finder->take(&buffer.row, finder->user);
    return (int)(cursor.at - page->bytes) - offset;
}

static int header_field(const Page *page, int place) {
    return (int)big_endian(page->header + place, 2);
}

/* What the page's own list of cells leads to. */
typedef struct Listed {
    int cells, intact_bytes;
} Listed;

static Listed follow_pointers(const Page *page, bool take) {
    int type = page->header[0];
    int child_bytes = type == INNER_INDEX ? 4 : 0;
    const uint8_t *pointer = page->header + 8 + child_bytes;
    Listed listed = {0};
    for (; listed.cells < header_field(page, CELL_COUNT_AT) &&
           pointer + 2 <= page->bytes + page->size;
         listed.cells++, pointer += 2) {
        int offset = (int)big_endian(pointer, 2);
        if (offset <= pointer - page->bytes || offset >= page->size)
            break;
        int size = row_at(page, offset + child_bytes, type == LEAF_TABLE, take);
        listed.intact_bytes += size > 0 ? size + child_bytes : 0;
    }
    return listed;
}

static int free_bytes(const Page *page) {
    int bytes = page->header[FRAGMENTS_AT];
    for (int block = header_field(page, FIRST_FREE_BLOCK_AT), last = 0;
         block > last && block + 4 <= page->size && bytes <= page->size;
         last = block, block = (int)big_endian(page->bytes + block, 2))
        bytes += (int)big_endian(page->bytes + block + 2, 2);
    return bytes;
}

/* Tries every offset, and returns how many rows it has found. */
static int comb(const Page *page) {
    int found = 0;
    for (int offset = 0, size; offset < page->size; offset += max_int(size, 1)) {
        size = row_at(page, offset, true, true);
        size = size > 0 ? size : row_at(page, offset, false, true);
        found += size > 0;
    }
    return found;
}

/* Unused space may hold rows that were deleted, so only a damaged page is combed. In a sound one,
 * the intact rows and the free space fill the area of its cells. */
void page_find_rows(const uint8_t *bytes, int size, int header, RowFinder *finder) {
    Page page = {bytes, bytes + header, size, finder};
    int type = page.header[0];
    bool holds_rows = type == INNER_INDEX || type == LEAF_INDEX || type == LEAF_TABLE;
    Listed listed = holds_rows ? follow_pointers(&page, false) : (Listed){0};
    if (holds_rows &&
        listed.intact_bytes + free_bytes(&page) == size - header_field(&page, CONTENT_AT)) {
        follow_pointers(&page, true);
        return;
    }
    int found = comb(&page);
    if (header == 0 && type != INNER_TABLE) /* the first page has only the schema */
        finder->lost += (uint64_t)max_int(listed.cells - found, found == 0);
}

/* Marks the pages on the list of free ones. Each trunk of that list names the next, and some
 * leaves. */
static void mark_free_pages(const Database *file, uint64_t trunk, uint8_t *page, int size,
                            bool *is_free, uint64_t count) {
    while (trunk > 1 && trunk <= count && !is_free[trunk]) {
        database_read_bytes(file, (int64_t)(trunk - 1) * size, page, size);
        uint64_t leaves = big_endian(page + 4, 4);
        if (big_endian(page, 4) > count || 8 + 4 * leaves > (uint64_t)size)
            return;
        is_free[trunk] = true;
        for (uint64_t i = 0; i < leaves; i++) {
            uint64_t leaf = big_endian(page + 8 + 4 * i, 4);
            is_free[leaf <= count ? leaf : 0] = true;
        }
        trunk = big_endian(page, 4);
    }
}

bool file_find_rows(const Database *file, RowFinder *finder) {
    uint8_t header[FILE_HEADER];
    database_read_bytes(file, 0, header, sizeof header);
    int size = (int)big_endian(header + PAGE_SIZE_AT, 2);
    if (size < 512 || (size & (size - 1)) != 0)
        size = USUAL_PAGE_SIZE;
    uint64_t count = (uint64_t)((database_file_size(file) + size - 1) / size);
    uint8_t *page = malloc((size_t)size);
    bool *is_free = page ? calloc(count + 1, sizeof *is_free) : NULL;
    bool allocated = is_free != NULL;
    if (allocated)
        mark_free_pages(file, big_endian(header + FIRST_TRUNK_AT, 4), page, size, is_free, count);
    for (uint64_t number = 1; allocated && number <= count; number++) {
        if (is_free[number])
            continue;
        database_read_bytes(file, (int64_t)(number - 1) * size, page, size);
        page_find_rows(page, size, number == 1 ? FILE_HEADER : 0, finder);
    }
    finder->lost += big_endian(header + PAGE_COUNT_AT, 4) > count; /* its end is cut off */
    free(is_free);
    free(page);
    return allocated;
}
