#include "base/files/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>

#define st_ctim st_ctimespec
#define USER_FOLDER "Library/Application Support"
#define store(descriptor) (fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : fsync(descriptor))
#else
#define USER_FOLDER ".local/share"
#define store fsync
#endif

enum {
    MAX_LINKS = 40
};

// --- Files and folders ---

// Unlike the time of modification, that of the last change cannot be set back by a copy.
sp_file_kind sp_disk_describe(const char *path, sp_file_stamp *stamp)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return SP_FILE_ABSENT;
    }
    if (!S_ISREG(status.st_mode)) {
        return S_ISDIR(status.st_mode) ? SP_FILE_FOLDER : SP_FILE_SPECIAL;
    }
    stamp->size = (uint64_t)status.st_size;
    stamp->identity = status.st_ino;
    stamp->time = status.st_ctim.tv_sec * SP_NANOSECONDS + status.st_ctim.tv_nsec;
    return SP_FILE_REGULAR;
}

FILE *sp_disk_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool sp_disk_seek(FILE *file, uint64_t position)
{
    return fseeko(file, (off_t)position, SEEK_SET) == 0;
}

uint64_t sp_disk_size(FILE *file)
{
    struct stat status;
    bool regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    return regular ? (uint64_t)status.st_size : 0;
}

bool sp_disk_list(const char *path, sp_name_visitor *visit, void *user)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(user, entry->d_name, strlen(entry->d_name));
        }
    }
    closedir(folder);
    return true;
}

bool sp_disk_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool sp_disk_remove(const char *path)
{
    return unlink(path) == 0;
}

// --- Places ---

static bool fits(int length)
{
    if (length >= SP_PATH_SIZE) {
        errno = ENAMETOOLONG;
    }
    return length >= 0 && length < SP_PATH_SIZE;
}

static bool read_link(const char *path, char target[SP_PATH_SIZE])
{
    int length = (int)readlink(path, target, SP_PATH_SIZE);
    if (!fits(length)) {
        return false;
    }
    target[length] = '\0';
    return true;
}

bool sp_disk_absolute_path(const char *path, char absolute[SP_PATH_SIZE])
{
    char folder[SP_PATH_SIZE] = "";
    if (path[0] != '/' && !getcwd(folder, sizeof folder)) {
        return false;
    }
    path += strncmp(path, "./", 2) == 0 ? 1 + strspn(path + 1, "/") : 0;
    return fits(snprintf(absolute, SP_PATH_SIZE, "%s%s%s", folder,
                         folder[0] && folder[1] ? "/" : "", path));
}

bool sp_disk_real_path(const char *path, char real[SP_PATH_SIZE])
{
    return realpath(path, real) != NULL;
}

bool sp_disk_program_file(char path[SP_PATH_SIZE])
{
#ifdef __APPLE__
    char started[SP_PATH_SIZE];
    errno = ENAMETOOLONG;
    return _NSGetExecutablePath(started, &(uint32_t){sizeof started}) == 0 &&
           sp_disk_real_path(started, path);
#else
    return read_link("/proc/self/exe", path);
#endif
}

// The XDG Base Directory Specification has a relative path ignored.
bool sp_disk_user_folder(char path[SP_PATH_SIZE])
{
    const char *chosen = getenv("XDG_DATA_HOME");
    if (chosen && chosen[0] == '/') {
        return fits(snprintf(path, SP_PATH_SIZE, "%s", chosen));
    }
    const char *home = getenv("HOME");
    char texts[SP_PATH_SIZE];
    struct passwd account;
    struct passwd *found = NULL;
    if (!home || home[0] != '/') {
        getpwuid_r(getuid(), &account, texts, sizeof texts, &found);
        home = found ? found->pw_dir : NULL;
    }
    errno = ENOENT;
    return home && fits(snprintf(path, SP_PATH_SIZE, "%s/" USER_FOLDER, home));
}

// --- Drafts ---

// Writes the path of `name` in the folder of `path`.
static bool name_beside(const char *path, const char *name, char result[SP_PATH_SIZE])
{
    const char *slash = name[0] == '/' ? NULL : strrchr(path, '/');
    int folder = slash ? (int)(slash + 1 - path) : 0;
    return fits(snprintf(result, SP_PATH_SIZE, "%.*s%s", folder, path, name));
}

// realpath() would refuse a link whose file is yet to be made.
static bool follow_links(const char *path, char target[SP_PATH_SIZE])
{
    char link[SP_PATH_SIZE];
    char next[SP_PATH_SIZE];
    bool ok = name_beside("", path, target);
    for (int i = 0; ok && i < MAX_LINKS && read_link(target, link); i++) {
        ok = name_beside(target, link, next) && name_beside("", next, target);
    }
    return ok;
}

static int open_nameless(const sp_draft *draft, mode_t mode)
{
#if defined(O_TMPFILE) && defined(__linux__)
    char folder[SP_PATH_SIZE];
    if (access("/proc/self/fd", X_OK) == 0 && name_beside(draft->target, ".", folder)) {
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    }
#endif
    (void)draft;
    (void)mode;
    return -1;
}

// Gives a free name to the draft's nameless file or, if it has none, opens a new file by that name.
static int take_name(sp_draft *draft, mode_t mode)
{
    char own[32];
    snprintf(own, sizeof own, "/proc/self/fd/%d", draft->file ? fileno(draft->file) : 0);
    int result = -1;
    errno = EEXIST;
    for (int attempt = 0; result < 0 && errno == EEXIST && attempt < 1000; attempt++) {
        char name[48];
        snprintf(name, sizeof name, ".southpaw-%d-%d.tmp", (int)getpid(), attempt);
        if (name_beside(draft->target, name, draft->temporary)) {
            result = draft->file
                         ? linkat(AT_FDCWD, own, AT_FDCWD, draft->temporary, AT_SYMLINK_FOLLOW)
                         : open(draft->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        }
    }
    if (result < 0) {
        draft->temporary[0] = '\0';
    }
    return result;
}

// A group that cannot be kept must not pass its rights on to ours. Some file systems, such as FAT,
// refuse all this, and have no rights to keep.
static void copy_rights(int descriptor, const struct stat *old)
{
    bool same_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                      fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t others_as_group = (old->st_mode & 0007) << 3;
    fchmod(descriptor, old->st_mode & (same_group ? 0777 : 0707 | others_as_group));
}

bool sp_disk_start_draft(sp_draft *draft, const char *path)
{
    // This also fails for a loop of links, and for one that the system would not let us follow.
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if ((!replaces && errno != ENOENT) || !follow_links(path, draft->target)) {
        return false;
    }
    mode_t mode = replaces ? 0600 : 0666;
    int descriptor = open_nameless(draft, mode);
    descriptor = descriptor < 0 ? take_name(draft, mode) : descriptor;
    if (descriptor < 0) {
        return false;
    }
    if (replaces) {
        copy_rights(descriptor, &old);
    }
    draft->file = fdopen(descriptor, "wb");
    if (!draft->file) {
        close(descriptor);
    }
    return draft->file != NULL;
}

// A new name lasts only once its folder is stored. Not every file system can do that.
static void store_folder_of(const char *path)
{
    char folder[SP_PATH_SIZE];
    int descriptor = name_beside(path, ".", folder) ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        store(descriptor);
        close(descriptor);
    }
}

static bool put_in_place(sp_draft *draft)
{
    if (!draft->temporary[0] && take_name(draft, 0) < 0) {
        return false;
    }
    FILE *file = draft->file;
    draft->file = NULL;
    if (fclose(file) != 0 || rename(draft->temporary, draft->target) != 0) {
        return false;
    }
    draft->temporary[0] = '\0';
    return true;
}

bool sp_disk_finish_draft(sp_draft *draft, bool durable)
{
    if (durable && store(fileno(draft->file)) != 0 && errno != EINVAL) {
        return false;
    }
    // A link cannot replace a file, so for a moment the draft has a name that Ctrl+C would leave.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool placed = put_in_place(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (placed && durable) {
        store_folder_of(draft->target);
    }
    return placed;
}

// --- The lock ---

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void sp_disk_lock(void)
{
    pthread_mutex_lock(&lock);
}

void sp_disk_unlock(void)
{
    pthread_mutex_unlock(&lock);
}
