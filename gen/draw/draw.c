#include "draw/draw.h"

#include "case/graph.h"
#include "draw/habit.h"

#include <stdlib.h>
#include <string.h>

typedef enum { ROWS_FREE, ROWS_PERIODIC, ROWS_MIRRORED } Pattern;

/* A loop that is being drawn. */
typedef struct Rows {
    const Node *loop;
    uint64_t row, count;
    uint64_t serial; /* tells one run of a loop from the next */
    const Edge *edges;
    const struct Rows *outer;
} Rows;

typedef struct {
    Habit habit;
    Domain domain;
    bool domain_is_known;
    int64_t sum;
    uint64_t *column;
    uint64_t column_serial;
} FieldState;

typedef struct {
    Case *c;
    const Plan *plan;
    Rng *rng;
    uint64_t salt; /* from which each loop and either takes its own manner for this case */
    uint64_t loops_begun, steps;
    int retrying; /* a repeated row is being drawn again, so habits give way to chance */
    Env env;
    FieldState *fields;
    Buf *error;
} Drawer;

static bool give_up(Drawer *d, size_t at, const char *name, const char *cause) {
    buf_cut(d->error, 0);
    buf_printf(d->error, "%s:%zu: %s %s", d->c->spec->path, spec_line_of(d->c->spec, at), name,
               cause);
    return false;
}

/* Leaves enough of the total for the rows to come, or in some cases only a fair share. */
static void keep_to_total(Drawer *d, const Field *field, const Rows *rows, Domain *domain) {
    int64_t later = 0;
    for (int64_t each = 1; rows; rows = rows->outer) {
        later = expr_apply(OP_ADD, later,
                           expr_apply(OP_MUL, each, (int64_t)(rows->count - rows->row - 1)));
        each = expr_apply(OP_MUL, each, (int64_t)rows->count);
    }
    int64_t left = expr_apply(OP_SUB, expr_eval(field->total, d->env), d->fields[field->id].sum);
    int64_t most = expr_apply(OP_SUB, left, expr_apply(OP_MUL, later, domain->spans[0].low));
    if (d->salt & 1)
        most = left / expr_apply(OP_ADD, later, 1);
    domain_narrow(domain, INT64_MIN, MAX(most, domain->spans[0].low));
}

static bool find_domain(Drawer *d, const Field *field, const Rows *rows, Domain *domain) {
    domain_of(domain, field, d->env);
    for (int i = 0; i < field->mark_count; i++)
        if (field->marks[i].kind == MARK_ONCE)
            domain_remove(domain, field->marks[i].value);
    if (domain->count == 0 || !domain_narrow(domain, INT64_MIN, field->limit))
        return give_up(d, field->at, field->name, "has no value left in its range");
    if (field->total)
        keep_to_total(d, field, rows, domain);
    const Graph *graph = field->counts_edges ? field->counts_edges->graph : NULL;
    if (graph && (graph->vertices->op != OP_FIELD || graph->vertices->field->id < field->id)) {
        int64_t vertices = MIN(expr_eval(graph->vertices, d->env), MAX_VERTICES);
        domain_narrow(domain, graph_fewest_edges(graph, vertices),
                      graph_most_edges(graph, vertices));
    }
    return true;
}

static void keep_small(const Drawer *d, Domain *domain, uint64_t needed) {
    uint64_t reach = MAX(d->plan->max_rank, needed);
    if (domain->last <= reach)
        return;
    uint64_t zero = domain_rank(domain, 0);
    domain_narrow(domain, domain_value(domain, zero - MIN(zero, reach)),
                  domain_value(domain, zero + MIN(domain->last - zero, reach)));
}

/* A size that occurs once is as planned. One in a loop may vary below the plan. */
static int64_t pick_size(Drawer *d, const Field *field, const Domain *domain, const Rows *rows) {
    uint64_t rank = domain_rank(domain, d->plan->size[field->id]);
    if (domain->spans[0].low > field->least && !d->plan->limit_number) {
        uint64_t above_least = (uint64_t)d->plan->size[field->id] - (uint64_t)field->least;
        rank = MAX(rank, rng_upto(d->rng, MIN(above_least / 2, domain->last)));
    }
    uint64_t manner = d->fields[field->id].habit.seed % 4;
    if (rows && rows->count > 1 && (manner >= 2 || d->retrying))
        rank = manner == 2 ? rng_log_upto(d->rng, rank) : rng_upto(d->rng, rank);
    return domain_value(domain, rank + MIN(domain->last - rank, (uint64_t)d->retrying / 4));
}

static bool pick_from_column(Drawer *d, const Node *node, const Rows *rows, Domain *domain,
                             int64_t *value) {
    FieldState *state = &d->fields[node->field->id];
    if (node->distinct && domain->last < rows->count - 1)
        return false;
    if (state->column_serial != rows->serial) {
        free(state->column);
        state->column = xalloc(rows->count, sizeof *state->column);
        state->column_serial = rows->serial;
        habit_column(&state->habit, domain, state->column, rows->count, node->distinct,
                     node->field->sorted, d->rng);
    }
    *value = domain_value(domain, MIN(state->column[rows->row], domain->last));
    return true;
}

static int64_t pick_value(Drawer *d, const Node *node, const Rows *rows, Domain *domain) {
    Habit *habit = &d->fields[node->field->id].habit;
    int64_t value = 0;
    if (rows && (node->distinct || node->field->sorted) && (!d->retrying || node->field->sorted) &&
        pick_from_column(d, node, rows, domain, &value))
        return value;
    if (node->field->is_size)
        return pick_size(d, node->field, domain, rows);
    if (d->retrying)
        return domain_value(domain, rng_upto(d->rng, domain->last));
    if (habit->kind == HABIT_ECHO && d->c->size) {
        value = d->c->cells[rng_upto(d->rng, d->c->size - 1)].value;
        if (domain_has(domain, value))
            return value;
    }
    Spot spot = rows ? (Spot){rows->row, rows->count, rows->outer ? rows->outer->row : 1}
                     : (Spot){0, 1, d->salt};
    return domain_value(domain, habit_next(habit, domain, spot, d->rng));
}

static bool draw_value(Drawer *d, const Node *node, const Rows *rows) {
    const Field *field = node->field;
    FieldState *state = &d->fields[field->id];
    int64_t value = 0;
    if (rows && field->kind == FIELD_INDEX) {
        value = (int64_t)rows->row + 1;
    } else if (rows && rows->edges && field_is_vertex(field)) {
        const Graph *graph = rows->loop->graph;
        value = graph->first_vertex + rows->edges[rows->row].end[field == graph->ends[1]];
    } else {
        if (!state->domain_is_known || d->retrying) {
            if (!find_domain(d, field, rows, &state->domain))
                return false;
            if (!field->is_size && !field->points_into && !d->retrying)
                keep_small(d, &state->domain, rows && node->distinct ? rows->count : 0);
            state->domain_is_known = field->is_fixed && !field->total && !field->is_size &&
                                     !node->distinct && !d->retrying;
        }
        value = pick_value(d, node, rows, &state->domain);
    }
    state->sum = field->total ? expr_apply(OP_ADD, state->sum, value) : 0;
    d->env[field->id] = value;
    case_add(d->c, node, value);
    return true;
}

static bool draw_nodes(Drawer *d, const Node *node, const Rows *rows);

/* Each case enables some of the branches. The required ones also get a row each. */
static int choose_branch(Drawer *d, const Node *either, const Rows *rows) {
    Rng manner = {hash_pair(d->salt, either->id)};
    uint64_t enabled = rng_one_in(&manner, 2) || d->retrying ? UINT64_MAX : rng_next(&manner);
    enabled |= (uint64_t)1 << rng_upto(&manner, (uint64_t)either->branch_count - 1);
    uint64_t from_end = rows && rng_one_in(&manner, 2) ? rng_upto(&manner, rows->count - 1) : 0;
    int which = 0;
    for (const Branch *branch = either->branches; branch; branch = branch->next, which++)
        if (rows && branch->required && rows->count - 1 - rows->row == from_end++ % rows->count)
            return which;
    if (rows && !d->retrying && rng_one_in(&manner, 4)) /* in phases: all of one, then the next */
        return (int)(rows->row * (uint64_t)either->branch_count / rows->count);
    do
        which = (int)rng_upto(d->rng, (uint64_t)either->branch_count - 1);
    while (!(enabled >> which & 1));
    return which;
}

static bool row_is_new(const Drawer *d, const Node *loop, size_t start, Set *seen) {
    bool is_new = !loop->distinct_rows || set_add(seen, case_hash(d->c, start, d->c->size));
    for (size_t at = start; is_new && at < d->c->size; at++) {
        const Node *node = case_node(d->c, at);
        if (node->distinct && node->loop == loop &&
            !(node->kind == NODE_VALUE && node->field->is_fixed))
            is_new = set_add(seen, hash_pair(node->id, case_hash(d->c, at, case_skip(d->c, at))));
    }
    return is_new;
}

static bool draw_unique_row(Drawer *d, const Rows *rows, Set *seen) {
    enum { TRIES = 200 };
    size_t start = d->c->size;
    int outer_retrying = d->retrying;
    bool ok = draw_nodes(d, rows->loop->body, rows);
    while (ok && !row_is_new(d, rows->loop, start, seen)) {
        d->c->size = start;
        if (++d->retrying > TRIES)
            ok = give_up(d, rows->loop->at, "this count",
                         "needs more distinct values than could be found");
        else
            ok = draw_nodes(d, rows->loop->body, rows);
    }
    d->retrying = outer_retrying;
    return ok;
}

static void copy_row(Drawer *d, size_t from, size_t to) {
    Case *c = d->c;
    c->cells = xgrow(c->cells, &c->room, c->size + to - from, sizeof *c->cells);
    memcpy(c->cells + c->size, c->cells + from, (to - from) * sizeof *c->cells);
    c->size += to - from;
}

/* Rows that nothing ties together may repeat with a period, or read the same backwards. */
static bool draw_free_rows(Drawer *d, Rows *rows) {
    const Node *loop = rows->loop;
    Rng manner = {hash_pair(d->salt, loop->id)};
    uint64_t odds = loop->style != LOOP_LINES ? 12 : d->plan->regular ? 3 : 8;
    Pattern pattern = ROWS_FREE;
    if (!loop->rows_vary && !d->retrying && rows->count > 1 && rng_one_in(&manner, odds))
        pattern = rng_one_in(&manner, 4) ? ROWS_MIRRORED : ROWS_PERIODIC;
    uint64_t period = rng_one_in(&manner, 2) ? 1 : 2 + rng_upto(&manner, 1);
    uint64_t drawn = pattern == ROWS_FREE       ? rows->count
                     : pattern == ROWS_MIRRORED ? (rows->count + 1) / 2
                                                : period;
    size_t *starts = pattern == ROWS_FREE ? NULL : xalloc(drawn + 1, sizeof *starts);
    bool ok = true;
    for (; ok && rows->row < rows->count && d->c->size <= MAX_CELLS; rows->row++) {
        if (starts && rows->row <= drawn)
            starts[rows->row] = d->c->size;
        uint64_t source =
            pattern == ROWS_MIRRORED ? rows->count - 1 - rows->row : rows->row % period;
        if (!starts || rows->row < drawn)
            ok = draw_nodes(d, loop->body, rows);
        else
            copy_row(d, starts[source], starts[source + 1]);
    }
    free(starts);
    return ok && (rows->row == rows->count ||
                  give_up(d, loop->at, "this count", "makes a case too large"));
}

static bool draw_ruled_rows(Drawer *d, Rows *rows) {
    const Graph *graph = rows->loop->graph;
    Edge *edges = NULL;
    if (graph) {
        int64_t vertices = expr_eval(graph->vertices, d->env);
        if (vertices < 0 || (int64_t)rows->count < graph_fewest_edges(graph, vertices) ||
            (int64_t)rows->count > graph_most_edges(graph, vertices))
            return give_up(d, rows->loop->at, "this graph",
                           "cannot have that many edges, or that few");
        rows->edges = edges = graph_draw(graph, (size_t)vertices, rows->count, d->rng);
    }
    Set seen = {0};
    bool ok = true;
    for (; ok && rows->row < rows->count; rows->row++)
        ok = draw_unique_row(d, rows, &seen);
    set_free(&seen);
    free(edges);
    return ok;
}

/* A line's first and last blanks would be lost on the way to the program. */
static void replace_outer_spaces(Drawer *d, size_t at, const Field *field) {
    size_t ends[] = {at + 1, d->c->size - 1};
    for (size_t i = 0; i < 2 && at + 1 < d->c->size; i++)
        if (*field->words[d->c->cells[ends[i]].value] == ' ')
            d->c->cells[ends[i]].value = d->c->cells[ends[i]].value == 0;
}

static bool draw_loop(Drawer *d, const Node *loop, const Rows *outer) {
    int64_t count = expr_eval(loop->count, d->env);
    if (count < 0 || count > MAX_CELLS - (int64_t)d->c->size)
        return give_up(d, loop->at, "this count",
                       count < 0 ? "is negative" : "makes a case too large");
    Rows rows = {
        .loop = loop, .count = (uint64_t)count, .serial = ++d->loops_begun, .outer = outer};
    size_t at = case_add(d->c, loop, count);
    if (!(loop->has_rules ? draw_ruled_rows : draw_free_rows)(d, &rows))
        return false;
    case_close(d->c, at);
    if (loop->style == LOOP_STRING)
        replace_outer_spaces(d, at, loop->body->field);
    for (int id = 0; loop->has_rules && id < d->c->spec->field_count; id++) {
        if (d->c->spec->fields[id]->grid == loop) {
            grid_mark(d->c, at, d->c->spec->fields[id], d->rng);
            grid_mirror(d->c, at, d->c->spec->fields[id]);
        }
    }
    return true;
}

static bool draw_nodes(Drawer *d, const Node *node, const Rows *rows) {
    for (bool ok = true; node; node = node->next) {
        if (++d->steps > (size_t)4 * MAX_CELLS)
            ok = give_up(d, node->at, "this line", "makes a case too large");
        else if (node->kind == NODE_VALUE)
            ok = draw_value(d, node, rows);
        else if (node->kind == NODE_LOOP)
            ok = draw_loop(d, node, rows);
        else if (node->kind == NODE_EITHER) {
            int which = choose_branch(d, node, rows);
            size_t at = case_add(d->c, node, which);
            ok = draw_nodes(d, branch_at(node, which)->body, rows);
            case_close(d->c, at);
        }
        if (!ok)
            return false;
    }
    return true;
}

bool draw_once(Case *c, Buf *text, const Plan *plan, Rng *rng, Buf *error) {
    const Spec *spec = c->spec;
    Drawer d = {.c = c, .plan = plan, .rng = rng, .salt = rng_next(rng), .error = error};
    d.fields = xalloc((size_t)spec->field_count, sizeof *d.fields);
    for (int id = 0; id < spec->field_count; id++)
        d.fields[id].habit = habit_choose(rng, plan->regular);
    c->size = 0;
    bool ok = draw_nodes(&d, spec->root, NULL);
    for (int id = 0; id < spec->field_count; id++)
        free(d.fields[id].column);
    free(d.fields);
    if (!ok)
        return false;
    case_write(c, text);
    Buf fault = {0};
    ok = case_read(c, text, &fault);
    if (!ok) {
        buf_cut(error, 0);
        buf_printf(error, "%s: what was drawn is invalid at its line %s", spec->path, fault.data);
    }
    buf_free(&fault);
    return ok;
}

bool draw_case(Case *c, Buf *text, Plan *plan, const Schedule *schedule, uint64_t seed,
               uint64_t number, bool largest, Buf *error) {
    enum { PLANNED_TRIES = 4, TRIES = 400, PATIENCE_IN_CELLS = 4 * MAX_CELLS };
    Rng rng = {hash_pair(seed, number)};
    size_t spent = 0;
    for (uint64_t tries = 0; tries < TRIES && spent < PATIENCE_IN_CELLS;
         tries++, spent += c->size) {
        if (tries >= PLANNED_TRIES)
            plan_within(plan, c->spec, 1 + rng_log_upto(&rng, tries * tries), MAX_DRAWN_CELLS / 64,
                        &rng);
        else if (largest)
            plan_largest(plan, schedule, &rng);
        else
            plan_case(plan, schedule, number, &rng);
        if (draw_once(c, text, plan, &rng, error))
            return true;
    }
    return false;
}

uint32_t must_draw_case(Case *c, Buf *text, const Schedule *schedule, uint64_t seed,
                        uint64_t number, bool largest) {
    static Buf error;
    Plan plan;
    c->spec = schedule->spec;
    if (!draw_case(c, text, &plan, schedule, seed, number, largest, &error))
        die("%s\nNo valid case could be drawn. Check the ranges, and any --limit.", error.data);
    return plan.limit_number;
}
