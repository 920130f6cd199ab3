/* This folder has what stands in for the parts of the core that a module is linked without. */
#ifndef QN_WEB_STAND_IN_H
#define QN_WEB_STAND_IN_H

/* Starts the function that the linker's --wrap calls in place of `name`. It is declared first with the type
 * of the real one, so that the two cannot drift apart. */
#define STAND_IN(type, name, ...)                                                                            \
    __typeof__(name) __wrap_##name;                                                                          \
    type __wrap_##name(__VA_ARGS__)
/* Declares `__real_name`, by which a stand-in calls the real one. */
#define ORIGINAL(name) __typeof__(name) __real_##name

#endif
