/* How a built-in kernel tells of bad data, with numbers: it returns what one of these gives. Call
 * them on the kernel's own thread, not in a task, and name the same element on any thread count. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* The run goes on, with a warning once for each `kind`, a literal. Strict mode makes it a fault. */
__attribute__((format(printf, 2, 3))) const char *kernel_warning(const char *kind,
                                                                 const char *format, ...);
/* The run ends with 507035. */
__attribute__((format(printf, 1, 2))) const char *kernel_fault(const char *format, ...);

/* Whether a warning will end the run, so that it is worth looking before anything is written. */
bool kernel_warnings_are_faults(void);

/* Fills in the FOUND_EXTENT of the shape that the plan gives its output. */
void kernel_found_extent(int64_t extent);
