// A lock that one thread holds at a time.
#ifndef SP_BASE_LOCK_H
#define SP_BASE_LOCK_H

typedef struct sp_lock sp_lock;

sp_lock *sp_lock_create(void);
void sp_lock_destroy(sp_lock *lock);

void sp_lock_acquire(sp_lock *lock);
void sp_lock_release(sp_lock *lock);

#endif
