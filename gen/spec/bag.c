#include "spec/bag.h"

#include "base/hash.h"

#include <stdlib.h>

struct BagItem {
    int64_t value;
    uint32_t place; /* in `members` */
    uint32_t below; /* the member of equal value that went in before it, plus one */
};

struct BagSlot {
    int64_t value;
    uint32_t count;
    uint32_t top; /* its newest member, plus one; not kept for a queue */
    bool is_used;
};

struct BagChange {
    size_t cell;
    uint32_t item;
    bool is_put;
};

void bag_free(Bag *bag) {
    free(bag->items);
    free(bag->members);
    free(bag->slots);
    free(bag->changes);
    *bag = (Bag){0};
}

static struct BagSlot *slot_of(const Bag *bag, int64_t value) {
    size_t at = hash_mix((uint64_t)value) & (bag->slot_count - 1);
    while (bag->slots[at].is_used && bag->slots[at].value != value)
        at = (at + 1) & (bag->slot_count - 1);
    return &bag->slots[at];
}

static void grow_slots(Bag *bag) {
    struct BagSlot *old = bag->slots;
    size_t old_count = bag->slot_count;
    bag->slot_count = MAX(2 * old_count, 16);
    bag->slots = xalloc(bag->slot_count, sizeof *old);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].is_used)
            *slot_of(bag, old[i].value) = old[i];
    free(old);
}

bool bag_has(const Bag *bag, int64_t value) {
    return bag->size && slot_of(bag, value)->count;
}

int64_t bag_member(const Bag *bag, size_t which) {
    return bag->items[bag->members[which]].value;
}

static uint32_t next_item(const Bag *bag, BagOrder order) {
    return order == BAG_QUEUE ? (uint32_t)(bag->item_count - bag->size)
                              : bag->members[bag->size - 1];
}

int64_t bag_next(const Bag *bag, BagOrder order) {
    return bag->items[next_item(bag, order)].value;
}

/* Each of these two undoes the other. */
static void enter(Bag *bag, uint32_t item) {
    struct BagItem *it = &bag->items[item];
    struct BagSlot *slot = slot_of(bag, it->value);
    bag->members = xgrow(bag->members, &bag->member_room, bag->size + 1, sizeof *bag->members);
    if (it->place < bag->size) {
        bag->members[bag->size] = bag->members[it->place];
        bag->items[bag->members[bag->size]].place = (uint32_t)bag->size;
    }
    bag->members[it->place] = item;
    bag->size++;
    bag->slots_used += !slot->is_used;
    *slot = (struct BagSlot){it->value, slot->count + 1, item + 1, true};
}

static void leave(Bag *bag, uint32_t item) {
    const struct BagItem *it = &bag->items[item];
    struct BagSlot *slot = slot_of(bag, it->value);
    uint32_t last = bag->members[--bag->size];
    bag->members[it->place] = last;
    bag->items[last].place = it->place;
    slot->count--;
    slot->top = it->below;
}

static void log_change(Bag *bag, struct BagChange change) {
    bag->changes = xgrow(bag->changes, &bag->change_room, bag->change_count + 1, sizeof change);
    bag->changes[bag->change_count++] = change;
}

void bag_put(Bag *bag, int64_t value, size_t cell) {
    uint32_t item = (uint32_t)bag->item_count++;
    if (2 * bag->slots_used >= bag->slot_count)
        grow_slots(bag);
    bag->items = xgrow(bag->items, &bag->item_room, bag->item_count, sizeof *bag->items);
    bag->items[item] = (struct BagItem){value, (uint32_t)bag->size, slot_of(bag, value)->top};
    enter(bag, item);
    log_change(bag, (struct BagChange){cell, item, true});
}

void bag_take(Bag *bag, BagOrder order, int64_t value, size_t cell) {
    if (order == BAG_ANY ? !bag_has(bag, value) : !bag->size)
        return;
    uint32_t item = order == BAG_ANY ? slot_of(bag, value)->top - 1 : next_item(bag, order);
    leave(bag, item);
    log_change(bag, (struct BagChange){cell, item, false});
}

void bag_rewind(Bag *bag, size_t cell) {
    while (bag->change_count && bag->changes[bag->change_count - 1].cell >= cell) {
        struct BagChange change = bag->changes[--bag->change_count];
        (change.is_put ? leave : enter)(bag, change.item);
        bag->item_count -= change.is_put;
    }
}
