#include "integration/reply.hpp"

#include <fmt/core.h>

#include "base/id.hpp"
#include "base/text.hpp"
#include "config/settings.hpp"
#include "queue/queue.hpp"
#include "repository/documents.hpp"
#include "repository/events.hpp"

namespace waybill::integration {
namespace {

using repository::Document;

/// The event's type, if it names one.
Result<std::string> check_body(std::string_view body) {
  document::Arena arena;
  const auto event = json::parse(body, arena);
  if (!event)
    return Error{ErrorKind::invalid,
                 "a reply is a JSON event, and this is not JSON: " + event.error().message};
  if (!event->is(document::Kind::object))
    return Error{ErrorKind::invalid, "a reply is a JSON event, so an object"};
  const document::Value type = (*event)["type"];
  return type.is(document::Kind::string) ? fmt::format("{:.200}", type.as_string()) : "";
}

Result<Document> load_request(store::Store& store, const Reply& reply) {
  if (reply.request.empty()) {
    return Error{ErrorKind::invalid, "a reply needs a correlation_id: the id of the message that it answers"};
  }
  auto request = repository::load(store, reply.request);
  if (!request && request.error().kind != ErrorKind::not_found) return request.error();
  if (!request || request->kind != repository::Kind::transaction || request->queue.empty()) {
    return Error{ErrorKind::not_found, fmt::format("no request has the id \"{}\"", reply.request)};
  }
  std::string_view declared_as = request->queue;
  if (request->test) declared_as.remove_suffix(config::test_suffix.size());
  if (!reply.app.may_use(declared_as)) {
    return Error{ErrorKind::forbidden,
                 fmt::format("this token may not answer requests from {}", request->queue)};
  }
  if (const std::string reply_to = config::queue_for(config::reply_queue, request->test);
      reply.queue != reply_to) {
    return Error{ErrorKind::invalid,
                 fmt::format("the request's reply_to is {}, not {}", reply_to, reply.queue)};
  }
  return request;
}

void keep(store::UnitOfWork& work, const Reply& reply, Document& answer, Time now) {
  answer.content = repository::put_content(work, answer.id, reply.body);
  repository::add(work, answer);
  repository::Event{answer.parent, "replied", reply.app.actor(), now}
      .with("reply", answer.id)
      .with("type", answer.type)
      .with_content(answer)
      .record(work);
  queue::put(
      work, reply.queue,
      {.id = answer.id,
       .correlation_id = answer.parent,
       .document = answer.id,
       .content_type = std::string{queue::json_type},
       .body = std::string{reply.body.substr(reply.body.starts_with(utf8_bom) ? utf8_bom.size() : 0)}});
}

}  // namespace

Task<Result<std::string>> send_reply(store::Store& store, const Clock& clock, Reply reply) {
  const Document request = CO_TRY(load_request(store, reply));
  const std::string type = CO_TRY(check_body(reply.body));
  const Time now = clock.now();
  Document answer{.id = new_id(now),
                  .kind = repository::Kind::reply,
                  .state = repository::State::waiting,
                  .at = to_iso8601(now),
                  .partner = request.partner,
                  .parent = request.id,
                  .type = type,
                  .test = request.test,
                  .key = request.key,
                  .queue = std::string{reply.queue}};
  const std::string once = fmt::format("reply/{}/{}", request.id, to_hex(Sha256{}.add(reply.body).finish()));
  std::optional<std::string> first;
  const Result<> committed =
      co_await store::commit_with_retries(store, [&](store::UnitOfWork& work) -> Result<> {
        first = TRY(work.read(once));
        if (first) return {};
        work.put(once, answer.id);
        keep(work, reply, answer, now);
        return {};
      });
  CO_TRY(committed);
  co_return first.value_or(answer.id);
}

}  // namespace waybill::integration
