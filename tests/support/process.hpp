#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace waybill::testing {

struct Outcome {
  int status;  // The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;
};

/// A running program. It is killed with this object, and with the test's own process.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, std::string_view input = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t pid() const { return pid_; }
  [[nodiscard]] bool running();
  /// What it has printed so far.
  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;
  Outcome wait();
  Outcome stop(int signal);

 private:
  void reap(int options);

  TemporaryFolder streams_;
  pid_t pid_;
  std::optional<int> status_;
};

std::string program_path();

/// Runs the built program to its end.
Outcome run_waybill(std::vector<std::string> arguments, std::string_view input = {});

}  // namespace waybill::testing
