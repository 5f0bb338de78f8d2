/* Loaded with LD_PRELOAD, this makes one of a process's writes or syncs go wrong.
 *
 *   FAULT_PATH   only files whose path starts with this are touched
 *   FAULT_AT     which call, counted from 0
 *   FAULT_EVERY  if set, every call counts; otherwise only each sync and the second write
 *                after it, which falls inside a transaction or a checkpoint
 *   FAULT_ERRNO  the error; 0 kills the process
 *   FAULT_LASTS  if set, every later call fails too
 *   FAULT_LOG    gets an F for each fault, and a C for each commit to a write-ahead log
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/capability.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum call { WRITE, SYNC };
enum { FRAME_HEADER = 24 };

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static long counted, writes_since_sync;
static bool has_fired, is_committing;

/* So that a file's permissions bind root too. */
__attribute__((constructor)) static void give_up_privileges(void) {
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
  syscall(SYS_capset, &header, none);
}

static void note(char letter) {
  int log = open(getenv("FAULT_LOG"), O_WRONLY | O_APPEND | O_CREAT, 0600);
  syscall(SYS_write, log, &letter, 1);
  close(log);
}

static bool is_watched(int fd) {
  char link[32], path[PATH_MAX] = "";
  const char *start = getenv("FAULT_PATH");
  if (!start) return false;
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  return readlink(link, path, sizeof path - 1) > 0 && strncmp(path, start, strlen(start)) == 0;
}

static bool fails(enum call call) {
  pthread_mutex_lock(&mutex);
  writes_since_sync = call == SYNC ? 0 : writes_since_sync + 1;
  bool counts = getenv("FAULT_EVERY") || call == SYNC || writes_since_sync == 2;
  bool is_due = counts && counted++ == atol(getenv("FAULT_AT"));
  bool fires = is_due || (has_fired && getenv("FAULT_LASTS"));
  if (fires) {
    has_fired = true;
    is_committing = false;
    note('F');
    errno = atoi(getenv("FAULT_ERRNO"));
    if (errno == 0) raise(SIGKILL);
  }
  pthread_mutex_unlock(&mutex);
  return fires;
}

ssize_t write(int fd, const void *bytes, size_t size) {
  return is_watched(fd) && fails(WRITE) ? -1 : syscall(SYS_write, fd, bytes, size);
}

ssize_t pwrite64(int fd, const void *bytes, size_t size, off64_t at) {
  if (is_watched(fd)) {
    if (fails(WRITE)) return -1;
    /* In the last frame of a transaction, the second word is not zero. */
    if (size == FRAME_HEADER) is_committing = memcmp((const char *)bytes + 4, "\0\0\0", 4) != 0;
  }
  return syscall(SYS_pwrite64, fd, bytes, size, at);
}

int ftruncate64(int fd, off64_t size) {
  return is_watched(fd) && fails(WRITE) ? -1 : syscall(SYS_ftruncate, fd, size);
}

/* Nothing is really synced: what a killed process wrote is not lost. */
int fsync(int fd) {
  if (!is_watched(fd)) return 0;
  if (fails(SYNC)) return -1;
  if (is_committing) note('C');
  is_committing = false;
  return 0;
}

int fdatasync(int fd) { return fsync(fd); }

ssize_t pwrite(int fd, const void *bytes, size_t size, off_t at) {
  return pwrite64(fd, bytes, size, at);
}

int ftruncate(int fd, off_t size) { return ftruncate64(fd, size); }
