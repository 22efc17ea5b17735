/* What the generated entry points in kernels_c/opapi call. All names are static. */
#pragma once
#include "host.h"

typedef struct {
    const char *name;
    int tag;
    /* A handle, a text or an array of floats; null if the argument is absent. */
    const void *pointer;
    int64_t integer; /* for floats, their count, or -1 if `pointer` is a handle */
    double real;
} argument;

#define TENSOR_ARGUMENT(x) {#x, TAG_TENSOR, .pointer = x}
#define LIST_ARGUMENT(x) {#x, TAG_LIST, .pointer = x}
#define SCALAR_ARGUMENT(x) {#x, TAG_SCALAR, .pointer = x}
#define BOOLS_ARGUMENT(x) {#x, TAG_BOOLS, .pointer = x}
#define FLOATS_ARGUMENT(x) {#x, TAG_FLOATS, .pointer = x, .integer = -1}
#define INTS_ARGUMENT(x) {#x, TAG_INTS, .pointer = x}
#define TEXT_ARGUMENT(x) {#x, TAG_STRING, .pointer = x}
#define INT_ARGUMENT(x) {#x, TAG_INT, .integer = (int64_t)x}
#define BOOL_ARGUMENT(x) {#x, TAG_BOOL, .integer = x}
#define FLOAT_ARGUMENT(x) {#x, TAG_FLOAT, .real = x}
#define PLAIN_FLOATS_ARGUMENT(x, count) {#x, TAG_FLOATS, .pointer = x, .integer = (int64_t)count}

aclnnStatus phase_one(const char *api, const argument *arguments, int count,
                      uint64_t *workspaceSize, aclOpExecutor **executor);
aclnnStatus phase_two(const char *api, void *workspace, uint64_t workspaceSize,
                      aclOpExecutor *executor, aclrtStream stream);
/* The plan that holds a one-phase function's answer. The caller releases it. */
aclnnStatus ask_planner(const char *api, const argument *arguments, int count, aclnn_plan **plan);

#define WITHOUT_PARENTHESES(...) __VA_ARGS__

/* Defines both phases of `api`, from its C parameters in parentheses and their *_ARGUMENTs. */
#define TWO_PHASES(api, parameters, ...)                                                           \
    aclnnStatus api##GetWorkspaceSize(WITHOUT_PARENTHESES parameters, uint64_t *workspaceSize,     \
                                      aclOpExecutor **executor) {                                  \
        const argument arguments[] = {__VA_ARGS__};                                                \
        return phase_one(#api, arguments, COUNT_OF(arguments), workspaceSize, executor);           \
    }                                                                                              \
    aclnnStatus api(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,              \
                    aclrtStream stream) {                                                          \
        return phase_two(#api, workspace, workspaceSize, executor, stream);                        \
    }                                                                                              \
    __typeof__(api) api

/* The same for an API whose phase 2 has nothing left to do, and looks at none of its arguments. */
#define ALL_IN_PHASE_ONE(api, parameters, ...)                                                     \
    aclnnStatus api##GetWorkspaceSize(WITHOUT_PARENTHESES parameters, uint64_t *workspaceSize,     \
                                      aclOpExecutor **executor) {                                  \
        const argument arguments[] = {__VA_ARGS__};                                                \
        TRY(phase_one(#api, arguments, COUNT_OF(arguments), workspaceSize, executor));             \
        aclOpExecutor *const planned = *executor;                                                  \
        *executor = NULL;                                                                          \
        TRY(phase_two(#api, NULL, 0, planned, NULL));                                              \
        return aclrtSynchronizeStream(NULL);                                                       \
    }                                                                                              \
    aclnnStatus api(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor,              \
                    aclrtStream stream) {                                                          \
        return (void)workspace, (void)workspaceSize, (void)executor, (void)stream, 0;              \
    }                                                                                              \
    __typeof__(api) api
