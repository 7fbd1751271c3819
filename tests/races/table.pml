/* One slot of solver/core/table/table.h, with two writers and a reader. A step is one atomic access.
 *
 * The three words are written, and read, in any order. So the model keeps only the four orderings
 * that the code's acquires and releases give, and each of four faults takes one of them away. */
#define NONE 0
#define FAULT_NO_SECOND_LOOK 1
#define FAULT_ODD_SEQUENCE_ACCEPTED 2
#define FAULT_CLAIM_NOT_ATOMIC 3
#define FAULT_WORD_STORED_BEFORE_CLAIM 4
#define FAULT_WORD_STORED_AFTER_RELEASE 5
#define FAULT_WORD_LOADED_BEFORE_FIRST_LOOK 6
#define FAULT_WORD_LOADED_AFTER_SECOND_LOOK 7

#define STORES 2

/* Each of the three words holds the number of the position that it belongs to. */
#define WHOLE(words) (words[OWN] == words[OTHER] && words[OWN] == words[ENTRY])
#define OWN 0
#define OTHER 1
#define ENTRY 2

byte sequence;
byte slot[3];

inline draw_position() {
    if
    :: words[OWN] = 1
    :: words[OWN] = 2
    fi;
    words[OTHER] = words[OWN];
    words[ENTRY] = words[OWN]
}

/* Copies those words that `pending` still lists; with `may_stop`, perhaps not all of them. */
#define copy_words(to, from, may_stop) \
    do \
    :: atomic { pending & 1 -> to[OWN] = from[OWN]; pending = pending & ~1 } \
    :: atomic { pending & 2 -> to[OTHER] = from[OTHER]; pending = pending & ~2 } \
    :: atomic { pending & 4 -> to[ENTRY] = from[ENTRY]; pending = pending & ~4 } \
    :: !pending || may_stop -> break \
    od

inline claim() {
    if
    :: FAULT == FAULT_CLAIM_NOT_ATOMIC ->
        claimed = sequence == seen;
        sequence = (claimed -> seen + 1 : sequence)
    :: else -> atomic { claimed = sequence == seen; sequence = (claimed -> seen + 1 : sequence) }
    fi
}

active [2] proctype writer() {
    byte words[3], seen, pending, stores;
    bool claimed;
    for (stores : 1 .. STORES) {
        atomic {
            draw_position();
            pending = 7;
            claimed = false
        }
        seen = sequence;
        if
        :: seen % 2 == 0 && FAULT == FAULT_WORD_STORED_BEFORE_CLAIM ->
            copy_words(slot, words, true);
            claim()
        :: seen % 2 == 0 -> claim()
        :: else
        fi;
        if
        :: claimed ->
            /* The old entry may be merged with the new one, so it must be whole. */
            assert(pending != 7 || WHOLE(slot));
            copy_words(slot, words, FAULT == FAULT_WORD_STORED_AFTER_RELEASE);
            sequence = seen + 2;
            copy_words(slot, words, false)
        :: else
        fi
    }
}

active proctype reader() {
    byte words[3], first, second, pending = 7;
    if
    :: FAULT == FAULT_WORD_LOADED_BEFORE_FIRST_LOOK -> copy_words(words, slot, true)
    :: else
    fi;
    first = sequence;
    copy_words(words, slot, FAULT == FAULT_WORD_LOADED_AFTER_SECOND_LOOK);
    second = (FAULT == FAULT_NO_SECOND_LOOK -> first : sequence);
    copy_words(words, slot, false);
    if
    :: second == first && (first % 2 == 0 || FAULT == FAULT_ODD_SEQUENCE_ACCEPTED) ->
        assert(WHOLE(words))
    :: else
    fi
}
