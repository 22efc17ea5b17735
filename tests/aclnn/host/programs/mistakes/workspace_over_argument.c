/* A workspace that shares memory with the output. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job_with_workspace();
    j.workspace = allocate(8192);
    MUST(aclSetRawTensorAddr(j.out, (char *)j.workspace + (wrong ? 32 : 4096)));
    return run(&j, NULL);
}
