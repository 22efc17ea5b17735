/* Whether this process may use the tile registers of Intel's AMX. The first call asks Linux. */
#pragma once
#include <stdbool.h>

bool kernel_may_use_amx(void);
