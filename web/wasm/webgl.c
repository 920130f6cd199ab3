/* Gives the GL back end its functions, which are imports that src/wasm/webgl.ts implements. */
#include <string.h>

#include "absent/stand_in.h"
#include "gl/state.h"
#include "host.h"

#define DECLARE(name) QN_IMPORT(gl, name) __typeof__(gl##name) web_gl##name;
QN_GL_FUNCTIONS(DECLARE)

/* In a context that nothing else uses, the state is set once and left: that is most of a small frame's calls.
 */
QN_IMPORT(gl, mustEnter) bool must_enter(void);
QN_IMPORT(gl, mustLeave) bool must_leave(void);
ORIGINAL(qn_gl_enter);
ORIGINAL(qn_gl_leave);

STAND_IN(void, qn_gl_enter)(const qn_gl_api *api, qn_gl_state *host) {
    if (must_enter())
        __real_qn_gl_enter(api, host);
}

STAND_IN(void, qn_gl_leave)(const qn_gl_api *api, const qn_gl_state *host) {
    if (must_leave())
        __real_qn_gl_leave(api, host);
}

static qn_gl_function find_function(const char *name) {
    static const struct {
        const char *name;
        qn_gl_function function;
    } functions[] = {
#define ENTRY(name) {"gl" #name, (qn_gl_function)web_gl##name},
        QN_GL_FUNCTIONS(ENTRY)};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].function;
    return NULL;
}

qn_gl *qn_web_gl_create(qn_context *context, qn_error *error) {
    return qn_gl_create(context, find_function, error);
}
