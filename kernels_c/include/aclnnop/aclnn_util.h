/* What every operator header needs. */
#ifndef ACLNN_ACLNNOP_ACLNN_UTIL_H
#define ACLNN_ACLNNOP_ACLNN_UTIL_H

#define ACLNN_API __attribute__((visibility("default")))

#endif
