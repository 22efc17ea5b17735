/* One pass of the loop engine, as l0op/elementwise/program.py packs it. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { LOOP_MAX_RANK = 32, LOOP_MAX_SOURCES = 24, LOOP_MAX_STEPS = 72 };
enum { OPERATION_INPUTS = 5, OPERATION_CAST = -1 };

/* A pass computes numbered values: its sources, then one for each step. The last is stored in the
 * launch's last operand. Behind this header come the sources, the steps, the shape, each source's
 * strides and the output's strides. Those last are `rank` int64 each, and count elements. */
typedef struct {
    int32_t rank, source_count, step_count, unused;
} loop_params;

typedef struct {
    int32_t dtype;
    int32_t is_constant; /* else it is the launch's next operand */
    uint8_t constant[16];
} loop_source;

typedef struct {
    int32_t operation; /* its number, or OPERATION_CAST */
    int32_t dtype;
    int32_t inputs[OPERATION_INPUTS]; /* the unused ones repeat the first */
    int32_t unused;
} loop_step;

/* -1 if the operation has no form for this compute type. */
int32_t aclnn_rt_operation_number(const char *name, int32_t compute_type);
/* The dtype that it gives. */
int32_t aclnn_rt_operation_result(int32_t number);
