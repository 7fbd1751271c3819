/* solver/core/parallel/split.c under the search of solver/core/search/siblings.h. A step holds at most one
 * shared access.
 *
 * The root has two children, and an inner node has two leaves, with any values. Every node is a
 * split. A thread with nothing to do blocks here where the code would spin, so that a hang is an
 * invalid end state. Alerts and offers are only hints, so the model allows any: a thread may or may
 * not review at each poll, and may choose any split that has tasks. There are two cases:
 *
 *   CASE_STOPPED  Two threads and two inner nodes, so a split is reused; a stop comes at any time.
 *   CASE_CROWDED  Three threads, one inner node and a leaf, so a cut can abort an owner and its
 *                 helper. */
#define CASE_STOPPED 1
#define CASE_CROWDED 2

#define NONE 0
#define FAULT_SCORE_USED_AFTER_ABORT 1
#define FAULT_NO_REVIEW_AFTER_SPLIT 2
#define FAULT_OWNER_DOES_NOT_WAIT 3
#define FAULT_JOIN_NOT_ATOMIC 4
#define FAULT_OPENED_BEFORE_FILLED 5
#define FAULT_ABORTED_HELPER_STAYS 6

#if CASE == CASE_STOPPED
#define THREADS 2
#define INNER_NODES 2
#else
#define THREADS 3
#define INNER_NODES 1
#endif

#define TASKS 2
#define OPEN 64
#define ROOT 0
#define OWN_INNER (1 + _pid) /* a thread uses this one split for each of its inner nodes */
#define SPLITS (1 + THREADS)
#define TOP 255

/* A child of the root that is not an inner node has the value of its first leaf. */
#define CHILD_CUTS(node) (leaf_cuts[TASKS * node] || (node < INNER_NODES && leaf_cuts[TASKS * node + 1]))
#define LEAF_CUTS(split, leaf) leaf_cuts[TASKS * context[split] + leaf]
#define TASK_CUTS(split, index) (split == ROOT -> !CHILD_CUTS(index) : LEAF_CUTS(split, index))
#define HAS_TASKS(split) ((helpers[split] & OPEN) && next[split] < TASKS)

bool leaf_cuts[TASKS * TASKS];

byte helpers[SPLITS], next[SPLITS], context[SPLITS];
bool cut[SPLITS];
bool stopped, finished;

/* The nodes on their owners' stacks: the inner ones, then the root. */
bool alive[TASKS + 1], found_cut[TASKS + 1];

inline review_aborts() {
    aborted = stopped;
    aborted = aborted || (current != TOP && cut[current]);
    aborted = aborted || (current != TOP && cut[ROOT])
}

/* A review changes nothing unless there is something to find. */
#define ABORT_IS_DUE (!aborted && (stopped || (current != TOP && (cut[current] || cut[ROOT]))))

inline task_aborted() {
    if
    :: ABORT_IS_DUE -> review_aborts()
    :: skip
    fi
}

/* Leaves `crowded` true if helpers are still inside. */
inline close_split(split) {
    d_step { helpers[split] = helpers[split] & (OPEN - 1); crowded = helpers[split] > 0 }
}

/* A task leaves in `cuts` whether it would cut its split. Only a macro can be given one. */
#define run_tasks(split, index, task) \
    do \
    :: task_aborted(); \
        if \
        :: aborted -> break \
        :: atomic { !aborted && next[split] >= TASKS -> break } \
        :: d_step { !aborted && next[split] < TASKS -> index = next[split]; next[split]++ } \
        fi; \
        task(split, index); \
        task_aborted(); \
        if \
        :: d_step { \
               cuts && (!aborted || FAULT == FAULT_SCORE_USED_AFTER_ABORT) -> \
               assert(alive[context[split]] && TASK_CUTS(split, index)); \
               found_cut[context[split]] = true; cuts = false \
           }; \
            cut[split] = true; \
            close_split(split); \
            crowded = false; \
            break \
        :: else -> d_step { cuts = false; index = 0 } \
        fi \
    od; \
    index = 0

#define join_and_run(split, index, task) \
    if \
    :: d_step { helpers[split] & OPEN || FAULT == FAULT_JOIN_NOT_ATOMIC -> helpers[split]++ }; \
        current = split; \
        review_aborts(); \
        run_tasks(split, index, task); \
        d_step { \
            helpers[split] = helpers[split] - (FAULT != FAULT_ABORTED_HELPER_STAYS || !aborted); \
            current = TOP; aborted = false; chosen = 0 \
        } \
    :: else -> chosen = 0 \
    fi

/* Leaves in `cuts` whether any child cut the node. */
#define split_run(split, node, outer, index, task, help_while_waiting) \
    d_step { \
        alive[node] = true; \
        helpers[split] = (FAULT == FAULT_OPENED_BEFORE_FILLED -> OPEN : helpers[split]) \
    }; \
    context[split] = node; \
    next[split] = 0; \
    cut[split] = false; \
    helpers[split] = (FAULT == FAULT_OPENED_BEFORE_FILLED -> helpers[split] : OPEN); \
    current = split; \
    run_tasks(split, index, task); \
    close_split(split); \
    if \
    :: crowded && FAULT != FAULT_OWNER_DOES_NOT_WAIT -> crowded = false; help_while_waiting() \
    :: else \
    fi; \
    current = outer; \
    if \
    :: FAULT == FAULT_NO_REVIEW_AFTER_SPLIT -> aborted = aborted && !cut[split] \
    :: else -> review_aborts() \
    fi; \
    task_aborted(); \
    d_step { cuts = found_cut[node]; found_cut[node] = false; alive[node] = false }

/* An aborted search returns anything at all. */
inline search_leaf(owner, truth) {
    task_aborted();
    atomic {
        assert(alive[owner]);
        if
        :: cuts = truth
        :: aborted -> cuts = !truth
        fi
    }
}

inline leaf_task(leaf_split, leaf) {
    search_leaf(context[leaf_split], LEAF_CUTS(leaf_split, leaf))
}

inline wait_at_inner_node() {
    helpers[OWN_INNER] == 0
}

inline root_task(root_split, child) {
    if
    :: child < INNER_NODES ->
        split_run(OWN_INNER, child, root_split, leaf_index, leaf_task, wait_at_inner_node)
    :: else -> search_leaf(TASKS, leaf_cuts[TASKS * child])
    fi;
    d_step {
        assert(aborted || cuts == CHILD_CUTS(child)); /* what the table would be given */
        cuts = !cuts
    }
}

/* The choice may be stale by the time of the join. */
#define CHOOSE(split) d_step { split < SPLITS && split != OWN_INNER && HAS_TASKS(split) -> chosen = split }

inline help_at_inner_node() {
    if
    :: CHOOSE(1)
    :: CHOOSE(2)
    :: CHOOSE(3)
    fi;
    join_and_run(chosen, leaf_index, leaf_task)
}

inline help_below_root() {
    do
    :: helpers[ROOT] == 0 -> break
    :: help_at_inner_node()
    od
}

inline draw_leaves() {
    atomic {
        for (leaf_index : 0 .. TASKS + INNER_NODES - 1) {
            if
            :: leaf_cuts[leaf_index] = true
            :: skip
            fi
        }
        leaf_index = 0
    }
}

active [THREADS] proctype thread() {
    byte current = TOP, child_index, leaf_index, chosen;
    bool aborted, cuts, crowded;
    if
    :: _pid == 0 ->
        draw_leaves();
        split_run(ROOT, TASKS, TOP, child_index, root_task, help_below_root);
        assert(!aborted || stopped);
        assert(aborted || cuts == (!CHILD_CUTS(0) || !CHILD_CUTS(1)));
        finished = true
    :: else ->
        do
        :: finished || stopped -> break
        :: HAS_TASKS(ROOT) -> join_and_run(ROOT, child_index, root_task)
        :: help_at_inner_node()
        od
    fi
}

active proctype stopper() {
    if
    :: CASE == CASE_STOPPED -> stopped = true
    :: skip
    fi
}
