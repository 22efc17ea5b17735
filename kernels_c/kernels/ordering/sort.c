/* Sort and Topk. Elements become unsigned keys, which a radix sort orders in linear time. Topk
 * holds only some candidates: whenever they fill their room, the best k stay, and set the bar for
 * the rest of the line. A small k is simply kept in order. */
#include "params/sort.h"
#include "kernels/reduction/walk.h"

/* Packed, since the workspace promises no alignment. */
typedef struct __attribute__((packed, may_alias)) {
    uint64_t key;
    int64_t index;
} entry;

enum { RUN = 1024, FEW = 32, SMALL_K = 64 };

typedef struct {
    panel_buffer spare;
    _Alignas(64) char run[8 * RUN];
    entry entries[2 * SORT_LOCAL_ENTRIES];
} workshop;

_Static_assert(sizeof(entry) == SORT_ENTRY_BYTES, "plans size the workspace by it");
_Static_assert(sizeof(workshop) <= ACLNN_SCRATCH_BYTES, "the scratch must hold it");

typedef struct {
    entry *entries, *spare;
    int64_t count;
} list;

/* -0 gets the key of +0, and every NaN the largest. */
INLINE uint64_t float_key(uint64_t bits, uint64_t sign, uint64_t infinity) {
    const uint64_t magnitude = bits & (sign - 1), negative = -(uint64_t)(bits >= sign);
    return magnitude > infinity ? sign + infinity + 1 : sign + ((magnitude ^ negative) - negative);
}

INLINE uint64_t key_at(int type, const char *values, int64_t i) {
    uint32_t narrow;
    uint64_t wide;
    if (type == DT_FLOAT || type == DT_INT32) {
        memcpy(&narrow, values + 4 * i, sizeof narrow);
        return type == DT_INT32 ? narrow ^ 1u << 31 : float_key(narrow, 1u << 31, 0xFFu << 23);
    }
    memcpy(&wide, values + 8 * i, sizeof wide);
    if (type == DT_DOUBLE)
        return float_key(wide, 1ull << 63, 0x7FFull << 52);
    return type == DT_INT64 ? wide ^ 1ull << 63 : wide;
}

INLINE void swap_buffers(list *l) {
    *l = (list){l->spare, l->entries, l->count};
}

/* Counts the entries that go before each one: no branch depends on the data. */
static void sort_few(list *l) {
    const entry *entries = l->entries;
    for (int64_t i = 0; i < l->count; i++) {
        const uint64_t key = entries[i].key;
        int64_t place = 0;
        for (int64_t j = 0; j < i; j++)
            place += entries[j].key <= key;
        for (int64_t j = i + 1; j < l->count; j++)
            place += entries[j].key < key;
        l->spare[place] = entries[i];
    }
    swap_buffers(l);
}

static void sort_by_byte(list *l, int shift) {
    const list from = *l;
    int64_t places[256] = {0};
    for (int64_t i = 0; i < from.count; i++)
        places[from.entries[i].key >> shift & 255]++;
    for (int64_t byte = 0, before = 0; byte < 256; byte++) {
        const int64_t count = places[byte];
        places[byte] = before;
        before += count;
    }
    for (int64_t i = 0; i < from.count; i++)
        from.spare[places[from.entries[i].key >> shift & 255]++] = from.entries[i];
    swap_buffers(l);
}

static void sort(list *l) {
    if (l->count <= FEW) {
        sort_few(l);
        return;
    }
    uint64_t varying = 0;
    for (int64_t i = 1; i < l->count; i++)
        varying |= l->entries[i].key ^ l->entries[0].key;
    for (int shift = 0; shift < 64; shift += 8)
        if (varying >> shift & 255)
            sort_by_byte(l, shift);
}

/* What an element must beat, once k are known that would go before it otherwise. */
typedef struct {
    bool is_set;
    uint64_t key;
    /* For floats. No comparison with it holds while it is NaN, and then the keys decide. */
    float value;
} bar;

INLINE bar bar_at(uint64_t key, uint64_t flip) {
    const int64_t signed_bits = (int64_t)(uint32_t)(key ^ flip) + INT32_MIN;
    const uint32_t bits = (uint32_t)(signed_bits < 0 ? -signed_bits | 1u << 31 : signed_bits);
    bar made = {true, key, 0};
    memcpy(&made.value, &bits, sizeof bits);
    return made;
}

INLINE bool all_fall_short(const char *floats, float limit, bool descending) {
    const vf32 values = v_load(floats);
    return !v_any(~(descending ? values <= limit : values >= limit));
}

INLINE void insert(list *l, int64_t k, entry next) {
    int64_t at = l->count < k ? l->count++ : k - 1;
    for (; at && l->entries[at - 1].key > next.key; at--)
        l->entries[at] = l->entries[at - 1];
    l->entries[at] = next;
}

/* A very short line is sorted sooner than its insertions are mispredicted. */
INLINE bool inserts(const sort_params *p) {
    return p->k <= SMALL_K && p->walk.steps > max_i64(p->k, FEW / 2);
}

/* Adds to the list what beats the bar, of `steps` dense elements of a line from step `first`. */
INLINE void consider(int type, const sort_params *p, const char *run, int64_t first, int64_t steps,
                     list *l, bar *known) {
    const bool descending = p->descending, is_in_order = inserts(p);
    const uint64_t flip = descending ? UINT64_MAX : 0;
    bar b = *known;
    for (int64_t start = 0; start < steps; start += LANES) {
        if (type == DT_FLOAT && start + LANES <= steps &&
            all_fall_short(run + 4 * start, b.value, descending))
            continue;
        for (int64_t i = start; i < min_i64(start + LANES, steps); i++) {
            const entry next = {key_at(type, run, i) ^ flip, first + i};
            if (b.is_set && next.key >= b.key)
                continue;
            if (is_in_order) {
                insert(l, p->k, next);
                if (l->count == p->k)
                    b = bar_at(l->entries[p->k - 1].key, flip);
                continue;
            }
            if (l->count == p->capacity) {
                sort(l);
                b = bar_at(l->entries[(l->count = p->k) - 1].key, flip);
            }
            l->entries[l->count++] = next;
        }
    }
    *known = b;
}

/* Leaves the best k of a line at the front of the list, in order. */
INLINE void select_best(const sort_params *p, const char *x, line_group line, list *l,
                        workshop *shop) {
    const int type = compute_type_of(p->dtype);
    const walk *w = &p->walk;
    const bool lies_ready = type == p->dtype && w->reduced[0].x_stride == 1;
    bar b = {false, 0, __builtin_nanf("")};
    for (int64_t first = 0; first < w->steps; first += RUN) {
        const int64_t steps = min_i64(RUN, w->steps - first);
        const char *run = lies_ready ? x + bytes_of(type, line.x + first) : shop->run;
        if (!lies_ready)
            load_panel(w, (panel){line, first, steps}, p->dtype, x, type, shop->run, &shop->spare);
        if (type == DT_FLOAT)
            consider(DT_FLOAT, p, run, first, steps, l, &b);
        else
            consider(type, p, run, first, steps, l, &b);
    }
    if (!inserts(p))
        sort(l);
}

/* Values are copied from x, so that they keep their bits. */
INLINE void write_sized(int64_t size, const aclnn_launch *launch, line_group line,
                        const entry *best) {
    const sort_params *p = launch->params;
    const walk_axis axis = p->walk.reduced[0];
    const char *x = launch->operands[0];
    char *values = launch->operands[1], *indices = launch->operands[2];
    for (int64_t i = 0, k = p->k; i < k; i++) {
        const int64_t index = best[i].index, at = line.y + i * axis.y_stride;
        memcpy(values + at * size, x + (line.x + index * axis.x_stride) * size, (size_t)size);
        memcpy(indices + at * 8, &index, sizeof index);
    }
}

static void sort_task(const void *job, int64_t begin, int64_t end, void *scratch) {
    const aclnn_launch *launch = job;
    const sort_params *p = launch->params;
    const int64_t size = bytes_of(p->dtype, 1);
    workshop *shop = scratch;
    for (int64_t group = begin; group < end; group++) {
        const line_group lines = group_at(&p->walk, group);
        entry *room = p->capacity <= SORT_LOCAL_ENTRIES
                          ? shop->entries
                          : (entry *)launch->operands[3] + group * 2 * p->capacity;
        for (int64_t i = 0; i < lines.count; i++) {
            const line_group line = line_of(&p->walk, lines, i);
            list best = {room, room + p->capacity, 0};
            select_best(p, launch->operands[0], line, &best, shop);
            if (size == 4)
                write_sized(4, launch, line, best.entries);
            else if (size == 2)
                write_sized(2, launch, line, best.entries);
            else
                write_sized(size, launch, line, best.entries);
        }
    }
}

KERNEL(sort) {
    const sort_params *p = launch->params;
    /* Ordering an element costs about sixteen times as much as streaming it. */
    const int64_t work = (p->walk.steps + 16 * p->capacity) * p->walk.width;
    launch->parallel_for(p->walk.groups, ceil_div(ELEMENTWISE_GRAIN, work), sort_task, launch);
    return NULL;
}
