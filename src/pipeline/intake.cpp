#include "pipeline/intake.hpp"

#include <fmt/core.h>

#include "base/id.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"

namespace waybill::pipeline {
namespace {

using repository::Document;
using repository::Event;

constexpr std::size_t part_bytes = 2 * 1024 * 1024;
constexpr Duration orphan_age = std::chrono::hours{24};

std::string digest_key(const Document& payload) {
  return fmt::format("digest/{}/{}/{}", payload.partner, payload.test ? 'T' : 'P', payload.content.sha256);
}

std::string upload_key(std::string_view id) { return fmt::format("upload/{}", id); }

class Intake {
 public:
  Intake(const Context& context, const Arrival& arrival) : context_{context}, arrival_{arrival} {}

  Task<Result<Receipt>> run() {
    const Result<> streamed = co_await stream();
    if (!streamed && (content_.size_bytes() == 0 || streamed.error().kind == ErrorKind::unavailable)) {
      co_return streamed.error();
    }
    payload_.content = content_.finish(work_);
    if (!streamed) co_return co_await keep_incomplete(streamed.error());
    if (payload_.content.size_bytes == 0)
      co_return Error{ErrorKind::invalid, "the body is empty; send the document as the body"};

    Receipt receipt;
    const Result<> committed =
        co_await store::commit_with_retries(context_.store, [&](store::UnitOfWork& work) -> Result<> {
          const auto first = TRY(work.read(digest_key(payload_)));
          receipt = {first.value_or(payload_.id), first.has_value()};
          first ? note_repeat(work, *first) : enqueue(work);
          return close_upload(work);
        });
    CO_TRY(committed);
    co_return receipt;
  }

 private:
  Task<Result<>> stream() {
    for (std::uint64_t committed_bytes = 0;;) {
      const auto piece = co_await arrival_.next_piece();
      if (!piece) co_return piece.error();
      if (piece->empty()) co_return {};
      CO_TRY(check_size(context_.home.settings, content_.size_bytes() + piece->size()));
      content_.write(work_, *piece);
      if (content_.size_bytes() - committed_bytes < part_bytes) continue;
      committed_bytes = content_.size_bytes();
      const Result<> committed = co_await commit_part();
      CO_TRY(committed);
    }
  }

  Task<Result<>> commit_part() {
    if (!std::exchange(in_parts_, true)) {
      work_.put(upload_key(payload_.id), "");
      work_.append(std::string{uploads_list}, {.body = payload_.id, .due = started_ + orphan_age});
    } else {
      CO_TRY(check_upload(work_));
    }
    co_return co_await store::commit(std::exchange(work_, store::UnitOfWork{context_.store}));
  }

  /// Reading the upload's record also keeps the unit from committing once the parts have been erased.
  Result<> check_upload(store::UnitOfWork& work) const {
    if (TRY(work.read(upload_key(payload_.id)))) return {};
    return Error{ErrorKind::unavailable, "the upload took too long; send it again"};
  }

  Result<> close_upload(store::UnitOfWork& work) const {
    if (!in_parts_) return {};
    TRY(check_upload(work));
    work.erase(upload_key(payload_.id));
    return {};
  }

  void enqueue(store::UnitOfWork& work) const {
    add_last_parts(work);
    work.put(digest_key(payload_), payload_.id);
    repository::add(work, payload_);
    record(work, Event{payload_.id, "received", actor_, context_.clock.now()}.with_content(payload_));
    work.append(std::string{inbound_list}, {.body = payload_.id, .group = payload_.partner});
  }

  void note_repeat(store::UnitOfWork& work, const std::string& first) const {
    if (in_parts_) work.erase_blob(payload_.id);
    record(work, Event{first, "received-again", actor_, context_.clock.now()}.with("sha256",
                                                                                   payload_.content.sha256));
  }

  Task<Result<Receipt>> keep_incomplete(Error cause) {
    payload_.state = repository::State::incomplete;
    payload_.reason = cause.message;
    repository::add(work_, payload_);
    record(work_, Event{payload_.id, "broken-off", actor_, context_.clock.now()}
                      .with("reason", cause.message)
                      .with_content(payload_));
    CO_TRY(close_upload(work_));
    const Result<> committed = co_await store::commit(std::move(work_));
    CO_TRY(committed);
    co_return Error{cause.kind, fmt::format("{}; what arrived is kept as document {}, and will not be read",
                                            cause.message, payload_.id)};
  }

  void add_last_parts(store::UnitOfWork& work) const {
    for (const auto& part : work_.changes().blob_parts) work.put_blob_part(part.blob, part.index, part.bytes);
  }

  void record(store::UnitOfWork& work, Event& event) const {
    event.with("transport", arrival_.transport).with("from", arrival_.remote_address).record(work);
  }

  const Context& context_;
  const Arrival& arrival_;
  Time started_ = context_.clock.now();
  std::string actor_ = "partner " + arrival_.partner.name;
  Document payload_{.id = new_id(started_),
                    .at = to_iso8601(started_),
                    .partner = arrival_.partner.name,
                    .test = arrival_.partner.test};
  repository::ContentWriter content_{payload_.id};
  store::UnitOfWork work_{context_.store};  // The parts not yet committed.
  bool in_parts_ = false;
};

}  // namespace

Task<Result<Receipt>> take_in(Context context, Arrival arrival) {
  Intake intake{context, arrival};
  co_return co_await intake.run();
}

Result<> check_size(const config::Settings& settings, std::uint64_t size_bytes) {
  if (size_bytes <= settings.body_max_bytes) return {};
  return Error{ErrorKind::too_large,
               fmt::format("the body is over the limit of {} bytes", settings.body_max_bytes)};
}

void forget_payload(store::UnitOfWork& work, const Document& payload) { work.erase(digest_key(payload)); }

Result<> erase_orphaned_uploads(store::UnitOfWork& work, const store::Lease& lease) {
  for (const store::ClaimedEntry& timer : lease.entries) {
    if (TRY(work.read(upload_key(timer.body)))) {
      work.erase(upload_key(timer.body));
      work.erase_blob(timer.body);
    }
    work.settle(std::string{uploads_list}, timer.ticket);
  }
  return {};
}

}  // namespace waybill::pipeline
