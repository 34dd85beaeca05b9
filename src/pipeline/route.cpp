#include "pipeline/route.hpp"

#include <fmt/core.h>

#include "integration/cloud_event.hpp"
#include "pipeline/holds.hpp"
#include "queue/queue.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"

namespace waybill::pipeline {
namespace {

using repository::Document;
using repository::State;

struct Mapped {
  const config::Route* route;
  document::Value data;
};

/// The partner has been told that we accept it, so every failure here is ours.
Result<Mapped> map(mapper::Evaluator& evaluator, const config::Partner& partner,
                   const translator::Transaction& transaction) {
  const auto found = partner.routes.find(transaction.type);
  if (found == partner.routes.end()) {
    return Error{ErrorKind::not_found,
                 fmt::format("partners/{}.toml no longer lists {}", partner.name, transaction.type)};
  }
  if (!transaction.sound) {
    return Error{ErrorKind::invalid,
                 "it was accepted under settings that have changed, and no longer passes the checks"};
  }
  const auto data = evaluator.run(*found->second.map, transaction.tree, {transaction.envelope, partner.tree});
  if (!data) return Error{data.error().kind, "its map failed: " + data.error().message};
  if (!data->exists()) return Error{ErrorKind::invalid, "its map gave no result"};
  return Mapped{&found->second, *data};
}

/// Only the application can tell a resend under a new control number from a change, so it gets both, flagged.
Result<> flag_repeated_key(store::UnitOfWork& work, Document& record, std::string_view message) {
  if (record.key.empty()) return {};
  std::string key = fmt::format("first/{}/{}/{}:{}/{}", record.partner, record.test ? 'T' : 'P',
                                message.size(), message, repository::normal_key(record.key));
  record.possible_duplicate_of = TRY(work.read(key)).value_or("");
  if (record.possible_duplicate_of.empty()) work.put(std::move(key), record.id);
  return {};
}

void hold(store::UnitOfWork& work, Document& record, std::string reason, Time now) {
  if (std::exchange(record.state, State::held) != State::held) holds::join(work, record);
  if (record.reason == reason) return;
  record.reason = std::move(reason);
  repository::Event{record.id, "held", gateway, now}.with("reason", record.reason).record(work);
}

}  // namespace

Result<> route(Run& run, const config::Partner& partner, const translator::Transaction& transaction,
               Document& record) {
  store::UnitOfWork& work = run.work();
  const Time now = run.context().clock.now();
  record.held_behind = TRY(holds::blocker_of(work, record)).value_or("");
  if (!record.held_behind.empty()) {
    hold(work, record, fmt::format("it follows {}, which has the same key and is held", record.held_behind),
         now);
    return {};
  }
  const auto mapped = map(run.evaluator(), partner, transaction);
  if (!mapped) {
    hold(work, record, mapped.error().message, now);
    return {};
  }
  if (record.state == State::held) TRY(holds::leave(work, record));
  TRY(flag_repeated_key(work, record, mapped->route->message));
  record.state = State::queued;
  record.reason.clear();
  record.queue = config::queue_for(mapped->route->queue, record.test);
  queue::put(work, record.queue, integration::make_request(record, mapped->route->message, mapped->data));
  repository::Event{record.id, "queued", gateway, now}
      .with("key", record.key)
      .with("message", mapped->route->message)
      .with("queue", record.queue)
      .with("possible_duplicate_of", record.possible_duplicate_of)
      .record(work);
  return {};
}

}  // namespace waybill::pipeline
