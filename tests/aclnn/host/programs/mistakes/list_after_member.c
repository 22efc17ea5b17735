/* Destroying a member, and then its list. */
#include "../mistake.h"

static int scenario(bool wrong) {
    const aclTensor *members[] = {vector(1, ACL_FLOAT, NULL), NULL, vector(1, ACL_FLOAT, NULL)};
    aclTensorList *list = aclCreateTensorList(members, 3);
    if (wrong)
        MUST(aclDestroyTensor(members[2]));
    return aclDestroyTensorList(list);
}
