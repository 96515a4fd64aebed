/* A multiset of numbers whose changes can be taken back. Each step costs constant time. */
#ifndef BAG_H
#define BAG_H

#include "spec/spec.h"

typedef struct {
    size_t size;

    struct BagItem *items; /* all that ever went in, in that order */
    uint32_t *members;     /* those that are still there */
    struct BagSlot *slots; /* a hash table: for each value, its members */
    struct BagChange *changes;
    size_t item_count, item_room, member_room, slot_count, slots_used, change_count, change_room;
} Bag;

void bag_free(Bag *bag);
bool bag_has(const Bag *bag, int64_t value);

/* `which` is below its size. */
int64_t bag_member(const Bag *bag, size_t which);

/* The top of a stack, or the front of a queue. It must not be empty. */
int64_t bag_next(const Bag *bag, BagOrder order);

/* Each change is stamped with its cell. Taking what is not there does nothing. */
void bag_put(Bag *bag, int64_t value, size_t cell);
void bag_take(Bag *bag, BagOrder order, int64_t value, size_t cell);

/* Takes back the changes from that cell on. */
void bag_rewind(Bag *bag, size_t cell);

#endif
