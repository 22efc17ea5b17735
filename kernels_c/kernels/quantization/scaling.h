/* What AscendQuant and AscendAntiQuant share. */
#ifndef ACLNN_SCALING_H
#define ACLNN_SCALING_H

#include "channelwise.h"
#include "params/scaling.h"

INLINE vf32 scaled(vf32 value, vf32 scale, const scaling_params *p) {
    if (p->scale_order == SCALE_ONCE)
        return value * scale;
    return p->scale_order == SCALE_BY_SQUARE ? value * (scale * scale) : value * scale * scale;
}

#endif
