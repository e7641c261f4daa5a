#pragma once
#include <stdbool.h>

/* The entry of a list of variables that starts with the text, or NULL. */
char **find_variable(char *const *variables, const char *name_and_equals);

/* Takes this library off LD_PRELOAD, until the rank's own process becomes another program. */
void leave_preload_list(void);

/* Whether the program, or a script's interpreter, is sure to run well with this library preloaded. */
bool takes_preload(const char *path);
