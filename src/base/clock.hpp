#pragma once

#include <chrono>
#include <string>

namespace waybill {

using Duration = std::chrono::milliseconds;
/// A moment in UTC. It can jump, so it dates things and never measures how long they take.
using Time = std::chrono::sys_time<Duration>;

class Clock {
 public:
  virtual ~Clock() = default;
  [[nodiscard]] virtual Time now() const = 0;
  /// Time since some moment in this process's life. It never goes back.
  [[nodiscard]] virtual Duration elapsed() const = 0;
};

const Clock& system_clock();

/// "2026-03-02T09:15:00.000Z"
[[nodiscard]] std::string to_iso8601(Time time);

}  // namespace waybill
