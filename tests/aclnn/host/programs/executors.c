/* The two phases, and repeatable executors. */
#include "harness.h"

#include "aclnnop/aclnn_cast.h"

static void repeat_and_rebind(void) {
    job j = new_job();
    MUST(plan(&j) || aclSetAclOpExecutorRepeatable(j.executor));
    aclOpExecutor *e = j.executor;
    MUST(launch(&j, NULL));
    const float other[] = {6, 16, 0, 0, 0, 0, 0, -8};
    void *x = upload(other, sizeof other), *out = allocate(8);
    aclTensorList *outputs = aclCreateTensorList((const aclTensor *[]){j.out, NULL}, 2);
    MUST(AclSetInputTensorAddr(e, 0, j.x, x) ||
         aclSetDynamicOutputTensorAddr(e, 0, 0, outputs, out));
    j.workspace = allocate(j.size);
    MUST(launch(&j, new_stream()));
    /* The addresses were read when phase 2 was called. */
    MUST(aclSetRawTensorAddr(j.out, NULL));
    CHECK(quantized_into(j.out_data) && holds(out, (int8_t[]){3, 4, 0, 0, 0, 0, 0, -2}, 8));

    aclTensor *foreign = vector(2, ACL_INT8, NULL);
    REFUSED(aclSetInputTensorAddr(e, 2, foreign, x), 161002, "zeroPoints, which was null");
    REFUSED(aclSetOutputTensorAddr(e, 1, foreign, out), 161002, "index is 1");
    MUST(aclGetRawTensorAddr(foreign, &x));
    CHECK(x == out);
    REFUSED(aclSetTensorAddr(NULL, 0, j.x, x), 561103, "executor is null");
    REFUSED(aclSetTensorAddr(e, 0, NULL, x), 561103, "tensor is null");
    REFUSED(aclSetDynamicTensorAddr(e, 3, 1, outputs, x), 561103, "null");
    REFUSED(aclSetDynamicTensorAddr(e, 3, 2, outputs, x), 161002, "relativeIndex is 2");
    REFUSED(aclSetAclOpExecutorRepeatable(NULL), 561103, "null");
    REFUSED(aclDestroyAclOpExecutor(NULL), 561103, "null");
    REFUSED(aclnnQuantize(NULL, 1, e, NULL), 161001, "workspace is null");
    REFUSED(aclDestroyAclOpExecutor(e), 561000, "was freed");
}

static void a_copy_onto_itself_runs_but_cannot_repeat(void) {
    job j = new_job();
    MUST(aclnnCastGetWorkspaceSize(j.x, ACL_FLOAT, j.x, &j.size, &j.executor));
    REFUSED(aclSetAclOpExecutorRepeatable(j.executor), 561000, "same address");
    MUST(aclnnCast(allocate(j.size), j.size, j.executor, NULL) || aclrtSynchronizeDevice());
    CHECK(holds(j.x_data, X, sizeof X));
}

static void refusals(void) {
    job j = new_job();
    REFUSED(aclnnQuantizeGetWorkspaceSize(j.x, j.x, NULL, ACL_INT8, 9, j.x, NULL, &j.executor),
            161001, "workspaceSize is null");
    REFUSED(aclnnQuantizeGetWorkspaceSize(NULL, j.scales, NULL, ACL_INT8, 1, j.out, &j.size,
                                          &j.executor),
            161001, "x is null");
    j.scales = vector(5, ACL_FLOAT, NULL);
    REFUSED(plan(&j), 161002, "AclNN_Parameter_Error(EZ1001): aclnnQuantize: 161002: scales");
    CHECK(!j.executor);
    REFUSED(launch(&j, NULL), 161001, "executor is null");
}

static void empty_tensors_and_plans_out_of_order(void) {
    job empty = new_job(), first = new_job(), second = new_job(), unused = new_job();
    empty.x = matrix(0, 2, ACL_FLOAT, NULL);
    empty.out = matrix(0, 2, ACL_INT8, NULL);
    MUST(run(&empty, NULL) || empty.size);
    MUST(plan(&first) || plan(&second) || plan(&unused));
    MUST(launch(&second, NULL) || aclDestroyAclOpExecutor(unused.executor) || launch(&first, NULL));
    CHECK(quantized_into(first.out_data) && quantized_into(second.out_data));
    CHECK(!quantized_into(unused.out_data));
}

int main(void) {
    MUST(aclrtSetDevice(0));
    repeat_and_rebind();
    a_copy_onto_itself_runs_but_cannot_repeat();
    refusals();
    empty_tensors_and_plans_out_of_order();
    return 0;
}
