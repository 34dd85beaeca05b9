#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>

#include "base/task.hpp"

namespace waybill {

/// Wakes coroutines that wait for something to arrive. Thread-safe.
/// Read rings(), look for the thing, then wait: a ring in between is not missed.
class Doorbell {
 public:
  [[nodiscard]] std::uint64_t rings() const;
  void ring();
  /// True once it has rung more than `rings_seen` times; false if `timeout` passes first.
  Task<bool> wait(std::uint64_t rings_seen, Duration timeout);

 private:
  using Wake = std::function<void(bool)>;

  mutable std::mutex mutex_;
  std::uint64_t rings_ = 0;
  std::uint64_t waits_ = 0;
  std::map<std::uint64_t, Wake> waiting_;
};

}  // namespace waybill
