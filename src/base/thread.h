/* A mutex and a condition. Where there are no threads (WebAssembly), they do nothing. */
#ifndef QN_BASE_THREAD_H
#define QN_BASE_THREAD_H

#if defined(_WIN32) || defined(__wasi__)
/* On Windows, an SRWLOCK and a CONDITION_VARIABLE, without all of <windows.h>. */
typedef struct qn_mutex {
    void *state;
} qn_mutex;
typedef struct qn_condition {
    void *state;
} qn_condition;
#else
#include <pthread.h>
typedef pthread_mutex_t qn_mutex;
typedef pthread_cond_t qn_condition;
#endif

/* Not recursive. Neither kind may be moved once initialised. */
void qn_mutex_init(qn_mutex *mutex);
void qn_mutex_destroy(qn_mutex *mutex);
void qn_mutex_lock(qn_mutex *mutex);
void qn_mutex_unlock(qn_mutex *mutex);

void qn_condition_init(qn_condition *condition);
void qn_condition_destroy(qn_condition *condition);
/* May return unbidden, so wait in a loop. */
void qn_condition_wait(qn_condition *condition, qn_mutex *mutex);
void qn_condition_wake_all(qn_condition *condition);

#endif
