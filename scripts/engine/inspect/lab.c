#include "inspect/lab.h"

#include "base/path.h"
#include "proc/child.h"
#include "proc/lifeline.h"
#include "proc/session.h"

#include <stdlib.h>
#include <unistd.h>

bool lab_has_time(const Lab *lab) {
    return child_clock() < lab->deadline && !lifeline_is_cut();
}

/* Each build has a pool of its own, so that its hosts end when it is done with. */
void lab_use(Lab *lab, Program *build) {
    Lineup *lineup = &lab->problem.lineup;
    if (lab->pool && build == lineup->solutions[0])
        return;
    if (lab->pool)
        pool_end(lab->pool);
    lineup->solutions[0] = build;
    lineup->solution_count = lineup->entrant_count = 1;
    lab->pool = build ? pool_create(lineup, lab->problem.jobs) : NULL;
}

Program *lab_build(const Lab *lab, const char *variant, Buf *text) {
    static int made;
    char *name = xformat("edited.%d.%d", (int)getpid(), made++);
    char *path = session_path(name);
    must_write_file(getenv("DIVERGE_RUN"), name, text);
    Program *build = problem_program(lab->given, "solution", lab->solution->file,
                                     xformat("%s=%s", variant, path));
    program_start_build(build);
    free(name);
    free(path);
    buf_free(text);
    return build;
}

Program *lab_build_edited(const Lab *lab, const char *variant, const Edit *edit) {
    Buf text = {0};
    edit_apply(&text, &lab->code, edit);
    return lab_build(lab, variant, &text);
}

void mutants_add(Mutants *mutants, Mutant *mutant) {
    mutants->each = xgrow(mutants->each, &mutants->room, mutants->count + 1, sizeof(Mutant *));
    mutants->each[mutants->count++] = mutant;
}
