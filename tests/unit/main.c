#include "unit.h"

#include "proc/child.h"

#include <stdlib.h>

int main(void) {
    setenv("DIVERGE_RUN", ".", 1);
    child_setup();
    test_comparison();
    test_confirming();
    test_reading();
    test_scheduling();
    test_searching();
    test_validity();
    return 0;
}
