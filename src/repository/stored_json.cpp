#include "repository/stored_json.hpp"

#include <fmt/core.h>

namespace waybill::repository {

using document::Kind;
using document::Value;

Result<StoredJson> StoredJson::parse(std::string_view key, std::string_view record) {
  StoredJson stored;
  if (const auto root = json::parse(record, stored.arena_)) stored.root_ = *root;
  if (stored.count("v") == record_format) return stored;
  return Error{ErrorKind::unavailable, fmt::format("the record {} is damaged or from a later release", key)};
}

bool StoredJson::flag(std::string_view name) const {
  const Value value = root_[name];
  return value.is(Kind::boolean) && value.as_boolean();
}

std::span<const Value> StoredJson::list(std::string_view name) const {
  const Value value = root_[name];
  return value.is(Kind::array) ? value.items() : std::span<const Value>{};
}

std::string StoredJson::text_of(Value value) {
  return value.is(Kind::string) ? std::string{value.as_string()} : std::string{};
}

std::uint64_t StoredJson::count_of(Value value) {
  const auto parts = value.is(Kind::number) ? value.as_number().parts() : std::nullopt;
  return parts && parts->exponent == 0 ? static_cast<std::uint64_t>(parts->coefficient) : 0;
}

Result<std::optional<std::uint64_t>> read_count(store::UnitOfWork& work, std::string_view key) {
  const auto record = TRY(work.read(key));
  if (!record) return std::nullopt;
  return TRY(StoredJson::parse(key, *record)).count("count");
}

void put_count(store::UnitOfWork& work, std::string key, std::uint64_t count) {
  work.put(std::move(key), fmt::format(R"({{"v":{},"count":{}}})", record_format, count));
}

}  // namespace waybill::repository
