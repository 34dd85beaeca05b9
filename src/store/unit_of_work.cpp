#include "store/unit_of_work.hpp"

namespace waybill::store {

Result<std::optional<std::string>> UnitOfWork::read(std::string_view key) {
  if (const auto own = changes_.writes.find(key); own != changes_.writes.end()) return own->second;
  if (const auto known = changes_.expected.find(key); known != changes_.expected.end()) return known->second;
  return changes_.expected.emplace(key, TRY(get(*store_, std::string{key}))).first->second;
}

Result<std::optional<std::string>> UnitOfWork::peek(std::string_view key) const {
  const auto own = changes_.writes.find(key);
  return own != changes_.writes.end() ? own->second : get(*store_, std::string{key});
}

Result<> UnitOfWork::read_ahead(std::vector<std::string> keys) {
  std::erase_if(keys, [&](const std::string& key) {
    return changes_.writes.contains(key) || changes_.expected.contains(key);
  });
  auto values = TRY(store_->get(keys));
  for (std::size_t at = 0; at < keys.size(); ++at) {
    changes_.expected.emplace(std::move(keys[at]), std::move(values[at]));
  }
  return {};
}

void UnitOfWork::put(std::string key, std::string value) {
  changes_.size_bytes += key.size() + value.size();
  changes_.writes.insert_or_assign(std::move(key), std::move(value));
}

void UnitOfWork::insert(std::string key, std::string value) {
  changes_.expected.insert_or_assign(key, std::nullopt);
  put(std::move(key), std::move(value));
}

void UnitOfWork::erase(std::string key) {
  changes_.size_bytes += key.size();
  changes_.writes.insert_or_assign(std::move(key), std::nullopt);
}

void UnitOfWork::append(std::string list, Entry entry) {
  changes_.size_bytes += entry.body.size();
  changes_.appends.push_back({std::move(list), std::move(entry)});
}

void UnitOfWork::extend(std::string_view list, std::string_view bytes) {
  auto found = extended_.find(list);
  if (found == extended_.end()) {
    found = extended_.emplace(list, changes_.appends.size()).first;
    append(std::string{list}, {.group = std::string{list}});
  }
  changes_.size_bytes += bytes.size();
  changes_.appends[found->second].entry.body += bytes;
}

void UnitOfWork::settle(std::string list, Ticket ticket) {
  changes_.settlements.push_back({std::move(list), ticket});
}

void UnitOfWork::require_lease(std::string list, LeaseToken token) {
  changes_.leases.push_back({std::move(list), token});
}

void UnitOfWork::yield_lease(std::string list, LeaseToken token) {
  changes_.leases.push_back({std::move(list), token, true});
}

void UnitOfWork::add(std::string_view counter, std::int64_t amount) {
  auto found = changes_.additions.find(counter);
  if (found == changes_.additions.end()) found = changes_.additions.emplace(counter, 0).first;
  found->second += amount;
}

void UnitOfWork::put_blob_part(std::string blob, std::uint64_t index, std::string bytes) {
  changes_.size_bytes += bytes.size();
  changes_.blob_parts.push_back({std::move(blob), index, std::move(bytes)});
}

void UnitOfWork::erase_blob(std::string blob) { changes_.blobs_erased.push_back(std::move(blob)); }

}  // namespace waybill::store
