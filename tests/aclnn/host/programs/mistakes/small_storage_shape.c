/* A storage shape that is smaller than the view. */
#include "../mistake.h"

static int scenario(bool wrong) {
    job j = new_job();
    restride_x(&j, 2, 1, 0, wrong ? 4 : 8);
    TRY(run(&j, NULL));
    CHECK(quantized_into(j.out_data));
    return 0;
}
