/* Operations find their way to the loop engine through a linker section, as kernels do. */
#ifndef ACLNN_OPERATION_REGISTRY_H
#define ACLNN_OPERATION_REGISTRY_H

#include "params/loop.h"

/* Maps dense blocks. `count` is a multiple of LANES, and `output` may be one of the inputs. */
typedef void (*operation_fn)(const char *const inputs[OPERATION_INPUTS], char *output,
                             int64_t count);

typedef struct {
    const char *name, *isa;
    int32_t compute_type, result_type;
    operation_fn run;
} operation_entry;

/* The build for `isa` if there is one, else the portable one, else NULL. */
const operation_entry *find_operation(const char *name, int32_t compute_type, const char *isa);

#endif
