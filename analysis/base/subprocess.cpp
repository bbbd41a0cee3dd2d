#include "base/subprocess.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <random>
#include <system_error>
#include <thread>

#include "base/format.h"
#include "base/fuel.h"
#include "base/paths.h"
#include "base/size_limits.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

namespace codex {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputFile = "standard-output";
constexpr const char* kErrorsFile = "standard-error";

#ifdef _WIN32

constexpr char kPathSeparator = ';';
constexpr const char* kProgramSuffix = ".exe";

/// Ends the process if it outlives this.
class Child {
 public:
  Child(const fs::path& program, const std::vector<std::string>& arguments, const fs::path& folder) {
    SECURITY_ATTRIBUTES inherited{sizeof(inherited), nullptr, TRUE};
    const auto open = [&](const fs::path& path, DWORD access, DWORD creation) {
      return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                         &inherited, creation, 0, nullptr);
    };
    STARTUPINFOW startup{};
    startup.cb = sizeof(startup);
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = open("NUL", GENERIC_READ, OPEN_EXISTING);
    startup.hStdOutput = open(folder / kOutputFile, GENERIC_WRITE, CREATE_ALWAYS);
    startup.hStdError = open(folder / kErrorsFile, GENERIC_WRITE, CREATE_ALWAYS);
    std::wstring line = L'"' + program.native() + L'"';
    for (const std::string& argument : arguments) line += L" \"" + to_native(argument).native() + L'"';
    const BOOL started = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                                        CREATE_NO_WINDOW, nullptr, folder.c_str(), &startup, &process_);
    const auto error = static_cast<int>(GetLastError());
    for (HANDLE stream : {startup.hStdInput, startup.hStdOutput, startup.hStdError}) CloseHandle(stream);
    if (!started) throw std::system_error(error, std::system_category(), from_native(program));
  }
  ~Child() {
    TerminateProcess(process_.hProcess, 1);
    WaitForSingleObject(process_.hProcess, INFINITE);
    CloseHandle(process_.hThread);
    CloseHandle(process_.hProcess);
  }

  std::optional<int> status() {
    DWORD code = 0;
    if (WaitForSingleObject(process_.hProcess, 0) != WAIT_OBJECT_0) return std::nullopt;
    GetExitCodeProcess(process_.hProcess, &code);
    return static_cast<int>(code);
  }

 private:
  PROCESS_INFORMATION process_{};
};

#else

constexpr char kPathSeparator = ':';
constexpr const char* kProgramSuffix = "";

/// Ends the process, and those that it started, if they outlive this.
class Child {
 public:
  Child(const fs::path& program, std::vector<std::string> arguments, const fs::path& folder) {
    if (access(program.c_str(), X_OK) != 0) throw std::system_error(errno, std::generic_category(), program);
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words;
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);
    pid_ = fork();
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), program);
    setpgid(pid_, pid_);
    if (pid_ > 0) return;
    constexpr int kWrite = O_WRONLY | O_CREAT | O_TRUNC;
    if (chdir(folder.c_str()) == 0 && dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0 &&
        dup2(open(kOutputFile, kWrite, 0600), STDOUT_FILENO) >= 0 &&
        dup2(open(kErrorsFile, kWrite, 0600), STDERR_FILENO) >= 0) {
      execv(words[0], words.data());
    }
    _exit(127);
  }
  ~Child() {
    if (ended_) return;
    kill(-pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }

  std::optional<int> status() {
    int code = 0;
    ended_ = waitpid(pid_, &code, WNOHANG) == pid_;
    if (!ended_) return std::nullopt;
    return WIFEXITED(code) ? WEXITSTATUS(code) : 128 + WTERMSIG(code);
  }

 private:
  pid_t pid_ = 0;
  bool ended_ = false;
};

#endif

std::string contents(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::random_device random;
  do {
    path_ = fs::absolute(fs::temp_directory_path()) / fmt::format("codex-lsp-{:08x}", random());
  } while (!fs::create_directory(path_));
  fs::permissions(path_, fs::perms::owner_all);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  const fs::path path = path_ / to_native(name);
  std::ofstream stream(path, std::ios::binary);
  if (!stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush()) {
    throw std::system_error(std::make_error_code(std::errc::io_error), from_native(path));
  }
}

std::optional<fs::path> find_program(std::string_view name) {
  const char* variable = std::getenv("PATH");
  const bool is_bare = !to_native(name).has_parent_path();
  const std::string_view folders = !is_bare ? "." : variable != nullptr ? variable : "";
  for (size_t begin = 0, end = 0; begin < folders.size(); begin = end + 1) {
    end = std::min(folders.find(kPathSeparator, begin), folders.size());
    if (end == begin) continue;
    fs::path path = to_native(folders.substr(begin, end - begin)) / to_native(name);
    if (!path.has_extension()) path += kProgramSuffix;
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored)) return fs::absolute(path);
  }
  return std::nullopt;
}

Finished run_program(const fs::path& program, const std::vector<std::string>& arguments,
                     const ScratchFolder& folder, std::chrono::seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  const fs::path output = folder.path() / kOutputFile;
  std::optional<int> status;
  for (Child child(program, arguments, folder.path()); !(status = child.status());) {
    throw_if_cancelled();
    std::error_code missing;
    const bool floods = fs::file_size(output, missing) > kMaxFileBytes && !missing;
    if (floods || std::chrono::steady_clock::now() > deadline) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return {status, contents(output), contents(folder.path() / kErrorsFile)};
}

}  // namespace codex
