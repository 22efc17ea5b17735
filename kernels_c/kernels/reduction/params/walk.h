#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { WALK_MAX_RANK = 8, WALK_ROW_BYTES = 4096 };

/* Strides count elements: of the input x, and of every output y. */
typedef struct {
    int64_t size, x_stride, y_stride;
} walk_axis;

/* A view as lines, one for each index of the kept axes, of `steps` elements each: one for each
 * index of the reduced axes. Up to `width` neighbours on kept[lane] make a group, which is one
 * thread's work. l0op/reduction/walk.py chooses all of this. */
typedef struct {
    walk_axis kept[WALK_MAX_RANK], reduced[WALK_MAX_RANK];
    int32_t kept_rank, reduced_rank, lane;
    int64_t steps, width, groups;
    /* Whether lines are best taken one by one. If not, vectors should run across a group's. */
    bool along;
} walk;
