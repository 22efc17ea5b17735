/* ATB's C++ types, as the Itanium ABI lays them out, so that libatb.so needs no C++ compiler. */
#pragma once
#include "host.h"
#include "runtime/atb_plan.h"

enum { ATB_MAX_RANK = 8, ATB_INLINE_ITEMS = 65, ELEWISE_QUANT_PER_CHANNEL = 17 };

enum {
    ATB_INVALID_PARAM = 1,
    ATB_RT_FAIL = 4,
    ATB_INVALID_IN_TENSOR_NUM = 5,
    ATB_INVALID_TENSOR_DIM = 8,
    ATB_INVALID_TENSOR_SIZE = 9,
    ATB_INVALID_TENSOR_INI_MATCH = 13,
    ATB_OUT_OF_HOST_MEMORY = 27
};

typedef struct {
    aclDataType dtype;
    aclFormat format;
    int64_t dims[ATB_MAX_RANK];
    uint64_t rank;
    void *device_data, *host_data;
    uint64_t data_size;
} atb_tensor;

/* SVector<Tensor> */
typedef struct {
    size_t capacity, size;
    atb_tensor inline_items[ATB_INLINE_ITEMS], *heap_items;
} atb_tensors;

typedef struct {
    atb_tensors inputs, outputs;
} atb_variant_pack;

/* The last two give ATB's statuses, and leave the cause as the runtime's latest failure. */
int64_t atb_element_count(const atb_tensor *tensor);
int32_t check_quant_per_channel(const atb_variant_pack *pack);
int32_t run_quant_per_channel(const atb_variant_pack *pack, aclrtStream stream);
