#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Dense matrices. Row i is cut before column i + border, and one side of the cut is kept. */
typedef struct {
    int64_t matrices, rows, columns, element_size, border;
    bool keeps_left;
} triangle_params;
