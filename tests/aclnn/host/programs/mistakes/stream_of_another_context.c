/* Work for a stream of a context that is not current. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    aclrtStream stream = new_stream();
    aclrtContext other;
    MUST(aclrtCreateContext(&other, 0));
    int status = run(&j, wrong ? stream : new_stream());
    MUST(aclrtDestroyContext(other));
    return status;
}
