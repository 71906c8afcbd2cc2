// Work that is done once, such as loading, on every processor.
#include "base/threads.h"

#include <limits.h>
#include <stdatomic.h>

typedef struct queue {
    sp_shared_job *job;
    void *context;
    int count;
    atomic_int next;
} queue;

static void take_jobs(void *context, int member)
{
    queue *jobs = context;
    for (int index; (index = atomic_fetch_add(&jobs->next, 1)) < jobs->count;) {
        jobs->job(jobs->context, index, member);
    }
}

void sp_share_jobs(int count, int threads, sp_shared_job *job, void *context)
{
    queue jobs = {job, context, count};
    int size = threads ? threads : sp_processor_count();
    size = size < count ? size : count;
    // A page's few workers are left for its devices, since one that is given back returns late.
    bool shares = size > 1 && sp_team_limit() == INT_MAX;
    sp_team *team = shares ? sp_team_create(size) : NULL;
    if (team) {
        sp_team_run(team, take_jobs, &jobs);
        sp_team_destroy(team);
    } else {
        take_jobs(&jobs, 0);
    }
}
