#include "functions.h"

#include <string.h>

#include "base/error.h"

static qn_gl_function find(qn_gl_loader loader, const char *name, const char **missing) {
    qn_gl_function function = loader(name);
    if (!function && !*missing)
        *missing = name;
    return function;
}

/* A version reads "3.3 ..." on the desktop, and "OpenGL ES 3.0 ..." elsewhere. */
static bool check_version(const char *version, bool *desktop, qn_error *error) {
    static const char embedded[] = "OpenGL ES ";
    if (!version)
        return qn_fail(error, QN_ERROR_ARGUMENT, "no GL context is current");
    *desktop = strncmp(version, embedded, strlen(embedded)) != 0;
    const char *number = *desktop ? version : version + strlen(embedded);
    if (number[0] > '9' || strncmp(number, *desktop ? "3.3" : "3.0", 3) < 0)
        return qn_fail(error, QN_ERROR_UNSUPPORTED,
                       "the GL back end needs OpenGL 3.3 or OpenGL ES 3.0, not %s", version);
    return true;
}

bool qn_gl_load_api(qn_gl_api *api, qn_gl_loader loader, qn_error *error) {
    const char *missing = NULL;
#define LOAD(name) api->name = (__typeof__(api->name))find(loader, "gl" #name, &missing);
    QN_GL_FUNCTIONS(LOAD)
    if (api->GetString && !check_version((const char *)api->GetString(GL_VERSION), &api->desktop, error))
        return false;
    if (api->desktop) {
        LOAD(PolygonMode)
    }
#undef LOAD
    if (missing)
        return qn_fail(error, QN_ERROR_UNSUPPORTED, "the GL loader did not find %s", missing);
    api->GetIntegerv(GL_MAX_TEXTURE_SIZE, &api->max_texture_side);
    return true;
}
