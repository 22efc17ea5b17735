/* LayerNorm and GroupNorm: x, and an optional weight and bias; then y, and mean and rstd if wanted.
 * The variance is summed around the mean, in a pass of its own, so a large mean cancels nothing. */
#include "lines.h"

INLINE vf32 squared(vf32 value) {
    return value * value;
}

typedef struct {
    strands mean, rstd;
} moments;

INLINE moments measure(cursor *c, line_tensor *x, const line_tensor *y, float epsilon) {
    strands sums = strands_of(0.0f), squares = sums;
    EACH_PIECE (c) {
        const void *values = read_piece(c, x, 0.0f);
        const int64_t count = c->count;
        ADD_UP(sums, count, floats_at(values, at));
    }
    const strands mean = mean_of_lines(c, sums);
    EACH_PIECE (c) {
        const void *values = read_piece(c, x, mean.v[0][0]);
        const upcoming this_y = upcoming_of(c, y, 0);
        const int64_t count = c->count;
        ADD_UP(squares, count,
               (ask_for(this_y, at, k), squared(floats_at(values, at) - mean.v[k])));
    }
    return (moments){mean, reciprocal_root_mean(c, squares, epsilon)};
}

INLINE float float_at(const void *floats, int64_t index, float absent) {
    if (floats)
        memcpy(&absent, (const char *)floats + 4 * index, sizeof absent);
    return absent;
}

/* GroupNorm's last pass over the piece, one channel of one line at a time. */
static void normalize_channels(const cursor *c, const aclnn_launch *launch, const moments *found,
                               const void *values, upcoming next_x, char *results) {
    const layer_norm_params *p = launch->params;
    const int64_t run = p->channel_steps, channels = p->shape.steps / run, width = c->plan.width;
    for (int64_t line = 0; line < c->lines; line++) {
        const float mean = float_at(&found->mean, line, 0), rstd = float_at(&found->rstd, line, 0);
        int64_t channel = (c->line + line) % p->groups * channels + c->first / run;
        for (int64_t step = 0, stop = run - c->first % run; step < c->steps; stop += run) {
            const float weight = float_at(launch->operands[1], channel, 1);
            const float bias = float_at(launch->operands[2], channel++, 0);
            const int64_t last = min_i64(stop, c->steps);
            for (; width == 1 && step + LANES <= last; step += LANES) {
                ask_for(next_x, step, 0);
                put_results(results, step, (floats_at(values, step) - mean) * rstd * weight + bias);
            }
            for (; step < last; step++) {
                const int64_t at = step * width + line;
                const float normal = (float_at(values, at, 0) - mean) * rstd;
                const float result = canonical_float(normal * weight + bias);
                memcpy(results + 4 * at, &result, sizeof result);
            }
        }
    }
}

static void layer_norm_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const layer_norm_params *p = launch->params;
    void *const *operands = launch->operands;
    cursor c = cursor_over(p->shape, scratch, 3);
    line_tensor x = tensor_of(&c, p->dtype, operands[0], take_buffer(&c));
    line_tensor weight = weights_of(&c, p->weight_dtype, operands[1]);
    line_tensor bias = weights_of(&c, p->weight_dtype, operands[2]);
    /* The last pass is the last use of a piece of x, so y can have its buffer. */
    const line_tensor y = tensor_of(&c, p->dtype, operands[3], x.buffer);
    for (int64_t bundle = begin; bundle < end; bundle++) {
        move_to_bundle(&c, bundle);
        const moments found = measure(&c, &x, &y, p->epsilon);
        EACH_PIECE (&c) {
            const void *values = read_piece(&c, &x, 0.0f);
            void *results = room_for_piece(&c, &y);
            const upcoming next_x = upcoming_of(&c, &x, 1);
            const int64_t count = c.count;
            if (p->groups) {
                normalize_channels(&c, launch, &found, values, next_x, results);
            } else {
                const void *weights = read_piece(&c, &weight, 1.0f);
                const void *biases = read_piece(&c, &bias, 0.0f);
                EACH_POSITION (count) {
                    ask_for(next_x, at, k);
                    const vf32 normal = (floats_at(values, at) - found.mean.v[k]) * found.rstd.v[k];
                    put_results(results, at,
                                normal * floats_at(weights, at) + floats_at(biases, at));
                }
            }
            write_piece(&c, &y);
        }
        if (p->has_statistics) {
            write_for_lines(&c, found.mean, p->statistics_dtype, operands[4]);
            write_for_lines(&c, found.rstd, p->statistics_dtype, operands[5]);
        }
    }
}

KERNEL(layer_norm) {
    const layer_norm_params *p = launch->params;
    return for_all_bundles(launch, p->shape, layer_norm_task);
}
