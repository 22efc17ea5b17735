/* One workspace on two streams that nothing orders. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job first = new_job_with_workspace(), second = new_job_with_workspace();
    aclrtStream stream = new_stream();
    MUST(run(&first, stream));
    second.workspace = first.workspace;
    return run(&second, wrong ? new_stream() : stream);
}
