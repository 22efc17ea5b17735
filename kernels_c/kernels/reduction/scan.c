/* Cumulative sums. Each line is added up in order, and four at a time, so that no addition waits
 * for the last. Floats run on in float64, which keeps a long line accurate. */
#include "params/scan.h"
#include "walk.h"

enum { SCAN_ELEMENTS = 4096 };

typedef struct {
    panel_buffer values, spare;
    _Alignas(64) char carries[2 * WALK_ROW_BYTES];
} workshop;

/* Two matrices, which may be the same, with a line in each column. */
typedef struct {
    const char *x;
    char *y;
    plane_strides from, to;
    int64_t rows, columns;
} planes;

#define EACH_LINE(c) UNROLL for (int c = 0; c < lines; c++)

/* A row is read whole before it is written: lines are often a multiple of 4096 bytes apart, and a
 * CPU then takes a load for one that must wait for the last store. */
#define SCAN(name, element, total)                                                                 \
    INLINE void name##_lines(int lines, planes p, int64_t first, total *carries, bool exclusive) { \
        const int64_t size = sizeof(element);                                                      \
        const char *x = p.x + first * p.from.column * size;                                        \
        char *y = p.y + first * p.to.column * size;                                                \
        total sums[4];                                                                             \
        element row[4];                                                                            \
        EACH_LINE(c)                                                                               \
        sums[c] = carries[first + c];                                                              \
        for (int64_t r = 0; r < p.rows; r++) {                                                     \
            EACH_LINE(c)                                                                           \
            memcpy(&row[c], x + (r * p.from.row + c * p.from.column) * size, sizeof *row);         \
            EACH_LINE(c) {                                                                         \
                const element result = (element)(exclusive ? sums[c] : sums[c] + row[c]);          \
                memcpy(y + (r * p.to.row + c * p.to.column) * size, &result, sizeof result);       \
                sums[c] += row[c];                                                                 \
            }                                                                                      \
        }                                                                                          \
        EACH_LINE(c)                                                                               \
        carries[first + c] = sums[c];                                                              \
    }                                                                                              \
    static void name(planes p, void *carries, bool exclusive) {                                    \
        int64_t first = 0;                                                                         \
        for (; !exclusive && first + 4 <= p.columns; first += 4)                                   \
            name##_lines(4, p, first, carries, false);                                             \
        for (; !exclusive && first < p.columns; first++)                                           \
            name##_lines(1, p, first, carries, false);                                             \
        for (; first < p.columns; first++)                                                         \
            name##_lines(1, p, first, carries, true);                                              \
    }

SCAN(add_f32, float, double)
SCAN(add_f64, double, double)
SCAN(add_i32, uint32_t, uint32_t)
SCAN(add_i64, uint64_t, uint64_t)

INLINE void make_canonical(bool is_wide, char *element) {
    float narrow;
    double wide;
    if (is_wide) {
        memcpy(&wide, element, sizeof wide);
        wide = canonical_double(wide);
        memcpy(element, &wide, sizeof wide);
    } else {
        memcpy(&narrow, element, sizeof narrow);
        narrow = canonical_float(narrow);
        memcpy(element, &narrow, sizeof narrow);
    }
}

/* Starts from the sums in `carries`, and updates them. */
static void scan(int type, planes p, void *carries, bool exclusive) {
    if (type == DT_INT32 || type == DT_INT64) {
        (type == DT_INT32 ? add_i32 : add_i64)(p, carries, exclusive);
        return;
    }
    const bool is_wide = type != DT_FLOAT;
    (is_wide ? add_f64 : add_f32)(p, carries, exclusive);
    /* A sum that is NaN stays so, and thus only a line that ends in one holds any. */
    for (int64_t c = 0; c < p.columns; c++)
        if (__builtin_isnan(((const double *)carries)[c]))
            for (int64_t r = 0; r < p.rows; r++)
                make_canonical(is_wide, p.y + (r * p.to.row + c * p.to.column) * (is_wide ? 8 : 4));
}

static void scan_panel(const aclnn_launch *launch, const walk *w, panel part, workshop *shop) {
    const scan_params *p = launch->params;
    const int type = compute_type_of(p->dtype);
    const char *x = launch->operands[0];
    char *y = launch->operands[1], *values = shop->values.bytes;
    if (type == p->dtype && type != DT_COMPLEX128) {
        const walk_axis step = w->reduced[0], lane = w->kept[w->lane];
        const planes in_place = {x + bytes_of(type, part.lines.x + part.first * step.x_stride),
                                 y + bytes_of(type, part.lines.y + part.first * step.y_stride),
                                 {step.x_stride, lane.x_stride},
                                 {step.y_stride, lane.y_stride},
                                 part.steps,
                                 part.lines.count};
        scan(type, in_place, shop->carries, p->exclusive);
        return;
    }
    const int64_t columns = part.lines.count * (type == DT_COMPLEX128 ? 2 : 1);
    const plane_strides dense = {columns, 1};
    load_panel(w, part, p->dtype, x, type, values, &shop->spare);
    scan(type, (planes){values, values, dense, dense, part.steps, columns}, shop->carries,
         p->exclusive);
    store_panel(w, part, type, values, p->dtype, y, &shop->spare);
}

static void scan_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const scan_params *p = launch->params;
    workshop *shop = scratch;
    walk w = p->walk;
    const walk_axis axis = w.reduced[0];
    const int64_t start = p->reverse ? axis.size - 1 : 0;
    if (p->reverse)
        w.reduced[0] = (walk_axis){axis.size, -axis.x_stride, -axis.y_stride};
    for (int64_t group = begin; group < end; group++) {
        line_group lines = group_at(&w, group);
        lines.x += start * axis.x_stride;
        lines.y += start * axis.y_stride;
        const int64_t most = SCAN_ELEMENTS / lines.count;
        memset(shop->carries, 0, (size_t)min_i64(16 * lines.count, sizeof shop->carries));
        for (int64_t first = 0; first < w.steps; first += most)
            scan_panel(launch, &w, (panel){lines, first, min_i64(most, w.steps - first)}, shop);
    }
}

KERNEL(cumsum) {
    const scan_params *p = launch->params;
    launch->parallel_for(p->walk.groups, walk_grain(&p->walk), scan_task, launch);
    return NULL;
}
