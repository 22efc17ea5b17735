/* What stands behind an aclOpExecutor handle. All of this needs the lock. */
#pragma once
#include "descriptors.h"
#include "phases.h"

/* An argument, or a member of a list, as phase 1 saw it. */
typedef struct {
    const char *name;
    const aclTensor *tensor; /* null unless a tensor was given */
    uint64_t revision;
    /* The descriptor's address when it was last read, and the one to run on. They differ after a
     * rebind through some other descriptor. */
    char *seen, *base;
} bound_argument;

typedef struct {
    const char *api;
    aclnn_plan *plan;
    /* Hashes of the call with its thread, and of its tensors' handles. */
    uint64_t call_key, tensors_key;
    bool is_repeatable, chip_would_reuse;
    bound_argument arguments[];
} host_executor;

/* packing.c. Writes the arguments into `call`, and makes an executor that has no plan yet. */
int32_t pack_arguments(aclnn_call *call, const argument *arguments, int count,
                       host_executor **packed);

/* phase_one.c */
int32_t rewrite_descriptor(const char *api, const bound_argument *bound,
                           const aclnn_rewrite *rewrite);
void close_executor(const aclOpExecutor *handle, host_executor *executor, const char *fate);
/* On the chip, an executor that ran once leaves an entry in its planning thread's cache. */
void note_single_run(const host_executor *executor);
bool is_latest_on_this_thread(const host_executor *executor);
