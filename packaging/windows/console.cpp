// vecscope.com. A shell prefers it to vecscope.exe, and waits for it because it is a console program. It only runs
// vecscope.exe with the same arguments and streams.

#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

int main() {
    std::array<wchar_t, 32768> program{};
    const DWORD length = GetModuleFileNameW(nullptr, program.data(), program.size());
    std::wmemcpy(program.data() + length - 3, L"exe", 3);

    // Ctrl+C reaches the program too, which decides when to end. If this process is killed, the job takes it along.
    SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
    const HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                       &child) == 0) {
        std::fputs("vecscope: error: vecscope.exe must be in the same folder as vecscope.com\n", stderr);
        return 1;
    }
    AssignProcessToJobObject(job, child.hProcess);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
