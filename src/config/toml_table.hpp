// Reads settings strictly: a value of the wrong type, and a key that nobody asks for, are mistakes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"
#include "document/value.hpp"

namespace waybill::config {

/// All that is wrong in a home, so that one run shows it all. Each starts with "file:line: ".
using Mistakes = std::vector<std::string>;

/// A TOML table. A getter that meets a mistake notes it and gives the default. Once the last table of a
/// file is dropped, every key that was not asked for is noted too, with the likely meant one.
class Table {
 public:
  /// Empty if the file cannot be read or is not TOML.
  static std::optional<Table> open(const std::filesystem::path& file, Mistakes& mistakes);

  std::string text(std::string_view key, std::string_view otherwise = {}) const;
  /// Empty, and a mistake, if it is missing or empty.
  std::string required_text(std::string_view key) const;
  /// One text counts as a list of one.
  std::optional<std::vector<std::string>> texts(std::string_view key) const;
  bool flag(std::string_view key, bool otherwise) const;
  std::int64_t integer(std::string_view key, std::int64_t otherwise, std::int64_t lowest,
                       std::int64_t highest) const;
  /// A missing table reads as an empty one.
  Table table(std::string_view key) const;
  /// One table counts as a list of one.
  std::vector<Table> tables(std::string_view key) const;

  std::vector<std::string> keys() const;
  /// The whole table, with any keys, as maps read it. Decimals are taken from their text.
  document::Value tree(document::Arena& arena) const;

  /// Notes a mistake at the line of `key`, or of the table if it has no such key.
  void mistake(std::string_view key, std::string_view what) const;

 private:
  struct File;
  Table(std::shared_ptr<File> file, const void* table);

  std::shared_ptr<File> file_;
  const void* table_;  // A toml::table, whose header is slow to compile.
};

}  // namespace waybill::config
