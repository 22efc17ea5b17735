/* The gates, for any kernel that starts with one. */
#pragma once
#include "vector/math.h"

INLINE vf32 v_swi_glu(vf32 gate, vf32 value) {
    return v_silu(gate) * value;
}
