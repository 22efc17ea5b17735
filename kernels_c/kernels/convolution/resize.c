/* Resizing to the nearest pixel. An item of work is one row of the result. */
#include "kernels/kernel.h"
#include "params/windows.h"

/* In float32, as on the chip and in PyTorch. */
INLINE int64_t source_of(int64_t i, int64_t size, float ratio) {
    return min_i64((int64_t)((float)i * ratio), size - 1);
}

INLINE void resize_row(int64_t bytes, resize_params p, const char *x, char *y) {
    for (int64_t j = 0; j < p.y_width; j++)
        memcpy(y + j * bytes, x + source_of(j, p.width, p.ratios[1]) * bytes, (size_t)bytes);
}

static void resize_rows(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const resize_params *p = launch->params;
    const int64_t bytes = p->pixel_bytes, row_bytes = p->y_width * bytes;
    for (int64_t line = begin, previous = -1; line < end; line++) {
        const int64_t row =
            line / p->y_height * p->height + source_of(line % p->y_height, p->height, p->ratios[0]);
        const char *x = (const char *)launch->operands[0] + row * p->width * bytes;
        char *y = (char *)launch->operands[1] + line * row_bytes;
        if (row == previous)
            memcpy(y, y - row_bytes, (size_t)row_bytes);
        else if (bytes == 4)
            resize_row(4, *p, x, y);
        else if (bytes == 2)
            resize_row(2, *p, x, y);
        else if (bytes == 1)
            resize_row(1, *p, x, y);
        else
            resize_row(bytes, *p, x, y);
        previous = row;
    }
}

KERNEL(resize_nearest) {
    const resize_params *p = launch->params;
    const int64_t grain = ceil_div(ELEMENTWISE_GRAIN, p->y_width * p->pixel_bytes);
    launch->parallel_for(p->planes * p->y_height, grain, resize_rows, launch);
    return NULL;
}
