/* An executor handed to another API's phase 2. */
#include "../mistake.h"
#include "aclnnop/aclnn_cast.h"

static int scenario(bool wrong) {
    job j = new_job();
    MUST(plan(&j));
    TRY((wrong ? aclnnCast : aclnnQuantize)(j.workspace, j.size, j.executor, NULL));
    CHECK(quantized_into(j.out_data));
    return 0;
}
