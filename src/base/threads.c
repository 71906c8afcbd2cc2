#include "base/threads.h"

#include "base/error.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

typedef HANDLE thread;
typedef SRWLOCK mutex;
typedef CONDITION_VARIABLE condition;
#define MUTEX_INITIALIZER SRWLOCK_INIT
#define CONDITION_INITIALIZER CONDITION_VARIABLE_INIT
#define THREAD_RESULT DWORD WINAPI
#define lock AcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#define wake_all WakeAllConditionVariable
#define wait_for(condition, mutex) SleepConditionVariableSRW(condition, mutex, INFINITE, 0)
#define start_thread(handle, body, argument)                                                       \
    ((*(handle) = CreateThread(NULL, 0, body, argument, 0, NULL)) != NULL)
#define join_thread(handle) (WaitForSingleObject(handle, INFINITE), CloseHandle(handle))

int sp_processor_count(void)
{
    DWORD count = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? (int)count : 1;
}
#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t thread;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
#define THREAD_RESULT void *
#define lock pthread_mutex_lock
#define unlock pthread_mutex_unlock
#define wake_all pthread_cond_broadcast
#define wait_for pthread_cond_wait
#define start_thread(handle, body, argument) (pthread_create(handle, NULL, body, argument) == 0)
#define join_thread(handle) pthread_join(handle, NULL)

#ifdef __EMSCRIPTEN__
int sp_idle_workers(void); // In web/system.js.

int sp_processor_count(void)
{
    return sp_team_limit();
}
#else
int sp_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
#endif
#endif

int sp_team_limit(void)
{
#ifdef __EMSCRIPTEN__
    return 1 + sp_idle_workers();
#else
    return INT_MAX;
#endif
}

typedef struct member_record {
    thread handle;   // Of the member after this one, as the first is the caller.
    uint64_t ticket; // One more than the ticket that it holds, or 0.
} member_record;

struct sp_team {
    mutex guard;
    condition task_posted;
    condition task_finished;
    condition ticket_returned;
    uint64_t tickets_taken;
    sp_team_task *task; // NULL once the caller has finished it.
    void *context;
    uint64_t task_number;
    int busy;
    int numbered;
    bool closing;
    int started;
    member_record members[];
};

static THREAD_RESULT serve(void *argument)
{
    sp_team *team = argument;
    lock(&team->guard);
    int member = ++team->numbered;
    uint64_t last_task = 0;
    while (!team->closing) {
        sp_team_task *task = team->task;
        if (!task || team->task_number == last_task) {
            wait_for(&team->task_posted, &team->guard);
            continue;
        }
        last_task = team->task_number;
        team->busy++;
        unlock(&team->guard);
        task(team->context, member);
        lock(&team->guard);
        if (--team->busy == 0) {
            wake_all(&team->task_finished);
        }
    }
    unlock(&team->guard);
    return 0;
}

sp_team *sp_team_create(int size)
{
    sp_team *team = sp_alloc(1, sizeof *team + (size_t)size * sizeof(member_record));
    if (!team) {
        return NULL;
    }
    team->guard = (mutex)MUTEX_INITIALIZER;
    team->task_posted = (condition)CONDITION_INITIALIZER;
    team->task_finished = (condition)CONDITION_INITIALIZER;
    team->ticket_returned = (condition)CONDITION_INITIALIZER;
    for (; team->started < size - 1; team->started++) {
        if (sp_team_limit() < 2 ||
            !start_thread(&team->members[team->started].handle, serve, team)) {
            sp_fail("the system allowed only %d of %d threads", team->started + 1, size);
            sp_team_destroy(team);
            return NULL;
        }
    }
    return team;
}

void sp_team_destroy(sp_team *team)
{
    if (!team) {
        return;
    }
    lock(&team->guard);
    team->closing = true;
    unlock(&team->guard);
    wake_all(&team->task_posted);
    for (int i = 0; i < team->started; i++) {
        join_thread(team->members[i].handle);
    }
    free(team);
}

void sp_team_run(sp_team *team, sp_team_task *task, void *context)
{
    lock(&team->guard);
    team->task = task;
    team->context = context;
    team->task_number++;
    team->tickets_taken = 0;
    unlock(&team->guard);
    wake_all(&team->task_posted);

    task(context, 0);

    lock(&team->guard);
    team->task = NULL;
    while (team->busy) {
        wait_for(&team->task_finished, &team->guard);
    }
    unlock(&team->guard);
}

void sp_team_lock(sp_team *team)
{
    lock(&team->guard);
}

void sp_team_unlock(sp_team *team)
{
    unlock(&team->guard);
}

uint64_t sp_team_take_ticket(sp_team *team, int member)
{
    lock(&team->guard);
    uint64_t ticket = team->tickets_taken++;
    team->members[member].ticket = ticket + 1;
    unlock(&team->guard);
    return ticket;
}

void sp_team_give_back_ticket(sp_team *team, int member)
{
    lock(&team->guard);
    team->members[member].ticket = 0;
    unlock(&team->guard);
    wake_all(&team->ticket_returned);
}

static bool has_turn(const sp_team *team, int member)
{
    for (int i = 0; i <= team->started; i++) {
        if (team->members[i].ticket && team->members[i].ticket < team->members[member].ticket) {
            return false;
        }
    }
    return true;
}

void sp_team_wait_for_turn(sp_team *team, int member)
{
    lock(&team->guard);
    while (!has_turn(team, member)) {
        wait_for(&team->ticket_returned, &team->guard);
    }
    unlock(&team->guard);
}
