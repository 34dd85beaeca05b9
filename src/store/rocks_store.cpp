#include "store/rocks_store.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <deque>
#include <thread>

#include "base/log.hpp"
#include "store/rocks/group_commit.hpp"
#include "store/rocks/layout.hpp"

namespace waybill::store {
namespace {

using rocks::Family;

/// How late a timer fires, or the end of a lease is noticed, on an idle store.
constexpr Duration tick{50};
constexpr std::size_t group_commit_max_bytes = 4 * 1024 * 1024;

class RocksStore final : public Store {
 public:
  RocksStore(std::unique_ptr<rocks::Database> database, const Clock& clock, std::uint64_t last_number)
      : database_{std::move(database)}, clock_{clock}, tally_{.last_number = last_number} {}

  ~RocksStore() override {
    {
      const std::scoped_lock lock{mutex_};
      closing_ = true;
    }
    wake_.notify_one();
    committer_.join();
  }

  void commit(UnitOfWork work, Committed done) override {
    {
      const std::scoped_lock lock{mutex_};
      waiting_.push_back({std::move(work), std::move(done)});
    }
    wake_.notify_one();
  }

  Result<> health() const override {
    const std::scoped_lock lock{mutex_};
    return health_;
  }

  Result<std::vector<std::optional<std::string>>> get(std::span<const std::string> keys) override {
    std::vector<std::optional<std::string>> values;
    values.reserve(keys.size());
    for (const std::string& key : keys) values.push_back(TRY(database_->get(Family::records, key)));
    return values;
  }

  Result<std::vector<Record>> scan(const Range& range) override {
    std::string from = range.prefix;
    std::string below = rocks::past(range.prefix);
    if (!range.after.empty() && range.descending)
      below = below.empty() ? range.after : std::min(below, range.after);
    if (!range.after.empty() && !range.descending) from = std::max(from, range.after + '\0');
    std::vector<Record> records;
    if (range.count_max == 0 || (!below.empty() && from >= below)) return records;
    TRY(database_->scan(Family::records, {from, below, range.descending}, [&](auto key, auto value) {
      records.push_back({std::string{key}, std::string{value}});
      return records.size() < range.count_max;
    }));
    return records;
  }

  Result<std::int64_t> counter(std::string_view name) override {
    const auto stored = TRY(database_->get(Family::lists, rocks::counter_key(name)));
    return static_cast<std::int64_t>(from_big_endian(stored.value_or("")));
  }

  Result<std::optional<std::string>> blob_part(std::string_view blob, std::uint64_t index) override {
    return database_->get(Family::blobs, rocks::blob_key(blob, index));
  }

  Result<std::vector<Lease>> claim(std::string_view list, const Claim& claim) override {
    TRY(health());
    return leases_.claim(list, claim);
  }

  Result<std::vector<std::optional<std::string>>> held(std::string_view list,
                                                       std::span<const Ticket> tickets) override {
    TRY(health());
    return leases_.held(list, tickets);
  }

  Result<bool> renew(std::string_view list, LeaseToken token, Duration lease) override {
    return leases_.renew(list, token, lease);
  }

  Result<bool> release(std::string_view list, LeaseToken token) override {
    return leases_.release(list, token);
  }

  std::shared_ptr<void> watch(std::string_view list, std::function<void()> ready) override {
    return leases_.watch(list, std::move(ready));
  }

 private:
  struct Pending {
    UnitOfWork work;
    Committed done;
    bool in_conflict = false;
  };

  void run() {
    while (auto units = next_units()) {
      Result<> written = health();
      if (written) {
        written = write(*units);
        if (!written) stop_commits(written.error());
      }
      for (Pending& unit : *units) {
        if (written && unit.in_conflict) {
          unit.done(Error{ErrorKind::conflict, "a record has changed or a lease has ended"});
        } else {
          unit.done(written);
        }
      }
    }
  }

  /// None at a tick. Empty once the store is closing and nothing waits.
  std::optional<std::vector<Pending>> next_units() {
    std::unique_lock lock{mutex_};
    wake_.wait_for(lock, tick, [&] { return closing_ || !waiting_.empty(); });
    if (closing_ && waiting_.empty()) return std::nullopt;
    std::vector<Pending> units;
    for (std::size_t size = 0; !waiting_.empty() && size < group_commit_max_bytes; waiting_.pop_front()) {
      size += waiting_.front().work.size_bytes();
      units.push_back(std::move(waiting_.front()));
    }
    return units;
  }

  Result<> write(std::vector<Pending>& units) {
    std::size_t size_bytes = 0;
    for (const Pending& unit : units) size_bytes += unit.work.size_bytes();
    rocks::GroupCommit group{*database_, leases_, tally_, size_bytes + size_bytes / 2};
    TRY(group.add_due(clock_.now()));
    for (Pending& unit : units) unit.in_conflict = !TRY(group.add(unit.work.changes()));
    return group.write();
  }

  void stop_commits(const Error& cause) {
    log::error("{}; nothing more is accepted until the gateway is restarted", cause.message);
    const std::scoped_lock lock{mutex_};
    health_ = cause;
  }

  std::unique_ptr<rocks::Database> database_;
  const Clock& clock_;
  rocks::Leases leases_{*database_, clock_};
  rocks::Tally tally_;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Pending> waiting_;
  Result<> health_;
  bool closing_ = false;
  std::thread committer_{[this] { run(); }};
};

Result<> check_format(rocks::Database& database, const RocksOptions& options) {
  if (const auto stored = TRY(database.get(Family::lists, rocks::format_key))) {
    if (from_big_endian(*stored) == rocks::format) return {};
    return Error{ErrorKind::invalid,
                 fmt::format("the store in {} has format {}, from a later release; this one reads format {}",
                             options.folder.native(), from_big_endian(*stored), rocks::format)};
  }
  rocks::Database::Batch batch{database};
  batch.put(Family::lists, rocks::format_key, to_big_endian(rocks::format));
  return database.write_and_sync(batch);
}

}  // namespace

Result<std::unique_ptr<Store>> open_rocks_store(const RocksOptions& options) {
  auto database = TRY(rocks::Database::open(options));
  TRY(check_format(*database, options));
  const auto last_number = TRY(database->get(Family::lists, rocks::number_key));
  return std::make_unique<RocksStore>(std::move(database), *options.clock,
                                      from_big_endian(last_number.value_or("")));
}

}  // namespace waybill::store
