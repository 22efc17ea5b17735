/* Finds out which Python plans for this library. No path is compiled in: `aclnn config` writes them
 * to a file beside the links that programs load. */
#include <dlfcn.h>
#include <limits.h>
#include <unistd.h>

#include "host.h"

#define FILE_NAME "aclnn-python.txt"
#define MEND "Run `python -m aclnn config --prefix` with the Python that has aclnn, and "

enum { MOST_LINKS = 8 };

static char loaded_as[PATH_MAX];

/* Now, because the name may be relative and the host may change its folder. */
__attribute__((constructor)) static void note_own_path(void) {
    Dl_info about;
    char folder[PATH_MAX];
    if (!dladdr(loaded_as, &about) || !about.dli_fname)
        return;
    bool is_relative = *about.dli_fname != '/' && getcwd(folder, sizeof folder);
    if (snprintf(loaded_as, PATH_MAX, "%s%s%s", is_relative ? folder : "", is_relative ? "/" : "",
                 about.dli_fname) >= PATH_MAX)
        *loaded_as = 0;
}

/* Replaces `path` by what `name` means from its folder. */
static bool move_to(char *path, const char *name) {
    char *slash = strrchr(path, '/'), *end = slash && *name != '/' ? slash + 1 : path;
    size_t room = PATH_MAX - (size_t)(end - path);
    return (size_t)snprintf(end, room, "%s", name) < room;
}

/* Looks beside the library's name, and beside each link on the way to the real file. */
static FILE *open_description(char *path) {
    char library[PATH_MAX], target[PATH_MAX];
    strcpy(library, loaded_as);
    for (int links = 0; links < MOST_LINKS; links++) {
        FILE *file = move_to(strcpy(path, library), FILE_NAME) ? fopen(path, "re") : NULL;
        ssize_t length = file ? -1 : readlink(library, target, sizeof target - 1);
        if (length < 0)
            return file;
        target[length] = 0;
        if (!move_to(library, target))
            break;
    }
    return NULL;
}

static void read_fields(installation *found) {
    char *rest = found->text;
    for (char *value; (value = strsep(&rest, "\n"));) {
        const char *key = strsep(&value, "=");
        if (!strcmp(key, "python"))
            found->python = value;
        else if (!strcmp(key, "libpython"))
            found->libpython = value;
        else if (!strcmp(key, "path"))
            found->search_path = value;
    }
}

bool read_installation(installation *found, char *problem) {
    char path[PATH_MAX];
    *found = (installation){0};
    FILE *file = open_description(path);
    if (!file) {
        snprintf(problem, MESSAGE_BYTES,
                 "there is no " FILE_NAME " beside %.400s. " MEND
                 "load the library from lib64 in the folder that it prints",
                 loaded_as);
        return false;
    }
    found->text[fread(found->text, 1, sizeof found->text - 1, file)] = 0;
    fclose(file);
    read_fields(found);
    if (!found->python || !found->libpython || !found->search_path)
        snprintf(problem, MESSAGE_BYTES, "%.400s is damaged. " MEND "it is written again", path);
    else if (access(found->python, X_OK))
        snprintf(problem, MESSAGE_BYTES,
                 "%.300s, which %.300s names, is missing: its environment was moved or "
                 "removed. " MEND "link against the folder that it prints",
                 found->python, path);
    else
        return true;
    return false;
}
