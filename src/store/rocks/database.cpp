#include "store/rocks/database.hpp"

#include <fmt/core.h>
#include <rocksdb/cache.h>
#include <rocksdb/db.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/slice_transform.h>
#include <rocksdb/table.h>

#include <array>

#include "base/durable_file.hpp"

namespace waybill::store::rocks {
namespace {

constexpr std::size_t mebibyte = 1024 * 1024;

Result<> checked(const rocksdb::Status& status) {
  if (status.ok()) return {};
  return Error{ErrorKind::unavailable, "the store failed: " + status.ToString()};
}

/// Indexes and filters are paged through the one cache, so memory does not grow with the store.
std::shared_ptr<rocksdb::TableFactory> table_factory() {
  rocksdb::BlockBasedTableOptions table;
  table.block_cache = rocksdb::NewLRUCache(32 * mebibyte, 2);
  table.block_size = 8 * 1024;
  table.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));
  table.index_type = rocksdb::BlockBasedTableOptions::kTwoLevelIndexSearch;
  table.partition_filters = true;
  table.cache_index_and_filter_blocks = true;
  return std::shared_ptr<rocksdb::TableFactory>{rocksdb::NewBlockBasedTableFactory(table)};
}

/// In the order of Family.
std::vector<rocksdb::ColumnFamilyDescriptor> families() {
  rocksdb::ColumnFamilyOptions records;
  records.table_factory = table_factory();
  records.write_buffer_size = 16 * mebibyte;
  records.level_compaction_dynamic_level_bytes = true;
  records.compression = rocksdb::kLZ4Compression;
  records.memtable_prefix_bloom_size_ratio = 0.02;
  records.memtable_whole_key_filtering = true;
  // Ids grow with time, so most keys go right after the last one of their kind.
  records.memtable_insert_with_hint_prefix_extractor.reset(rocksdb::NewCappedPrefixTransform(3));

  rocksdb::ColumnFamilyOptions lists = records;
  lists.write_buffer_size = 8 * mebibyte;

  // Large parts go to files of their own, which compaction does not rewrite.
  rocksdb::ColumnFamilyOptions blobs = lists;
  blobs.enable_blob_files = true;
  blobs.min_blob_size = 4096;
  return {{rocksdb::kDefaultColumnFamilyName, records}, {"lists", lists}, {"blobs", blobs}};
}

rocksdb::DBOptions database_options(const RocksOptions& given) {
  rocksdb::DBOptions options;
  if (given.env != nullptr) options.env = given.env;
  options.create_if_missing = true;
  options.create_missing_column_families = true;
  options.allow_concurrent_memtable_write = false;  // One thread commits.
  // The default would drop every commit after a damaged one, and say nothing. Only a cut-off end, which was
  // never confirmed, may be dropped.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kTolerateCorruptedTailRecords;
  options.track_and_verify_wals_in_manifest = true;
  options.max_total_wal_size = 128 * mebibyte;
  options.max_open_files = 512;
  options.max_background_jobs = 3;
  options.max_bgerror_resume_count = 0;  // After a failed sync only reopening shows what is on disk.
  options.keep_log_file_num = 4;
  options.max_log_file_size = 8 * mebibyte;
  options.stats_dump_period_sec = 0;
  return options;
}

}  // namespace

Database::Batch::Batch(const Database& database, std::size_t expected_bytes)
    : database_{database}, batch_{std::make_unique<rocksdb::WriteBatch>(expected_bytes)} {}

Database::Batch::~Batch() = default;

void Database::Batch::put(Family family, std::string_view key, std::string_view value) {
  *checked(batch_->Put(database_.handle(family), key, value));
}

void Database::Batch::put(Family family, std::string_view key, char mark, std::string_view value) {
  const rocksdb::Slice whole_key{key};
  const std::array<rocksdb::Slice, 2> parts{{{&mark, 1}, value}};
  *checked(batch_->Put(database_.handle(family), {&whole_key, 1}, {parts.data(), 2}));
}

void Database::Batch::erase(Family family, std::string_view key) {
  *checked(batch_->Delete(database_.handle(family), key));
}

void Database::Batch::erase_once(Family family, std::string_view key) {
  *checked(batch_->SingleDelete(database_.handle(family), key));
}

Result<std::unique_ptr<Database>> Database::open(const RocksOptions& options) {
  TRY(make_folder(options.folder, Readers::owner));
  rocksdb::DB* db = nullptr;
  std::vector<rocksdb::ColumnFamilyHandle*> handles;
  const auto status = rocksdb::DB::Open(database_options(options), options.folder, families(), &handles, &db);
  if (status.ok()) return std::make_unique<Database>(std::unique_ptr<rocksdb::DB>{db}, std::move(handles));
  const bool locked = status.ToString().find("/LOCK: ") != std::string::npos;
  return Error{ErrorKind::unavailable,
               fmt::format("cannot open the store in {}{}: {}", options.folder.native(),
                           locked ? " (is another waybill serving this home?)" : "", status.ToString())};
}

Database::Database(std::unique_ptr<rocksdb::DB> db, std::vector<rocksdb::ColumnFamilyHandle*> families)
    : db_{std::move(db)}, families_{std::move(families)} {}

Database::~Database() {
  // Damage to a table then costs one block, where damage to the log would keep the store from opening.
  db_->Flush({}, families_).PermitUncheckedError();
  for (rocksdb::ColumnFamilyHandle* family : families_) db_->DestroyColumnFamilyHandle(family);
}

Result<std::optional<std::string>> Database::get(Family family, std::string_view key) const {
  std::string value;
  const rocksdb::Status status = db_->Get({}, handle(family), key, &value);
  if (status.IsNotFound()) return std::nullopt;
  TRY(checked(status));
  return value;
}

Result<> Database::scan(Family family, const Bounds& bounds, const Visit& visit) const {
  const rocksdb::Slice from{bounds.from};
  const rocksdb::Slice below{bounds.below};
  rocksdb::ReadOptions options;
  options.iterate_lower_bound = &from;
  if (!below.empty()) options.iterate_upper_bound = &below;
  const std::unique_ptr<rocksdb::Iterator> row{db_->NewIterator(options, handle(family))};
  bounds.descending ? row->SeekToLast() : row->Seek(from);
  while (row->Valid() && visit(row->key().ToStringView(), row->value().ToStringView())) {
    bounds.descending ? row->Prev() : row->Next();
  }
  return checked(row->status());
}

Result<> Database::write_and_sync(Batch& batch) {
  if (batch.batch_->Count() == 0) return {};
  rocksdb::WriteOptions options;
  options.sync = true;
  return checked(db_->Write(options, batch.batch_.get()));
}

}  // namespace waybill::store::rocks
