#include "pipeline/holds.hpp"

#include <fmt/core.h>

#include <set>

#include "pipeline/context.hpp"
#include "repository/events.hpp"

namespace waybill::pipeline::holds {
namespace {

using repository::Document;
using repository::State;

constexpr std::string_view payloads_prefix = "retry/";

std::string payload_key(std::string_view partner, std::string_view id) {
  return fmt::format("{}{}/{}", payloads_prefix, partner, id);
}

std::string listing_key(std::string_view id) { return "held/" + repository::sortable(id); }

std::string last_key(const Document& transaction) {
  return fmt::format("hold/{}/{}/{}", transaction.partner, transaction.test ? 'T' : 'P',
                     repository::normal_key(transaction.key));
}

void set_index(store::UnitOfWork& work, std::string key, const Document& document, bool present) {
  present ? work.put(std::move(key), document.id) : work.erase(std::move(key));
}

void ask_for_retry(store::UnitOfWork& work, const std::string& partner) {
  work.append(std::string{inbound_list}, {.body = std::string{retry_entry}, .group = partner});
}

}  // namespace

Result<std::optional<std::string>> blocker_of(store::UnitOfWork& work, const Document& transaction) {
  if (transaction.key.empty()) return std::nullopt;
  // Only this partner's lease changes a chain, and a discard is followed by a retry, so none of this is a
  // condition of the unit.
  std::string id = transaction.state == State::held ? transaction.held_behind
                                                    : TRY(work.peek(last_key(transaction))).value_or("");
  while (!id.empty()) {
    const Document before = TRY(repository::peek(work, id));
    if (before.state == State::held) return id;
    id = before.state == State::discarded ? before.held_behind : "";
  }
  return std::nullopt;
}

void join(store::UnitOfWork& work, const Document& transaction) {
  list(work, transaction, true);
  if (!transaction.key.empty()) work.put(last_key(transaction), transaction.id);
}

Result<> leave(store::UnitOfWork& work, const Document& transaction) {
  list(work, transaction, false);
  if (TRY(work.peek(last_key(transaction))) == transaction.id) work.erase(last_key(transaction));
  return {};
}

Result<> discard(store::UnitOfWork& work, std::string_view id, std::string_view actor,
                 std::string_view reason, Time now) {
  Document transaction = TRY(repository::load(work, id));
  if (transaction.state != State::held) {
    return Error{ErrorKind::conflict,
                 fmt::format("only a held transaction can be discarded, and this {} is {}",
                             name_of(transaction.kind), name_of(transaction.state))};
  }
  transaction.state = State::discarded;
  repository::update(work, transaction);
  list(work, transaction, false);
  repository::Event{id, "discarded", actor, now}.with("reason", reason).record(work);
  ask_for_retry(work, transaction.partner);
  return {};
}

void list(store::UnitOfWork& work, const Document& document, bool held) {
  set_index(work, listing_key(document.id), document, held);
}

Result<std::vector<Document>> listed(store::Store& store, const repository::Page& page) {
  return repository::load_indexed(store, {listing_key(""), listing_key(page.after), page.count_max});
}

void mark_payload(store::UnitOfWork& work, const Document& payload, bool held) {
  set_index(work, payload_key(payload.partner, payload.id), payload, held);
}

Result<> for_each_payload(store::Store& store, std::string_view partner,
                          const std::function<Result<>(std::string_view id)>& visit) {
  return store::for_each(store, payload_key(partner, ""),
                         [&](const store::Record& held) { return visit(held.value); });
}

Result<> retry_all(store::Store& store) {
  std::set<std::string> partners;
  TRY(store::for_each(store, payloads_prefix, [&](const store::Record& held) -> Result<> {
    partners.insert(held.key.substr(0, held.key.rfind('/')).substr(payloads_prefix.size()));
    return {};
  }));
  store::UnitOfWork work{store};
  for (const std::string& partner : partners) ask_for_retry(work, partner);
  return store::commit_and_wait(std::move(work));
}

}  // namespace waybill::pipeline::holds
