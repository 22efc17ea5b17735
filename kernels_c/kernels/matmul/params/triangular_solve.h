#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Dense float64 or complex128: b and x are (batches, size, columns), and a (batches, size, size).
 * `upper` describes a as it is stored. */
typedef struct {
    int64_t batches, size, columns;
    bool is_complex, upper, adjoint, unit_diagonal;
} triangular_solve_params;
