/* The one kind of launch that enters Python in phase 2: a pyasc kernel as an L0 op's body. */
#pragma once
#include "plan.h"

enum { PYTHON_RAN, PYTHON_FAILED, PYTHON_INTERRUPTED };

/* Takes the GIL and runs the launch. Unless it ran, it fills `problem`, of MESSAGE_BYTES. */
typedef int (*aclnn_python_fn)(const aclnn_launch *launch, char *problem);

/* Gives the kernel that calls `run`. Call it again in the child of a fork that Python made. */
aclnn_kernel_fn aclnn_rt_python_open(aclnn_python_fn run);
/* Before Python is finalised: finishes what is queued. Streams refuse such launches from then on.
 */
void aclnn_rt_python_close(void);
