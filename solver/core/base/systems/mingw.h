/* The few names of POSIX that the project uses and MinGW lacks. Every file is compiled with this.
 */
#ifndef OUTFLANK_BASE_SYSTEMS_MINGW_H
#define OUTFLANK_BASE_SYSTEMS_MINGW_H

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#define O_CLOEXEC (O_NOINHERIT | O_BINARY) /* every open asks for it */
#define O_NONBLOCK 0
#define fsync _commit
#define mkdir(path, mode) mkdir(path)
#define stpcpy mingw_stpcpy

/* These take paths in UTF-8, whatever the code page of the program that loaded the library. */
#define fopen mingw_fopen
#define open mingw_open
#define _stat64(path, status) mingw_stat(path, status) /* which is what stat() stands for */
FILE *mingw_fopen(const char *path, const char *mode);
int mingw_open(const char *path, int flags, ...);
int mingw_stat(const char *path, struct stat *status);

static inline char *mingw_stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

static inline char *strcasestr(const char *text, const char *part) {
    for (; strncasecmp(text, part, strlen(part)) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

#endif
