/* A workspace that shares memory with the output. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job_with_workspace();
    j.workspace = allocate(8192);
    MUST(aclSetRawTensorAddr(j.out, (char *)j.workspace + (wrong ? 0 : 4096)));
    TRY(run(&j, NULL));
    MUST(aclrtSynchronizeDevice());
    CHECK(
        holds((char *)j.workspace + (wrong ? 0 : 4096), (int8_t[]){1, -2, 2, -3, 3, 4, 4, 127}, 8));
    return 0;
}
