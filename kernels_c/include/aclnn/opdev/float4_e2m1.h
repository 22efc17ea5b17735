/* op::Float4E2M1, for preparing FLOAT4_E2M1 data on the host. Empty in C. */
#ifndef ACLNN_ACLNN_OPDEV_FLOAT4_E2M1_H
#define ACLNN_ACLNN_OPDEV_FLOAT4_E2M1_H

#ifdef __cplusplus
#include <cmath>
#include <cstdint>

namespace op {

struct Float4E2M1 {
    uint8_t value; /* the code, in the low 4 bits */

    Float4E2M1() : value(0) {}

    /* Nearest, ties to even, saturating at 6. */
    Float4E2M1(float number) : value(0) {
        const float size = std::fabs(number);
        while (value < 7) {
            const float middle = (magnitude(value) + magnitude(value + 1)) / 2;
            if (!(size > middle || (size == middle && value % 2)))
                break;
            value++;
        }
        if (std::signbit(number))
            value |= 8;
    }

    operator float() const {
        return value & 8 ? -magnitude(value & 7) : magnitude(value & 7);
    }

  private:
    static float magnitude(int code) {
        static const float sizes[] = {0, 0.5f, 1, 1.5f, 2, 3, 4, 6};
        return sizes[code];
    }
};

} // namespace op
#endif

#endif
