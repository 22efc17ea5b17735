/* Numbers the loop engine's operations, alike on every machine. Plans hold only the numbers. */
#include <stdlib.h>
#include <string.h>

#include "kernels/elementwise/operation_registry.h"

extern operation_entry *__start_aclnn_operations[] __attribute__((visibility("hidden")));
extern operation_entry *__stop_aclnn_operations[] __attribute__((visibility("hidden")));

static operation_entry **const entries = __start_aclnn_operations;

/* The portable entries come first, so their places depend on no other build. */
static int compare_entries(const void *first, const void *second) {
    const operation_entry *a = *(operation_entry *const *)first;
    const operation_entry *b = *(operation_entry *const *)second;
    if (a->build != b->build)
        return a->build - b->build;
    if (a->compute_type != b->compute_type)
        return a->compute_type - b->compute_type;
    return strcmp(a->name, b->name);
}

static size_t entry_count(void) {
    return (size_t)(__stop_aclnn_operations - __start_aclnn_operations);
}

int32_t aclnn_rt_operation_number(const char *name, int32_t compute_type) {
    const operation_entry *wanted = &(operation_entry){name, BUILD_portable, compute_type, 0, {0}};
    operation_entry **found =
        bsearch(&wanted, entries, entry_count(), sizeof wanted, compare_entries);
    return found ? (int32_t)(found - entries) : -1;
}

int32_t aclnn_rt_operation_result(int32_t number) {
    return entries[number]->result_type;
}

operation_fn find_operation(int32_t number, int build) {
    const operation_fn *builds = entries[number]->builds;
    return builds[build] ? builds[build] : builds[BUILD_portable];
}

__attribute__((constructor)) static void gather_builds(void) {
    qsort(entries, entry_count(), sizeof *entries, compare_entries);
    for (size_t i = 0; i < entry_count(); i++) {
        const operation_entry *entry = entries[i];
        const int32_t number = aclnn_rt_operation_number(entry->name, entry->compute_type);
        entries[number]->builds[entry->build] = entry->builds[entry->build];
    }
}
