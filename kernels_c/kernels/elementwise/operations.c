/* All elementwise operations, as one unit: parsing the intrinsics takes longer than any topic. */
#include "operations/activations.h"
#include "operations/arithmetic.h"
#include "operations/division.h"
#include "operations/functions.h"
#include "operations/logic.h"
#include "operations/selection.h"
