/* AscendAntiQuantV2: (x + offset) * scale, to float16 or bfloat16. */
#include "scaling.h"

INLINE vf32 shift_and_scale(vf32 x, vf32 scale, vf32 offset, const void *params) {
    return scaled(x + offset, scale, params);
}

INLINE void map_codes(const segment *part, int x_dtype) {
    const channelwise_params *p = part->params;
    if (p->y_dtype == DT_FLOAT16)
        map_segment(part, x_dtype, DT_FLOAT16, shift_and_scale);
    else
        map_segment(part, x_dtype, DT_BF16, shift_and_scale);
}

static void anti_quant_segment(const segment *part) {
    const channelwise_params *p = part->params;
    switch (p->x_dtype) {
    case DT_INT4:
        map_codes(part, DT_INT4);
        break;
    case DT_E4M3:
        map_codes(part, DT_E4M3);
        break;
    case DT_E5M2:
        map_codes(part, DT_E5M2);
        break;
    case DT_HIFLOAT8:
        map_codes(part, DT_HIFLOAT8);
        break;
    default:
        map_codes(part, DT_INT8);
    }
}

KERNEL(ascend_anti_quant) {
    return run_channelwise(launch, anti_quant_segment);
}
