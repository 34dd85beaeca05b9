#include "integration/applications.hpp"

#include <fmt/core.h>

#include "base/id.hpp"
#include "base/text.hpp"
#include "integration/reply.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"

namespace waybill::integration {
namespace {

constexpr std::size_t correlation_id_max_bytes = 256;

template <class Act>
Result<Applications::Stale> for_each_receipt(std::span<const std::string> receipts, Act act) {
  Applications::Stale stale;
  for (const std::string& receipt : receipts) {
    if (!TRY(act(receipt))) stale.push_back(receipt);
  }
  return stale;
}

bool is_request_from(store::Store& store, std::string_view queue, std::string_view id) {
  if (id.empty()) return false;
  const auto request = repository::load(store, id);
  return request && request->queue == queue;
}

bool is_json(std::string_view body) {
  document::Arena arena;
  return !body.starts_with(utf8_bom) && json::parse(body, arena);
}

}  // namespace

Applications::Applications(store::Store& store, const Clock& clock, const config::Settings& settings)
    : store_{store}, clock_{clock} {
  const auto add = [&](std::string_view name, std::string_view declared_as, Duration lease) {
    for (const bool test : {false, true}) {
      const std::string twin = config::queue_for(name, test);
      queues_.emplace(
          twin, Opened{std::make_unique<queue::Queue>(store, clock, twin), std::string{declared_as}, lease});
    }
  };
  for (const auto& [name, queue] : settings.queues) add(name, name, queue.lease);
  add(config::reply_queue, "", {});
}

Task<Result<std::vector<queue::Delivery>>> Applications::receive(const access::Principal& app,
                                                                 std::string_view queue,
                                                                 queue::Receiving receiving) {
  const Opened* const opened = CO_TRY(open(app, queue));
  if (receiving.lease == Duration{}) receiving.lease = opened->lease;
  co_return co_await opened->queue->receive(std::move(receiving));
}

Task<Result<Applications::Stale>> Applications::acknowledge(const access::Principal& app,
                                                            std::string_view queue,
                                                            std::span<const std::string> receipts) {
  const Opened* const opened = CO_TRY(open(app, queue));
  Stale stale;
  const Result<> committed =
      co_await store::commit_with_retries(store_, [&](store::UnitOfWork& work) -> Result<> {
        const auto messages = TRY(opened->queue->settle(work, receipts));
        stale.clear();
        for (std::size_t at = 0; at < receipts.size(); ++at) {
          if (!messages[at]) stale.push_back(receipts[at]);
        }
        return note_taken(work, app, messages);
      });
  CO_TRY(committed);
  co_return stale;
}

Result<Applications::Stale> Applications::renew(const access::Principal& app, std::string_view queue,
                                                std::span<const std::string> receipts, Duration lease) {
  const Opened* const opened = TRY(open(app, queue));
  return for_each_receipt(receipts, [&](std::string_view receipt) {
    return opened->queue->renew(receipt, lease == Duration{} ? opened->lease : lease);
  });
}

Result<Applications::Stale> Applications::release(const access::Principal& app, std::string_view queue,
                                                  std::span<const std::string> receipts) {
  const Opened* const opened = TRY(open(app, queue));
  return for_each_receipt(receipts,
                          [&](std::string_view receipt) { return opened->queue->release(receipt); });
}

Task<Result<std::string>> Applications::send(const access::Principal& app, std::string_view queue,
                                             std::string_view correlation_id, std::string body) {
  if (correlation_id.size() > correlation_id_max_bytes) {
    co_return Error{ErrorKind::invalid,
                    fmt::format("a correlation id has at most {} bytes", correlation_id_max_bytes)};
  }
  if (const auto found = queues_.find(queue); found != queues_.end() && found->second.declared_as.empty()) {
    co_return co_await send_reply(store_, clock_, {app, queue, correlation_id, body});
  }
  CO_TRY(open(app, queue));
  if (is_request_from(store_, queue, correlation_id)) {
    co_return Error{ErrorKind::invalid,
                    fmt::format("{} came from this queue; send its reply to its reply_to", correlation_id)};
  }
  const std::string_view content_type = is_json(body) ? queue::json_type : "";
  const queue::Message message{.id = new_id(clock_.now()),
                               .correlation_id = std::string{correlation_id},
                               .content_type = std::string{content_type},
                               .body = std::move(body)};
  store::UnitOfWork work{store_};
  queue::put(work, queue, message);
  const Result<> committed = co_await store::commit(std::move(work));
  CO_TRY(committed);
  co_return message.id;
}

Result<std::vector<QueueStatus>> Applications::status(const access::Principal& reader) const {
  std::vector<QueueStatus> all;
  for (const auto& [name, opened] : queues_) {
    if (reader.role != access::Role::app || open(reader, name))
      all.push_back({name, TRY(queue::depth(store_, name))});
  }
  return all;
}

void Applications::stop_waiting() {
  for (const auto& [name, opened] : queues_) opened.queue->stop_waiting();
}

Result<const Applications::Opened*> Applications::open(const access::Principal& app,
                                                       std::string_view queue) const {
  const auto found = queues_.find(queue);
  if (found == queues_.end())
    return Error{ErrorKind::not_found, fmt::format("there is no queue \"{}\"", queue)};
  const Opened& opened = found->second;
  if (opened.declared_as.empty()) {
    return Error{ErrorKind::forbidden, fmt::format("only the gateway takes messages from {}", queue)};
  }
  if (!app.may_use(opened.declared_as)) {
    return Error{ErrorKind::forbidden, fmt::format("this token may not use the queue {}", queue)};
  }
  return &opened;
}

Result<> Applications::note_taken(store::UnitOfWork& work, const access::Principal& app,
                                  const std::vector<std::optional<queue::Message>>& messages) const {
  std::vector<std::string> ids;
  for (const auto& message : messages) {
    if (message && !message->document.empty()) ids.push_back(message->document);
  }
  TRY(repository::load_ahead(work, ids));
  const std::string actor = app.actor();
  for (const std::string& id : ids) {
    repository::Document transaction = TRY(repository::load(work, id));
    if (std::exchange(transaction.state, repository::State::taken) == repository::State::taken) continue;
    repository::update(work, transaction);
    repository::Event{id, "taken", actor, clock_.now()}.with("queue", transaction.queue).record(work);
  }
  return {};
}

}  // namespace waybill::integration
