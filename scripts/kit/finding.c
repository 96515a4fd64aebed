/* Boils a sanitizer's report down to what happened and where. */
#include "kit.h"

#include "base/escape.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void add_until(Buf *out, const char *text, const char *stop) {
    size_t size = strcspn(text, "\n");
    const char *found = strstr(text, stop);
    escape_terminal(out, text, MIN(found ? MIN(size, (size_t)(found - text)) : size, 200));
    buf_add_byte(out, '\n');
}

static const char *add_cause(Buf *out, const char *report) {
    const char *undefined = strstr(report, ": runtime error: ");
    const char *assertion = strstr(report, ": Assertion '");
    const char *address = strstr(report, "ERROR: AddressSanitizer: ");
    if (undefined) {
        add_until(out, undefined + strlen(": runtime error: "), "\n");
    } else if (assertion) {
        buf_add_text(out, "the standard library's check failed: ");
        add_until(out, assertion + strlen(": Assertion "), " failed");
    } else {
        add_until(out, address ? address + strlen("ERROR: AddressSanitizer: ") : "", " on ");
    }
    const char *start = undefined ? undefined : address ? address : report;
    while (start > report && start[-1] != '\n')
        start--;
    return start;
}

/* We compile with absolute paths, and the runtimes were built with relative ones. */
static bool is_library(const char *line) {
    return (*line != '/' && !strstr(line, " /")) || strstr(line, "/usr/") ||
           strstr(line, "/build/") || strstr(line, "/include/c++/");
}

/* Adds the file's last name and the line, if the text has a FILE:LINE in it. */
static bool add_place(Buf *out, const char *line) {
    for (const char *colon = line; (colon = strchr(colon, ':')); colon++) {
        const char *name = colon;
        while (name > line && name[-1] != '/' && name[-1] != ' ')
            name--;
        if (!is_digit(colon[1]) || !memchr(name, '.', (size_t)(colon - name)))
            continue;
        escape_terminal(out, name, (size_t)(colon - name));
        buf_printf(out, "\n%ld\n", strtol(colon + 1, NULL, 10));
        return true;
    }
    return false;
}

/* finding REPORT: the cause; then, if a frame shows them, the user's file and the line. */
int kit_finding(char **operands, Buf *out) {
    static Buf report;
    must_read_file(operands[0], MEGABYTE, &report);
    for (size_t at = 0; at < report.size; at++)
        report.data[at] = (char)(report.data[at] ? report.data[at] : ' ');
    char *rest = report.data + (add_cause(out, report.data) - report.data);
    for (const char *line = strtok(rest, "\n"); line; line = strtok(NULL, "\n"))
        if ((strstr(line, "diverge_source.") || !is_library(line)) && add_place(out, line))
            break;
    return 0;
}
