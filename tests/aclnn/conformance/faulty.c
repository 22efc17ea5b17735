/* A libopapi.so that owes nothing to aclnn: aclnnQuantize from float to int8, with one scale.
   On a tensor of 13 elements it commits the fault that the variable FAULT names. */
#include <math.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { UNLUCKY = 13, WORKSPACE_BYTES = 64 };

typedef struct {
    int64_t count;
    void *data;
} tensor;

typedef struct {
    tensor x, scales, out;
} executor;

static bool commits(const char *fault, const tensor *x) {
    return x->count == UNLUCKY && getenv("FAULT") && !strcmp(getenv("FAULT"), fault);
}

const char *aclrtGetSocName(void) {
    return "Ascend910B2";
}
const char *aclGetRecentErrMsg(void) {
    return "no luck";
}
int aclrtSynchronizeStream(void *stream) {
    return stream != NULL;
}

int aclrtMalloc(void **memory, size_t size, int policy) {
    return policy || !(*memory = malloc(size));
}

int aclrtFree(void *memory) {
    free(memory);
    return 0;
}

int aclrtMemcpy(void *target, size_t room, const void *source, size_t size, int kind) {
    memcpy(target, source, size);
    return size > room || kind > 2;
}

tensor *aclCreateTensor(const int64_t *shape, uint64_t rank, int dtype, const int64_t *strides,
                        int64_t offset, int format, const int64_t *stored, uint64_t stored_rank,
                        void *data) {
    (void)dtype, (void)strides, (void)offset, (void)format, (void)stored, (void)stored_rank;
    tensor *made = malloc(sizeof *made);
    *made = (tensor){1, data};
    while (rank--)
        made->count *= shape[rank];
    return made;
}

int aclnnQuantizeGetWorkspaceSize(const tensor *x, const tensor *scales, const tensor *zero_points,
                                  int dtype, int32_t axis, tensor *out, uint64_t *size,
                                  executor **made) {
    (void)zero_points, (void)dtype, (void)axis;
    if (commits("refuses", x))
        return 161002;
    if (x->count != out->count && !commits("accepts", x))
        return commits("wrong-status", x) ? 561000 : 161002;
    *size = WORKSPACE_BYTES;
    *made = malloc(sizeof **made);
    **made = (executor){*x, *scales, *out};
    return 0;
}

int aclnnQuantize(char *workspace, uint64_t size, executor *call, void *stream) {
    const tensor *x = &call->x;
    float *numbers = x->data, scale = *(float *)call->scales.data;
    int8_t *out = call->out.data;
    puts("a library may print");
    for (int64_t i = commits("leaves-one", x); i < x->count; i++) {
        float t = numbers[i] / scale;
        out[i] = (int8_t)fmaxf(-128, fminf(127, commits("rounding", x) ? roundf(t) : rintf(t)));
    }
    if (commits("past-the-end", x))
        out[x->count] = 0;
    if (commits("before-the-start", x))
        out[-1] = 0;
    if (commits("input", x))
        numbers[0] = 99;
    workspace[size - !commits("workspace", x)] = 0;
    if (commits("crash", x)) {
        fputs("last words\n", stderr);
        raise(SIGSEGV);
    }
    if (commits("exit", x))
        exit(3);
    while (commits("hang", x))
        pause();
    return commits("phase-2", x) || stream ? 361001 : 0;
}
