/* Built-in kernels find their way to the runtime through a linker section, so that adding one is
 * adding a file. A constructor would not do: it would run AVX-512 code on any CPU. */
#ifndef ACLNN_REGISTRY_H
#define ACLNN_REGISTRY_H

#include "aclnn_kernel.h"

typedef struct {
    const char *name;
    const char *isa;
    aclnn_kernel_fn run;
} kernel_entry;

extern const kernel_entry *const __start_aclnn_kernels[];
extern const kernel_entry *const __stop_aclnn_kernels[];

/* Opens the definition of kernel `name`, whose body reads `launch`. The suffix keeps a name such
 * as abs or exp apart from libc's. */
#define KERNEL(name)                                                                               \
    static const char *name##_kernel(const aclnn_launch *launch);                                  \
    static const kernel_entry name##_entry = {#name, ISA_NAME, name##_kernel};                     \
    static const kernel_entry *const name##_slot __attribute__((used, section("aclnn_kernels"))) = \
        &name##_entry;                                                                             \
    static const char *name##_kernel(const aclnn_launch *launch)

#endif
