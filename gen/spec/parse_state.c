/* Conditions and bags: what depends on the input so far. */
#include "spec/parse.h"

#include "base/text.h"

/* With no text, it is what stands from `at` to here. */
Condition *parse_add_condition(Parser *p, Condition **list, Expr *holds, size_t at,
                               const char *text) {
    size_t size = MIN(p->at - at, strcspn(p->spec->text + at, "\n"));
    while (size && is_blank(p->spec->text[at + size - 1]))
        size--;
    while (*list)
        list = &(*list)->next;
    *list = lex_alloc(p, sizeof **list);
    **list = (Condition){
        .holds = holds, .at = at, .text = text ? text : lex_copy(p, p->spec->text + at, size)};
    return *list;
}

Condition *parse_condition(Parser *p) {
    size_t at = p->at;
    p->in_condition = true;
    Expr *holds = expr_parse_condition(p);
    p->in_condition = false;
    if (holds->op == OP_NUMBER ? holds->least != holds->most || (uint64_t)holds->number > 1
                               : holds->op < OP_LESS)
        lex_fail(p, at, "expected a comparison, as in x + y <= n");
    Condition *list = NULL;
    return parse_add_condition(p, &list, holds, at, NULL);
}

/* The id of the last node that the expression needs. A bag's size needs all that came before. */
static uint32_t last_needed(const Expr *expr) {
    if (!expr)
        return 0;
    uint32_t own = !expr->field ? 0 : expr->op == OP_BAG_SIZE ? UINT32_MAX : expr->field->node->id;
    uint32_t left = last_needed(expr->left);
    uint32_t right = last_needed(expr->right);
    return MAX(own, MAX(left, right));
}

/* Each part of an `and` goes on the earliest node that settles it. There it can be met by changing
 * one value, before anything has come to depend on that. */
static void attach(Parser *p, const Chain *chain, const Condition *whole, Expr *part) {
    if (part->op == OP_AND) {
        attach(p, chain, whole, part->left);
        attach(p, chain, whole, part->right);
        return;
    }
    uint32_t needed = last_needed(part);
    Node *node = chain->first;
    while (node->next && (node->next->id <= needed ||
                          (node->kind == NODE_VALUE && node->field->kind == FIELD_LENGTH)))
        node = node->next;
    parse_add_condition(p, &node->conditions, part, whole->at, whole->text);
}

static Field *add_hidden(Parser *p, Chain *chain, FieldKind kind, const char *name, size_t at) {
    Field *field = parse_new_field(p, kind, name, at);
    parse_set_range(p, field, expr_number(p, 0), expr_number(p, 0));
    parse_add_value(p, chain, field)->is_kept = true;
    return field;
}

static void parse_bag(Parser *p, Chain *chain, BagOrder order) {
    size_t at = p->at;
    const char *name = lex_name(p);
    if (!name)
        lex_fail(p, at, "expected a name for it");
    Field *bag = add_hidden(p, chain, FIELD_BAG, name, at);
    bag->bag_order = order;
    parse_make_visible(p, bag);
    p->spec->has_bags = true;
}

static Field *expect_bag(Parser *p) {
    Field *bag = expr_take_bag(p);
    if (!bag)
        lex_fail(p, p->at,
                 "expected the name of a bag, a stack or a queue that an earlier line declares");
    return bag;
}

/* statement = "where" condition | ("bag" | "stack" | "queue" | "drop") NAME */
bool parse_statement(Parser *p, Chain *chain) {
    size_t at = p->at;
    if (lex_opens_line(p, "where")) {
        const Condition *whole = parse_condition(p);
        if (!chain->first)
            lex_fail(
                p, at,
                "'where' comes after the fields that it is about; for a branch, write 'or when'");
        attach(p, chain, whole, whole->holds);
    } else if (lex_opens_line(p, "bag")) {
        parse_bag(p, chain, BAG_ANY);
    } else if (lex_opens_line(p, "stack")) {
        parse_bag(p, chain, BAG_STACK);
    } else if (lex_opens_line(p, "queue")) {
        parse_bag(p, chain, BAG_QUEUE);
    } else if (lex_opens_line(p, "drop")) {
        Field *bag = expect_bag(p);
        if (bag->bag_order == BAG_ANY)
            lex_fail(p, at, "a bag has no next member to drop; declare it as a stack or a queue");
        Field *drop = add_hidden(p, chain, FIELD_DROP, "drop", at);
        drop->from = bag;
        drop->membership = MEMBER_OUT_OF;
    } else {
        return false;
    }
    lex_end_line(p);
    return true;
}

/* Before a range, these words may be the names of fields, so they count only before a bag's. */
static Membership take_membership(Parser *p, bool has_range, Field **bag) {
    size_t at = p->at;
    Membership membership = MEMBER_FREE;
    if (lex_keyword(p, "in"))
        membership = MEMBER_IN;
    else if (lex_keyword(p, "out"))
        membership = lex_keyword(p, "of") ? MEMBER_OUT_OF : MEMBER_FREE;
    else if (lex_keyword(p, "not"))
        membership = lex_keyword(p, "in") ? MEMBER_NOT_IN : MEMBER_FREE;
    if (membership != MEMBER_FREE)
        *bag = has_range || membership != MEMBER_IN ? expect_bag(p) : expr_take_bag(p);
    p->at = *bag ? p->at : at;
    return *bag ? membership : MEMBER_FREE;
}

/* membership = ("into" | "in" | "out" "of" | "not" "in") NAME */
bool parse_membership(Parser *p, Field *field) {
    size_t at = p->at;
    bool has_range = field->range_count;
    Field *bag = NULL;
    Membership membership = take_membership(p, has_range, &bag);
    if (!bag && !(has_range && lex_keyword(p, "into")))
        return false;
    Field **slot = bag ? &field->from : &field->into;
    bag = bag ? bag : expect_bag(p);
    if (*slot || field->words)
        lex_fail(p, at, "a number may go into one bag, and name one; letters and words cannot");
    if (!has_range && membership == MEMBER_NOT_IN)
        lex_fail(p, at, "a range must come first, as in x: 1..9 not in %s", bag->name);
    if (!has_range) {
        field->decimals = bag->decimals;
        parse_set_range(p, field, expr_number(p, INT64_MIN), expr_number(p, INT64_MAX));
    }
    if (bag->first_named_at && bag->decimals != field->decimals)
        lex_fail(p, at, "all the numbers of one bag must have as many decimals");
    bag->first_named_at = at;
    bag->decimals = field->decimals;
    *slot = bag;
    field->membership = membership == MEMBER_FREE ? field->membership : membership;
    field->node->is_kept = true;
    return true;
}
