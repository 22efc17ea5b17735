/* What stands behind the handles of aclnn/acl_meta.h. */
#pragma once
#include "host.h"

typedef struct {
    aclnn_descriptor layout;
    int64_t *dims; /* owns the layout's three arrays */
    char *data;
    uint64_t revision; /* counts the caller's changes to the layout */
} host_tensor;

/* A scalar, an array, or a list of handles. */
typedef struct {
    uint64_t count;
    max_align_t items[];
} host_array;

/* tensors.c */
/* Copies `layout`, whose strides may be null for row-major. False without memory. */
bool set_layout(host_tensor *tensor, const aclnn_descriptor *layout);
void free_tensor(host_tensor *tensor);
/* A copy that a C++ caller releases with delete[], and a C caller with free. */
int32_t hand_over_dims(const char *api, const int64_t *dims, int64_t count, int64_t **copy,
                       uint64_t *copy_count);

/* numbers.c */
bool is_known_dtype(int64_t dtype);
