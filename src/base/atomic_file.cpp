#include "base/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace wobble {
namespace fs = std::filesystem;
namespace {

/// The temporary files that exist now. They are made, renamed and removed under the lock, so none escapes a signal.
struct Unfinished {
  std::mutex mutex;
  std::set<fs::path> paths;
  unsigned serial = 0;
};

Unfinished& unfinished() {
  static auto* const files = new Unfinished;  // never destroyed: a signal may come while the process exits
  return *files;
}

/// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  std::error_code not_a_link;
  for (int hops = 0; hops < 40; ++hops) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

/// A temporary file is called this, then ".PROCESS-SERIAL.part".
std::string hidden_name(const fs::path& destination) { return "." + destination.filename().string().substr(0, 200); }

/// The hidden name in a temporary file's name. Empty for any other file.
std::string_view hidden_name_in(std::string_view name) {
  constexpr std::string_view ending = ".part";
  if (!name.starts_with('.') || !name.ends_with(ending)) return {};
  name.remove_suffix(ending.size());
  const std::size_t dot = name.rfind('.');
  const auto numbers = split(name.substr(dot + 1), "-");
  return numbers.size() == 2 && parse_integer(numbers[0]) && parse_integer(numbers[1]) ? name.substr(0, dot) : "";
}

/// Marks a new temporary file as in use, with a lock that ends with the process however it dies. False if
/// `remove_leftovers` came first.
bool claim(int descriptor) {
  ::flock(descriptor, LOCK_EX);
  struct stat file{};
  return ::fstat(descriptor, &file) != 0 || file.st_nlink > 0;
}

/// On a file system without locks, no file counts as claimed.
void remove_unless_claimed(const fs::path& temporary) {
  const int descriptor = ::open(temporary.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return;
  if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) ::unlink(temporary.c_str());
  ::close(descriptor);
}

fs::path folder_holding(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

/// Makes a rename last. The file is whole either way, so a folder that cannot be flushed is no failure.
void flush_folder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

/// Keeps the lock, so that no other file is begun before the process ends.
void abandon_unfinished() {
  unfinished().mutex.lock();
  for (const fs::path& path : unfinished().paths) ::unlink(path.c_str());
}

/// For an exception that nobody can catch, as when TBB's threads fail to start more of their kind.
[[noreturn]] void stop_on_stray_exception() {
  abandon_unfinished();
  try {
    if (const std::exception_ptr stray = std::current_exception()) std::rethrow_exception(stray);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "wobble: error: %s; try fewer --threads\n", error.what());
    ::_exit(static_cast<int>(ExitCode::output_failed));
  }
  std::abort();
}

[[noreturn]] void stop_on(sigset_t signals) {
  int received = 0;
  sigwait(&signals, &received);
  abandon_unfinished();
  // Dying of the signal, rather than exiting, lets the shell that started us stop its loop too.
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(received);
  ::_exit(128 + received);
}

}  // namespace

AtomicFile::AtomicFile(fs::path destination) : destination_(std::move(destination)) {
  struct stat earlier{};
  const bool exists = ::stat(destination_.c_str(), &earlier) == 0;
  if (!exists && errno != ENOENT) fail(errno);
  if (exists && !S_ISREG(earlier.st_mode)) {
    descriptor_ = ::open(destination_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail(errno);
    return;
  }

  resolved_ = follow_links(destination_);
  std::error_code failure;
  if (resolved_.has_parent_path()) fs::create_directories(resolved_.parent_path(), failure);
  if (failure) fail(failure.value());

  const std::string name = hidden_name(resolved_);
  const std::scoped_lock lock(unfinished().mutex);
  while (descriptor_ < 0) {
    temporary_ = resolved_.parent_path() / fmt::format("{}.{}-{}.part", name, ::getpid(), unfinished().serial++);
    descriptor_ = ::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail(errno);
    if (descriptor_ >= 0 && !claim(descriptor_)) ::close(std::exchange(descriptor_, -1));
  }
  if (exists) ::fchmod(descriptor_, earlier.st_mode & 0777);
  unfinished().paths.insert(temporary_);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (temporary_.empty()) return;
  const std::scoped_lock lock(unfinished().mutex);
  ::unlink(temporary_.c_str());
  unfinished().paths.erase(temporary_);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the file
void AtomicFile::write(std::string_view bytes) { write_all(descriptor_, bytes, quote(destination_.string())); }

void AtomicFile::commit(Durability durability) {
  const bool flush = durability == Durability::flushed && !temporary_.empty();
  // Some file systems have no such call.
  if (flush && ::fsync(descriptor_) != 0 && errno != EINVAL && errno != ENOTSUP) fail(errno);
  // Network file systems report a full disk only on closing. A copy of the descriptor keeps the claim until the end.
  if (::close(std::exchange(descriptor_, ::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0))) != 0) fail(errno);
  if (!temporary_.empty()) {
    const std::scoped_lock lock(unfinished().mutex);
    if (::rename(temporary_.c_str(), resolved_.c_str()) != 0) fail(errno);
    unfinished().paths.erase(std::exchange(temporary_, {}));
  }
  ::close(std::exchange(descriptor_, -1));
  if (flush) flush_folder(folder_holding(resolved_));
}

void AtomicFile::fail(int error_number) const {
  throw OutputError(fmt::format("cannot write {}: {}", quote(destination_.string()), system_reason(error_number)));
}

void write_file(const fs::path& destination, std::string_view bytes, Durability durability) {
  AtomicFile file(destination);
  file.write(bytes);
  file.commit(durability);
}

fs::path file_behind(const fs::path& destination) {
  std::error_code failure;
  const fs::path file = fs::weakly_canonical(fs::absolute(follow_links(destination), failure), failure);
  // Writing will fail too, and say why.
  return failure || file.empty() ? destination.lexically_normal() : file;
}

void remove_leftovers(std::span<const fs::path> destinations) {
  std::map<fs::path, std::set<std::string, std::less<>>> names_by_folder;
  for (const fs::path& destination : destinations) {
    const fs::path resolved = follow_links(destination);
    names_by_folder[folder_holding(resolved)].insert(hidden_name(resolved));
  }
  for (const auto& [folder, names] : names_by_folder) {
    std::error_code missing;
    for (const fs::path& path : fs::directory_iterator(folder, missing)) {
      if (names.contains(hidden_name_in(path.filename().native()))) remove_unless_claimed(path);
    }
  }
}

void remove_leftovers(const fs::path& folder, std::string_view ending) {
  std::error_code missing;
  for (const fs::path& path : fs::directory_iterator(folder, missing)) {
    if (hidden_name_in(path.filename().native()).ends_with(ending)) remove_unless_claimed(path);
  }
}

void clean_up_on_signals() {
  std::set_terminate(stop_on_stray_exception);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);  // as under nohup
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(stop_on, signals).detach();
}

}  // namespace wobble
