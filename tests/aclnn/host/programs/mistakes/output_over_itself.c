/* An output with a stride of 0. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    const int64_t shape[] = {4, 2}, strides[] = {wrong ? 0 : 2, 1};
    j.out = aclCreateTensor(shape, 2, ACL_INT8, strides, 0, ACL_FORMAT_ND, shape, 2, j.out_data);
    return run(&j, NULL);
}
