/* A habit is the way in which one field picks its values throughout one case. */
#ifndef HABIT_H
#define HABIT_H

#include "draw/plan.h"
#include "spec/domain.h"

typedef enum {
    HABIT_EQUAL,
    HABIT_MOSTLY_EQUAL,
    HABIT_FEW,
    HABIT_PERIODIC,
    HABIT_WINDOW,
    HABIT_ENDS,
    HABIT_TOP,
    HABIT_BOTTOM,
    HABIT_RISING,
    HABIT_FALLING,
    HABIT_MAGNITUDES,
    HABIT_WINDING, /* in a grid, one value snakes between walls of another */
    HABIT_ECHO,    /* of a value earlier in the case; draw.c finds one */
    HABIT_UNIFORM,
    /* Only a patterned case has these. */
    HABIT_RUNS,    /* a few values in turn, each several times over */
    HABIT_STRIDES, /* a progression; in a grid, along rows and columns both */
    HABIT_MOTIFS,  /* a few short words of a few values, one after another */
    /* Only genes give these, which are for hash tables. */
    HABIT_MULTIPLES, /* of a bucket count */
    HABIT_PROBES, /* they fill the slots that one key tries in a Python dict, and then it comes */
} HabitKind;

typedef struct {
    HabitKind kind;
    uint64_t seed;  /* of its favourite values */
    uint64_t width; /* of the window, the period or the few */
    uint64_t drawn;
    uint64_t piece, left; /* the run or motif in hand, and how much of it is to come */
} Habit;

Habit habit_choose(Rng *rng, const Plan *plan);
Habit habit_of_gene(uint64_t gene);

/* A value's place: at `row` of the `rows` of the innermost loop, and `outer_row` of the next. */
typedef struct {
    uint64_t row, rows, outer_row;
} Spot;

/* The next value's rank. */
uint64_t habit_next(Habit *habit, const Domain *domain, Spot spot, Rng *rng);

/* Rising ranks for a whole column of `rows`. If they are distinct, the domain must have enough. */
void habit_column(Habit *habit, const Domain *domain, uint64_t *ranks, size_t rows, bool distinct,
                  Rng *rng);

/* Puts them in that order (1 or -1), or with 0 in the habit's own. */
void habit_arrange(const Habit *habit, uint64_t *ranks, size_t rows, int order, Rng *rng);

#endif
