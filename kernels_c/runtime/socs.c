/* The chips that we can stand in for. The first of each family is what the family's name means. */
#include <strings.h>

#include "internal.h"

#define A950(part, cubes) {"Ascend950" part, "Ascend950", cubes, 2 * cubes, 253952, 3510}
#define A3(part, cubes) {"Ascend910_93" part, "Ascend910_93", cubes, 2 * cubes, 196608, 2201}
#define A2(part, cubes) {"Ascend910B" part, "Ascend910B", cubes, 2 * cubes, 196608, 2201}
#define A310P(part, cores, vectors) {"Ascend310P" part, "Ascend310P", cores, vectors, 262144, 2002}

static const aclnn_soc SOCS[] = {
    A950("PR_9599", 36), A950("PR_9589", 32), A950("PR_958b", 32), A950("PR_9579", 28),
    A950("PR_957b", 28), A950("PR_957c", 28), A950("PR_957d", 28), A950("DT_9591", 36),
    A950("DT_9592", 36), A950("DT_9595", 36), A950("DT_9596", 36), A950("DT_95A1", 36),
    A950("DT_95A2", 36), A950("DT_9581", 32), A950("DT_9582", 32), A950("DT_9583", 32),
    A950("DT_9584", 32), A950("DT_9585", 32), A950("DT_9586", 32), A950("DT_9587", 32),
    A950("DT_9588", 32), A950("DT_9571", 28), A950("DT_9572", 28), A950("DT_9573", 28),
    A950("DT_9574", 28), A950("DT_9575", 28), A950("DT_9576", 28), A950("DT_9577", 28),
    A950("DT_9578", 28), A3("91", 24),        A3("92", 24),        A3("81", 24),
    A3("82", 24),        A3("62", 20),        A3("63", 20),        A3("72", 20),
    A2("3", 20),         A2("4", 20),         A2("4-1", 20),       A2("1", 24),
    A2("2", 24),         A2("2C", 24),        A310P("3", 8, 7),    A310P("5", 8, 7),
    A310P("7", 8, 7),    A310P("1", 10, 8),
};

const aclnn_soc *aclnn_rt_find_soc(const char *name) {
    for (size_t i = 0; i < COUNT_OF(SOCS); i++)
        if (!strcasecmp(name, SOCS[i].name) || !strcasecmp(name, SOCS[i].family))
            return &SOCS[i];
    return NULL;
}
