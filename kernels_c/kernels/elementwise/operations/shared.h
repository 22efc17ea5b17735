/* What the files of operations share. */
#ifndef ACLNN_OPERATIONS_SHARED_H
#define ACLNN_OPERATIONS_SHARED_H

#include <complex.h>
#include <math.h>

#include "kernels/elementwise/operation.h"
#include "vector/math.h"

/* One expression for FLOAT and DOUBLE, where operators are all that it needs. */
#define FLOATS(name, ...)                                                                          \
    VECTORS(name, F32, F32, __VA_ARGS__)                                                           \
    VECTORS(name, F64, F64, __VA_ARGS__)

/* As INTEGERS, for operations that the chip lacks for UINT64. */
#define SIGNED(name, ...)                                                                          \
    SCALARS(name, I32, I32, __VA_ARGS__)                                                           \
    SCALARS(name, I64, I64, __VA_ARGS__)

#endif
