#pragma once

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "base/clock.hpp"
#include "base/result.hpp"

namespace waybill::testing {

/// The value of a result that the test needs to be good. An error fails the test with its message.
template <class T>
T must(Result<T>&& result) {
  if (!result) throw std::runtime_error{result.error().message};
  return *std::move(result);
}

/// Waits for another thread or process. The limit only keeps a failing test from hanging.
template <class Condition>
[[nodiscard]] bool eventually(Condition is_met) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{60};
  while (!is_met()) {
    if (std::chrono::steady_clock::now() > limit) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
  }
  return true;
}

/// Stands still at 2026-03-02 00:00 until it is moved.
class ManualClock final : public Clock {
 public:
  [[nodiscard]] Time now() const override {
    return std::chrono::sys_days{std::chrono::year{2026} / 3 / 2} + elapsed();
  }
  [[nodiscard]] Duration elapsed() const override { return elapsed_; }
  void advance(Duration step) { elapsed_ = elapsed() + step; }

 private:
  std::atomic<Duration> elapsed_{};
};

}  // namespace waybill::testing
