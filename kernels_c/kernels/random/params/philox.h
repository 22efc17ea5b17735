#pragma once
#include <stdbool.h>
#include <stdint.h>

/* FLOAT in [0, 1], FLOAT of mean 0 and deviation 1, and INT64 from one word or from two. */
enum { DRAW_UNIFORM, DRAW_NORMAL, DRAW_INTEGER, DRAW_WIDE_INTEGER };

/* Operands, each one INT64: the seed, the offset, and null or more offset. Then a dense result. */
typedef struct {
    int64_t count;
    /* 0 if a block's words go to neighbouring elements. Else they go this many elements apart, as
     * from the threads of PyTorch's CUDA kernels; it is a multiple of 256. */
    int64_t threads;
    int32_t draw;
    int32_t fraction_bits;  /* how many of a word's low bits make a fraction, if `threads` is 0 */
    uint64_t lowest, range; /* of integers */
} philox_params;
