/* AscendQuantV2: x * scale + offset. Other roundings come first, and leave the store's exact. */
#include "scaling.h"

INLINE vf32 plain(vf32 x, vf32 scale, vf32 offset, const void *params) {
    (void)params;
    return x * scale + offset;
}

INLINE vf32 unrounded(vf32 x, vf32 scale, vf32 offset, const void *params) {
    return scaled(x, scale, params) + offset;
}

INLINE vf32 whole(vf32 x, vf32 scale, vf32 offset, const void *params) {
    vf32 value = unrounded(x, scale, offset, params);
    int rounding = ((const scaling_params *)params)->rounding;
    if (rounding == ROUND_NEAREST)
        return value;
    return rounding == ROUND_FLOOR  ? v_floor(value)
           : rounding == ROUND_CEIL ? v_ceil(value)
                                    : v_trunc(value);
}

INLINE vf32 hybrid(vf32 x, vf32 scale, vf32 offset, const void *params) {
    return round_hybrid(unrounded(x, scale, offset, params));
}

#define SEGMENT(name, y_dtype, formula)                                                            \
    static void name(const segment *part) {                                                        \
        map_float_segment(part, y_dtype, formula);                                                 \
    }

SEGMENT(to_int8_plainly, DT_INT8, plain)
SEGMENT(to_int8, DT_INT8, whole)
SEGMENT(to_int4, DT_INT4, whole)
SEGMENT(to_e4m3, DT_E4M3, unrounded)
SEGMENT(to_e5m2, DT_E5M2, unrounded)
SEGMENT(to_hifloat8, DT_HIFLOAT8, unrounded)
SEGMENT(to_hifloat8_hybrid, DT_HIFLOAT8, hybrid)

static segment_fn choose_loop(const scaling_params *p) {
    bool nearest = p->rounding == ROUND_NEAREST;
    switch (p->channels.y_dtype) {
    case DT_INT4:
        return to_int4;
    case DT_E4M3:
        return to_e4m3;
    case DT_E5M2:
        return to_e5m2;
    case DT_HIFLOAT8:
        return nearest ? to_hifloat8 : to_hifloat8_hybrid;
    default:
        return nearest && p->scale_order == SCALE_ONCE ? to_int8_plainly : to_int8;
    }
}

KERNEL(ascend_quant) {
    return run_channelwise(launch, choose_loop(launch->params));
}
