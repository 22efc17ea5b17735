/* The walk over kept and reduced axes that reductions, scans and row-wise operators share. A kernel
 * takes a group of lines, and reads and writes it in panels: [steps][lines] elements of the type
 * that it computes in, whatever the tensor's dtype and strides. */
#ifndef ACLNN_WALK_H
#define ACLNN_WALK_H

#include "kernels/elementwise/elements.h"
#include "params/walk.h"

#define find_panel FOR_THIS_ISA(find_panel)
#define load_panel FOR_THIS_ISA(load_panel)
#define store_panel FOR_THIS_ISA(store_panel)

enum { PANEL_ELEMENTS = 8192 };

/* Holds any panel, with room for whole vectors after its end. */
typedef struct {
    _Alignas(64) char bytes[16 * PANEL_ELEMENTS + 320];
} panel_buffer;

/* `x` and `y` are the offsets, in elements, of the first line. */
typedef struct {
    int64_t x, y, count;
} line_group;

INLINE line_group group_at(const walk *w, int64_t index) {
    line_group group = {0, 0, 1};
    for (int a = w->kept_rank - 1; a >= 0; a--) {
        const walk_axis axis = w->kept[a];
        const int64_t width = a == w->lane ? w->width : 1;
        int64_t at = index * width;
        if (a) {
            const int64_t places = ceil_div(axis.size, width);
            at = index % places * width;
            index /= places;
        }
        group.x += at * axis.x_stride;
        group.y += at * axis.y_stride;
        if (a == w->lane)
            group.count = min_i64(width, axis.size - at);
    }
    return group;
}

INLINE line_group line_of(const walk *w, line_group group, int64_t line) {
    const walk_axis lane = w->kept[w->lane];
    return (line_group){group.x + line * lane.x_stride, group.y + line * lane.y_stride, 1};
}

/* The groups that are worth another thread. */
INLINE int64_t walk_grain(const walk *w) {
    return ceil_div(ELEMENTWISE_GRAIN, w->steps * w->width);
}

/* Steps [first, first + steps) of some lines. */
typedef struct {
    line_group lines;
    int64_t first, steps;
} panel;

/* The panel where it lies in x, with `*pitch` elements from step to step. NULL if it is not dense
 * across its lines, or its steps are not evenly apart. */
const char *find_panel(const walk *w, panel part, int dtype, const void *x, int64_t *pitch);

/* Fills `target` with the panel, dense and as `type`. */
void load_panel(const walk *w, panel part, int dtype, const void *x, int type, void *target,
                panel_buffer *spare);

/* The reverse. A reduction's results are a panel of one step. */
void store_panel(const walk *w, panel part, int type, const void *source, int dtype, void *y,
                 panel_buffer *spare);

#endif
