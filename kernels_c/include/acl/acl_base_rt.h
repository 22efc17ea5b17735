/* Handles, status codes, dtypes and formats. */
#ifndef ACLNN_ACL_ACL_BASE_RT_H
#define ACLNN_ACL_ACL_BASE_RT_H

/* Programs written for CANN count on getting all of these. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
#include <cstdint>
#include <cstdlib>
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define ACL_FUNC_VISIBILITY __attribute__((visibility("default")))

typedef int aclError;
typedef uint16_t aclFloat16;
typedef void *aclrtStream;
typedef void *aclrtEvent;
typedef void *aclrtContext;

/* In both languages, a constant of type int that can label a case. */
#ifdef __cplusplus
#define ACL_DEFINE_CODE(name, value) static const int name = value
#else
#define ACL_DEFINE_CODE(name, value) enum { name = value }
#endif

ACL_DEFINE_CODE(ACL_SUCCESS, 0);
ACL_DEFINE_CODE(ACL_ERROR_NONE, 0);
ACL_DEFINE_CODE(ACL_ERROR_INVALID_PARAM, 100000);
ACL_DEFINE_CODE(ACL_ERROR_UNINITIALIZE, 100001);
ACL_DEFINE_CODE(ACL_ERROR_REPEAT_INITIALIZE, 100002);
ACL_DEFINE_CODE(ACL_ERROR_INVALID_FILE, 100003);
ACL_DEFINE_CODE(ACL_ERROR_PARSE_FILE, 100006);
ACL_DEFINE_CODE(ACL_ERROR_UNSUPPORTED_DATA_TYPE, 100026);
ACL_DEFINE_CODE(ACL_ERROR_FORMAT_NOT_MATCH, 100027);
ACL_DEFINE_CODE(ACL_ERROR_REPEAT_FINALIZE, 100037);
ACL_DEFINE_CODE(ACL_ERROR_BAD_ALLOC, 200000);
ACL_DEFINE_CODE(ACL_ERROR_API_NOT_SUPPORT, 200001);
ACL_DEFINE_CODE(ACL_ERROR_INVALID_DEVICE, 200002);
ACL_DEFINE_CODE(ACL_ERROR_MEMORY_ADDRESS_UNALIGNED, 200003);
ACL_DEFINE_CODE(ACL_ERROR_RESOURCE_NOT_MATCH, 200004);
ACL_DEFINE_CODE(ACL_ERROR_INVALID_RESOURCE_HANDLE, 200005);
ACL_DEFINE_CODE(ACL_ERROR_FEATURE_UNSUPPORTED, 200006);
ACL_DEFINE_CODE(ACL_ERROR_STORAGE_OVER_LIMIT, 300000);
ACL_DEFINE_CODE(ACL_ERROR_INTERNAL_ERROR, 500000);
ACL_DEFINE_CODE(ACL_ERROR_FAILURE, 500001);
ACL_DEFINE_CODE(ACL_ERROR_GE_FAILURE, 500002);
ACL_DEFINE_CODE(ACL_ERROR_RT_FAILURE, 500003);
ACL_DEFINE_CODE(ACL_ERROR_DRV_FAILURE, 500004);

typedef enum aclDataType {
    ACL_DT_UNDEFINED = -1,
    ACL_FLOAT = 0,
    ACL_FLOAT16 = 1,
    ACL_INT8 = 2,
    ACL_INT32 = 3,
    ACL_UINT8 = 4,
    ACL_INT16 = 6,
    ACL_UINT16 = 7,
    ACL_UINT32 = 8,
    ACL_INT64 = 9,
    ACL_UINT64 = 10,
    ACL_DOUBLE = 11,
    ACL_BOOL = 12,
    ACL_STRING = 13,
    ACL_COMPLEX64 = 16,
    ACL_COMPLEX128 = 17,
    ACL_BF16 = 27,
    ACL_INT4 = 29,
    ACL_UINT1 = 30,
    ACL_COMPLEX32 = 33,
    ACL_HIFLOAT8 = 34,
    ACL_FLOAT8_E5M2 = 35,
    ACL_FLOAT8_E4M3FN = 36,
    ACL_FLOAT8_E8M0 = 37,
    ACL_FLOAT6_E3M2 = 38,
    ACL_FLOAT6_E2M3 = 39,
    ACL_FLOAT4_E2M1 = 40,
    ACL_FLOAT4_E1M2 = 41
} aclDataType;

typedef enum aclFormat {
    ACL_FORMAT_UNDEFINED = -1,
    ACL_FORMAT_NCHW = 0,
    ACL_FORMAT_NHWC = 1,
    ACL_FORMAT_ND = 2,
    ACL_FORMAT_NC1HWC0 = 3,
    ACL_FORMAT_FRACTAL_Z = 4,
    ACL_FORMAT_NC1HWC0_C04 = 12,
    ACL_FORMAT_HWCN = 16,
    ACL_FORMAT_NDHWC = 27,
    ACL_FORMAT_FRACTAL_NZ = 29,
    ACL_FORMAT_NCDHW = 30,
    ACL_FORMAT_NDC1HWC0 = 32,
    ACL_FRACTAL_Z_3D = 33,
    ACL_FORMAT_NC = 35,
    ACL_FORMAT_NCL = 47,
    ACL_FORMAT_FRACTAL_NZ_C0_16 = 50,
    ACL_FORMAT_FRACTAL_NZ_C0_32 = 51,
    ACL_FORMAT_FRACTAL_NZ_C0_2 = 52,
    ACL_FORMAT_FRACTAL_NZ_C0_4 = 53,
    ACL_FORMAT_FRACTAL_NZ_C0_8 = 54
} aclFormat;

/* Not the IEEE conversions. Overflow, Inf and NaN become 65504 with the input's sign, and the
 * largest exponent reads back as an ordinary one. */
aclFloat16 aclFloatToFloat16(float value);
float aclFloat16ToFloat(aclFloat16 value);

/* As in CANN, this is 1 for INT4 and UINT1, and 8 for the 4-bit and 6-bit floats. */
size_t aclDataTypeSize(aclDataType dataType);

/* The full name of the chip that ACLNN_SOC selects; NULL on failure. */
const char *aclrtGetSocName(void);

#ifdef __cplusplus
}
#endif

#endif
