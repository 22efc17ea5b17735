/* What needs no sum over a line runs on the loop engine. */
#include "gates.h"
#include "kernels/elementwise/operation.h"

VECTORS(swi_glu, F32, F32, v_swi_glu(a, b))

/* weight, variance and epsilon; then x, mean, that scale and bias. */
VECTORS(batch_norm_scale, F32, F32, a / v_sqrt(b + c))
VECTORS(batch_norm, F32, F32, (a - b) * c + d)
