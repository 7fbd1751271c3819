/* Runs a program with a Windows pipe as its input. Wine hands on a Unix pipe, into which no program
 * can look without waiting. */
#include <wchar.h>
#include <windows.h>

static DWORD WINAPI copy_input(void *pipe) {
    char block[4096];
    DWORD length = 0;
    while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), block, sizeof block, &length, NULL) && length &&
           WriteFile(pipe, block, length, &length, NULL))
        continue;
    CloseHandle(pipe);
    return 0;
}

int main(void) {
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    HANDLE pipe;
    PROCESS_INFORMATION program;
    DWORD code = 127;
    wchar_t *command = wcschr(GetCommandLineW(), L' ') + 1;
    if (CreatePipe(&streams.hStdInput, &pipe, NULL, 0) &&
        SetHandleInformation(streams.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &program)) {
        CreateThread(NULL, 0, copy_input, pipe, 0, NULL);
        WaitForSingleObject(program.hProcess, INFINITE);
        GetExitCodeProcess(program.hProcess, &code);
    }
    return (int)code;
}
