/* Declares an operation of the loop engine: one expression in the inputs a, b, c, d and e, for each
 * compute type that it has. The engine does the rest: dtypes, strides, tails and threads.
 *
 *   VECTORS(add, F32, F32, a + b)              a and b are vf32
 *   VECTORS(add, I32, I32, (vu32)a + (vu32)b)  a and b are vi32
 *   VECTORS(less, F32, BOOL, a < b)
 *   SCALARS(abs, C128, F64, cabs(a))           a is a double _Complex
 *
 *   F32    FLOAT, FLOAT16, BF16                        F64    DOUBLE
 *   I32    INT32, narrower integers, and BOOL          C128   every complex dtype
 *   I64    INT64, UINT32                               U64    UINT64
 *
 * Inputs are widened exactly, and a bool is 0 or 1. A result is rounded once to its tensor's dtype:
 * an integer keeps its low bits, a bool is true unless 0, and a NaN becomes the canonical one. A
 * constant is an input like any other, so b[0] reads it from a vector. The last vector is padded
 * with zeros, on which an expression must not trap. */
#ifndef ACLNN_OPERATION_H
#define ACLNN_OPERATION_H

#include "kernels/kernel.h"
#include "operation_registry.h"

/* For F32 and I32; and from F64 to F64, or I64 to I64. */
#define VECTORS(name, from, to, ...)                                                               \
    BLOCK_FUNCTION(name##_##from##_blocks, vector_##from, vector_##to,                             \
                   sizeof(vector_##from) / sizeof(scalar_##from), __VA_ARGS__)                     \
    REGISTER_OPERATION(name##_##from##_blocks, #name, TYPE_##from, TYPE_##to)

/* For any compute type. Only the portable build is kept, since no other would be faster. */
#define SCALARS(name, from, to, ...)                                                               \
    BLOCK_FUNCTION(name##_##from##_blocks, scalar_##from, scalar_##to, 1, __VA_ARGS__)             \
    REGISTER_IF_PORTABLE(name##_##from##_blocks, #name, TYPE_##from, TYPE_##to)

/* One scalar expression for all three integer types. Compute in uint64_t what may overflow. */
#define INTEGERS(name, ...)                                                                        \
    SCALARS(name, I32, I32, __VA_ARGS__)                                                           \
    SCALARS(name, I64, I64, __VA_ARGS__)                                                           \
    SCALARS(name, U64, U64, __VA_ARGS__)

/* Optional, for an operation of a, or a and b, so cheap that converting 16-bit floats would take
 * most of its time: forms that widen, compute and round in one loop. Give the same expression as
 * for F32.
 */
#define WITHOUT_CONVERSIONS(name, ...)                                                             \
    HALF_FUNCTION(name##_F16_blocks, DT_FLOAT16, __VA_ARGS__)                                      \
    HALF_FUNCTION(name##_BF16_blocks, DT_BF16, __VA_ARGS__)                                        \
    REGISTER_OPERATION(name##_F16_blocks, #name, DT_FLOAT16, DT_FLOAT16)                           \
    REGISTER_OPERATION(name##_BF16_blocks, #name, DT_BF16, DT_BF16)

/* Optional too, for an operation of a, or a and b, that can work on the bits of a narrow dtype as
 * they lie, in vectors of `type`. The result must be what the compute type would give. */
#define ON_BITS(name, dtype, type, ...)                                                            \
    BITS_FUNCTION(name##_##dtype##_bits, DT_##dtype, type, __VA_ARGS__)                            \
    REGISTER_OPERATION(name##_##dtype##_bits, #name, DT_##dtype, DT_##dtype)

/* ON_BITS for INT8 and UINT8, where the sign makes no difference. */
#define ON_BYTES(name, ...)                                                                        \
    ON_BITS(name, INT8, vu8, __VA_ARGS__)                                                          \
    ON_BITS(name, UINT8, vu8, __VA_ARGS__)

enum {
    TYPE_F32 = DT_FLOAT,
    TYPE_F64 = DT_DOUBLE,
    TYPE_I32 = DT_INT32,
    TYPE_I64 = DT_INT64,
    TYPE_U64 = DT_UINT64,
    TYPE_C128 = DT_COMPLEX128,
    TYPE_BOOL = DT_INT32,
};

typedef vf32 vector_F32;
typedef vi32 vector_I32, vector_BOOL;
typedef vf64 vector_F64;
typedef vu64 vector_I64; /* unsigned, so that it wraps */
typedef float scalar_F32;
typedef double scalar_F64;
typedef int32_t scalar_I32, scalar_BOOL;
typedef int64_t scalar_I64;
typedef uint64_t scalar_U64;
typedef double _Complex scalar_C128;

INLINE double _Complex canonical_complex(double _Complex value) {
    __real__ value = canonical_double(__real__ value);
    __imag__ value = canonical_double(__imag__ value);
    return value;
}

/* Without AVX-512's one instruction for it, a branch that is seldom taken costs less. */
INLINE vf32 canonical_floats(vf32 value) {
    const bool may_have_nans = LANES != 8 || __builtin_expect(v_any(value != value), false);
    return may_have_nans ? v_canonical_nans(value) : value;
}

INLINE vf64 canonical_doubles(vf64 value) {
    const vu64 is_nan = (vu64)(value != value);
    return (vf64)(((vu64)value & ~is_nan) | (is_nan & UINT64_C(0x7FF8) << 48));
}

#define FINISH_vector_F32(value) canonical_floats(value)
#define FINISH_vector_F64(value) canonical_doubles(value)
#define FINISH_vector_I64(value) (vu64)(value)
#define FINISH_vector_I32(value) (vi32)(value)
#define FINISH_vector_BOOL(value) ((vi32)(value) != 0) & 1
#define FINISH_scalar_F32(value) canonical_float(value)
#define FINISH_scalar_F64(value) canonical_double(value)
#define FINISH_scalar_I32(value) (int32_t)(value)
#define FINISH_scalar_I64(value) (int64_t)(value)
#define FINISH_scalar_U64(value) (uint64_t)(value)
#define FINISH_scalar_C128(value) canonical_complex(value)
#define FINISH_scalar_BOOL(value) (bool)(value)

#define READ_INPUT(type, name)                                                                     \
    type name;                                                                                     \
    memcpy(&name, name##_block + at * sizeof name, sizeof name);

#define BLOCK_FUNCTION(function, from, to, lanes, ...)                                             \
    __attribute__((unused)) static void function(const char *const inputs[OPERATION_INPUTS],       \
                                                 char *output, int64_t count) {                    \
        const char *a_block = inputs[0], *b_block = inputs[1], *c_block = inputs[2];               \
        const char *d_block = inputs[3], *e_block = inputs[4];                                     \
        for (size_t at = 0; at < (size_t)count / (lanes); at++) {                                  \
            if (lanes > 1) {                                                                       \
                prefetch_stream(a_block, at * sizeof(from));                                       \
                prefetch_stream(b_block, at * sizeof(from));                                       \
                prefetch_stream(output, at * sizeof(to));                                          \
            }                                                                                      \
            READ_INPUT(from, a)                                                                    \
            READ_INPUT(from, b)                                                                    \
            READ_INPUT(from, c)                                                                    \
            READ_INPUT(from, d)                                                                    \
            READ_INPUT(from, e)                                                                    \
            to result = FINISH_##to((__VA_ARGS__));                                                \
            memcpy(output + at * sizeof result, &result, sizeof result);                           \
        }                                                                                          \
    }

#define HALF_FUNCTION(function, dtype, ...)                                                        \
    static void function(const char *const inputs[OPERATION_INPUTS], char *output,                 \
                         int64_t count) {                                                          \
        const char *a_block = inputs[0], *b_block = inputs[1];                                     \
        _Pragma("GCC unroll 2") for (int64_t at = 0; at < count; at += LANES) {                    \
            const vf32 a = load_vector(dtype, a_block, at), b = load_vector(dtype, b_block, at);   \
            (void)b;                                                                               \
            store_halves(dtype, output + 2 * at, (__VA_ARGS__));                                   \
        }                                                                                          \
    }

/* What is left after the whole vectors comes in pieces of LANES bytes. */
#define BITS_FUNCTION(function, dtype, type, ...)                                                  \
    INLINE void function##_at(const char *x, const char *y, char *output, size_t at,               \
                              size_t size) {                                                       \
        type a = {0}, b = {0};                                                                     \
        memcpy(&a, x + at, size), memcpy(&b, y + at, size);                                        \
        const type result = (type)(__VA_ARGS__);                                                   \
        memcpy(output + at, &result, size);                                                        \
    }                                                                                              \
    static void function(const char *const inputs[OPERATION_INPUTS], char *output,                 \
                         int64_t count) {                                                          \
        const char *x = inputs[0], *y = inputs[1];                                                 \
        size_t at = 0, bytes = (size_t)bytes_of(dtype, count);                                     \
        for (; at + sizeof(type) <= bytes; at += sizeof(type)) {                                   \
            prefetch_stream(x, at), prefetch_stream(y, at), prefetch_stream(output, at);           \
            function##_at(x, y, output, at, sizeof(type));                                         \
        }                                                                                          \
        for (; at < bytes; at += LANES)                                                            \
            function##_at(x, y, output, at, LANES);                                                \
    }

#define REGISTER_OPERATION(function, name, from, to)                                               \
    static operation_entry function##_entry = {                                                    \
        name, FOR_THIS_ISA(BUILD), from, to, {[FOR_THIS_ISA(BUILD)] = function}};                  \
    static operation_entry *function##_slot __attribute__((used, section("aclnn_operations"))) =   \
        &function##_entry;

#ifdef ACLNN_ISA_portable
#define REGISTER_IF_PORTABLE REGISTER_OPERATION
#else
#define REGISTER_IF_PORTABLE(...)
#endif

#endif
