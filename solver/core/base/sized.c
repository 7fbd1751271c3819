#include "base/sized.h"

#include <string.h>

enum { LARGEST_STRUCT = 1 << 16 };

static size_t size_of(const void *sized) {
    return *(const size_t *)sized;
}

bool sized_at_least(const void *theirs, size_t first_size) {
    return theirs && size_of(theirs) >= first_size && size_of(theirs) <= LARGEST_STRUCT;
}

bool sized_read_at_least(void *ours, size_t our_size, const void *theirs, size_t first_size) {
    memset(ours, 0, our_size);
    if (theirs) {
        if (!sized_at_least(theirs, first_size))
            return false;
        for (size_t i = our_size; i < size_of(theirs); i++)
            if (((const char *)theirs)[i] != 0)
                return false;
        memcpy(ours, theirs, size_of(theirs) < our_size ? size_of(theirs) : our_size);
    }
    *(size_t *)ours = our_size;
    return true;
}

void sized_write(void *theirs, const void *ours, size_t our_size) {
    size_t their_size = size_of(theirs);
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    if (their_size > our_size)
        memset((char *)theirs + our_size, 0, their_size - our_size);
    *(size_t *)theirs = their_size;
}
