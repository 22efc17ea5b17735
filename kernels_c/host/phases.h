/* What the generated entry points in kernels_c/opapi call. All names are static. */
#pragma once
#include "host.h"

typedef struct {
    const char *name;
    int tag;
    /* A handle, a text or an array of floats; null if the argument is absent. */
    const void *pointer;
    int64_t integer;
    double real;
} argument;

#define TENSOR_ARGUMENT(x) {#x, TAG_TENSOR, .pointer = x}
#define INTS_ARGUMENT(x) {#x, TAG_INTS, .pointer = x}
#define TEXT_ARGUMENT(x) {#x, TAG_STRING, .pointer = x}
#define INT_ARGUMENT(x) {#x, TAG_INT, .integer = (int64_t)x}
#define BOOL_ARGUMENT(x) {#x, TAG_BOOL, .integer = x}
#define FLOAT_ARGUMENT(x) {#x, TAG_FLOAT, .real = x}
#define FLOATS_ARGUMENT(x, count) {#x, TAG_FLOATS, .pointer = x, .integer = (int64_t)count}

aclnnStatus phase_one(const char *api, const argument *arguments, int count,
                      uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus phase_two(const char *api, void *workspace, uint64_t workspaceSize,
                      aclOpExecutor *executor, aclrtStream stream);
/* The plan that holds a one-phase function's answer. The caller releases it. */
aclnnStatus ask_planner(const char *api, const argument *arguments, int count, aclnn_plan **plan);
