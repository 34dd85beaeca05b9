#pragma once

#include <atomic>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/doorbell.hpp"
#include "queue/message.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::queue {

/// Readers see the message once `work` has committed, and only then may the sender be told.
void put(store::UnitOfWork& work, std::string_view queue, const Message& message);

/// Leased messages count too.
Result<std::int64_t> depth(store::Store& store, std::string_view queue);

struct Delivery {
  Message message;
  std::string receipt;  // Good for this delivery alone, until its lease ends.
};

struct Receiving {
  std::size_t count_max = 1;
  Duration wait{0};
  Duration lease{0};
  /// Asked after each wait, so that nothing is leased to a reader who has gone.
  std::function<bool()> still_wanted;
};

/// The reading side of a durable queue, first in first out. Thread-safe.
class Queue {
 public:
  Queue(store::Store& store, const Clock& clock, std::string_view name);

  /// Hides messages from other readers; empty if none is ready in time.
  /// A lease that ends unsettled, even by a crash, returns its message to its place.
  Task<Result<std::vector<Delivery>>> receive(Receiving receiving);

  /// Removes the messages when `work` commits, and gives each: none for a receipt that is no longer good.
  Result<std::vector<std::optional<Message>>> settle(store::UnitOfWork& work,
                                                     std::span<const std::string> receipts);

  /// Each is false if the receipt is no longer good.
  Result<bool> renew(std::string_view receipt, Duration lease);
  Result<bool> release(std::string_view receipt);

  /// Ends every wait, now and from now on.
  void stop_waiting();

 private:
  store::Store& store_;
  const Clock& clock_;
  std::string list_;
  Doorbell doorbell_;
  std::atomic<bool> may_wait_ = true;
  std::shared_ptr<void> watching_;
};

}  // namespace waybill::queue
