/* When an experiment has taken enough rounds. */
#ifndef STATS_STOPPING_H
#define STATS_STOPPING_H

#include "stats/statistics.h"

enum { MOST_ROUNDS = 1000 };

struct stop_rule {
    size_t rounds;       /* exactly so many; or 0, to go by the rest */
    double seconds;      /* the budget of each comparison */
    double most_seconds; /* the budget of all the comparisons that stop together; 0 for none */
    bool is_hard;        /* the budget counts even before there are rounds enough for an interval */
    bool corrected;      /* the intervals of all comparisons are to hold together */
    double share;        /* of the comparisons that stop together, how many must be settled */
    /* `threshold` is a share, such as 0.02, and `comparison` an index in the plan. */
    bool (*is_settled)(struct estimate speedup, double threshold, const void *context,
                       size_t comparison);
    const void *context;
    size_t other_comparisons; /* of other experiments, whose intervals are to hold with these */
    /* The slowdown, as a share, that an unsettled comparison must rule out. Until it does, it gets
     * a longer budget. */
    double limit;
};

/* For verdicts that must hold together, and for a ranking. Neither has a budget for a comparison.
 */
extern const struct stop_rule STOP_WHEN_SURE;
extern const struct stop_rule STOP_WHEN_NARROW;

/* Of each interval, in an experiment with that many comparisons. */
struct confidence stopping_confidence(struct stop_rule rule, size_t comparisons);

/* Where some comparisons that stop together stand. */
struct stop_state {
    size_t rounds;
    double seconds;
    size_t turn_rounds; /* that a turn of the placements takes, if more than one */
    size_t comparisons;
    size_t settled;
    size_t unresolved; /* of the others, those that do not rule out the rule's limit */
};

/* Counts a comparison, whose index in the plan is `comparison`, into the state. */
void stopping_count(struct stop_rule rule, struct estimate speedup, double threshold,
                    size_t comparison, struct stop_state *state);

/* From this limit on, a share, nothing has to be ruled out: not even an interval is needed. */
#define NO_LIMIT 10.0

/* Whether the interval of a ratio, new over old, rules out a slowdown of `limit`. */
bool stopping_rules_out(struct estimate ratio, double limit);

/* From 0 to 1, which means that they stop. Below that it is a guess. */
double stopping_fraction(struct stop_rule rule, struct confidence confidence,
                         struct stop_state state);

#endif
