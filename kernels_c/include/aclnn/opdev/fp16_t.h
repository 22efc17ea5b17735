/* op::fp16_t, for preparing FLOAT16 data on the host. Empty in C. */
#ifndef ACLNN_ACLNN_OPDEV_FP16_T_H
#define ACLNN_ACLNN_OPDEV_FP16_T_H

#ifdef __cplusplus
#include <type_traits>

#include "acl/acl_base.h"

namespace op {

struct fp16_t {
    uint16_t val;

    fp16_t() : val(0) {}

    /* A uint16_t is taken as the bits; every other number, by its value. */
    fp16_t(uint16_t bits) : val(bits) {}

    template <class Number,
              class = typename std::enable_if<std::is_arithmetic<Number>::value>::type>
    fp16_t(Number number) : val(aclFloatToFloat16(static_cast<float>(number))) {}

    operator float() const {
        return aclFloat16ToFloat(val);
    }
};

} // namespace op
#endif

#endif
