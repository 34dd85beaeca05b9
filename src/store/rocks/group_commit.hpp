#pragma once

#include <map>
#include <unordered_map>

#include "store/rocks/database.hpp"
#include "store/rocks/leases.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::store::rocks {

/// What the committing thread carries from one group commit to the next.
struct Tally {
  std::uint64_t last_number = 0;
  /// No timer is due before this.
  std::uint64_t next_due_milliseconds = 0;
};

/// Several units in one write and one sync. Each unit sees the effects of those before it.
/// After an error the object is of no use, and nor is the store.
class GroupCommit {
 public:
  GroupCommit(Database& database, Leases& leases, Tally& tally, std::size_t expected_bytes)
      : database_{database}, leases_{leases}, tally_{tally}, batch_{database, expected_bytes} {}

  /// False if the unit is in conflict, and so left out. `changes` must last until write().
  Result<bool> add(const Changes& changes);
  /// Moves entries whose time has come into their lists, a bounded number at a time.
  Result<> add_due(Time now);
  Result<> write();

 private:
  struct Group {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
  };

  Result<bool> is_as_expected(const Changes::Records& expected) const;
  Result<> append(std::string_view list, std::string_view sort_key, std::string_view group_name,
                  std::string_view body);
  void set_timer(std::string_view list, const Entry& entry);
  Result<> remove(const Removal& removal);
  Result<> erase_blob(std::string_view blob);
  void make_ready(std::string_view list, std::string row, char mark, std::string_view value);
  Result<Group*> group(std::string_view list, std::string_view name);

  Database& database_;
  Leases& leases_;
  Tally& tally_;
  std::uint64_t number_before_ = tally_.last_number;
  Database::Batch batch_;
  std::unordered_map<std::string_view, const std::optional<std::string>*> written_;
  std::map<std::string, Group> groups_;
  std::map<std::string_view, std::int64_t> additions_;
  std::vector<Arrival> arrivals_;
};

}  // namespace waybill::store::rocks
