/* The TransQuantParamV2 operator: a scale and an offset in the matrix unit's 64-bit word. */
#include "params/trans_quant_param.h"
#include "kernels/kernel.h"

enum { OFFSET_SHIFT = 37, SIGNED_OUTPUT_SHIFT = 46 };

static uint64_t scale_field(const char *source, bool rounds) {
    uint32_t bits;
    memcpy(&bits, source, sizeof bits);
    uint32_t exponent = bits >> 23 & 0xFF;
    if (rounds && exponent == 0)
        bits &= 0x80000000;
    else if (rounds && exponent != 0xFF)
        bits += 0xFFF + (bits >> 13 & 1);
    return bits & 0xFFFFE000;
}

static uint64_t offset_field(const char *source) {
    float offset;
    memcpy(&offset, source, sizeof offset);
    vf32 clamped = v_min(v_max(v_zero_nans(v_splat(offset)), v_splat(-256)), v_splat(255));
    return (uint64_t)(v_rint_i32(clamped)[0] & 0x1FF) << OFFSET_SHIFT;
}

KERNEL(trans_quant_param) {
    const trans_quant_param_params *p = launch->params;
    const char *scale = launch->operands[0], *offset = launch->operands[1];
    char *words = launch->operands[2];
    for (int64_t i = 0; i < p->count; i++) {
        uint64_t word = scale_field(scale + 4 * i * p->scale_step, p->rounds);
        word |= UINT64_C(1) << SIGNED_OUTPUT_SHIFT;
        if (offset)
            word |= offset_field(offset + 4 * i * p->offset_step);
        memcpy(words + 8 * i, &word, sizeof word);
    }
    return NULL;
}
