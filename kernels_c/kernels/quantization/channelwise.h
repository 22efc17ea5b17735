/* The loop of every kernel of the form y = f(x, scale[channel], offset[channel]).
 *
 * Its operands are x, scale, offset (or NULL) and y, and its parameter block starts with a
 * channelwise_params. It cuts the tensor into segments over which scale and offset are either
 * constant or laid out as float32 beside x, so that one vector loop serves every axis. */
#ifndef ACLNN_CHANNELWISE_H
#define ACLNN_CHANNELWISE_H

#include "kernels/kernel.h"
#include "params/channelwise.h"

/* The block at element i of a segment uses values[i & mask]; a mask of 0 repeats one block. */
typedef struct {
    const float *values;
    int64_t mask;
} channel_values;

/* At least BLOCK elements. */
typedef struct {
    const void *params, *x;
    void *y;
    int64_t count;
    channel_values scale, offset;
} segment;

typedef void (*segment_fn)(const segment *);
typedef vf32 (*channel_formula)(vf32 x, vf32 scale, vf32 offset, const void *params);

/* The body of a segment_fn. An absent offset is -0, whose addition changes nothing. */
INLINE void map_segment(const segment *part, int x_dtype, int y_dtype, channel_formula formula) {
    const segment s = *part;
    for (int64_t next = 0; next < s.count; next += BLOCK) {
        /* The last block overlaps the one before it, which is cheaper than a tail. */
        int64_t i = min_i64(next, s.count - BLOCK);
        prefetch_ahead(x_dtype, s.x, i);
        prefetch_ahead(y_dtype, s.y, i);
        const float *scale = s.scale.values + (i & s.scale.mask);
        const float *offset = s.offset.values + (i & s.offset.mask);
        block values = load_block(x_dtype, s.x, i);
        EACH_VECTOR (k) {
            values.v[k] = formula(values.v[k], v_load(scale + k * LANES),
                                  v_load(offset + k * LANES), s.params);
        }
        store_block(y_dtype, s.y, i, values);
    }
}

/* map_segment for an x that is float32, float16 or bfloat16, with a loop for each. */
INLINE void map_float_segment(const segment *part, int y_dtype, channel_formula formula) {
    const channelwise_params *p = part->params;
    if (p->x_dtype == DT_FLOAT)
        map_segment(part, DT_FLOAT, y_dtype, formula);
    else if (p->x_dtype == DT_FLOAT16)
        map_segment(part, DT_FLOAT16, y_dtype, formula);
    else
        map_segment(part, DT_BF16, y_dtype, formula);
}

enum {
    LONG_RUN = 256,         /* a channel this long is a segment of its own */
    SHORT_SEGMENT = 1024,   /* a shorter period is repeated up to this length */
    LONGEST_PERIOD = 32768, /* a longer one is laid out again for each segment */
};

typedef struct {
    float scale[LONGEST_PERIOD + BLOCK], offset[LONGEST_PERIOD + BLOCK];
    float channels[LONGEST_PERIOD + BLOCK];
} channel_tables;

typedef struct {
    const aclnn_launch *launch;
    segment_fn run;
} channelwise_job;

static void fill_floats(float *target, int64_t count, float value) {
    for (int64_t i = 0; i < count; i += LANES)
        v_store(target + i, v_splat(value));
}

/* Writes the channel's value for each of the elements [first, first + count). */
static void lay_out(const channelwise_params *p, int dtype, const void *source, int64_t first,
                    int64_t count, float *table, float *spare) {
    int64_t channel = first / p->inner % p->channels, into_run = first % p->inner;
    int64_t wanted = min_i64(count, p->channels * p->inner), done = 0;
    for (; done < wanted; channel = 0) {
        int64_t runs = min_i64(p->channels - channel, ceil_div(into_run + wanted - done, p->inner));
        if (p->inner == 1) {
            load_floats(dtype, source, channel, runs, table + done);
            done += runs;
            continue;
        }
        load_floats(dtype, source, channel, runs, spare);
        for (int64_t run = 0; run < runs; run++, into_run = 0) {
            int64_t length = min_i64(p->inner - into_run, wanted - done);
            fill_floats(table + done, length, spare[run]);
            done += length;
        }
    }
    for (; done < count; done *= 2)
        memcpy(table + done, table, (size_t)min_i64(done, count - done) * sizeof *table);
}

static void run_segment(const channelwise_job *job, segment *part, int64_t first, int64_t count) {
    const channelwise_params *p = part->params;
    const char *x = job->launch->operands[0];
    char *y = job->launch->operands[3];
    if (count >= BLOCK) {
        part->x = x + bytes_of(p->x_dtype, first);
        part->y = y + bytes_of(p->y_dtype, first);
        part->count = count;
        job->run(part);
        return;
    }
    tail from = read_tail(p->x_dtype, x, first, count), to;
    segment padded = {p, from.bytes, to.bytes, BLOCK, part->scale, part->offset};
    job->run(&padded);
    write_tail(p->y_dtype, y, first, count, &to);
}

static void repeat_channel(int dtype, const void *source, int64_t channel, float *table) {
    load_floats(dtype, source, channel, 1, table);
    fill_floats(table, BLOCK, table[0]);
}

static void channelwise_task(const void *context, int64_t begin, int64_t end, void *scratch) {
    const channelwise_job *job = context;
    const channelwise_params *p = job->launch->params;
    const void *scale = job->launch->operands[1], *offset = job->launch->operands[2];
    channel_tables *tables = scratch;
    segment part = {.params = p, .scale = {tables->scale, 0}, .offset = {tables->offset, 0}};
    fill_floats(tables->offset, BLOCK, -0.0f);

    if (p->channels == 1 || p->inner >= LONG_RUN) {
        for (int64_t first = begin, stop; first < end; first = stop) {
            int64_t run = first / p->inner;
            stop = p->channels == 1 ? end : min_i64(end, (run + 1) * p->inner);
            repeat_channel(p->scale_dtype, scale, run % p->channels, tables->scale);
            if (offset)
                repeat_channel(p->offset_dtype, offset, run % p->channels, tables->offset);
            run_segment(job, &part, first, stop - first);
        }
        return;
    }
    int64_t period = p->channels * p->inner;
    bool repeats = period <= LONGEST_PERIOD;
    int64_t length = repeats ? period * ceil_div(SHORT_SEGMENT, period) : 2 * SHORT_SEGMENT;
    part.scale.mask = -1;
    part.offset.mask = offset ? -1 : 0;
    for (int64_t first = begin; first < end; first += length) {
        int64_t count = min_i64(length, end - first);
        if (first == begin || !repeats) {
            lay_out(p, p->scale_dtype, scale, first, count, tables->scale, tables->channels);
            if (offset)
                lay_out(p, p->offset_dtype, offset, first, count, tables->offset, tables->channels);
        }
        run_segment(job, &part, first, count);
    }
}

static const char *run_channelwise(const aclnn_launch *launch, segment_fn run) {
    const channelwise_params *p = launch->params;
    const channelwise_job job = {launch, run};
    launch->parallel_for(p->count, ELEMENTWISE_GRAIN, channelwise_task, &job);
    return NULL;
}

#endif
