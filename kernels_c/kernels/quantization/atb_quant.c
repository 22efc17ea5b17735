/* ATB's static quantizers, which compute in float16. float32 has over twice its precision, so one
 * float32 step and a rounding give exactly the float16 step. */
#include "params/atb_quant.h"
#include "channelwise.h"

/* Unlike aclnnQuantize's, the sum is rounded to float16 before it is rounded to an integer. */
INLINE vf32 shift_and_limit(vf32 scaled, vf32 offset, const elewise_quant_params *p) {
    return v_max(v_splat(p->lowest), round_to_float16(round_to_float16(scaled) + offset));
}

INLINE vf32 multiply(vf32 x, vf32 scale, vf32 offset, const void *params) {
    return shift_and_limit(x * scale, offset, params);
}

INLINE vf32 divide(vf32 x, vf32 scale, vf32 offset, const void *params) {
    return shift_and_limit(x / scale, offset, params);
}

INLINE vf32 dequantize(vf32 x, vf32 scale, vf32 offset, const void *params) {
    (void)params;
    return (x - offset) * scale;
}

#define QUANTIZING_SEGMENT(formula)                                                                \
    static void formula##_segment(const segment *part) {                                           \
        const channelwise_params *p = part->params;                                                \
        if (p->x_dtype == DT_FLOAT16)                                                              \
            map_segment(part, DT_FLOAT16, DT_INT8, formula);                                       \
        else                                                                                       \
            map_segment(part, DT_BF16, DT_INT8, formula);                                          \
    }

QUANTIZING_SEGMENT(multiply)
QUANTIZING_SEGMENT(divide)

static void dequantize_segment(const segment *part) {
    map_segment(part, DT_INT8, DT_FLOAT16, dequantize);
}

static float to_float16(float value) {
    return round_to_float16(v_splat(value))[0];
}

static const char *multiply_all(const aclnn_launch *launch, void *y, float factor, void *offset) {
    elewise_quant_params params = *(const elewise_quant_params *)launch->params;
    params.channelwise.scale_dtype = DT_FLOAT;
    void *const operands[] = {launch->operands[0], &factor, offset, y};
    aclnn_launch with_factor = *launch;
    with_factor.params = &params;
    with_factor.operands = operands;
    return run_channelwise(&with_factor, multiply_segment);
}

/* The operands are x and y. */
KERNEL(elewise_quant) {
    const elewise_quant_params *p = launch->params;
    float offset = to_float16(p->offset);
    return multiply_all(launch, launch->operands[1], to_float16(p->scale), &offset);
}

/* The chip divides by several scales, but multiplies by the reciprocal of a single one. */
KERNEL(elewise_quant_per_channel) {
    const channelwise_params *p = launch->params;
    if (p->channels > 1)
        return run_channelwise(launch, divide_segment);
    float scale[LANES];
    load_floats(p->scale_dtype, launch->operands[1], 0, 1, scale);
    float factor = p->x_dtype == DT_FLOAT16 ? to_float16(1.0f / scale[0]) : 1.0f / scale[0];
    return multiply_all(launch, launch->operands[3], factor, launch->operands[2]);
}

KERNEL(elewise_dequant_per_channel) {
    return run_channelwise(launch, dequantize_segment);
}
