#pragma once
#include "walk.h"

typedef struct {
    walk walk;
    int32_t dtype;
    bool exclusive, reverse;
} scan_params;
