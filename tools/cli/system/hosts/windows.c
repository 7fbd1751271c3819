/* windows.manifest makes UTF-8 the code page, so that arguments and paths need no translation. */
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <windows.h>

#include "system/host.h"

static void (*on_interrupt)(int);
static UINT earlier_code_page;

static HANDLE handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

/* An account that may lock pages in memory must still ask. */
static void allow_large_pages(void) {
    HANDLE token;
    TOKEN_PRIVILEGES right = {1, {{.Attributes = SE_PRIVILEGE_ENABLED}}};
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &token))
        return;
    if (LookupPrivilegeValueA(NULL, "SeLockMemoryPrivilege", &right.Privileges[0].Luid))
        AdjustTokenPrivileges(token, FALSE, &right, 0, NULL, NULL);
    CloseHandle(token);
}

static void restore_console(void) {
    SetConsoleOutputCP(earlier_code_page);
}

void host_begin(void) {
    _fmode = _O_BINARY;
    for (int stream = 0; stream < 3; stream++)
        _setmode(stream, _O_BINARY);
    earlier_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    allow_large_pages();
}

/* Only a console that takes escape sequences counts. */
bool host_is_terminal(int descriptor) {
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode) &&
           SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int host_terminal_width(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(2), &screen) ? screen.dwSize.X : 0;
}

bool host_output_is_closed(void) {
    DWORD written;
    return GetFileType(handle_of(1)) == FILE_TYPE_PIPE &&
           !WriteFile(handle_of(1), "", 0, &written, NULL);
}

/* The C runtime gives EINVAL for a pipe that is being closed. */
bool host_means_closed_output(int error) {
    return GetFileType(handle_of(1)) == FILE_TYPE_PIPE && (error == EPIPE || error == EINVAL);
}

/* When its window closes, the process lives only until this returns. */
static BOOL WINAPI on_console_event(DWORD event) {
    on_interrupt(SIGINT);
    if (event == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void host_catch_interrupts(void (*handler)(int)) {
    on_interrupt = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void host_catch_signal(int signal_number, void (*handler)(int)) {
    signal(signal_number, handler);
}

static void CALLBACK on_timer(void *handler, BOOLEAN has_fired) {
    (void)has_fired;
    host_wake_readers(); /* a read may have begun just after the first time */
    ((void (*)(void))handler)();
}

void host_each_second(void (*handler)(void)) {
    HANDLE timer;
    CreateTimerQueueTimer(&timer, NULL, on_timer, (void *)handler, 1000, 1000, WT_EXECUTEDEFAULT);
}

void host_wake_readers(void) {
    CancelIoEx(GetStdHandle(STD_INPUT_HANDLE), NULL);
}

ptrdiff_t host_read(int descriptor, void *buffer, size_t capacity) {
    return read(descriptor, buffer, (unsigned)capacity);
}

char *host_real_path(const char *path) {
    return _fullpath(NULL, path, 0);
}

bool host_replace_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static bool identify(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    HANDLE file = CreateFileA(path, 0, sharing, NULL, OPEN_EXISTING, 0, NULL);
    bool known = GetFileInformationByHandle(file, facts);
    CloseHandle(file);
    return known;
}

bool host_is_same_file(const char *one, const char *other) {
    BY_HANDLE_FILE_INFORMATION a, b;
    return identify(one, &a) && identify(other, &b) &&
           a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

static double seconds_of(FILETIME time) {
    return 1e-7 * (ldexp(time.dwHighDateTime, 32) + time.dwLowDateTime);
}

double host_own_seconds(void) {
    FILETIME began, ended, kernel = {0}, user = {0};
    GetProcessTimes(GetCurrentProcess(), &began, &ended, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

double host_machine_seconds(void) {
    FILETIME idle, kernel, user;
    return GetSystemTimes(&idle, &kernel, &user)
               ? seconds_of(kernel) + seconds_of(user) - seconds_of(idle)
               : NAN;
}

double host_load_average(void) {
    return 0;
}

/* Windows cannot replace a process, so this one waits and passes the status on. The other has the
 * same console, and gets Ctrl-C from it. */
int host_become(const char *program, char **argv) {
    (void)argv;
    char path[4 * MAX_PATH];
    SetSearchPathMode(BASE_SEARCH_PATH_ENABLE_SAFE_SEARCHMODE);
    DWORD length = SearchPathA(NULL, program, ".exe", sizeof path, path, NULL);
    if (length == 0 || length >= sizeof path)
        return ENOENT;
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = handle_of(0),
                          .hStdOutput = handle_of(1),
                          .hStdError = handle_of(2)};
    PROCESS_INFORMATION made;
    SetConsoleCtrlHandler(on_console_event, FALSE);
    if (!CreateProcessA(path, GetCommandLineA(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &made))
        return ENOEXEC;
    SetConsoleCtrlHandler(NULL, TRUE);
    DWORD status = 0;
    WaitForSingleObject(made.hProcess, INFINITE);
    GetExitCodeProcess(made.hProcess, &status);
    exit((int)status);
}

/* In a job of its own, so that a pipeline can be ended whole. */
static bool spawn_shell(const char *command, HANDLE input, HANDLE output, Subprocess *child) {
    Text line = {0};
    text_printf(&line, "cmd.exe /d /s /c \"%s\"", command);
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input,
                          .hStdOutput = output,
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION made;
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    bool started =
        CreateProcessA(getenv("COMSPEC"), line.bytes, NULL, NULL, TRUE,
                       CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, NULL, NULL, &start, &made);
    text_free(&line);
    if (!started)
        return false;
    child->process = (intptr_t)made.hProcess;
    child->group = (intptr_t)CreateJobObjectA(NULL, NULL);
    AssignProcessToJobObject((HANDLE)child->group, made.hProcess);
    ResumeThread(made.hThread);
    CloseHandle(made.hThread);
    return true;
}

int host_start_child(const char *command, Subprocess *child) {
    int questions[2];
    int answers[2];
    if (_pipe(questions, 1 << 16, O_CLOEXEC) != 0 || _pipe(answers, 1 << 16, O_CLOEXEC) != 0)
        return errno;
    SetNamedPipeHandleState(handle_of(questions[1]), &(DWORD){PIPE_NOWAIT}, NULL, NULL);
    *child = (Subprocess){.input = questions[1], .output = answers[0]};
    bool started = spawn_shell(command, handle_of(questions[0]), handle_of(answers[1]), child);
    close(questions[0]);
    close(answers[1]);
    if (started)
        return 0;
    close(child->input);
    close(child->output);
    return ENOEXEC;
}

bool host_send_to_child(const Subprocess *child, const char *bytes, size_t length) {
    DWORD written = 0;
    return !WriteFile(handle_of(child->input), bytes, (DWORD)length, &written, NULL) ||
           written == length;
}

bool host_child_has_ended(const Subprocess *child, Text *how) {
    DWORD status;
    if (WaitForSingleObject((HANDLE)child->process, 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess((HANDLE)child->process, &status))
        return false;
    text_printf(how, "exited with status %lu", status);
    return true;
}

void host_end_child(const Subprocess *child) {
    TerminateJobObject((HANDLE)child->group, 1);
    CloseHandle((HANDLE)child->group);
    CloseHandle((HANDLE)child->process);
}
