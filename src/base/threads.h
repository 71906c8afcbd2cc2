// A team of threads that share one task at a time, and sleep in between.
#ifndef SP_BASE_THREADS_H
#define SP_BASE_THREADS_H

#include <southpaw/base.h>

typedef struct sp_team sp_team;

// `member` is 0 on the calling thread, and below the team's size on the others.
typedef void sp_team_task(void *context, int member);

// The processors that this process may run on.
int sp_processor_count(void);

// The largest team that could be made now. On the web, threads need workers, of which a page has a
// fixed number, and none unless it is cross-origin isolated.
int sp_team_limit(void);

// `size` counts the caller, so a team of 1 starts no thread.
sp_team *sp_team_create(int size);
void sp_team_destroy(sp_team *team);

// Runs the task on the caller, and on each other member that wakes before the caller is done, so
// the task must take its work from a shared queue. Returns when all of them have finished.
void sp_team_run(sp_team *team, sp_team_task *task, void *context);

// A lock for a task's members to share.
void sp_team_lock(sp_team *team);
void sp_team_unlock(sp_team *team);

// For work that has a part which must be done in order. Tickets count from 0 in each task. A member
// holds one at a time, and must give it back before it takes another or returns.
uint64_t sp_team_take_ticket(sp_team *team, int member);
void sp_team_give_back_ticket(sp_team *team, int member);

// Sleeps until all lower tickets than the member's have been given back.
void sp_team_wait_for_turn(sp_team *team, int member);

// Job `index` of sp_share_jobs(), on a member as above.
typedef void sp_shared_job(void *context, int index, int member);

// Does so many jobs with a team that lasts only for them, of at most `threads`, or of one for each
// processor if that is 0. Where no team can be had, the caller does them all.
void sp_share_jobs(int count, int threads, sp_shared_job *job, void *context);

#endif
