#include <quoin/context.h>

const qn_hooks *qn_full_hooks(void) {
    static const qn_hooks hooks = {0};
    return &hooks;
}
