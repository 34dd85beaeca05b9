#include "pipeline/holds.hpp"

#include <fmt/core.h>

namespace waybill::pipeline::holds {
namespace {

using repository::Document;
using repository::State;

constexpr std::string_view payloads_prefix = "held/";

std::string payload_key(std::string_view partner, std::string_view id) {
  return fmt::format("{}{}/{}", payloads_prefix, partner, id);
}

std::string last_key(const Document& transaction) {
  return fmt::format("hold/{}/{}/{}", transaction.partner, transaction.test ? 'T' : 'P', transaction.key);
}

}  // namespace

Result<std::optional<std::string>> blocker_of(store::UnitOfWork& work, const Document& transaction) {
  if (transaction.key.empty()) return std::nullopt;
  if (transaction.state != State::held) return work.read(last_key(transaction));
  if (transaction.held_behind.empty() ||
      TRY(repository::load(work, transaction.held_behind)).state != State::held) {
    return std::nullopt;
  }
  return transaction.held_behind;
}

void join(store::UnitOfWork& work, const Document& transaction) {
  if (!transaction.key.empty()) work.put(last_key(transaction), transaction.id);
}

Result<> leave(store::UnitOfWork& work, const Document& transaction) {
  if (TRY(work.read(last_key(transaction))) == transaction.id) work.erase(last_key(transaction));
  return {};
}

void mark_payload(store::UnitOfWork& work, const Document& payload, bool held) {
  std::string key = payload_key(payload.partner, payload.id);
  held ? work.put(std::move(key), payload.id) : work.erase(std::move(key));
}

Result<std::vector<Document>> payloads(store::Store& store, const repository::Page& page) {
  store::Range range{.prefix = std::string{payloads_prefix}, .count_max = page.count_max};
  if (!page.after.empty())
    range.after = payload_key(TRY(repository::load(store, page.after)).partner, page.after);
  return repository::load_indexed(store, range);
}

Result<> for_each_payload(store::Store& store, std::string_view partner,
                          const std::function<Result<>(std::string_view id)>& visit) {
  return store::for_each(store, payload_key(partner, ""),
                         [&](const store::Record& held) { return visit(held.value); });
}

Result<std::set<std::string>> partners(store::Store& store) {
  std::set<std::string> names;
  TRY(store::for_each(store, payloads_prefix, [&](const store::Record& held) -> Result<> {
    names.insert(held.key.substr(0, held.key.rfind('/')).substr(payloads_prefix.size()));
    return {};
  }));
  return names;
}

}  // namespace waybill::pipeline::holds
