/* Phase 2: a plan, one binding for each of its arguments, and a workspace. */
#pragma once
#include "plan.h"
#include "stream.h"

/* Refuses a tensor that has no data, leaves its buffer, or is written though read-only. */
int32_t aclnn_rt_check_bindings(const aclnn_plan *plan, const aclnn_binding *bindings);

/* Without `bindings`, it does not look for an overlap with the tensors. */
int32_t aclnn_rt_check_workspace(const aclnn_plan *plan, const aclnn_binding *bindings,
                                 const aclnn_binding *workspace, uint64_t claimed_size);

/* Refuses a plan that copies a tensor onto itself, as the chip does. */
int32_t aclnn_rt_check_repeatable(const aclnn_plan *plan, const aclnn_binding *bindings);

/* Warns if phase 2 of `api` was handed another API's plan. */
int32_t aclnn_rt_check_api(const aclnn_plan *plan, const char *api);

/* Runs checked bindings: at once if `stream` is NULL, else in its order. If `workspace` is NULL,
 * one is allocated for the run. A plan with a late rewrite is waited for. */
int32_t aclnn_rt_run(aclnn_plan *plan, const aclnn_binding *bindings, void *workspace,
                     aclnn_stream *stream);
