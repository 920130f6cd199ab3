/* What the system may do to a call on a file: interrupt it, put it off, or overflow. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for leases */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "support/store.h"

static const char *pipe_path;
static volatile sig_atomic_t other_end = -1;

/* Without SA_RESTART, as a game's timer or profiler may set it. */
static void on_signal(int number, void (*handler)(int)) {
    assert_int_equal(sigaction(number, &(struct sigaction){.sa_handler = handler}, NULL), 0);
}

static void start_reading(int number) {
    (void)number;
    other_end = open(pipe_path, O_RDONLY | O_NONBLOCK);
}

static void a_signal_does_not_fail_a_write(void **state) {
    test_world *world = *state;
    pipe_path = test_path(world, "pipe");
    assert_int_equal(mkfifo(pipe_path, 0600), 0);
    on_signal(SIGALRM, start_reading);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 50000}, NULL);
    assert_ok(world, qn_file_write(world->context, pipe_path, "text", 4, &world->error));
    char text[8];
    assert_int_equal(read(other_end, text, sizeof text), 4);
    close(other_end);
}

#ifdef F_SETLEASE
static void give_up_lease(int number) {
    (void)number;
    close(other_end);
}

/* A file server holds a lease on each file that another machine has open. */
static void a_leased_file_is_waited_for(void **state) {
    test_world *world = *state;
    const char *path = test_write(world, "leased", "text", 4);
    other_end = open(path, O_RDWR);
    on_signal(SIGIO, give_up_lease);
    if (fcntl(other_end, F_SETLEASE, F_WRLCK) != 0)
        skip();
    assert_reads(world, path, "text");
}
#endif

#ifndef __ANDROID__ /* whose time_t has 32 bits on 32-bit processors */
static void a_file_dated_after_2038_is_read(void **state) {
    test_world *world = *state;
    const int64_t date = INT64_C(2208988800);
    const char *path = test_write(world, "late", "text", 4);
    assert_int_equal(utimes(path, (struct timeval[2]){[1].tv_sec = (time_t)date}), 0);
    qn_file_status status;
    assert_int_equal(qn_os_status(path, true, &status), QN_FILE_PLAIN);
    assert_true(status.modified == date * QN_SECOND);
    assert_reads(world, path, "text");
}
#endif

static void a_forked_child_cannot_withdraw_a_share(void **state) {
    test_world *world = *state;
    char name[32];
    snprintf(name, sizeof name, "test-fork-%ld", (long)getpid());
    const char *path = test_write(world, "a", "text", QN_TO_NUL);
    qn_share *share = qn_share_publish(world->context, name, &path, 1, NULL, &world->error);
    assert_ok(world, share);
    pid_t child = fork();
    if (!child) {
        qn_share_stop(share);
        _exit(0);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    assert_ok(world, qn_share_attach(world->context, name, NULL, NULL, NULL, &world->error).id);
    qn_share_stop(share);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CORE_TEST(a_forked_child_cannot_withdraw_a_share),
        CORE_TEST(a_signal_does_not_fail_a_write),
#ifdef F_SETLEASE
        CORE_TEST(a_leased_file_is_waited_for),
#endif
#ifndef __ANDROID__
        CORE_TEST(a_file_dated_after_2038_is_read),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
