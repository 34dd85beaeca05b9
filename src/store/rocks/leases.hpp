#pragma once

#include <list>
#include <map>
#include <mutex>
#include <random>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "store/rocks/database.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::store::rocks {

/// A ready row that a commit wrote.
struct Arrival {
  std::string list;
  std::string row;
};

/// What a commit takes from a lease: an entry, its turn, or both.
struct Removal {
  std::string list;
  std::string row;  // The ready row that was leased.
  std::string group;
  std::optional<std::uint64_t> entry;
  /// Set if the lease ends here: every member of the group below it is gone.
  std::optional<std::uint64_t> settled_below;
};

/// Who holds which ready row. This lives in memory alone: one process owns the store, so its end is the end
/// of every lease. Memory follows the leases, not the backlog. Thread-safe.
class Leases {
 public:
  Leases(const Database& database, const Clock& clock) : database_{database}, clock_{clock} {}

  // As in Store.
  Result<std::vector<Lease>> claim(std::string_view list, const Claim& claim);
  Result<std::vector<std::optional<std::string>>> held(std::string_view list,
                                                       std::span<const Ticket> tickets);
  bool renew(std::string_view list, LeaseToken token, Duration lease);
  bool release(std::string_view list, LeaseToken token);
  std::shared_ptr<void> watch(std::string_view list, std::function<void()> ready);

  /// If all of a unit's tickets and leases are good, spends the tickets and keeps the leases from ending
  /// until publish(). Otherwise changes nothing.
  std::optional<std::vector<Removal>> spend(const Changes& changes);
  /// Follows each write, and is called now and then without one, to end the leases that have run out.
  void publish(const std::vector<Arrival>& arrivals);

 private:
  /// Each ready row below `frontier` is leased or is in `behind`, so a claim never seeks over tombstones.
  struct List {
    std::string name;
    std::string frontier;
    std::set<std::string> behind;
    bool may_have_more = true;  // At or past the frontier.
    std::unordered_set<std::string> leased;
    std::list<std::function<void()>> watchers;
  };
  struct Holding {
    List* list;
    std::string row;
    std::string group;
    std::set<std::uint64_t> unsettled;
    std::uint64_t last_entry;
    Duration end;
  };
  class Claiming;

  List& list_named(std::string_view name);
  Holding* holding(std::string_view list, LeaseToken token);
  void move_end(LeaseToken token, Holding& holding, Duration end);
  void end_overdue();
  void end(LeaseToken token);
  static void offer(List& list, const std::string& row);

  const Database& database_;
  const Clock& clock_;
  std::mutex mutex_;
  std::map<std::string, List, std::less<>> lists_;
  std::unordered_map<LeaseToken, Holding> holdings_;
  std::set<std::pair<Duration, LeaseToken>> ends_;
  std::unordered_set<LeaseToken> committing_;
  /// From a random start, so that a ticket from before a restart matches nothing.
  LeaseToken last_token_ = std::uint64_t{std::random_device{}()} << 30;
};

}  // namespace waybill::store::rocks
