#include "support/testing.h"

#include "table/cache.h"

static const Board stored = {0x00ff00ff00ff0000, 0x0000ff00ff00ff00};

enum { INDEX_BITS = 13, EPOCHS = 1 << (INDEX_BITS - BOUND_BITS) };

static Cache *empty_cache(void) {
    static Cache cache;
    assert_true(cache_create(&cache, INDEX_BITS));
    return &cache;
}

static bool holds(Cache *cache, Board board) {
    return cache_probe(cache_key(cache, board), 3) != 3;
}

TEST(a_bound_answers_just_the_questions_on_its_side) {
    Cache *cache = empty_cache();
    CacheKey key = cache_key(cache, stored);
    for (int score = -MAX_SCORE; score <= MAX_SCORE; score += 2)
        for (int side = -1; side <= 1; side += 2) {
            cache_store(key, score, score + side);
            for (int alpha = 1 - MAX_SCORE; alpha < MAX_SCORE; alpha += 2)
                assert_int_equal(cache_probe(key, alpha),
                                 (alpha - score) * side > 0 ? score : alpha);
        }
    cache_destroy(cache);
}

TEST(an_old_bound_stays_gone_when_the_epoch_wraps) {
    Cache *cache = empty_cache();
    cache_store(cache_key(cache, stored), 4, 3);
    assert_true(holds(cache, stored));
    for (int i = 0; i < 3 * EPOCHS; i++) {
        cache_clear(cache);
        assert_false(holds(cache, stored) || holds(cache, (Board){0, 0}));
    }
    cache_destroy(cache);
}

/* Undoes board_hash step by step, which also shows that it is one-to-one. */
static Board board_with_hash(Bits own, uint64_t hash) {
    uint64_t mixed = hash * 0x96de1b173f119089;
    mixed ^= mixed >> 29 ^ mixed >> 58;
    uint64_t from_own = own * 0x9e3779b97f4a7c15;
    Board board = {own, mixed - (from_own >> 32 | from_own << 32)};
    assert_int_equal(board_hash(board), hash);
    return board;
}

TEST(no_other_position_is_taken_for_the_stored_one) {
    Cache *cache = empty_cache();
    cache_store(cache_key(cache, stored), 4, 3);
    uint64_t hash = board_hash(stored);
    assert_true(holds(cache, board_with_hash(stored.own, hash)));
    for (int place = 0; place < 64; place++) {
        assert_false(holds(cache, board_with_hash(stored.own ^ bit(place), hash)));
        assert_false(holds(cache, board_with_hash(stored.own, hash ^ bit(place))));
    }
    cache_destroy(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bound_answers_just_the_questions_on_its_side),
        cmocka_unit_test(an_old_bound_stays_gone_when_the_epoch_wraps),
        cmocka_unit_test(no_other_position_is_taken_for_the_stored_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
