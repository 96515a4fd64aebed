/* The engine's side of the user's commands. Each reads the problem's description from the scratch
 * folder, and writes records to stdout. */
#ifndef COMMANDS_H
#define COMMANDS_H

void hunt_command(void);

/* rerun.c */
void replay_command(void);
void regress_command(void);

/* given.c: the commands about one input or one case. */
void shrink_command(void);
void check_command(void);
void gen_command(void);
void list_command(void);

#endif
