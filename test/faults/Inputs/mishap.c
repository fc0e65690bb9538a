/* Preloaded into a program. Halfway through its first write to a file, the number in MISHAP is
 * raised as a signal; or, if it is 0, the disk is full. Root loses its right to write anywhere. */
#include <errno.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

__attribute__((constructor)) static void drop_privileges(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {{0}};
    syscall(SYS_capset, &header, none);
}

ssize_t write(int file, const void *bytes, size_t size)
{
    const char *mishap = getenv("MISHAP");
    if (!mishap || file <= STDERR_FILENO)
        return syscall(SYS_write, file, bytes, size);
    if (lseek(file, 0, SEEK_CUR) == 0)
        return syscall(SYS_write, file, bytes, size / 2);
    int signal = (int)strtol(mishap, NULL, 10);
    if (signal && !raise(signal))
        return syscall(SYS_write, file, bytes, size);
    errno = ENOSPC;
    return -1;
}
