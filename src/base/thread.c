#include "base/thread.h"

#if defined(_WIN32)
#include <windows.h>
#define ON_EACH_SYSTEM(object, posix, windows) windows
#elif defined(__wasi__)
#define ON_EACH_SYSTEM(object, posix, windows) (void)(object)
#else
#define ON_EACH_SYSTEM(object, posix, windows) posix
#endif

void qn_mutex_init(qn_mutex *mutex) {
    ON_EACH_SYSTEM(mutex, pthread_mutex_init(mutex, NULL), InitializeSRWLock((SRWLOCK *)mutex));
}

void qn_mutex_destroy(qn_mutex *mutex) {
    ON_EACH_SYSTEM(mutex, pthread_mutex_destroy(mutex), (void)mutex);
}

void qn_mutex_lock(qn_mutex *mutex) {
    ON_EACH_SYSTEM(mutex, pthread_mutex_lock(mutex), AcquireSRWLockExclusive((SRWLOCK *)mutex));
}

void qn_mutex_unlock(qn_mutex *mutex) {
    ON_EACH_SYSTEM(mutex, pthread_mutex_unlock(mutex), ReleaseSRWLockExclusive((SRWLOCK *)mutex));
}

void qn_condition_init(qn_condition *condition) {
    ON_EACH_SYSTEM(condition, pthread_cond_init(condition, NULL),
                   InitializeConditionVariable((CONDITION_VARIABLE *)condition));
}

void qn_condition_destroy(qn_condition *condition) {
    ON_EACH_SYSTEM(condition, pthread_cond_destroy(condition), (void)condition);
}

void qn_condition_wait(qn_condition *condition, qn_mutex *mutex) {
    ON_EACH_SYSTEM(condition && mutex, pthread_cond_wait(condition, mutex),
                   SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0));
}

void qn_condition_wake_all(qn_condition *condition) {
    ON_EACH_SYSTEM(condition, pthread_cond_broadcast(condition),
                   WakeAllConditionVariable((CONDITION_VARIABLE *)condition));
}
