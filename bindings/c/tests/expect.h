// Assertions that end the program and name their line.

#pragma once

#include <greenroom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == GR_OK)
#define FAILS(call, status, words) EXPECT((call) == (status) && strstr(gr_last_error(), words))

static inline void expect(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\nThe last error was: %s\n", file, line, condition, gr_last_error());
        _Exit(EXIT_FAILURE);
    }
}
