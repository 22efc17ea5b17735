/* The layout of the DLPack exchange structures, with nested structures written out. */
#pragma once
#include <stdint.h>

typedef struct {
    void *data;
    int32_t device_type, device_id, rank;
    uint8_t type_code, bits;
    uint16_t lanes;
    int64_t *shape, *strides;
    uint64_t byte_offset;
} dlpack_tensor;

typedef struct {
    uint32_t major, minor;
    void *manager, *deleter;
    uint64_t flags;
    dlpack_tensor tensor;
} dlpack_versioned;

/* What a tensor class's __dlpack_c_exchange_api__ points to. `view` lends the shape and strides. */
typedef struct {
    uint32_t major, minor;
    void *older, *allocate, *export_owned, *import_owned;
    int (*view)(void *tensor, dlpack_tensor *viewed);
} dlpack_exchange;
