/* Average and maximum pooling. An item of work is one row of a result. */
#include "kernels/kernel.h"
#include "params/windows.h"

/* A window's inputs along one axis, without the padding; `padded` counts that too. */
typedef struct {
    int64_t first, end, padded;
} extent;

INLINE extent window_of(const window_axis *w, int64_t i) {
    int64_t first = i * w->stride - w->padding;
    const int64_t end = first + (w->kernel - 1) * w->dilation + 1;
    const int64_t padded = min_i64(end, w->size + w->padding) - first;
    if (first < 0)
        first += ceil_div(-first, w->dilation) * w->dilation;
    return (extent){first, min_i64(end, w->size), padded};
}

INLINE extent adaptive_window_of(const window_axis *w, int64_t i) {
    return (extent){i * w->size / w->count, ceil_div((i + 1) * w->size, w->count), 0};
}

static void run_on_rows(const aclnn_launch *launch, aclnn_task_fn task) {
    const pool_params *p = launch->params;
    /* Elements here cost several times what they do in a streaming loop. */
    double cost = 8.0 * (double)p->axes[1].count;
    for (const window_axis *w = p->axes; w < p->axes + 2; w++)
        cost *= (double)min_i64(w->size, p->is_adaptive ? w->size / w->count + 1 : w->kernel);
    const int64_t grain = (int64_t)(ELEMENTWISE_GRAIN / cost) + 1;
    launch->parallel_for(p->planes * p->axes[0].count, grain, task, launch);
}

INLINE float float_at(const char *x, int64_t index) {
    float value;
    memcpy(&value, x + 4 * index, sizeof value);
    return value;
}

INLINE int64_t integer_at(const char *x, int64_t index) {
    int64_t value;
    memcpy(&value, x + 8 * index, sizeof value);
    return value;
}

static void average_rows(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const pool_params p = *(const pool_params *)launch->params;
    const window_axis *down = &p.axes[0], *across = &p.axes[1];
    for (int64_t line = begin; line < end; line++) {
        const int64_t plane = line / down->count * down->size * across->size,
                      i = line % down->count;
        const char *x = (const char *)launch->operands[0] + 4 * plane;
        char *y = (char *)launch->operands[1] + 4 * line * across->count;
        const extent rows = p.is_adaptive ? adaptive_window_of(down, i) : window_of(down, i);
        for (int64_t j = 0; j < across->count; j++) {
            const extent columns =
                p.is_adaptive ? adaptive_window_of(across, j) : window_of(across, j);
            /* A double keeps the error of a large window small. */
            double sum = 0;
            for (int64_t r = rows.first; r < rows.end; r++)
                for (int64_t c = columns.first; c < columns.end; c++)
                    sum += float_at(x, r * across->size + c);
            const int64_t area = p.counts_padding
                                     ? rows.padded * columns.padded
                                     : (rows.end - rows.first) * (columns.end - columns.first);
            const float mean =
                canonical_float((float)(sum / (double)(p.divisor ? p.divisor : area)));
            memcpy(y + 4 * j, &mean, sizeof mean);
        }
    }
}

KERNEL(average_pool) {
    run_on_rows(launch, average_rows);
    return NULL;
}

/* An integer that sorts as the element does, with both zeros equal and NaN above all. */
INLINE int64_t rank_at(int dtype, const char *x, int64_t index) {
    if (dtype == DT_INT64)
        return integer_at(x, index);
    int32_t bits;
    memcpy(&bits, x + 4 * index, sizeof bits);
    const int64_t magnitude = bits & INT32_MAX, sign = bits >> 31;
    return magnitude > 0x7F800000 ? INT32_MAX + index : (magnitude ^ sign) - sign;
}

/* As in PyTorch, the first of equal maxima wins, but the last NaN. -1 if there is only padding. */
INLINE int64_t find_maximum(int dtype, const pool_params *p, const char *x, extent rows,
                            extent columns) {
    if (rows.first >= rows.end || columns.first >= columns.end)
        return -1;
    const int64_t width = p->axes[1].size;
    int64_t found = rows.first * width + columns.first, best = INT64_MIN;
    for (int64_t r = rows.first; r < rows.end; r += p->axes[0].dilation)
        for (int64_t c = columns.first; c < columns.end; c += p->axes[1].dilation) {
            const int64_t index = r * width + c, rank = rank_at(dtype, x, index);
            found += (index - found) & -(int64_t)(rank > best);
            best = max_i64(best, rank);
        }
    return found;
}

INLINE void maximum_rows_as(int dtype, const aclnn_launch *launch, int64_t begin, int64_t end) {
    const pool_params p = *(const pool_params *)launch->params;
    const window_axis *down = &p.axes[0], *across = &p.axes[1];
    char *const y = launch->operands[1], *const indices =
                                             p.index_bytes ? launch->operands[2] : NULL;
    for (int64_t line = begin; line < end; line++) {
        const int64_t plane = line / down->count * down->size * across->size;
        const char *x = (const char *)launch->operands[0] + bytes_of(dtype, plane);
        const extent rows = window_of(down, line % down->count);
        for (int64_t j = 0, at = line * across->count; j < across->count; j++, at++) {
            const int64_t found = find_maximum(dtype, &p, x, rows, window_of(across, j));
            if (dtype == DT_INT64)
                memcpy(y + 8 * at, &(int64_t){found < 0 ? p.lowest : integer_at(x, found)}, 8);
            else
                memcpy(y + 4 * at, &(float){found < 0 ? -__builtin_inff() : float_at(x, found)}, 4);
            if (p.index_bytes == 8)
                memcpy(indices + 8 * at, &found, 8);
            else if (p.index_bytes)
                memcpy(indices + 4 * at, &(int32_t){(int32_t)found}, 4);
        }
    }
}

static void maximum_rows(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    if (((const pool_params *)launch->params)->dtype == DT_INT64)
        maximum_rows_as(DT_INT64, launch, begin, end);
    else
        maximum_rows_as(DT_FLOAT, launch, begin, end);
}

KERNEL(maximum_pool) {
    run_on_rows(launch, maximum_rows);
    return NULL;
}
