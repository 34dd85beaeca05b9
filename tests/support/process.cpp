#include "support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace waybill::testing {

Process::Process(const std::vector<std::string>& command, std::string_view input) {
  const std::array streams{streams_.file("in", input), streams_.file("out", ""), streams_.file("err", "")};
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  pid_ = ::fork();
  if (pid_ < 0) throw std::runtime_error{"cannot fork"};
  if (pid_ > 0) return;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int number = 0; number < 3; ++number) {
    ::dup2(::open(streams[number].c_str(), O_RDWR | O_CLOEXEC), number);
  }
  ::execvp(arguments[0], arguments.data());
  ::_exit(127);
}

Process::~Process() {
  if (status_) return;
  ::kill(pid_, SIGKILL);
  reap(0);
}

void Process::reap(int options) {
  int raw = 0;
  if (status_ || ::waitpid(pid_, &raw, options) != pid_) return;
  status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
}

bool Process::running() {
  reap(WNOHANG);
  return !status_;
}

std::string Process::out() const { return read(streams_.path() / "out"); }
std::string Process::err() const { return read(streams_.path() / "err"); }

Outcome Process::wait() {
  reap(0);
  return {status_.value(), out(), err()};
}

Outcome Process::stop(int signal) {
  if (!status_) ::kill(pid_, signal);
  return wait();
}

std::string program_path() { return PROGRAM_PATH; }

Outcome run_waybill(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), program_path());
  return Process{arguments, input}.wait();
}

}  // namespace waybill::testing
