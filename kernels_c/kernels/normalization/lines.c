/* Moves the pieces that cannot be used where they lie. */
#include "lines.h"

/* Steps that are converted at a time, when lines lie side by side. */
enum { STAGED_STEPS = 64 };

void gather_piece(const cursor *c, const line_tensor *t, float padding) {
    if (!t->elements) {
        for (int64_t at = 0; at < c->count; at += LANES)
            put_floats(t->buffer, at, v_splat(padding));
        return;
    }
    const int64_t size = bytes_of(t->dtype, 1), stride = c->plan.steps.stride;
    const char *source = t->elements + size * piece_start(c, t);
    if (is_along(c)) {
        convert_strided(t->dtype, source, stride, DT_FLOAT, t->buffer, 1, c->steps);
        return;
    }
    const plane_strides from = {stride, t->is_weights ? 0 : c->plan.lanes.stride};
    const int64_t lines = t->is_weights ? STRANDS : c->lines;
    uint16_t staged[STAGED_STEPS * STRANDS];
    for (int64_t done = 0; done < c->steps; done += STAGED_STEPS) {
        const int64_t steps = min_i64(STAGED_STEPS, c->steps - done);
        float *floats = t->buffer + done * STRANDS;
        void *gathered = t->dtype == DT_FLOAT ? (void *)floats : staged;
        /* Stale subnormals in the idle strands would be slow. */
        if (lines < STRANDS)
            memset(gathered, 0, (size_t)(size * steps * STRANDS));
        copy_plane(size, source + size * done * stride, from, gathered, (plane_strides){STRANDS, 1},
                   steps, lines);
        if (gathered == staged)
            convert_elements(t->dtype, staged, DT_FLOAT, floats, steps * STRANDS);
    }
}

void scatter_piece(const cursor *c, const line_tensor *t, const void *floats) {
    const int64_t size = bytes_of(t->dtype, 1), stride = c->plan.steps.stride;
    char *target = t->elements + size * piece_start(c, t);
    if (is_along(c)) {
        convert_strided(DT_FLOAT, floats, 1, t->dtype, target, stride, c->steps);
        return;
    }
    uint16_t staged[STAGED_STEPS * STRANDS];
    for (int64_t done = 0; done < c->steps; done += STAGED_STEPS) {
        const int64_t steps = min_i64(STAGED_STEPS, c->steps - done);
        const void *source = (const float *)floats + done * STRANDS;
        if (t->dtype != DT_FLOAT) {
            convert_elements(DT_FLOAT, source, t->dtype, staged, steps * STRANDS);
            source = staged;
        }
        copy_plane(size, source, (plane_strides){STRANDS, 1}, target + size * done * stride,
                   (plane_strides){stride, c->plan.lanes.stride}, steps, c->lines);
    }
}
