#include "pipeline/delivery.hpp"

#include <fmt/core.h>

#include "pipeline/check.hpp"
#include "pipeline/holds.hpp"
#include "pipeline/route.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"
#include "repository/stored_json.hpp"

namespace waybill::pipeline {
namespace {

using repository::Document;
using repository::State;
using repository::StoredJson;
using translator::Transaction;

std::string cursor_key(const Document& payload) { return "cursor/" + payload.id; }
std::string rejections_key(const Document& payload) { return "rejections/" + payload.id; }

std::string encode(const std::vector<translator::OrdinalRange>& rejections) {
  std::string record;
  json::Writer out{record};
  out.begin_object().member("v", repository::record_format).key("ranges").begin_array();
  for (const auto& [first, last] : rejections) out.value(first).value(last);
  out.end_array().end_object();
  return record;
}

Document record_of(const Transaction& transaction, const Document& payload) {
  Document record{.id = repository::transaction_id(payload.id, transaction.ordinal),
                  .kind = repository::Kind::transaction,
                  .at = payload.at,
                  .partner = payload.partner,
                  .parent = payload.id,
                  .type = std::string{transaction.type},
                  .test = transaction.test || payload.test,
                  .content = {transaction.size_bytes},
                  .offset_bytes = transaction.offset_bytes,
                  .key = std::string{transaction.key},
                  .interchange_control_number = std::string{transaction.interchange_control_number},
                  .group_control_number = std::string{transaction.group_control_number},
                  .control_number = std::string{transaction.control_number},
                  .diagnostics = encode_diagnostics(transaction.diagnostics)};
  for (const auto& [kind, value] : transaction.keys)
    record.keys.push_back({std::string{kind}, std::string{value}});
  return record;
}

std::string cause_of_rejection(const Transaction& transaction, const Document& payload) {
  const auto own =
      std::ranges::find(transaction.diagnostics, document::Severity::error, &document::Diagnostic::severity);
  if (own != transaction.diagnostics.end()) return describe(*own);
  return fmt::format("its group or interchange was rejected; the diagnostics of {} say why", payload.id);
}

class Delivery {
 public:
  Delivery(Run& run, const config::Partner& partner, const Document& payload, Progress progress)
      : run_{run}, partner_{partner}, payload_{payload}, progress_{std::move(progress)} {}

  Result<bool> run(ByteSource& bytes, bool retry_held) {
    const auto translation =
        TRY(translator::translate(bytes, {.profile = &partner_.profile,
                                          .trees = true,
                                          .accepted_before = payload_.rejected == 0,
                                          .catalog = run_.context().home.catalog.get()}));
    for (std::uint64_t ordinal = 1; ordinal <= payload_.accepted + payload_.rejected; ++ordinal) {
      const Transaction* const transaction = TRY(translation->next());
      if (transaction == nullptr) {
        return Error{ErrorKind::invalid,
                     "under settings that have changed, it no longer reads as it did when accepted"};
      }
      if (ordinal > progress_.recorded) {
        TRY(record(*transaction));
      } else if (retry_held) {
        TRY(retry(*transaction));
      }
      TRY(run_.keep_lease());
      if (run_.is_full()) TRY(commit_so_far());
    }
    if (progress_.stored) {
      work_.erase(cursor_key(payload_));
      work_.erase(rejections_key(payload_));
    }
    alert();
    return any_held_;
  }

 private:
  Result<> record(const Transaction& transaction) {
    const Time now = run_.context().clock.now();
    Document record = record_of(transaction, payload_);
    if (is_rejected(progress_.rejections, transaction.ordinal)) {
      record.state = State::rejected;
      record.reason = cause_of_rejection(transaction, payload_);
      repository::Event{record.id, "rejected", gateway, now}
          .with("key", record.key)
          .with("reason", record.reason)
          .record(work_);
    } else if (transaction.acknowledgement) {
      record.state = State::noted;
      repository::Event{record.id, "noted", gateway, now}.with("type", record.type).record(work_);
    } else {
      TRY(send_on(transaction, record));
    }
    repository::add(work_, record);
    progress_.recorded = transaction.ordinal;
    return {};
  }

  Result<> retry(const Transaction& transaction) {
    // Applications may be taking its neighbours meanwhile, so only a held one becomes a condition of the
    // unit.
    const std::string id = repository::transaction_id(payload_.id, transaction.ordinal);
    if (TRY(repository::peek(work_, id)).state != State::held) return {};
    Document record = TRY(repository::load(work_, id));
    if (record.state != State::held) return {};
    TRY(send_on(transaction, record));
    repository::update(work_, record);
    if (record.state != State::held) run_.count_release();
    return {};
  }

  Result<> send_on(const Transaction& transaction, Document& record) {
    TRY(route(run_, partner_, transaction, record));
    if (record.state != State::held) return {};
    if (!std::exchange(any_held_, true)) holds::mark_payload(work_, payload_, true);
    if (held_unreported_++ == 0)
      first_unreported_ = fmt::format("{} from {} is held: {}", record.id, record.partner, record.reason);
    return {};
  }

  Result<> commit_so_far() {
    if (!std::exchange(progress_.stored, true))
      work_.put(rejections_key(payload_), encode(progress_.rejections));
    repository::put_count(work_, cursor_key(payload_), progress_.recorded);
    alert();
    return run_.commit();
  }

  void alert() {
    if (held_unreported_ == 0) return;
    const std::uint64_t others = std::exchange(held_unreported_, 0) - 1;
    run_.alert(log::Level::error, fmt::format("document {}{}", first_unreported_,
                                              others == 0 ? "" : fmt::format(" (and {} more)", others)));
  }

  Run& run_;
  store::UnitOfWork& work_ = run_.work();
  const config::Partner& partner_;
  const Document& payload_;
  Progress progress_;
  bool any_held_ = false;
  std::uint64_t held_unreported_ = 0;
  std::string first_unreported_;
};

}  // namespace

Result<Progress> load_progress(store::UnitOfWork& work, const Document& payload) {
  const auto cursor = TRY(repository::read_count(work, cursor_key(payload)));
  if (!cursor) return Progress{.recorded = payload.accepted + payload.rejected};
  const std::string key = rejections_key(payload);
  const StoredJson stored = TRY(StoredJson::parse(key, TRY(work.read(key)).value_or("")));
  Progress progress{.recorded = *cursor, .stored = true};
  const auto bounds = stored.list("ranges");
  for (std::size_t at = 0; at + 1 < bounds.size(); at += 2) {
    progress.rejections.push_back({StoredJson::count_of(bounds[at]), StoredJson::count_of(bounds[at + 1])});
  }
  return progress;
}

Result<bool> deliver(Run& run, const config::Partner& partner, const Document& payload, ByteSource& bytes,
                     Progress progress, bool retry_held) {
  return Delivery{run, partner, payload, std::move(progress)}.run(bytes, retry_held);
}

}  // namespace waybill::pipeline
