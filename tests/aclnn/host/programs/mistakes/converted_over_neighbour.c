/* Weights that are packed by their plain size, though converting pads them. */
#include "../mistake.h"
#include "../weight.h"

static int scenario(bool wrong) {
    char *first = allocate(2 * WEIGHT_BYTES);
    MUST(convert(first + (wrong ? (ROWS - 1) * COLUMNS : WEIGHT_BYTES), ROWS - 1, NULL));
    return convert(first, ROWS - 1, NULL);
}
