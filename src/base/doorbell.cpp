#include "base/doorbell.hpp"

namespace waybill {

std::uint64_t Doorbell::rings() const {
  const std::scoped_lock lock{mutex_};
  return rings_;
}

void Doorbell::ring() {
  const std::scoped_lock lock{mutex_};
  ++rings_;
  for (const auto& [number, wake] : waiting_) wake(true);
  waiting_.clear();
}

Task<bool> Doorbell::wait(std::uint64_t rings_seen, Duration timeout) {
  Executor::Timer timer;
  co_return co_await await_callback<bool>([&](Wake wake) {
    const std::scoped_lock lock{mutex_};
    if (rings_ != rings_seen) return wake(true);
    waiting_.emplace(++waits_, std::move(wake));
    timer = Executor::current->after(timeout, [this, number = waits_] {
      const std::scoped_lock timed_out{mutex_};
      if (const auto waiter = waiting_.extract(number)) waiter.mapped()(false);
    });
  });
}

}  // namespace waybill
