// What applications do with queues, whatever protocol they speak. Rights are checked here.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "access/principal.hpp"
#include "config/settings.hpp"
#include "queue/queue.hpp"

namespace waybill::integration {

struct QueueStatus {
  std::string name;
  std::int64_t depth;
};

/// Thread-safe. Arguments must outlive the tasks that they are given to.
class Applications {
 public:
  /// Receipts whose leases have ended, or whose messages were settled before.
  using Stale = std::vector<std::string>;

  Applications(store::Store& store, const Clock& clock, const config::Settings& settings);

  /// A zero lease is the queue's own.
  Task<Result<std::vector<queue::Delivery>>> receive(const access::Principal& app, std::string_view queue,
                                                     queue::Receiving receiving);

  /// Each acts on every receipt that is still good. An acknowledgement is synced before it returns.
  Task<Result<Stale>> acknowledge(const access::Principal& app, std::string_view queue,
                                  std::span<const std::string> receipts);
  Result<Stale> renew(const access::Principal& app, std::string_view queue,
                      std::span<const std::string> receipts, Duration lease);
  Result<Stale> release(const access::Principal& app, std::string_view queue,
                        std::span<const std::string> receipts);

  /// Gives the message's id once it is synced. On a reply queue, `correlation_id` is the request's id.
  Task<Result<std::string>> send(const access::Principal& app, std::string_view queue,
                                 std::string_view correlation_id, std::string body);

  /// An application sees its own queues.
  Result<std::vector<QueueStatus>> status(const access::Principal& reader) const;

  /// Ends every wait for a message, now and from now on.
  void stop_waiting();

 private:
  struct Opened {
    std::unique_ptr<queue::Queue> queue;
    std::string declared_as;  // Without ".test". Empty for a reply queue, which applications only send to.
    Duration lease;
  };

  Result<const Opened*> open(const access::Principal& app, std::string_view queue) const;
  Result<> note_taken(store::UnitOfWork& work, const access::Principal& app,
                      const std::vector<std::optional<queue::Message>>& messages) const;

  store::Store& store_;
  const Clock& clock_;
  std::map<std::string, Opened, std::less<>> queues_;
};

}  // namespace waybill::integration
