#include "walk.h"

/* Steps that are evenly apart: where the first is, and how many there are. */
typedef struct {
    int64_t x, y, steps;
} run;

INLINE run run_at(const walk *w, panel part, int64_t done) {
    run found = {part.lines.x, part.lines.y, part.steps - done};
    int64_t index = part.first + done;
    for (int a = w->reduced_rank - 1; a >= 0; a--) {
        const walk_axis axis = w->reduced[a];
        const int64_t at = a ? index % axis.size : index;
        if (a)
            index /= axis.size;
        found.x += at * axis.x_stride;
        found.y += at * axis.y_stride;
        if (a == w->reduced_rank - 1)
            found.steps = min_i64(found.steps, axis.size - at);
    }
    return found;
}

const char *find_panel(const walk *w, panel part, int dtype, const void *x, int64_t *pitch) {
    const run first = run_at(w, part, 0);
    if (first.steps < part.steps || (part.lines.count > 1 && w->kept[w->lane].x_stride != 1))
        return NULL;
    *pitch = w->reduced[w->reduced_rank - 1].x_stride;
    return (const char *)x + bytes_of(dtype, first.x);
}

enum { BATCH = 16 };

/* Turns [lines][steps] of 4-byte elements into [steps][lines]. With constant `steps`, the compiler
 * finds the shuffles. The last batch overlaps its neighbour. */
INLINE void unzip(int steps, const char *x, char *y, int64_t lines) {
    typedef uint32_t __attribute__((aligned(1), may_alias)) word;
    for (int64_t next = 0; next < lines; next += BATCH) {
        const int64_t first = min_i64(next, lines - BATCH);
        const word *packed = (const word *)x + first * steps;
        uint32_t rows[8][BATCH];
        for (int line = 0; line < BATCH; line++)
            UNROLL for (int s = 0; s < steps; s++) rows[s][line] = packed[line * steps + s];
        UNROLL for (int s = 0; s < steps; s++)
            memcpy(y + 4 * (s * lines + first), rows[s], sizeof rows[s]);
    }
}

/* Chooses the way whose inner loop is long. */
static void copy_run(int64_t size, const char *x, plane_strides from, char *y, plane_strides to,
                     int64_t steps, int64_t lines) {
    const bool unzips = size == 4 && lines >= BATCH && from.row == 1 && from.column == steps &&
                        to.row == lines && to.column == 1;
    if (unzips && steps == 2)
        unzip(2, x, y, lines);
    else if (unzips && steps == 3)
        unzip(3, x, y, lines);
    else if (unzips && steps == 8)
        unzip(8, x, y, lines);
    else if (lines == 1)
        copy_plane(size, x, (plane_strides){0, from.row}, y, (plane_strides){0, to.row}, 1, steps);
    else if (from.row == lines * from.column && to.row == lines * to.column)
        copy_plane(size, x, from, y, to, 1, steps * lines);
    else if (to.row == 1 && to.column != 1)
        copy_plane(size, x, (plane_strides){from.column, from.row}, y,
                   (plane_strides){to.column, to.row}, lines, steps);
    else
        copy_plane(size, x, from, y, to, steps, lines);
}

void load_panel(const walk *w, panel part, int dtype, const void *x, int type, void *target,
                panel_buffer *spare) {
    const int64_t size = bytes_of(dtype, 1), lines = part.lines.count;
    const plane_strides from = {w->reduced[w->reduced_rank - 1].x_stride,
                                w->kept[w->lane].x_stride};
    /* Short lines that lie end to end are widened first: words are the quickest to regroup. */
    if (size < 4 && bytes_of(type, 1) == 4 && lines > 1 && w->reduced_rank == 1 && from.row == 1 &&
        from.column == part.steps) {
        const char *packed = (const char *)x + (part.lines.x + part.first) * size;
        convert_elements(dtype, packed, type, spare->bytes, part.steps * lines);
        copy_run(4, spare->bytes, from, target, (plane_strides){lines, 1}, part.steps, lines);
        return;
    }
    int64_t pitch;
    const char *dense = find_panel(w, part, dtype, x, &pitch);
    if (!dense || pitch != lines) {
        char *gathered = dtype == type ? target : spare->bytes;
        for (int64_t done = 0; done < part.steps;) {
            const run next = run_at(w, part, done);
            copy_run(size, (const char *)x + next.x * size, from, gathered + done * lines * size,
                     (plane_strides){lines, 1}, next.steps, lines);
            done += next.steps;
        }
        dense = gathered;
    }
    if (dense != target)
        convert_elements(dtype, dense, type, target, part.steps * lines);
}

void store_panel(const walk *w, panel part, int type, const void *source, int dtype, void *y,
                 panel_buffer *spare) {
    const int64_t size = bytes_of(dtype, 1), lines = part.lines.count;
    const plane_strides to = {w->reduced[w->reduced_rank - 1].y_stride, w->kept[w->lane].y_stride};
    if (dtype != type) {
        convert_elements(type, source, dtype, spare->bytes, part.steps * lines);
        source = spare->bytes;
    }
    for (int64_t done = 0; done < part.steps;) {
        const run next = run_at(w, part, done);
        copy_run(size, (const char *)source + done * lines * size, (plane_strides){lines, 1},
                 (char *)y + next.y * size, to, next.steps, lines);
        done += next.steps;
    }
}
