// Everything durable goes through this interface: records, lists, counters and blobs, changed only by
// committing a UnitOfWork. Whatever can be read or claimed has been synced. Engines are thread-safe.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.hpp"
#include "base/result.hpp"
#include "base/task.hpp"

namespace waybill::store {

class UnitOfWork;

struct Record {
  std::string key;
  std::string value;
};

struct Range {
  std::string prefix;
  /// Starts past this key, in the direction of the scan. Empty starts at the range's edge.
  std::string after;
  std::size_t count_max = 1000;
  bool descending = false;
};

/// What is appended to a list. List names and sort keys hold no NUL.
struct Entry {
  std::string body;
  /// A group's entries go to one lease at a time, in the order appended, and ready groups are served in turn.
  std::string group;
  /// Lower keys are claimed first, and equal ones in order. A group has that of the entry that started it.
  std::string sort_key;
  /// The entry joins its list at this time.
  std::optional<Time> due;
};

using LeaseToken = std::uint64_t;

/// The right to settle one entry, for as long as its lease lasts.
struct Ticket {
  LeaseToken lease = 0;
  std::uint64_t entry = 0;
};

struct ClaimedEntry {
  Ticket ticket;
  std::string body;
};

/// Hides one group, or one entry that has none, from other claims. It ends when all its entries are
/// settled; or else, giving back the rest, when it is released or runs out, or the node dies.
struct Lease {
  LeaseToken token = 0;
  std::string group;
  std::vector<ClaimedEntry> entries;
};

struct Claim {
  Duration lease;
  std::size_t entries_max = 1;
  std::size_t leases_max = SIZE_MAX;
  /// The claim stops with the entry that takes it past this.
  std::size_t size_max_bytes = 8 * 1024 * 1024;
};

class Store {
 public:
  /// Good: synced. ErrorKind::conflict: nothing was written, as a record read had changed or a lease had
  /// ended. ErrorKind::unavailable: unknown until the store is reopened, and no later commit is taken.
  using Committed = std::function<void(Result<>)>;

  virtual ~Store() = default;

  /// Returns at once. `done` must be quick, and may run in any thread. Units in flight share one sync.
  virtual void commit(UnitOfWork work, Committed done) = 0;
  /// The failure that stopped commits, if any.
  virtual Result<> health() const = 0;

  virtual Result<std::vector<std::optional<std::string>>> get(std::span<const std::string> keys) = 0;
  virtual Result<std::vector<Record>> scan(const Range& range) = 0;
  virtual Result<std::int64_t> counter(std::string_view name) = 0;
  virtual Result<std::optional<std::string>> blob_part(std::string_view blob, std::uint64_t index) = 0;

  /// Empty if nothing is ready. Leases cost no sync.
  virtual Result<std::vector<Lease>> claim(std::string_view list, const Claim& claim) = 0;
  /// The body of each entry whose ticket is still good.
  virtual Result<std::vector<std::optional<std::string>>> held(std::string_view list,
                                                               std::span<const Ticket> tickets) = 0;
  /// Makes the lease end `lease` from now. False if it has already ended.
  virtual Result<bool> renew(std::string_view list, LeaseToken token, Duration lease) = 0;
  /// Ends the lease now. False if it has already ended.
  virtual Result<bool> release(std::string_view list, LeaseToken token) = 0;
  /// Calls `ready` whenever `list` may have gained something to claim, until the result is dropped.
  /// It must be quick, and must not call the store.
  [[nodiscard]] virtual std::shared_ptr<void> watch(std::string_view list, std::function<void()> ready) = 0;
};

Result<std::optional<std::string>> get(Store& store, std::string key);

/// Visits every record under `prefix` in order, a page at a time, until `visit` fails.
Result<> for_each(Store& store, std::string_view prefix, const std::function<Result<>(const Record&)>& visit);

/// Commit, for a coroutine and for a thread that can block.
Task<Result<>> commit(UnitOfWork work);
Result<> commit_and_wait(UnitOfWork work);

/// Commits what `fill` puts in a unit, and has it fill a new one after each conflict.
Task<Result<>> commit_with_retries(Store& store, std::function<Result<>(UnitOfWork&)> fill);

}  // namespace waybill::store
