#include "pipeline/inbound.hpp"

#include <fmt/core.h>

#include "pipeline/check.hpp"
#include "pipeline/delivery.hpp"
#include "pipeline/holds.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"

namespace waybill::pipeline {
namespace {

using repository::Document;

/// After this, a partner's remaining payloads wait for its next turn.
constexpr Duration turn{200};
constexpr std::size_t read_ahead_count = 32;

/// Keeps the lease while a payload is read, however long that goes on without a transaction.
class LeasedSource final : public ByteSource {
 public:
  LeasedSource(Run& run, const Document& payload)
      : run_{run}, content_{run.context().store, payload.id, payload.content.size_bytes} {}

  Result<std::string_view> next() override {
    TRY(run_.keep_lease());
    return content_.next();
  }
  void rewind() override { content_.rewind(); }

 private:
  Run& run_;
  repository::ContentSource content_;
};

/// Takes a payload as far as it can go, from wherever it has got to.
Result<> translate(Run& run, std::string_view id, bool retrying) {
  const Context& context = run.context();
  Document payload = TRY(repository::load(run.work(), id));
  const config::Partner& partner = *TRY(context.home.partner(payload.partner));
  LeasedSource bytes{run, payload};
  if (!std::exchange(payload.reason, {}).empty()) {
    repository::update(run.work(), payload);
    holds::list(run.work(), payload, false);
  }

  Progress progress;
  if (payload.state == repository::State::received) {
    progress.rejections = TRY(check(run, partner, payload, bytes));
  } else {
    progress = TRY(load_progress(run.work(), payload));
  }
  const bool any_held = TRY(deliver(run, partner, payload, bytes, std::move(progress), retrying));
  if (retrying && !any_held) holds::mark_payload(run.work(), payload, false);
  return {};
}

Result<> set_aside(Run& run, std::string_view id, const Error& cause) {
  Document payload = TRY(repository::load(run.work(), id));
  payload.reason = cause.message;
  repository::update(run.work(), payload);
  holds::mark_payload(run.work(), payload, true);
  holds::list(run.work(), payload, true);
  repository::Event{id, "held", gateway, run.context().clock.now()}
      .with("reason", cause.message)
      .record(run.work());
  run.alert(log::Level::error,
            fmt::format("document {} from {} is held: {}", id, payload.partner, cause.message));
  return {};
}

/// For a payload that has the unit to itself, so that a failure discards nobody else's work.
Result<> translate_or_set_aside(Run& run, std::string_view id, bool retrying) {
  Result<> translated = translate(run, id, retrying);
  if (translated || translated.error().kind == ErrorKind::conflict) return translated;
  run.discard();
  return set_aside(run, id, translated.error());
}

/// Payloads are visited by id, which is not always the order of their chains, so it goes round until a
/// round releases nothing.
Result<> retry_partner(Run& run, std::string_view partner) {
  const auto retry = [&](std::string_view id) -> Result<> {
    TRY(run.keep_lease());
    TRY(translate_or_set_aside(run, id, true));
    return run.commit();
  };
  TRY(run.commit());
  for (;;) {
    const std::uint64_t released_before = run.releases();
    TRY(holds::for_each_payload(run.context().store, partner, retry));
    if (run.releases() == released_before) return {};
  }
}

Result<> load_ahead(Run& run, std::span<const store::ClaimedEntry> entries) {
  std::vector<std::string> ids;
  for (const store::ClaimedEntry& entry : entries.first(std::min(entries.size(), read_ahead_count)))
    ids.push_back(entry.body);
  return repository::load_ahead(run.work(), ids);
}

Result<> process_together(Run& run, const store::Lease& lease, std::size_t& at) {
  for (; at < lease.entries.size() && (at == 0 || run.age() < turn); ++at) {
    if (at % read_ahead_count == 0) TRY(load_ahead(run, std::span{lease.entries}.subspan(at)));
    const store::ClaimedEntry& entry = lease.entries[at];
    TRY(entry.body == holds::retry_entry ? retry_partner(run, lease.group)
                                         : translate(run, entry.body, false));
    run.work().settle(std::string{inbound_list}, entry.ticket);
  }
  return {};
}

/// Goes over the entries up to the one that failed again, a unit each. Some may have been settled by the
/// units of a large payload.
Result<> process_singly(Run& run, const store::Lease& lease, std::size_t last) {
  run.discard();
  for (const store::ClaimedEntry& entry : std::span{lease.entries}.first(last + 1)) {
    TRY(run.commit());
    if (!TRY(run.context().store.held(inbound_list, {&entry.ticket, 1})).front()) continue;
    TRY(entry.body == holds::retry_entry ? retry_partner(run, lease.group)
                                         : translate_or_set_aside(run, entry.body, false));
    run.work().settle(std::string{inbound_list}, entry.ticket);
  }
  return {};
}

}  // namespace

Result<> process_inbound(const Context& context, const store::Lease& lease, const std::stop_token& stop) {
  Run run{context, lease.token, stop};
  std::size_t at = 0;
  if (Result<> processed = process_together(run, lease, at); !processed) {
    if (processed.error().kind == ErrorKind::conflict) return processed;
    TRY(process_singly(run, lease, at));
  }
  return run.finish();
}

}  // namespace waybill::pipeline
