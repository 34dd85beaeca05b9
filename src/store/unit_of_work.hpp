#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/store.hpp"

namespace waybill::store {

/// What a unit asks of an engine.
struct Changes {
  /// By key. An empty value is a record that is not there.
  using Records = std::map<std::string, std::optional<std::string>, std::less<>>;

  struct Append {
    std::string list;
    Entry entry;
  };
  struct Settlement {
    std::string list;
    Ticket ticket;
  };
  struct LeaseHeld {
    std::string list;
    LeaseToken token;
    bool yields = false;
  };
  struct BlobPart {
    std::string blob;
    std::uint64_t index;
    std::string bytes;
  };

  // The conditions.
  Records expected;
  std::vector<LeaseHeld> leases;
  std::vector<Settlement> settlements;

  Records writes;
  std::vector<Append> appends;
  std::map<std::string, std::int64_t, std::less<>> additions;
  std::vector<BlobPart> blob_parts;
  std::vector<std::string> blobs_erased;
  std::size_t size_bytes = 0;
};

/// Changes that commit together or not at all. Dropping a unit changes nothing.
class UnitOfWork {
 public:
  explicit UnitOfWork(Store& store) : store_{&store} {}

  /// The record as this unit would leave it. The commit is in conflict if another unit changes it first.
  Result<std::optional<std::string>> read(std::string_view key);
  /// The same, but without the condition: for a record whose later change would not matter.
  Result<std::optional<std::string>> peek(std::string_view key) const;
  /// Fetches in one call what read() will be asked for.
  Result<> read_ahead(std::vector<std::string> keys);

  void put(std::string key, std::string value);
  /// The commit is in conflict if the record exists.
  void insert(std::string key, std::string value);
  void erase(std::string key);

  void append(std::string list, Entry entry);
  /// Adds `bytes` to the body of the one entry that this unit appends to `list`, in a group named as the
  /// list.
  void extend(std::string_view list, std::string_view bytes);
  /// Removes the entry. The commit is in conflict if the ticket is no longer good.
  void settle(std::string list, Ticket ticket);
  /// The commit is in conflict if the lease has ended.
  void require_lease(std::string list, LeaseToken token);
  /// As require_lease(), for a group. The commit then ends the lease, and the group waits for another turn.
  void yield_lease(std::string list, LeaseToken token);

  /// Never in conflict with other additions.
  void add(std::string_view counter, std::int64_t amount);

  /// A blob's parts are numbered from 0 without gaps, and may be written by several units.
  void put_blob_part(std::string blob, std::uint64_t index, std::string bytes);
  /// Erases the parts that earlier units wrote.
  void erase_blob(std::string blob);

  [[nodiscard]] Store& store() const { return *store_; }
  [[nodiscard]] const Changes& changes() const { return changes_; }
  /// Roughly what the unit will write, so that long work can be cut into bounded units.
  [[nodiscard]] std::size_t size_bytes() const { return changes_.size_bytes; }

 private:
  Store* store_;
  Changes changes_;
  std::map<std::string, std::size_t, std::less<>> extended_;  // Indexes into the appends, by list.
};

}  // namespace waybill::store
