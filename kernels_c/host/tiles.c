#include "tiles.h"

/* What is left of one conversion, which made [start, end) from the plain [start, plain_end). */
typedef struct tiled_range {
    struct tiled_range *next;
    int64_t low, high, start, end, plain_end;
} tiled_range;

static int32_t check_range(int32_t status, const char *api, const use *u, const tiled_range *t) {
    if (u->arrangement == BECOMES_TILED && t->low < u->low + u->plain_bytes)
        return WARN(status, "converted-twice", api,
                    "%s holds %" PRId64
                    " bytes that are FRACTAL_NZ already, and converting them again garbles it; "
                    "upload the whole weight, then convert it once",
                    u->name, t->high - t->low);
    if (u->arrangement == BECOMES_TILED && t->start > u->low && t->low == t->start)
        return WARN(status, "converted-over", api,
                    "%s grows by %" PRId64
                    " bytes as FRACTAL_NZ, over the next weight; give each the elements that "
                    "aclnnCalculateMatmulWeightSizeV2 asks for",
                    u->name, u->high - u->low - u->plain_bytes);
    if (u->writes || u->low != t->start)
        return 0;
    bool is_whole = t->low == t->start && t->high == t->end;
    if (u->arrangement == PLAIN && is_whole && u->high == t->plain_end)
        return WARN(status, "converted-plain", api,
                    "%s was converted to FRACTAL_NZ, but its descriptor does not say so; pass the "
                    "descriptor that the conversion changed, or make one with that format",
                    u->name);
    if (u->arrangement == TILED && !is_whole && u->high == t->end)
        return WARN(status, "converted-torn", api,
                    "part of %s was overwritten after it became FRACTAL_NZ; upload the whole "
                    "weight before converting it, and keep other data out of its padded size",
                    u->name);
    return 0;
}

int32_t check_tiles(int32_t status, const char *api, const use *u) {
    for (const tiled_range *t = u->block->tiled; t && u->arrangement != UNSTATED; t = t->next)
        if (t->low < u->high && u->low < t->high)
            TRY(check_range(status, api, u, t));
    return 0;
}

static void insert(tiled_range **link, tiled_range range) {
    range.next = *link;
    tiled_range *added = malloc(sizeof *added);
    if (added)
        *link = memcpy(added, &range, sizeof range);
}

void update_tiles(const use *u) {
    for (tiled_range **link = &u->block->tiled, *t; (t = *link);) {
        if (t->high <= u->low || u->high <= t->low) {
            link = &t->next;
            continue;
        }
        if (u->high < t->high)
            insert(&t->next, (tiled_range){NULL, u->high, t->high, t->start, t->end, t->plain_end});
        t->high = u->low;
        if (t->low >= t->high) {
            *link = t->next;
            free(t);
        }
    }
    if (u->arrangement == BECOMES_TILED)
        insert(&u->block->tiled,
               (tiled_range){NULL, u->low, u->high, u->low, u->high, u->low + u->plain_bytes});
}
