#include <quoin/context.h>

const qn_hooks *qn_core_hooks(void) {
    static const qn_hooks hooks = {0};
    return &hooks;
}
