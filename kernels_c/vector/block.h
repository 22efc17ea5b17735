/* Loading, rounding and storing for every dtype, shared by all kernels. The unit is a block of four
 * float32 vectors, which is one vector of bytes. Pass a constant dtype and the switches fold away.
 * `index` counts elements from `base`; for a 4-bit dtype it must be even, and so must a count. */
#ifndef ACLNN_BLOCK_H
#define ACLNN_BLOCK_H

#include "hifloat8.h"
#include "minifloat.h"
#include "prefetch.h"

/* The numbers of aclDataType. */
enum {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_INT16 = 6,
    DT_UINT16 = 7,
    DT_UINT32 = 8,
    DT_INT64 = 9,
    DT_UINT64 = 10,
    DT_DOUBLE = 11,
    DT_BOOL = 12,
    DT_COMPLEX64 = 16,
    DT_COMPLEX128 = 17,
    DT_BF16 = 27,
    DT_INT4 = 29,
    DT_COMPLEX32 = 33,
    DT_HIFLOAT8 = 34,
    DT_E5M2 = 35,
    DT_E4M3 = 36,
    DT_E2M1 = 40,
    DT_E1M2 = 41,
};

enum { BLOCK = 4 * LANES };

typedef struct {
    vf32 v[4];
} block;

#define EACH_VECTOR(k) UNROLL for (int k = 0; k < 4; k++)

INLINE int64_t bytes_of(int dtype, int64_t count) {
    switch (dtype) {
    case DT_COMPLEX128:
        return count * 16;
    case DT_INT64:
    case DT_UINT64:
    case DT_DOUBLE:
    case DT_COMPLEX64:
        return count * 8;
    case DT_COMPLEX32:
    case DT_FLOAT:
    case DT_INT32:
    case DT_UINT32:
        return count * 4;
    case DT_FLOAT16:
    case DT_BF16:
    case DT_INT16:
    case DT_UINT16:
        return count * 2;
    case DT_INT4:
    case DT_E2M1:
    case DT_E1M2:
        return count / 2;
    default:
        return count;
    }
}

/* v_canonical_nans for one value. */
INLINE float canonical_float(float value) {
    return value == value ? value : __builtin_nanf("");
}
INLINE double canonical_double(double value) {
    return value == value ? value : __builtin_nan("");
}

/* prefetch_stream for the block at `index`. */
INLINE void prefetch_ahead(int dtype, const void *base, int64_t index) {
    UNROLL for (int line = 0; line < bytes_of(dtype, BLOCK); line += 64)
        prefetch_stream(base, bytes_of(dtype, index) + line);
}

INLINE vi32 load_nibbles(const uint8_t *source) {
    uint32_t words[2] = {0};
    memcpy(words, source, LANES / 2);
    vi32 lanes;
    UNROLL for (int i = 0; i < LANES; i++) lanes[i] = i;
    vi32 word =
        v_select_i32(lanes < 8, v_splat_i32((int32_t)words[0]), v_splat_i32((int32_t)words[1]));
    return word >> (lanes % 8 * 4) & 15;
}

/* Widens LANES elements: exactly, except that int32 rounds to nearest. */
INLINE vf32 load_vector(int dtype, const void *base, int64_t index) {
    const uint8_t *source = (const uint8_t *)base + bytes_of(dtype, index);
    switch (dtype) {
    case DT_FLOAT16:
        return v_load_f16(source);
    case DT_BF16:
        return v_load_bf16(source);
    case DT_INT8:
        return v_from_i32(v_load_i8(source));
    case DT_UINT8:
        return v_from_i32(v_load_u8(source));
    case DT_INT32:
        return v_from_i32((vi32)v_load(source));
    case DT_INT4:
        return v_from_i32((load_nibbles(source) ^ 8) - 8);
    case DT_HIFLOAT8:
        return decode_hifloat8(v_load_u8(source));
    case DT_E5M2:
        return decode_minifloat(E5M2, v_load_u8(source));
    case DT_E4M3:
        return decode_minifloat(E4M3, v_load_u8(source));
    case DT_E2M1:
        return decode_minifloat(E2M1, load_nibbles(source));
    case DT_E1M2:
        return decode_minifloat(E1M2, load_nibbles(source));
    default:
        return v_load(source);
    }
}

INLINE block load_block(int dtype, const void *base, int64_t index) {
    block values;
    EACH_VECTOR (k)
        values.v[k] = load_vector(dtype, base, index + k * LANES);
    return values;
}

/* Stores a block of codes, one in each byte; a 4-bit dtype keeps their low halves. */
INLINE void store_codes(int dtype, void *base, int64_t index, vu8 codes) {
    uint8_t *target = (uint8_t *)base + bytes_of(dtype, index);
    if (bytes_of(dtype, BLOCK) == BLOCK) {
        v_store(target, (vf32)codes);
        return;
    }
    typedef uint16_t pairs __attribute__((vector_size(BLOCK)));
    typedef uint8_t half __attribute__((vector_size(BLOCK / 2)));
    pairs nibbles = (pairs)(codes & 15);
    half packed = __builtin_convertvector(nibbles | nibbles >> 4, half);
    memcpy(target, &packed, sizeof packed);
}

/* Ties go to even, and what is too large to Inf. */
INLINE vf32 round_to_float16(vf32 value) {
    uint16_t halves[LANES];
    v_store_f16(halves, value);
    return v_load_f16(halves);
}

/* Rounds LANES values to float16 or bfloat16, and stores them. */
INLINE void store_halves(int dtype, void *target, vf32 value) {
    value = v_canonical_nans(value);
    if (dtype == DT_FLOAT16)
        v_store_f16(target, value);
    else
        v_store_u16(target, (vi32)(((vu32)value + 0x7FFF + ((vu32)value >> 16 & 1)) >> 16));
}

/* Ties go to even, anything out of range to the nearest end, and NaN to 0. */
INLINE vi32 saturate_to_i32(vf32 value) {
    vf32 number = v_max(v_zero_nans(value), v_splat(-0x1p31f));
    vi32 too_large = number >= 0x1p31f;
    vi32 rounded = v_rint_i32((vf32)((vi32)number & ~too_large));
    return rounded | (too_large & INT32_MAX);
}

/* What the low 32 bits of the nearest int64 are worth. Inf stays, and so saturates later. */
INLINE vf32 wrap_to_32_bits(vf32 value) {
    vf32 low = value - v_rint(value * 0x1p-32f) * 0x1p32f;
    low = v_select(low == 0x1p31f, -low, low);
    low = v_select(value >= 0x1p63f, v_splat(-1.0f), low);
    return v_select(v_abs(value) == __builtin_inff(), value, low);
}

/* Extremes are found among keys: integers that sort as their floats do, with -0 below +0 and NaNs
 * beyond the infinities. Unlike a maximum of floats, theirs is the same in any order. This
 * turns a float's bits into its key, and back. */
INLINE vi32 flip_negatives(vi32 bits) {
    return bits ^ (bits >> 31 & INT32_MAX);
}

/* Of a 16-bit float. */
INLINE float largest_of(int dtype) {
    return dtype == DT_FLOAT16 ? FLOAT16.largest : 0x1.FEp127f;
}

INLINE vu8 saturate_to_bytes(block values, float lowest, float highest) {
    vi32 rounded[4];
    EACH_VECTOR (k) {
        vf32 number = v_max(v_zero_nans(values.v[k]), v_splat(lowest));
        rounded[k] = v_rint_i32(v_min(number, v_splat(highest)));
    }
    return lowest < 0 ? v_pack_i8(rounded) : v_pack_u8(rounded);
}

/* Saturates. No value may be NaN. */
INLINE vu8 encode_numbers(minifloat format, block numbers) {
    vi32 codes[4], bits[4];
    EACH_VECTOR (k) {
        bits[k] = (vi32)numbers.v[k];
        codes[k] = encode_magnitude(format, v_min(v_abs(numbers.v[k]), v_splat(format.largest)));
    }
    /* A saturating pack keeps the signs. */
    const vu8 signs = v_pack_i8(bits);
    return v_pack_u8(codes) | (format.bits == 8 ? signs & 0x80 : (vu8)((vi8)signs < 0) & 8);
}

INLINE block zero_nans(block values) {
    EACH_VECTOR (k)
        values.v[k] = v_zero_nans(values.v[k]);
    return values;
}

INLINE vu8 encode_minifloats(minifloat format, block values, bool saturate) {
    if (saturate)
        return encode_numbers(format, zero_nans(values));
    vi32 codes[4];
    EACH_VECTOR (k)
        codes[k] = encode_minifloat(format, values.v[k], false);
    return v_pack_u8(codes);
}

/* The chip reaches fp4 only from bfloat16, so a wider value is rounded twice. */
INLINE vu8 encode_fp4(minifloat format, block values) {
    EACH_VECTOR (k)
        values.v[k] = round_to_bfloat16(values.v[k]);
    return encode_minifloats(format, values, true);
}

INLINE vu8 encode_block(int dtype, block values, bool saturate_fp8) {
    switch (dtype) {
    case DT_INT4:
        return saturate_to_bytes(values, -8, 7);
    case DT_UINT8:
        return saturate_to_bytes(values, 0, 255);
    case DT_HIFLOAT8:
        return encode_hifloat8(values.v, saturate_fp8);
    case DT_E5M2:
        return encode_minifloats(E5M2, values, saturate_fp8);
    case DT_E4M3:
        return encode_minifloats(E4M3, values, saturate_fp8);
    case DT_E2M1:
        return encode_fp4(E2M1, values);
    case DT_E1M2:
        return encode_fp4(E1M2, values);
    default:
        return saturate_to_bytes(values, -128, 127);
    }
}

/* Rounds to nearest (ties to even; hifloat8 away) and stores. Integers and fp4 saturate and turn
 * NaN into 0; 16-bit floats overflow to Inf; 8-bit floats do as `saturate_fp8` says. For another
 * integer rounding, apply v_floor or its like first. */
INLINE void store_block_as(int dtype, void *base, int64_t index, block values, bool saturate_fp8) {
    if (bytes_of(dtype, BLOCK) <= BLOCK) {
        store_codes(dtype, base, index, encode_block(dtype, values, saturate_fp8));
        return;
    }
    EACH_VECTOR (k) {
        char *target = (char *)base + bytes_of(dtype, index + k * LANES);
        if (dtype == DT_INT32)
            v_store(target, (vf32)saturate_to_i32(values.v[k]));
        else if (dtype == DT_BF16 || dtype == DT_FLOAT16)
            store_halves(dtype, target, values.v[k]);
        else
            v_store(target, v_canonical_nans(values.v[k]));
    }
}

/* The store of every quantizer. */
INLINE void store_block(int dtype, void *base, int64_t index, block values) {
    store_block_as(dtype, base, index, values, true);
}

/* A stand-in for memory where fewer than BLOCK elements remain, so that tails run the same code. */
typedef struct {
    char bytes[4 * BLOCK];
} tail;

INLINE tail read_tail(int dtype, const void *base, int64_t index, int64_t count) {
    tail copy = {{0}};
    memcpy(copy.bytes, (const char *)base + bytes_of(dtype, index), (size_t)bytes_of(dtype, count));
    return copy;
}

INLINE void write_tail(int dtype, void *base, int64_t index, int64_t count, const tail *copy) {
    memcpy((char *)base + bytes_of(dtype, index), copy->bytes, (size_t)bytes_of(dtype, count));
}

typedef void (*blocks_fn)(const void *params, const char *x, char *y, int64_t count);

/* Maps `count` elements with a function that takes only whole blocks. */
INLINE void map_with_tail(blocks_fn map, const void *params, int x_dtype, const char *x,
                          int y_dtype, char *y, int64_t count) {
    const int64_t rest = count % BLOCK, whole = count - rest;
    map(params, x, y, whole);
    if (rest) {
        tail from = read_tail(x_dtype, x, whole, rest), to;
        map(params, from.bytes, to.bytes, BLOCK);
        write_tail(y_dtype, y, whole, rest, &to);
    }
}

/* Widens `count` elements of any dtype. `target` needs room for a whole last vector. */
OUTLINE void load_floats(int dtype, const void *base, int64_t index, int64_t count, float *target) {
    tail rest;
    for (int64_t i = 0; i < count; i += LANES) {
        bool whole = i + LANES <= count;
        if (!whole)
            rest = read_tail(dtype, base, index + i, count - i);
        v_store(target + i, load_vector(dtype, whole ? base : rest.bytes, whole ? index + i : 0));
    }
}

#endif
