/* Cumulative sums. Each line is added up in order, four lines at a time. Floats run on in float64,
 * so that a long line stays accurate. */
#include "params/scan.h"
#include "walk.h"

enum { SCAN_ELEMENTS = 4096, FEWEST_STEPS = 8 };

typedef struct {
    panel_buffer values, spare;
    _Alignas(64) char carries[2 * WALK_ROW_BYTES];
} workshop;

/* Scans each column of a dense matrix in place, from the sums in `carries`, which it updates. */
typedef void (*scan_fn)(void *matrix, int64_t rows, int64_t columns, void *carries, bool exclusive);

#define SCAN(name, element, total)                                                                 \
    static void name(void *matrix, int64_t rows, int64_t columns, void *carries, bool exclusive) { \
        typedef element elements __attribute__((vector_size(4 * sizeof(element))));                \
        typedef total totals __attribute__((vector_size(4 * sizeof(total))));                      \
        element *values = matrix;                                                                  \
        total *carry = carries;                                                                    \
        int64_t c = 0;                                                                             \
        for (; c + 4 <= columns; c += 4) {                                                         \
            totals sum;                                                                            \
            memcpy(&sum, carry + c, sizeof sum);                                                   \
            for (int64_t r = 0; r < rows; r++) {                                                   \
                element *four = values + r * columns + c;                                          \
                const totals before = sum;                                                         \
                sum += (totals){four[0], four[1], four[2], four[3]};                               \
                const elements result = exclusive ? __builtin_convertvector(before, elements)      \
                                                  : __builtin_convertvector(sum, elements);        \
                memcpy(four, &result, sizeof result);                                              \
            }                                                                                      \
            memcpy(carry + c, &sum, sizeof sum);                                                   \
        }                                                                                          \
        for (; c < columns; c++) {                                                                 \
            total sum = carry[c];                                                                  \
            for (int64_t r = 0; r < rows; r++) {                                                   \
                const total before = sum;                                                          \
                sum += values[r * columns + c];                                                    \
                values[r * columns + c] = (element)(exclusive ? before : sum);                     \
            }                                                                                      \
            carry[c] = sum;                                                                        \
        }                                                                                          \
    }

SCAN(scan_f32, float, double)
SCAN(scan_f64, double, double)
SCAN(scan_i32, uint32_t, uint32_t)
SCAN(scan_i64, uint64_t, uint64_t)

static void make_nans_canonical(int type, void *values, int64_t count) {
    if (type == DT_FLOAT)
        for (float *next = values; next < (float *)values + count; next += LANES)
            v_store(next, v_canonical_nans(v_load(next)));
    else if (type == DT_DOUBLE || type == DT_COMPLEX128)
        for (double *next = values; next < (double *)values + count; next++)
            *next = canonical_double(*next);
}

static void scan_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const scan_params *p = launch->params;
    walk turned = p->walk;
    const walk *w = &turned;
    const walk_axis axis = w->reduced[0];
    const int64_t start = p->reverse ? axis.size - 1 : 0;
    if (p->reverse)
        turned.reduced[0] = (walk_axis){axis.size, -axis.x_stride, -axis.y_stride};
    const int type = compute_type_of(p->dtype), parts = type == DT_COMPLEX128 ? 2 : 1;
    const scan_fn scan = type == DT_FLOAT   ? scan_f32
                         : type == DT_INT32 ? scan_i32
                         : type == DT_INT64 ? scan_i64
                                            : scan_f64;
    workshop *shop = scratch;
    char *values = shop->values.bytes;
    for (int64_t group = begin; group < end; group++) {
        line_group lines = group_at(w, group);
        lines.x += start * axis.x_stride;
        lines.y += start * axis.y_stride;
        const int64_t columns = parts * lines.count;
        const int64_t most = max_i64(FEWEST_STEPS, SCAN_ELEMENTS / columns);
        memset(shop->carries, 0, (size_t)columns * sizeof(double));
        for (int64_t first = 0; first < w->steps; first += most) {
            const panel part = {lines, first, min_i64(most, w->steps - first)};
            load_panel(w, part, p->dtype, launch->operands[0], type, values, &shop->spare);
            scan(values, part.steps, columns, shop->carries, p->exclusive);
            make_nans_canonical(type, values, part.steps * columns);
            store_panel(w, part, type, values, p->dtype, launch->operands[1], &shop->spare);
        }
    }
}

KERNEL(cumsum) {
    const scan_params *p = launch->params;
    launch->parallel_for(p->walk.groups, walk_grain(&p->walk), scan_task, launch);
    return NULL;
}
