/* Checks JSON syntax and finds a key, which is all that aclInit needs. Each function takes what it
 * names from `*at`, or stops at the byte that is wrong. */
#include "host.h"

enum { DEEPEST = 100 };
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool take(const char **at, const char *text) {
    bool matches = !strncmp(*at, text, strlen(text));
    *at += matches ? strlen(text) : 0;
    return matches;
}

static bool take_any(const char **at, const char *allowed) {
    size_t length = strspn(*at, allowed);
    *at += length;
    return length;
}

static bool take_token(const char **at, const char *text) {
    take_any(at, " \t\r\n");
    return take(at, text);
}

static bool take_number(const char **at) {
    static const char DIGITS[] = "0123456789";
    take(at, "-");
    if (!take(at, "0") && !take_any(at, DIGITS))
        return false;
    if (take(at, ".") && !take_any(at, DIGITS))
        return false;
    if (!take(at, "e") && !take(at, "E"))
        return true;
    if (!take(at, "+"))
        take(at, "-");
    return take_any(at, DIGITS);
}

static bool take_rest_of_string(const char **at) {
    for (; !take(at, "\""); ++*at) {
        if ((unsigned char)**at < ' ')
            return false;
        if (take(at, "\\") && (!**at || !strchr("\"\\/bfnrtu", **at)))
            return false;
    }
    return true;
}

static bool take_value(const char **at, int depth);

static bool take_members(const char **at, int depth, const char *closer) {
    if (take_token(at, closer))
        return true;
    do {
        bool has_keys = *closer == '}';
        if (has_keys && !(take_token(at, "\"") && take_rest_of_string(at) && take_token(at, ":")))
            return false;
        if (depth == DEEPEST || !take_value(at, depth + 1))
            return false;
    } while (take_token(at, ","));
    return take(at, closer);
}

static bool take_value(const char **at, int depth) {
    if (take_token(at, "{"))
        return take_members(at, depth, "}");
    if (take(at, "["))
        return take_members(at, depth, "]");
    if (take(at, "\""))
        return take_rest_of_string(at);
    return take(at, "true") || take(at, "false") || take(at, "null") || take_number(at);
}

const char *json_member(const char *object, const char *key) {
    const char *at = object, *found = NULL;
    if (!at)
        return NULL;
    take(&at, BYTE_ORDER_MARK);
    for (bool more = take_token(&at, "{"); more && take_token(&at, "\"");
         more = take_token(&at, ",")) {
        const char *name = at;
        bool matches = take(&name, key) && take(&name, "\"");
        take_rest_of_string(&at);
        take_token(&at, ":");
        take_token(&at, "");
        found = matches ? at : found;
        take_value(&at, 0);
    }
    return found;
}

int64_t json_error_offset(const char *text, size_t size) {
    const char *at = text;
    take(&at, BYTE_ORDER_MARK);
    take_token(&at, "");
    bool valid = at == text + size || (take_value(&at, 0) && take_token(&at, ""));
    return valid && at == text + size ? -1 : at - text;
}
