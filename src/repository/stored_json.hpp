#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "store/unit_of_work.hpp"
#include "syntax/json/json.hpp"

namespace waybill::repository {

/// Every JSON record is an object that starts with this as its member "v".
inline constexpr int record_format = 1;

/// A record read back. A member that was left out reads as empty or zero.
class StoredJson {
 public:
  /// `key` is for the error, if the record is damaged or from a later release.
  static Result<StoredJson> parse(std::string_view key, std::string_view record);

  [[nodiscard]] document::Value operator[](std::string_view name) const { return root_[name]; }
  [[nodiscard]] std::string text(std::string_view name) const { return text_of(root_[name]); }
  [[nodiscard]] std::uint64_t count(std::string_view name) const { return count_of(root_[name]); }
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] std::span<const document::Value> list(std::string_view name) const;

  static std::string text_of(document::Value value);
  static std::uint64_t count_of(document::Value value);

 private:
  document::Arena arena_;
  document::Value root_;
};

/// A record that holds one number.
Result<std::optional<std::uint64_t>> read_count(store::UnitOfWork& work, std::string_view key);
void put_count(store::UnitOfWork& work, std::string key, std::uint64_t count);

}  // namespace waybill::repository
