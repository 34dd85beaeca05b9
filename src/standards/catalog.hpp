#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "standards/definition.hpp"

namespace waybill::standards {

/// Gives the text of a file such as "x12/004010/850.def", if there is one.
using FileReader = std::function<Result<std::optional<std::string>>(std::string_view path)>;
/// Gives the paths that a FileReader has.
using FileLister = std::function<Result<std::vector<std::string>>()>;

/// Definitions by name, each compiled on first use. Thread-safe.
/// A mistake in a definition or a guide is an error that names file and line.
class Catalog {
 public:
  explicit Catalog(FileReader read, FileLister list = {}) : read_{std::move(read)}, list_{std::move(list)} {}

  /// The files under `folder`, such as a home's standards/, and the built-in ones where it has none of that
  /// path. The folder need not exist.
  static std::shared_ptr<const Catalog> over(const std::string& folder);

  /// The type lasts as long as the catalog. Null if there is none of that name, such as "x12/004010/850".
  Result<const Type*> find(std::string_view name) const;
  /// The same, to keep.
  Result<std::shared_ptr<const Type>> share(std::string_view name) const;
  /// A type with a partner's guide laid over it, compiled anew. ErrorKind::not_found if there is no such
  /// type.
  Result<std::shared_ptr<const Type>> with_guide(std::string_view type_name, std::string_view guide_text,
                                                 std::string_view file_name) const;

  /// The names of its X12 and EDIFACT types, sorted. Nothing is compiled for this.
  Result<std::vector<std::string>> names() const;

 private:
  FileReader read_;
  FileLister list_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::shared_ptr<const Type>, std::less<>> types_;
};

const Catalog& built_in_catalog();

}  // namespace waybill::standards
