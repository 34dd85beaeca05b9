// As much of RocksDB as the engine uses, so that only one file compiles its headers.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "store/rocks_store.hpp"

namespace rocksdb {
class ColumnFamilyHandle;
class DB;
class WriteBatch;
}  // namespace rocksdb

namespace waybill::store::rocks {

/// Records last, list rows soon die, and blobs are large: each compacts best apart from the others.
enum class Family { records, lists, blobs };

struct Bounds {
  std::string_view from;   // Included.
  std::string_view below;  // Not included. Empty is no bound.
  bool descending = false;
};

class Database {
 public:
  class Batch {
   public:
    explicit Batch(const Database& database, std::size_t expected_bytes = 0);
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

    void put(Family family, std::string_view key, std::string_view value);
    void put(Family family, std::string_view key, char mark, std::string_view value);
    void erase(Family family, std::string_view key);
    /// For a key that is put exactly once, ever. Both then vanish where they meet, and leave no tombstone.
    void erase_once(Family family, std::string_view key);

   private:
    friend class Database;
    const Database& database_;
    std::unique_ptr<rocksdb::WriteBatch> batch_;
  };

  /// Returns whether to go on.
  using Visit = std::function<bool(std::string_view key, std::string_view value)>;

  static Result<std::unique_ptr<Database>> open(const RocksOptions& options);
  Database(std::unique_ptr<rocksdb::DB> db, std::vector<rocksdb::ColumnFamilyHandle*> families);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  Result<std::optional<std::string>> get(Family family, std::string_view key) const;
  Result<> scan(Family family, const Bounds& bounds, const Visit& visit) const;
  /// Readers see the batch only once it is synced.
  Result<> write_and_sync(Batch& batch);

 private:
  [[nodiscard]] rocksdb::ColumnFamilyHandle* handle(Family family) const {
    return families_[static_cast<std::size_t>(family)];
  }

  std::unique_ptr<rocksdb::DB> db_;
  std::vector<rocksdb::ColumnFamilyHandle*> families_;
};

}  // namespace waybill::store::rocks
