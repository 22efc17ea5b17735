/* Blocks of the tile primitives' dtypes. A lane holds a float as float32 and an integer as int32,
 * so that neither is rounded. */
#ifndef ACLNN_TILE_LANES_H
#define ACLNN_TILE_LANES_H

#include "kernels/kernel.h"

INLINE bool is_integer(int dtype) {
    return dtype == DT_INT32 || dtype == DT_INT16 || dtype == DT_INT8 || dtype == DT_UINT8 ||
           dtype == DT_INT64 || dtype == DT_UINT32 || dtype == DT_UINT16 || dtype == DT_INT4;
}

INLINE vf32 load_lane_vector(int dtype, const char *source) {
    switch (dtype) {
    case DT_FLOAT16:
        return load_vector(DT_FLOAT16, source, 0);
    case DT_BF16:
        return load_vector(DT_BF16, source, 0);
    case DT_INT16:
        return (vf32)((v_load_u16(source) ^ 0x8000) - 0x8000);
    case DT_INT8:
        return (vf32)v_load_i8(source);
    case DT_UINT8:
        return (vf32)v_load_u8(source);
    default:
        return v_load(source);
    }
}

/* The first `count` lanes, or all if it is BLOCK or more. The others hold zeros. */
INLINE block load_lanes(int dtype, const void *base, int64_t index, int64_t count) {
    const char *source = (const char *)base + bytes_of(dtype, index);
    tail rest;
    if (count < BLOCK) {
        rest = read_tail(dtype, base, index, count);
        source = rest.bytes;
    }
    block lanes;
    EACH_VECTOR (k)
        lanes.v[k] = load_lane_vector(dtype, source + bytes_of(dtype, k * LANES));
    return lanes;
}

/* Integers keep their low bits; floats round to nearest. */
INLINE void store_lanes(int dtype, void *base, int64_t index, int64_t count, block lanes) {
    tail rest;
    char *target = count < BLOCK ? rest.bytes : (char *)base + bytes_of(dtype, index);
    if (dtype == DT_FLOAT) {
        store_block(DT_FLOAT, target, 0, lanes);
    } else if (dtype == DT_FLOAT16) {
        store_block(DT_FLOAT16, target, 0, lanes);
    } else if (dtype == DT_BF16) {
        store_block(DT_BF16, target, 0, lanes);
    } else if (dtype == DT_INT32) {
        EACH_VECTOR (k)
            v_store(target + 4 * k * LANES, lanes.v[k]);
    } else if (dtype == DT_INT16) {
        EACH_VECTOR (k)
            v_store_u16(target + 2 * k * LANES, (vi32)lanes.v[k] & 0xFFFF);
    } else {
        vi32 low[4];
        EACH_VECTOR (k)
            low[k] = (vi32)lanes.v[k] & 0xFF;
        store_codes(dtype, target, 0, v_pack_u8(low));
    }
    if (count < BLOCK)
        write_tail(dtype, base, index, count, &rest);
}

INLINE block same_lanes(vf32 value) {
    return (block){{value, value, value, value}};
}

#endif
