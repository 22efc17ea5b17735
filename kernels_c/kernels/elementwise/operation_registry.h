/* Operations find their way to the loop engine through a linker section, as kernels do. */
#ifndef ACLNN_OPERATION_REGISTRY_H
#define ACLNN_OPERATION_REGISTRY_H

#include "params/loop.h"

/* Maps dense blocks. `count` is a multiple of LANES, and `output` may be one of the inputs. */
typedef void (*operation_fn)(const char *const inputs[OPERATION_INPUTS], char *output,
                             int64_t count);

enum { BUILD_portable, BUILD_avx2, BUILD_avx512, BUILD_neon, BUILD_COUNT };

typedef struct {
    const char *name;
    int32_t build, compute_type, result_type;
    /* An entry brings its own build. At load, the portable entry gathers all the others. */
    operation_fn builds[BUILD_COUNT];
} operation_entry;

/* The portable build stands in for one that the operation lacks. */
operation_fn find_operation(int32_t number, int build);

#endif
