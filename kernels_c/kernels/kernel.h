/* All that a built-in kernel includes, besides its own parameter block. Each .c file in this folder
 * is compiled once for each instruction set, so everything in it must be static. */
#ifndef ACLNN_BUILTIN_KERNEL_H
#define ACLNN_BUILTIN_KERNEL_H

#include <stddef.h>

#include "kernels/registry.h"
#include "vector/block.h"

/* Elements of streaming work that are worth another thread; a multiple of every BLOCK. */
enum { ELEMENTWISE_GRAIN = 65536 };

#endif
