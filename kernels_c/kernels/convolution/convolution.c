/* Convolution. For each group, the float GEMM multiplies the weight (output channels by input
 * channels and taps) by patches of the input, which exist only as the panels that it asks for. */
#include "outputs.h"
#include "patches.h"

static void read_weights(const void *context, int64_t group, gemm_span rows, gemm_span depth,
                         float *target, int64_t pitch) {
    const pass *s = context;
    const convolution_params *p = s->p;
    const int64_t *strides = p->weight_strides, taps = taps_of(s);
    const int64_t first = group * strides[0] + rows.start * strides[1];
    const gemm_matrix weight =
        operand_at(s, p->weight_dtype, s->operands[WEIGHT], first, strides[1], 1);
    const bool is_dense = !p->transposed && (p->in_channels == 1 || strides[2] == taps) &&
                          (s->down.taps == 1 || strides[3] == s->across.taps) &&
                          (s->across.taps == 1 || strides[4] == 1);
    if (is_dense) {
        gemm_read(&weight, (gemm_span){0, rows.count}, depth, target, pitch);
        return;
    }
    gathered room;
    for (int64_t done = 0; done < depth.count; done += GEMM_PANEL) {
        int64_t offsets[GEMM_PANEL] = {0};
        const gemm_span some = part_of(depth, done, GEMM_PANEL);
        for (int64_t i = 0, d = some.start; i < some.count; i++, d++)
            offsets[i] = d / taps * strides[2] + weight_offset(s, d % taps);
        const gemm_matrix dense = gather(weight, rows.count, offsets, &room);
        gemm_read(&dense, (gemm_span){0, rows.count}, (gemm_span){0, some.count}, target + done,
                  pitch);
    }
}

/* Whether an image's channels are themselves the rows of its patches. */
static bool is_pointwise(const pass *s) {
    const convolution_params *p = s->p;
    return taps_of(s) == 1 && s->down.step == 1 && s->across.step == 1 && !s->down.origin &&
           !s->across.origin && s->down.count == p->axes[0].size &&
           s->across.count == p->axes[1].size &&
           (s->down.count == 1 || p->x_strides[2] == s->across.count * p->x_strides[3]);
}

static void pack_patches(const void *context, int64_t group, gemm_span depth, gemm_span columns,
                         float *panels) {
    const pass *s = context;
    const convolution_params *p = s->p;
    const int64_t taps = taps_of(s), channel = group * p->in_channels;
    const int64_t plane = s->down.count * s->across.count, position = columns.start % plane;
    if (is_pointwise(s) && position + columns.count <= plane) {
        const int64_t first = columns.start / plane * p->x_strides[0] + channel * p->x_strides[1];
        const gemm_matrix x =
            operand_at(s, p->x_dtype, s->operands[X], first, p->x_strides[1], p->x_strides[3]);
        gemm_pack(&x, depth, (gemm_span){position, columns.count}, panels);
        return;
    }
    for (int64_t c = 0; c < columns.count; c += GEMM_PANEL) {
        corners panel;
        gathered room;
        find_corners(s, part_of(columns, c, GEMM_PANEL), &panel);
        for (int64_t d = 0; d < min_i64(taps, depth.count); d++) {
            const gemm_span channels = {channel + (depth.start + d) / taps,
                                        ceil_div(depth.count - d, taps)};
            const tap_inputs inputs =
                find_tap(s, &panel, (depth.start + d) % taps, channels, &room);
            copy_tap(&inputs, channels.count, panels + c * depth.count + d * GEMM_PANEL,
                     taps * GEMM_PANEL);
        }
    }
}

static void finish(const void *context, int64_t group, gemm_span rows, gemm_span columns,
                   float *sums, int64_t pitch) {
    const pass *s = context;
    const channel_set channels = {group * s->p->out_channels + rows.start, 1, rows.count};
    store_outputs(s, channels, columns, sums, pitch);
}

/* The direct loop, for groups of one input channel, and for passes without taps. An item is some
 * columns of one output channel in each of some groups. */
enum { DIRECT_GROUPS = 16, DIRECT_COLUMNS = 256, DIRECT_PITCH = DIRECT_COLUMNS + BLOCK + 16 };

typedef struct {
    float sums[DIRECT_GROUPS][DIRECT_PITCH];
    gathered room;
    corners panels[DIRECT_COLUMNS / GEMM_PANEL];
} direct_work;

static void add_products(const pass *s, int64_t tap, gemm_span groups, int64_t member,
                         int64_t columns, direct_work *work) {
    const convolution_params *p = s->p;
    const int64_t first = member * p->weight_strides[1] + weight_offset(s, tap);
    const gemm_matrix by_group =
        operand_at(s, p->weight_dtype, s->operands[WEIGHT], first, 0, p->weight_strides[0]);
    float weights[DIRECT_GROUPS];
    gemm_read(&by_group, (gemm_span){0, 1}, groups, weights, 0);
    for (int64_t c = 0; c < columns; c += GEMM_PANEL) {
        const tap_inputs inputs =
            find_tap(s, &work->panels[c / GEMM_PANEL], tap, groups, &work->room);
        add_tap(&inputs, groups.count, weights, work->sums[0] + c, DIRECT_PITCH);
    }
}

static void convolve_directly(const void *job, int64_t begin, int64_t end, void *scratch) {
    const pass *s = job;
    direct_work *work = scratch;
    const int64_t members = s->p->out_channels, parts = ceil_div(columns_of(s), DIRECT_COLUMNS);
    for (int64_t item = begin; item < end; item++) {
        const gemm_span columns =
            part_of((gemm_span){0, columns_of(s)}, item % parts * DIRECT_COLUMNS, DIRECT_COLUMNS);
        const gemm_span groups = part_of((gemm_span){0, s->p->groups},
                                         item / parts / members * DIRECT_GROUPS, DIRECT_GROUPS);
        const int64_t member = item / parts % members;
        memset(work->sums, 0, (size_t)groups.count * sizeof *work->sums);
        for (int64_t c = 0; c < columns.count; c += GEMM_PANEL)
            find_corners(s, part_of(columns, c, GEMM_PANEL), &work->panels[c / GEMM_PANEL]);
        for (int64_t tap = 0; tap < taps_of(s); tap++)
            add_products(s, tap, groups, member, columns.count, work);
        store_outputs(s, (channel_set){groups.start * members + member, members, groups.count},
                      columns, (float *)work->sums, DIRECT_PITCH);
    }
}

static void run_pass(const aclnn_launch *launch, const pass *s) {
    const convolution_params *p = s->p;
    const int64_t taps = taps_of(s);
    if (taps && (p->in_channels > 1 || p->out_channels > p->groups)) {
        const gemm_job job = {
            .batches = p->groups,
            .m = p->out_channels,
            .k = p->in_channels * taps,
            .n = columns_of(s),
            .context = s,
            .read_left = read_weights,
            .pack_right = pack_patches,
            .finish = finish,
        };
        gemm_run(launch, &job);
        return;
    }
    const int64_t items = ceil_div(p->groups, DIRECT_GROUPS) * p->out_channels *
                          ceil_div(columns_of(s), DIRECT_COLUMNS);
    const int64_t grain = ceil_div(ELEMENTWISE_GRAIN / DIRECT_GROUPS / DIRECT_COLUMNS, taps + 1);
    launch->parallel_for(items, grain, convolve_directly, s);
}

KERNEL(convolution) {
    const convolution_params *p = launch->params;
    int64_t passes[2] = {1, 1};
    for (int axis = 0; axis < 2 && p->transposed; axis++)
        passes[axis] = min_i64(p->axes[axis].stride, p->axes[axis].count);
    for (int64_t row = 0; row < passes[0]; row++)
        for (int64_t column = 0; column < passes[1]; column++)
            run_pass(launch,
                     &(pass){p, launch->operands, pass_axis_of(&p->axes[0], p->transposed, row),
                             pass_axis_of(&p->axes[1], p->transposed, column)});
    return NULL;
}
