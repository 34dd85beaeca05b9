#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "standards/definition.hpp"

namespace waybill::standards {

/// Gives the text of a file such as "x12/004010/850.def", if there is one.
using FileReader = std::function<std::optional<std::string>(std::string_view path)>;

/// Definitions by name, each compiled on first use. Thread-safe.
class Catalog {
 public:
  explicit Catalog(FileReader read) : read_{std::move(read)} {}

  /// The type lasts as long as the catalog. Null if there is none of that name, such as "x12/004010/850".
  /// A mistake in a definition is an error that names file and line.
  Result<const Type*> find(std::string_view name) const;

 private:
  FileReader read_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::unique_ptr<const Type>, std::less<>> types_;
};

const Catalog& built_in_catalog();

}  // namespace waybill::standards
