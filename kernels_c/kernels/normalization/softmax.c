/* Softmax, LogSoftmax and the cross entropy. Each subtracts its line's maximum first. */
#include "lines.h"
#include "vector/math.h"

#define MINUS_INFINITY (-__builtin_inff())

/* NaNs are passed over: they reach every result through the sum. */
INLINE strands largest_in_lines(cursor *c, line_tensor *x) {
    strands largest = strands_of(MINUS_INFINITY);
    EACH_PIECE (c) {
        const void *values = read_piece(c, x, MINUS_INFINITY);
        EACH_POSITION (c->count)
            largest.v[k] = v_max(floats_at(values, at), largest.v[k]);
    }
    return for_each_line(c, FOLD_MAX, largest);
}

INLINE vf32 keep(float *kept, int64_t at, vf32 values) {
    put_floats(kept, at, values);
    return values;
}

/* Puts e^(x - largest) for the piece into `kept`, and adds it to `sums`. */
static void exponentiate(const cursor *c, line_tensor *x, const line_tensor *y,
                         const strands *largest, float *kept, strands *sums) {
    const void *values = read_piece(c, x, MINUS_INFINITY);
    const upcoming next_x = upcoming_of(c, x, 1), this_y = upcoming_of(c, y, 0);
    const int64_t count = c->count;
    ADD_UP(*sums, count,
           (ask_for(next_x, at, k), ask_for(this_y, at, k),
            keep(kept, at, v_exp_nonpositive(floats_at(values, at) - largest->v[k]))));
}

typedef struct {
    strands largest, sum;
} denominators;

INLINE denominators measure(cursor *c, line_tensor *x, const line_tensor *y) {
    denominators found = {largest_in_lines(c, x), strands_of(0.0f)};
    EACH_PIECE (c)
        exponentiate(c, x, y, &found.largest, y->buffer, &found.sum);
    found.sum = for_each_line(c, FOLD_SUM, found.sum);
    return found;
}

/* The piece's exponentials, which `measure` left in y's buffer unless later pieces followed. */
INLINE const float *exponentials(const cursor *c, line_tensor *x, const line_tensor *y,
                                 const denominators *found) {
    if (!is_one_piece(c)) {
        strands unused = strands_of(0.0f);
        exponentiate(c, x, y, &found->largest, y->buffer, &unused);
    }
    return y->buffer;
}

INLINE strands reciprocals(strands values) {
    EACH_STRAND_VECTOR (k)
        values.v[k] = 1.0f / values.v[k];
    return values;
}

OUTLINE strands logarithms(strands values) {
    for (int k = 0; k < STRANDS / LANES; k++)
        values.v[k] = v_log(values.v[k]);
    return values;
}

static void softmax_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const softmax_params *p = launch->params;
    cursor c = cursor_over(p->shape, scratch, 2);
    line_tensor x = tensor_of(&c, p->dtype, launch->operands[0], take_buffer(&c));
    const line_tensor y = tensor_of(&c, p->dtype, launch->operands[1], take_buffer(&c));
    for (int64_t bundle = begin; bundle < end; bundle++) {
        move_to_bundle(&c, bundle);
        const denominators found = measure(&c, &x, &y);
        const strands factor = p->takes_log ? logarithms(found.sum) : reciprocals(found.sum);
        EACH_PIECE (&c) {
            void *results = room_for_piece(&c, &y);
            const int64_t count = c.count;
            if (p->takes_log) {
                const void *values = read_piece(&c, &x, 0.0f);
                EACH_POSITION (count)
                    put_results(results, at,
                                floats_at(values, at) - found.largest.v[k] - factor.v[k]);
            } else {
                const float *values = exponentials(&c, &x, &y, &found);
                EACH_POSITION (count)
                    put_results(results, at, floats_at(values, at) * factor.v[k]);
            }
            write_piece(&c, &y);
        }
    }
}

KERNEL(softmax) {
    return for_all_bundles(launch, ((const softmax_params *)launch->params)->shape, softmax_task);
}

static void cross_entropy_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const softmax_params *p = launch->params;
    cursor c = cursor_over(p->shape, scratch, 3);
    line_tensor x = tensor_of(&c, p->dtype, launch->operands[0], take_buffer(&c));
    line_tensor labels = tensor_of(&c, p->dtype, launch->operands[1], take_buffer(&c));
    const line_tensor backprop = tensor_of(&c, p->dtype, launch->operands[3], take_buffer(&c));
    for (int64_t bundle = begin; bundle < end; bundle++) {
        move_to_bundle(&c, bundle);
        const denominators found = measure(&c, &x, &backprop);
        const strands log_sum = logarithms(found.sum), factor = reciprocals(found.sum);
        strands loss = strands_of(0.0f);
        EACH_PIECE (&c) {
            const float *powers = exponentials(&c, &x, &backprop, &found);
            const void *values = read_piece(&c, &x, found.largest.v[0][0]);
            const void *wanted = read_piece(&c, &labels, 0.0f);
            const int64_t count = c.count;
            ADD_UP(loss, count,
                   floats_at(wanted, at) *
                       (log_sum.v[k] - (floats_at(values, at) - found.largest.v[k])));
            void *results = room_for_piece(&c, &backprop);
            EACH_POSITION (count)
                put_results(results, at,
                            floats_at(powers, at) * factor.v[k] - floats_at(wanted, at));
            write_piece(&c, &backprop);
        }
        write_for_lines(&c, for_each_line(&c, FOLD_SUM, loss), p->dtype, launch->operands[2]);
    }
}

KERNEL(softmax_cross_entropy) {
    const softmax_params *p = launch->params;
    return for_all_bundles(launch, p->shape, cross_entropy_task);
}

INLINE double double_at(const char *line, int64_t index) {
    double value;
    memcpy(&value, line + 8 * index, sizeof value);
    return value;
}

static void softmax_f64_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    (void)scratch;
    const aclnn_launch *launch = job;
    const softmax_params *p = launch->params;
    const int64_t stride = p->shape.inner, span = p->shape.steps * stride;
    for (int64_t line = begin; line < end; line++) {
        const int64_t start = 8 * (line / stride * span + line % stride);
        const char *x = (const char *)launch->operands[0] + start;
        double largest = -__builtin_inf(), sum = 0;
        for (int64_t i = 0; i < span; i += stride)
            largest = double_at(x, i) > largest ? double_at(x, i) : largest;
        for (int64_t i = 0; i < span; i += stride)
            sum += __builtin_exp(double_at(x, i) - largest);
        const double log_sum = __builtin_log(sum);
        for (int64_t i = 0; i < span; i += stride) {
            const double shifted = double_at(x, i) - largest;
            const double y =
                canonical_double(p->takes_log ? shifted - log_sum : __builtin_exp(shifted) / sum);
            memcpy((char *)launch->operands[1] + start + 8 * i, &y, sizeof y);
        }
    }
}

KERNEL(softmax_f64) {
    const line_shape shape = ((const softmax_params *)launch->params)->shape;
    const int64_t grain = ceil_div(ELEMENTWISE_GRAIN / 16, shape.steps);
    launch->parallel_for(shape.outer * shape.inner, grain, softmax_f64_task, launch);
    return NULL;
}
