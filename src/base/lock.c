#include "base/lock.h"

#include "base/memory.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

typedef SRWLOCK mutex;
#define MUTEX_INITIALIZER SRWLOCK_INIT
#define acquire AcquireSRWLockExclusive
#define release ReleaseSRWLockExclusive
#else
#include <pthread.h>

typedef pthread_mutex_t mutex;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define acquire pthread_mutex_lock
#define release pthread_mutex_unlock
#endif

struct sp_lock {
    mutex guard;
};

sp_lock *sp_lock_create(void)
{
    sp_lock *lock = sp_alloc(1, sizeof *lock);
    if (lock) {
        lock->guard = (mutex)MUTEX_INITIALIZER;
    }
    return lock;
}

void sp_lock_destroy(sp_lock *lock)
{
    free(lock);
}

void sp_lock_acquire(sp_lock *lock)
{
    acquire(&lock->guard);
}

void sp_lock_release(sp_lock *lock)
{
    release(&lock->guard);
}
