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
    _Atomic(kept *) pieces;
    aclnn_plan *original; /* of a copy that differs only in its variables */
} counted_plan;

aclnn_plan *aclnn_rt_plan_new(void) {
    counted_plan *counted = calloc(1, sizeof *counted);
    if (counted)
        atomic_init(&counted->references, 1);
    return (aclnn_plan *)counted;
}

static void *add_piece(_Atomic(kept *) *pieces, size_t size) {
    kept *piece = malloc(sizeof *piece + size);
    if (!piece)
        return NULL;
    piece->next = atomic_exchange(pieces, piece);
    return piece->bytes;
}

void *aclnn_rt_plan_keep(aclnn_plan *plan, const void *bytes, size_t size) {
    void *copy = add_piece(&((counted_plan *)plan)->pieces, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

void *aclnn_rt_allocate_for_good(size_t size) {
    /* Listed only so that a host's leak checker finds them reachable. */
    static _Atomic(kept *) pieces;
    return add_piece(&pieces, size);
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
    if (counted->original)
        aclnn_rt_plan_release(counted->original);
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

static int32_t plan_afresh(const aclnn_call *call, aclnn_planner_fn planner, aclnn_plan **result) {
    uint64_t fp_mode = enter_default_fp_mode();
    int32_t status = planner(call->words, call->length, result);
    restore_fp_mode(fp_mode);
    TRY(status);
    aclnn_plan *plan = *result;
    plan->length = call->length;
    int64_t *words = aclnn_rt_plan_keep(plan, call->words, (size_t)call->length * sizeof *words);
    if (!words) {
        aclnn_rt_plan_release(plan);
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, call->api, "no memory for the plan");
    }
    for (int i = 0; i < plan->variable_count; i++)
        words[call->last_ints[i]] = 0;
    plan->words = words;
    plan->hash = hash_bytes(words, (size_t)plan->length * sizeof *words);
    /* The log line shows the variables of this very call. */
    if (!plan->variable_count || !plan->log)
        cache_store(plan);
    return 0;
}

/* The plan of a call that differed only in its variables, or NULL. */
static aclnn_plan *find_but_for_variables(const aclnn_call *call) {
    int64_t words[INLINE_WORDS];
    if (call->length > INLINE_WORDS)
        return NULL;
    memcpy(words, call->words, (size_t)call->length * sizeof *words);
    for (int i = 0; i < MAX_VARIABLES && call->last_ints[i]; i++) {
        words[call->last_ints[i]] = 0;
        aclnn_plan *plan = cache_find(words, call->length);
        if (plan && plan->variable_count > i)
            return plan;
        if (plan)
            aclnn_rt_plan_release(plan);
    }
    return NULL;
}

/* Swaps a reference to a plan for a copy that holds the call's variables. */
static int32_t bind_variables(const aclnn_call *call, aclnn_plan **plan) {
    aclnn_plan *original = *plan, *copy = aclnn_rt_plan_new();
    if (!copy) {
        aclnn_rt_plan_release(original);
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, call->api, "no memory for the plan");
    }
    *copy = *original;
    ((counted_plan *)copy)->original = original;
    copy->hash = hash_bytes(call->words, (size_t)call->length * sizeof *call->words);
    for (int i = 0; i < copy->variable_count; i++)
        copy->variables[i] = call->words[call->last_ints[i]];
    *plan = copy;
    return 0;
}

int32_t aclnn_rt_plan(const aclnn_call *call, aclnn_planner_fn planner, aclnn_plan **result) {
    TRY(aclnn_rt_check_settings(call->api));
    if (call->out_of_memory)
        return aclnn_rt_fail(STATUS_OUT_OF_MEMORY, call->api, "no memory for the arguments");
    const aclnn_settings *settings = aclnn_rt_settings();
    int64_t start = settings->tracing ? monotonic_ns() : 0;
    aclnn_plan *plan = cache_find(call->words, call->length);
    if (!plan)
        plan = find_but_for_variables(call);
    const char *category = plan ? "cached plan" : "plan";
    if (!plan)
        TRY(plan_afresh(call, planner, &plan));
    if (plan->variable_count)
        TRY(bind_variables(call, &plan));
    if (settings->tracing)
        trace_span(category, plan->api, plan->description, start);
    int32_t status = announce(plan, settings);
    if (status)
        aclnn_rt_plan_release(plan);
    else
        *result = plan;
    return status;
}
