/* Dtype sizes and float16 conversions, with CANN's quirks. */
#include <math.h>

#include "descriptors.h"

enum { LARGEST_FLOAT16 = 0x7BFF };

bool is_known_dtype(int64_t dtype) {
    return (dtype >= ACL_FLOAT && dtype <= ACL_UINT8) ||
           (dtype >= ACL_INT16 && dtype <= ACL_STRING) || dtype == ACL_COMPLEX64 ||
           dtype == ACL_COMPLEX128 || dtype == ACL_BF16 || dtype == ACL_INT4 ||
           dtype == ACL_UINT1 || (dtype >= ACL_COMPLEX32 && dtype <= ACL_FLOAT4_E1M2);
}

size_t aclDataTypeSize(aclDataType dataType) {
    switch (dataType) {
    case ACL_DT_UNDEFINED:
    case ACL_STRING:
        return 0;
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_BOOL:
    case ACL_INT4:
    case ACL_UINT1:
    case ACL_HIFLOAT8:
    case ACL_FLOAT8_E5M2:
    case ACL_FLOAT8_E4M3FN:
    case ACL_FLOAT8_E8M0:
        return 1;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16:
        return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_COMPLEX32:
        return 4;
    case ACL_COMPLEX128:
        return 16;
    default:
        return 8;
    }
}

/* In integers, so that the host's rounding mode plays no part. */
aclFloat16 aclFloatToFloat16(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t sign = bits >> 16 & 0x8000, significand = (bits & 0x7FFFFF) | 0x800000;
    int exponent = (int)(bits >> 23 & 0xFF) - 127;
    if (exponent < -25)
        return (aclFloat16)sign;
    int dropped = exponent < -14 ? -1 - exponent : 13;
    uint32_t half = 1u << (dropped - 1);
    uint32_t code = (significand + half - 1 + (significand >> dropped & 1)) >> dropped;
    if (exponent > -14)
        code += (uint32_t)(exponent + 14) << 10;
    return (aclFloat16)(sign | (code < LARGEST_FLOAT16 ? code : LARGEST_FLOAT16));
}

float aclFloat16ToFloat(aclFloat16 value) {
    int exponent = value >> 10 & 31, fraction = value & 1023;
    float size =
        exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : ldexpf((float)fraction, -24);
    return value & 0x8000 ? -size : size;
}
