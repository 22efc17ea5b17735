/* Cast between every two dtypes. A pair is a route of a few hops through the compute types, chosen
 * so that it rounds where the chip does. Floats overflow to Inf or NaN; integers truncate, then
 * saturate at 32 or 64 bits, then keep their low bits. */
#include "elements.h"

/* Of a route's intermediate values: short enough for L1, and a multiple of every BLOCK. */
enum { RUN = 256, WIDEST = 16 };

#define PAIR(from, to) ((from) * 64 + (to))

static int part_of(int complex_dtype) {
    return complex_dtype == DT_COMPLEX128  ? DT_DOUBLE
           : complex_dtype == DT_COMPLEX64 ? DT_FLOAT
                                           : DT_FLOAT16;
}

static int next_hop(int from, int to) {
    const int source = compute_type_of(from), target = compute_type_of(to);
    if (source == DT_COMPLEX128)
        return target == DT_COMPLEX128 || to == DT_BOOL ? to : part_of(from);
    if (target == DT_COMPLEX128)
        return from == part_of(to) ? to : next_hop(from, part_of(to));
    if (from != source)
        return source;
    if (from == target || to == DT_BOOL)
        return from == DT_UINT64 ? DT_INT64 : to;
    switch (from) {
    case DT_FLOAT:
        if (to == DT_UINT8 || to == DT_DOUBLE)
            return to;
        if (to == DT_UINT64)
            return DT_DOUBLE;
        return target == DT_INT32 && to != DT_UINT16 ? DT_INT32 : DT_INT64;
    case DT_DOUBLE:
        if (to == DT_BF16 || to == DT_INT32 || to == DT_UINT64)
            return to;
        return target == DT_FLOAT ? DT_FLOAT : DT_INT64;
    case DT_INT32:
        return target == DT_FLOAT ? DT_FLOAT : DT_INT64;
    case DT_UINT64:
        return target == DT_FLOAT || target == DT_DOUBLE ? target : DT_INT64;
    default:
        return target;
    }
}

/* LANES elements as int32, or as the bits of float32. */
INLINE vi32 load_widened(int dtype, const char *x, int64_t index) {
    const char *source = x + bytes_of(dtype, index);
    switch (dtype) {
    case DT_BOOL:
        return (v_load_u8(source) != 0) & 1;
    case DT_INT4:
        return (load_nibbles((const uint8_t *)source) ^ 8) - 8;
    case DT_INT8:
        return v_load_i8(source);
    case DT_UINT8:
        return v_load_u8(source);
    case DT_INT16:
        return (v_load_u16(source) ^ 0x8000) - 0x8000;
    case DT_UINT16:
        return v_load_u16(source);
    default:
        return (vi32)v_canonical_nans(load_vector(dtype, x, index));
    }
}

INLINE void widen(int dtype, const char *x, char *y, int64_t count) {
    for (int64_t i = 0; i < count; i += BLOCK) {
        prefetch_ahead(dtype, x, i);
        prefetch_ahead(DT_FLOAT, y, i);
        EACH_VECTOR (k)
            v_store(y + 4 * (i + k * LANES), (vf32)load_widened(dtype, x, i + k * LANES));
    }
}

/* The switch inside this loop always goes the same way, so only common dtypes get their own. */
OUTLINE void widen_any(int dtype, const char *x, char *y, int64_t count) {
    for (int64_t i = 0; i < count; i += LANES)
        v_store(y + 4 * i, (vf32)load_widened(dtype, x, i));
}

INLINE void narrow_floats(int dtype, const char *x, char *y, int64_t count) {
    for (int64_t i = 0; i < count; i += BLOCK) {
        prefetch_ahead(DT_FLOAT, x, i);
        prefetch_ahead(dtype, y, i);
        store_block_as(dtype, y, i, load_block(DT_FLOAT, x, i), false);
    }
}

INLINE vi32 low_byte(int from, int to, vf32 value) {
    if (to == DT_BOOL)
        return (from == DT_FLOAT ? value != 0.0f : (vi32)value != 0) & 1;
    if (from == DT_INT32)
        return (vi32)value & 0xFF;
    /* The chip reaches uint8 through int64, and a float from 2^31 up is a multiple of 256. */
    return saturate_to_i32(v_trunc(value)) & ~((value >= 0x1p31f) & (value < 0x1p63f)) & 0xFF;
}

INLINE void narrow_to_bytes(int from, int to, const char *x, char *y, int64_t count) {
    for (int64_t i = 0; i < count; i += BLOCK) {
        vi32 low[4];
        EACH_VECTOR (k)
            low[k] = low_byte(from, to, v_load(x + 4 * (i + k * LANES)));
        store_codes(to, y, i, v_pack_u8(low));
    }
}

static int64_t truncate_to_i64(double value) {
    if (value >= 0x1p63)
        return INT64_MAX;
    return value > -0x1p63 ? (int64_t)value : value < 0 ? INT64_MIN : 0;
}

/* Most floats fit int32, which every instruction set reaches in vectors. */
static void floats_to_i64(const char *x, char *y, int64_t count) {
    typedef int64_t wide __attribute__((vector_size(8 * LANES)));
    for (int64_t i = 0; i < count; i += LANES) {
        const vf32 values = v_load(x + 4 * i);
        if (v_any(~(v_abs(values) < 0x1p31f))) {
            for (int lane = 0; lane < LANES; lane++)
                memcpy(y + 8 * (i + lane), &(int64_t){truncate_to_i64(values[lane])}, 8);
        } else {
            const wide whole = __builtin_convertvector(__builtin_convertvector(values, vi32), wide);
            memcpy(y + 8 * i, &whole, sizeof whole);
        }
    }
}

static uint64_t truncate_to_u64(double value) {
    return value >= 0x1p63 && value < 0x1p64 ? (uint64_t)value : (uint64_t)truncate_to_i64(value);
}

/* Through a float32 that is rounded to odd, which makes the two roundings one. */
static uint16_t double_to_bfloat16(double value) {
    const float nearest = canonical_float((float)value);
    uint32_t bits;
    memcpy(&bits, &nearest, sizeof bits);
    if (nearest < value || nearest > value)
        bits = (bits - (__builtin_fabs(nearest) > __builtin_fabs(value))) | 1;
    return (uint16_t)((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
}

/* GCC makes vectors of a loop only if it knows that it needs neither a tail nor a test for overlap.
 */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define MAP(from, to, ...)                                                                         \
    INDEPENDENT for (int64_t i = 0; i < (count & -BLOCK); i++) {                                   \
        from a;                                                                                    \
        memcpy(&a, x + i * (int64_t)sizeof a, sizeof a);                                           \
        to result = (to)(__VA_ARGS__);                                                             \
        memcpy(y + i * (int64_t)sizeof result, &result, sizeof result);                            \
    }                                                                                              \
    break

static uint16_t canonical_half(uint16_t bits) {
    return (bits & 0x7FFF) > FLOAT16.infinity ? (uint16_t)FLOAT16.nan : bits;
}

static void hop_scalars(int from, int to, const char *x, char *y, int64_t count) {
    switch (PAIR(from, to)) {
    case PAIR(DT_FLOAT, DT_DOUBLE):
        MAP(float, double, canonical_double(a));
    case PAIR(DT_DOUBLE, DT_FLOAT):
        MAP(double, float, canonical_float((float)a));
    case PAIR(DT_DOUBLE, DT_BF16):
        MAP(double, uint16_t, double_to_bfloat16(a));
    case PAIR(DT_DOUBLE, DT_BOOL):
        MAP(double, uint8_t, a != 0);
    case PAIR(DT_DOUBLE, DT_INT32):
        MAP(double, int32_t, min_i64(max_i64(truncate_to_i64(a), INT32_MIN), INT32_MAX));
    case PAIR(DT_DOUBLE, DT_INT64):
        MAP(double, int64_t, truncate_to_i64(a));
    case PAIR(DT_DOUBLE, DT_UINT64):
        MAP(double, uint64_t, truncate_to_u64(a));
    case PAIR(DT_INT32, DT_INT64):
        MAP(int32_t, int64_t, a);
    case PAIR(DT_UINT32, DT_INT64):
        MAP(uint32_t, int64_t, a);
    case PAIR(DT_INT64, DT_BOOL):
        MAP(int64_t, uint8_t, a != 0);
    case PAIR(DT_INT64, DT_INT32):
    case PAIR(DT_INT64, DT_UINT32):
        MAP(int64_t, uint32_t, a);
    case PAIR(DT_INT64, DT_FLOAT):
        MAP(int64_t, float, a);
    case PAIR(DT_INT64, DT_DOUBLE):
        MAP(int64_t, double, a);
    case PAIR(DT_UINT64, DT_FLOAT):
        MAP(uint64_t, float, a);
    case PAIR(DT_UINT64, DT_DOUBLE):
        MAP(uint64_t, double, a);
    case PAIR(DT_COMPLEX32, DT_BOOL):
        MAP(uint32_t, uint8_t, (a & 0x7FFF7FFF) != 0);
    case PAIR(DT_COMPLEX64, DT_BOOL):
        MAP(float _Complex, uint8_t, a != 0);
    case PAIR(DT_COMPLEX128, DT_BOOL):
        MAP(double _Complex, uint8_t, a != 0);
    case PAIR(DT_COMPLEX32, DT_FLOAT16):
        MAP(uint32_t, uint16_t, canonical_half((uint16_t)a));
    case PAIR(DT_COMPLEX64, DT_FLOAT):
        MAP(float _Complex, float, canonical_float(__real__ a));
    case PAIR(DT_COMPLEX128, DT_DOUBLE):
        MAP(double _Complex, double, canonical_double(__real__ a));
    case PAIR(DT_FLOAT16, DT_COMPLEX32):
        MAP(uint16_t, uint32_t, canonical_half(a));
    case PAIR(DT_FLOAT, DT_COMPLEX64):
        MAP(float, float _Complex, canonical_float(a));
    case PAIR(DT_DOUBLE, DT_COMPLEX128):
        MAP(double, double _Complex, canonical_double(a));
    case PAIR(DT_INT64, DT_UINT64):
    case PAIR(DT_UINT64, DT_INT64):
        memmove(y, x, (size_t)count * 8);
        break;
    default:
        convert_elements(part_of(from), x, part_of(to), y, 2 * count);
    }
}

#define EACH_LANES(i) for (int64_t i = 0; i < count; i += LANES)

/* `count` is a multiple of BLOCK. */
static void hop(int from, int to, const char *x, char *y, int64_t count) {
    switch (PAIR(from, to)) {
    case PAIR(DT_FLOAT16, DT_FLOAT):
        widen(DT_FLOAT16, x, y, count);
        break;
    case PAIR(DT_BF16, DT_FLOAT):
        widen(DT_BF16, x, y, count);
        break;
    case PAIR(DT_BOOL, DT_INT32):
        widen(DT_BOOL, x, y, count);
        break;
    case PAIR(DT_INT8, DT_INT32):
        widen(DT_INT8, x, y, count);
        break;
    case PAIR(DT_UINT8, DT_INT32):
        widen(DT_UINT8, x, y, count);
        break;
    case PAIR(DT_FLOAT, DT_FLOAT16):
        narrow_floats(DT_FLOAT16, x, y, count);
        break;
    case PAIR(DT_FLOAT, DT_BF16):
        narrow_floats(DT_BF16, x, y, count);
        break;
    case PAIR(DT_FLOAT, DT_BOOL):
        narrow_to_bytes(DT_FLOAT, DT_BOOL, x, y, count);
        break;
    case PAIR(DT_FLOAT, DT_UINT8):
        narrow_to_bytes(DT_FLOAT, DT_UINT8, x, y, count);
        break;
    case PAIR(DT_FLOAT, DT_INT32):
        EACH_LANES(i) {
            v_store(y + 4 * i, (vf32)saturate_to_i32(v_trunc(v_load(x + 4 * i))));
        }
        break;
    case PAIR(DT_FLOAT, DT_INT64):
        floats_to_i64(x, y, count);
        break;
    case PAIR(DT_INT32, DT_FLOAT):
        EACH_LANES(i) {
            v_store(y + 4 * i, load_vector(DT_INT32, x, i));
        }
        break;
    case PAIR(DT_INT32, DT_INT16):
    case PAIR(DT_INT32, DT_UINT16):
        EACH_LANES(i) {
            v_store_u16(y + 2 * i, (vi32)v_load(x + 4 * i) & 0xFFFF);
        }
        break;
    case PAIR(DT_INT32, DT_BOOL):
        narrow_to_bytes(DT_INT32, DT_BOOL, x, y, count);
        break;
    case PAIR(DT_INT32, DT_INT8):
    case PAIR(DT_INT32, DT_UINT8):
        narrow_to_bytes(DT_INT32, DT_INT8, x, y, count);
        break;
    case PAIR(DT_INT32, DT_INT4):
        narrow_to_bytes(DT_INT32, DT_INT4, x, y, count);
        break;
    default:
        if (bytes_of(from, 1) <= 2 && to == compute_type_of(from))
            widen_any(from, x, y, count);
        else if (from == DT_FLOAT && bytes_of(to, 1) <= 1)
            narrow_floats(to, x, y, count);
        else
            hop_scalars(from, to, x, y, count);
    }
}

static void follow_route(int from, int to, const char *x, char *y, int64_t count) {
    _Alignas(64) char between[2][RUN * WIDEST];
    for (int turn = 0, next; from != to; from = next, turn ^= 1) {
        next = next_hop(from, to);
        hop(from, next, x, next == to ? y : between[turn], count);
        x = between[turn];
    }
}

void convert_elements(int x_dtype, const void *x_start, int y_dtype, void *y_start, int64_t count) {
    const char *x = x_start;
    char *y = y_start;
    if (x_dtype == y_dtype) {
        memmove(y, x, (size_t)bytes_of(x_dtype, count));
        return;
    }
    const int64_t rest = count % BLOCK, whole = count - rest;
    if (next_hop(x_dtype, y_dtype) == y_dtype)
        hop(x_dtype, y_dtype, x, y, whole);
    else
        for (int64_t i = 0; i < whole; i += RUN)
            follow_route(x_dtype, y_dtype, x + bytes_of(x_dtype, i), y + bytes_of(y_dtype, i),
                         min_i64(RUN, whole - i));
    if (rest) {
        char from[BLOCK * WIDEST], to[BLOCK * WIDEST];
        memset(from, 0, (size_t)bytes_of(x_dtype, BLOCK));
        memcpy(from, x + bytes_of(x_dtype, whole), (size_t)bytes_of(x_dtype, rest));
        follow_route(x_dtype, y_dtype, from, to, BLOCK);
        memcpy(y + bytes_of(y_dtype, whole), to, (size_t)bytes_of(y_dtype, rest));
    }
}

void convert_strided(int x_dtype, const void *x, int64_t x_stride, int y_dtype, void *y,
                     int64_t y_stride, int64_t count) {
    const int64_t x_size = bytes_of(x_dtype, 1), y_size = bytes_of(y_dtype, 1);
    const plane_strides dense = {0, 1}, from = {0, x_stride}, to = {0, y_stride};
    if (x_dtype == y_dtype) {
        copy_plane(x_size, x, from, y, to, 1, count);
        return;
    }
    _Alignas(64) char gathered[RUN * WIDEST], converted[RUN * WIDEST];
    const int64_t longest = x_stride == 1 && y_stride == 1 ? count : RUN;
    for (int64_t i = 0; i < count; i += longest) {
        const int64_t run = min_i64(longest, count - i);
        const char *source = (const char *)x + i * x_stride * x_size;
        char *target = (char *)y + i * y_stride * y_size;
        if (x_stride != 1)
            copy_plane(x_size, source, from, gathered, dense, 1, run);
        convert_elements(x_dtype, x_stride == 1 ? source : gathered, y_dtype,
                         y_stride == 1 ? target : converted, run);
        if (y_stride != 1)
            copy_plane(y_size, converted, dense, target, to, 1, run);
    }
}
