/* A plan's memory and references, and phase 1 itself. */
#include <stdlib.h>
#include <string.h>

#include "internal.h"

typedef struct kept {
    struct kept *next;
    max_align_t bytes[];
} kept;

typedef struct {
    aclnn_plan plan;
    atomic_long references;
    kept *pieces;
} counted_plan;

aclnn_plan *aclnn_rt_plan_new(void) {
    counted_plan *counted = calloc(1, sizeof *counted);
    if (counted)
        atomic_init(&counted->references, 1);
    return (aclnn_plan *)counted;
}

void *aclnn_rt_plan_keep(aclnn_plan *plan, const void *bytes, size_t size) {
    counted_plan *counted = (counted_plan *)plan;
    kept *piece = malloc(sizeof *piece + size);
    if (!piece)
        return NULL;
    piece->next = counted->pieces;
    counted->pieces = piece;
    return memcpy(piece->bytes, bytes, size);
}

void aclnn_rt_plan_retain(aclnn_plan *plan) {
    atomic_fetch_add(&((counted_plan *)plan)->references, 1);
}

void aclnn_rt_plan_release(aclnn_plan *plan) {
    counted_plan *counted = (counted_plan *)plan;
    if (atomic_fetch_sub(&counted->references, 1) > 1)
        return;
    for (kept *piece = counted->pieces, *next; piece; piece = next) {
        next = piece->next;
        free(piece);
    }
    free(counted);
}

/* All that phase 1 does besides planning, so that a cache hit cannot be told from a miss. */
static int32_t announce(const aclnn_plan *plan, const aclnn_settings *settings) {
    static atomic_ulong sequence;
    if (settings->log_level <= LOG_INFO) {
        aclnn_rt_log(LOG_INFO, "#%lu %s", ++sequence, plan->log);
        aclnn_rt_log(LOG_DEBUG, "%s", plan->description);
    }
    for (int i = 0; i < plan->warning_count; i++)
        TRY(aclnn_rt_warn(STATUS_INVALID_PARAMETER, plan->warnings[i].kind, plan->api, "%s",
                          plan->warnings[i].text));
    return 0;
}

int32_t aclnn_rt_plan(const aclnn_call *call, aclnn_planner_fn planner, aclnn_plan **result) {
    TRY(aclnn_rt_check_settings(call->api));
    if (call->out_of_memory)
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, call->api, "no memory for the arguments");
    const aclnn_settings *settings = aclnn_rt_settings();
    int64_t start = settings->tracing ? monotonic_ns() : 0;
    aclnn_plan *plan = cache_find(call);
    const char *category = plan ? "cached plan" : "plan";
    if (!plan) {
        uint64_t fp_mode = enter_default_fp_mode();
        int32_t status = planner(call->words, call->length, &plan);
        restore_fp_mode(fp_mode);
        TRY(status);
        cache_store(call, plan);
    }
    if (settings->tracing)
        trace_span(category, plan->api, plan->description, start);
    int32_t status = announce(plan, settings);
    if (status)
        aclnn_rt_plan_release(plan);
    else
        *result = plan;
    return status;
}
