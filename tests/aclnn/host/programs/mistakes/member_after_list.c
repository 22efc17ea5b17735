/* Destroying a list, and then one of its members. */
#include "../mistake.h"

static int scenario(bool wrong) {
    const aclTensor *members[] = {vector(1, ACL_FLOAT, NULL), NULL, vector(1, ACL_FLOAT, NULL)};
    aclTensorList *list = aclCreateTensorList(members, 3);
    MUST(aclDestroyTensorList(list));
    return wrong ? aclDestroyTensor(members[2]) : 0;
}
