/* LLVM's own way to replace a file would install signal handlers in the host. */
#include "support/file.h"

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each of these returns 0 or an `errno`. */

static int write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR)
            return errno;
        bytes += MAX(written, 0);
        size -= MAX(written, 0);
    }
    return 0;
}

static int write_and_close(int file, const char *bytes, size_t size)
{
    int error = file < 0 ? errno : write_all(file, bytes, size);
    return file >= 0 && close(file) != 0 && !error ? errno : error;
}

/* The temporary name is not made from the file's, which may be as long as a name can be. */
static int write_and_rename(struct arena *arena, const char *path, const char *bytes, size_t size)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *temporary;
    int file;
    unsigned attempt = 0;
    do {
        temporary =
            format(arena, "%.*s.shader-%d-%u.tmp", (int)(name - path), path, getpid(), attempt++);
        file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file < 0 && errno == EEXIST);
    int error = write_and_close(file, bytes, size);
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error && file >= 0)
        unlink(temporary);
    return error;
}

/* Signals wait until the temporary file is gone. The one for a file that is too large is dropped,
 * since the error says the same. */
static int replace(struct arena *arena, const char *path, const char *bytes, size_t size)
{
    sigset_t signals;
    sigset_t saved;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, &saved);
    int error = write_and_rename(arena, path, bytes, size);
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    if (error == EFBIG)
        sigtimedwait(&signals, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &saved, NULL);
    return error;
}

/* A device, a pipe, or a name for an open file, all of which renaming would destroy. */
static bool is_stream(const char *path)
{
    struct stat status;
    return after_prefix(path, "/dev/std") || after_prefix(path, "/dev/fd/") ||
           after_prefix(path, "/proc/") || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

const char *write_file(struct arena *arena, const char *path, const void *bytes, size_t size)
{
    char target[PATH_MAX];
    int error;
    if (same_text(path, "-"))
        error = write_all(STDOUT_FILENO, bytes, size);
    else if (is_stream(path))
        error = write_and_close(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), bytes, size);
    else /* A link stays a link. */
        error = replace(arena, realpath(path, target) ? target : path, bytes, size);
    return error ? format(arena, "cannot write %s: %s", quoted(arena, path), strerror(error))
                 : NULL;
}
