/* Work for a stream that has been destroyed. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtStream first = new_stream();
    MUST(aclrtDestroyStream(first));
    aclrtStream second = new_stream();
    return run(&j, wrong ? first : second);
}
