#pragma once

#include <filesystem>
#include <memory>

#include "store/store.hpp"

namespace rocksdb {
class Env;
}

namespace waybill::store {

struct RocksOptions {
  std::filesystem::path folder;
  const Clock* clock = &system_clock();
  /// The file system, for tests that make it fail. Null is the real one.
  rocksdb::Env* env = nullptr;
};

/// The embedded engine. It makes the folder if need be, and admits one process at a time.
/// Closing it finishes the commits in flight.
Result<std::unique_ptr<Store>> open_rocks_store(const RocksOptions& options);

}  // namespace waybill::store
