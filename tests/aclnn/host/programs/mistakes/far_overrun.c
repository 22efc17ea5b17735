/* An input that runs far past its block. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    j.x = matrix(4096, 2, ACL_FLOAT, allocate(wrong ? 8192 : 32768));
    j.out = matrix(4096, 2, ACL_INT8, allocate(8192));
    return run(&j, NULL);
}
