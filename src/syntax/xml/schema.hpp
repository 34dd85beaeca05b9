#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "base/embedded.hpp"
#include "base/result.hpp"

namespace waybill::xml {

class Grammar;

/// An XSD with all that it imports, compiled once. Any number of threads may use one at the same time.
class Schema {
 public:
  /// Imports and includes must be local files: nothing is fetched. An error names file and line.
  static Result<std::shared_ptr<const Schema>> load(const std::filesystem::path& xsd);
  /// The same for the file `xsd` among `files`, which also hold all that it imports.
  static Result<std::shared_ptr<const Schema>> load(EmbeddedFiles files, std::string_view xsd);

  explicit Schema(std::unique_ptr<Grammar> grammar);
  ~Schema();

  /// For this folder's own use.
  [[nodiscard]] const Grammar& grammar() const { return *grammar_; }

 private:
  std::unique_ptr<Grammar> grammar_;
};

}  // namespace waybill::xml
