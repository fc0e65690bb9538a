/* Runs jobs in worker processes. A worker takes one job after another; if it dies, its job has
 * failed and a new worker takes its place. */
#include "formats.h"
#include "job.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

enum { OUT_OF_STACK = 3 }; /* As the status of a worker. */

/* In memory that all the processes share. */
struct board {
    const struct job *jobs;
    size_t count;
    bool shows_progress;
    atomic_size_t taken, finished, succeeded;
    struct worker {
        pid_t process;
        const struct job *job; /* That it is running. */
    } workers[];
};

/* One write for each job, so that messages do not interleave. */
static void finish_job(struct board *board, const struct job *job,
                       bool (*act)(const struct job *, FILE *, int), int detail)
{
    char *text;
    size_t size;
    FILE *log = open_memstream(&text, &size);
    if (!log)
        abort();
    fputs(board->shows_progress ? ERASE_LINE : "", log);
    board->succeeded += act(job, log, detail);
    size_t finished = ++board->finished;
    if (board->shows_progress)
        fprintf(log, "[%zu/%zu] %.60s", finished, board->count, job->input);
    fclose(log);
    fwrite(text, 1, size, stderr);
    free(text);
}

static bool compile(const struct job *job, FILE *log, int has_colors)
{
    return run_job(job, log, has_colors);
}

static bool is_other_input(const struct job *job, const char *word)
{
    for (const char **input = job->options->inputs.at; *input; input++)
        if (*input == word)
            return word != job->input;
    return false;
}

static bool report_crash(const struct job *job, FILE *log, int status)
{
    if (WIFEXITED(status) && WEXITSTATUS(status) == OUT_OF_STACK) {
        print_errors(log, job->input, "its types or its code are nested too deeply for the stack");
        return false;
    }
    fprintf(
        log,
        "%s: internal error: %s. This is a fault of hlslc %s; please report it with the source.\n"
        "To reproduce it: hlslc",
        job->input, WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the compiler gave up",
        sp_version());
    for (size_t i = 0; i < job->options->word_count; i++)
        if (!is_other_input(job, job->options->words[i]))
            print_shell_word(log, job->options->words[i]);
    fputs("\n", log);
    return false;
}

/* The signal's own stack lies near the top of the worker's. A fault of another kind happens again
 * when this returns, and then ends the process. */
static void tell_overflow(int signal, siginfo_t *fault, void *context)
{
    enum { MARGIN = 1 << 20 };
    struct rlimit stack;
    uintptr_t depth = (uintptr_t)context - (uintptr_t)fault->si_addr;
    if (fault->si_code <= 0) /* It was sent, and will not come again by itself. */
        raise(signal);
    else if (!getrlimit(RLIMIT_STACK, &stack) && depth + MARGIN - stack.rlim_cur < 2 * MARGIN)
        _exit(OUT_OF_STACK);
}

static void start_worker(struct board *board, struct worker *worker)
{
    worker->job = NULL;
    pid_t process = fork();
    if (process < 0)
        perror("hlslc: error: cannot start a process");
    if (process) {
        worker->process = process;
        return;
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    /* The write fails instead, which is reported as such and not as a crash. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* Clang recurses on whatever is nested, and has no limit on most of it. */
    char spare_stack[1 << 16];
    sigaltstack(&(stack_t){spare_stack, .ss_size = sizeof spare_stack}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = tell_overflow,
                                  .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
              NULL);
    for (size_t next; (next = board->taken++) < board->count; worker->job = NULL)
        finish_job(board, worker->job = &board->jobs[next], compile, isatty(STDERR_FILENO));
    _exit(0);
}

size_t run_jobs(const struct job *jobs, size_t count, size_t workers)
{
    workers = workers < count ? workers : count;
    struct board *board = mmap(NULL, sizeof *board + workers * sizeof *board->workers,
                               PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        perror("hlslc: error");
        return count;
    }
    *board = (struct board){jobs, count, .shows_progress = count > 1 && isatty(STDERR_FILENO)};
    signal(SIGCHLD, SIG_DFL);
    for (size_t i = 0; i < workers; i++)
        start_worker(board, &board->workers[i]);
    int status;
    for (pid_t ended; (ended = wait(&status)) > 0;) {
        for (struct worker *worker = board->workers; worker < board->workers + workers; worker++) {
            if (worker->process != ended || !worker->job)
                continue;
            finish_job(board, worker->job, report_crash, status);
            start_worker(board, worker);
        }
    }
    fputs(board->shows_progress ? ERASE_LINE : "", stderr);
    return count - board->succeeded;
}
