/* A container sees all of the machine's CPUs, but may only get the time of a few. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "internal.h"

/* Reads up to two numbers. "max" and a missing file leave them as they are. */
static void read_numbers(const char *folder, const char *name, long *first, long *second) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    long found[2];
    int count = fscanf(file, "%ld %ld", &found[0], &found[1]);
    *first = count > 0 ? found[0] : *first;
    *second = count > 1 ? found[1] : *second;
    fclose(file);
}

static long quota_of(const char *folder) {
    long quota = 0, period = 0;
    read_numbers(folder, "cpu.max", &quota, &period);
    read_numbers(folder, "cpu.cfs_quota_us", &quota, &period);
    read_numbers(folder, "cpu.cfs_period_us", &period, &period);
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : INT_MAX;
}

static bool lists_cpu(char *controllers) {
    for (const char *name; (name = strsep(&controllers, ","));)
        if (!strcmp(name, "cpu"))
            return true;
    return false;
}

/* Every ancestor's limit holds too. In a container, only the last few of them may be mounted. */
static long tightest_quota(const char *root, const char *mount, char *group, long cpus) {
    for (char *end = strchr(group, 0); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = 0;
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, mount, group);
        long quota = quota_of(folder);
        cpus = quota < cpus ? quota : cpus;
    }
    return cpus;
}

int cpu_quota(const char *root) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    long cpus = INT_MAX;
    while (groups && fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (group && !*controllers)
            cpus = tightest_quota(root, "", group, cpus);
        else if (group && lists_cpu(controllers))
            cpus = tightest_quota(root, "/cpu", group, cpus);
    }
    if (groups)
        fclose(groups);
    return (int)cpus;
}
