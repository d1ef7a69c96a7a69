/*
 * Types. --define builds the file once for each value of a macro, which then appears as a setting
 * in the tables and charts.
 *
 *     boardbench run 13-types.cpp --define KEY=uint8_t,uint32_t,double
 */
#include <boardbench.h>

#include <set>
#include <unordered_set>
#include <vector>

#ifndef KEY
#define KEY uint32_t
#endif

template <class Set> static void time_inserts()
{
    std::vector<KEY> keys(1000);
    Set set;

    for (KEY &key : keys)
        key = static_cast<KEY>(bb_u64() >> 32);
    BB_TIME
    {
        set.insert(keys.begin(), keys.end());
    }
    const size_t distinct = set.size();
    bb_answer(&distinct, sizeof distinct);
    bb_items(keys.size());
    bb_unit("key");
}

BB_BENCH(insert, tree)
{
    time_inserts<std::set<KEY>>();
}

BB_BENCH(insert, hashed)
{
    time_inserts<std::unordered_set<KEY>>();
}
