/* All that a built-in kernel includes, besides its own parameter block. Each .c file in this folder
 * is compiled once for each instruction set, so all in it is static or named FOR_THIS_ISA. */
#ifndef ACLNN_BUILTIN_KERNEL_H
#define ACLNN_BUILTIN_KERNEL_H

#include <stddef.h>

#include "kernels/registry.h"
#include "vector/block.h"

/* The name of this instruction set's build of a function that files share. */
#if defined(ACLNN_ISA_avx512)
#define FOR_THIS_ISA(name) name##_avx512
#elif defined(ACLNN_ISA_avx2)
#define FOR_THIS_ISA(name) name##_avx2
#elif defined(ACLNN_ISA_neon)
#define FOR_THIS_ISA(name) name##_neon
#else
#define FOR_THIS_ISA(name) name##_portable
#endif

/* Elements of streaming work that are worth another thread; a multiple of every BLOCK. */
enum { ELEMENTWISE_GRAIN = 65536 };

#endif
