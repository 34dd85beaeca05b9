#include <fmt/core.h>

#include "api/answers.hpp"
#include "api/router.hpp"
#include "base/text.hpp"

namespace waybill::api {
namespace {

using Stale = integration::Applications::Stale;

constexpr std::int64_t batch_max = 10'000;
constexpr std::int64_t wait_max_seconds = 300;
constexpr std::size_t message_max_bytes = 16 * 1024 * 1024;
constexpr std::size_t receipts_max_bytes = 1024 * 1024;

/// Zero if the query does not give it.
Result<Duration> seconds_parameter(const http::Request& request, std::string_view name,
                                   std::int64_t highest) {
  const auto seconds = parse_number<double>(request.parameter(name).value_or("0"));
  if (seconds && *seconds >= 0 && *seconds <= static_cast<double>(highest)) {
    return std::chrono::ceil<Duration>(std::chrono::duration<double>{*seconds});
  }
  return Error{ErrorKind::invalid, fmt::format("{} must be a number of seconds from 0 to {}", name, highest)};
}

/// Zero, for the queue's own, if the query does not give it.
Result<Duration> lease_parameter(const http::Request& request) {
  const Duration lease = TRY(seconds_parameter(request, "lease", config::lease_max_seconds));
  if (lease == Duration{0} && request.parameter("lease"))
    return Error{ErrorKind::invalid, "lease must be more than 0"};
  return lease;
}

/// A setting in the body would otherwise be ignored without a word.
Result<> check_no_settings(document::Value body) {
  for (const std::string_view name : {"max", "wait", "lease"}) {
    if (body[name].exists())
      return Error{ErrorKind::invalid, fmt::format("{0} goes in the query, as ?{0}=", name)};
  }
  return {};
}

Task<Result<std::vector<std::string>>> read_receipts(http::Request& request) {
  const auto body = co_await request.whole_body(receipts_max_bytes);
  if (!body) co_return body.error();
  const std::string wanted = R"(the body must be {"receipts": ["...", ...]})";
  document::Arena arena;
  const auto parsed = json::parse(*body, arena);
  if (!parsed) co_return Error{ErrorKind::invalid, wanted + ": " + parsed.error().message};
  CO_TRY(check_no_settings(*parsed));
  const document::Value list = (*parsed)["receipts"];
  if (!list.is(document::Kind::array)) co_return Error{ErrorKind::invalid, wanted};
  std::vector<std::string> receipts;
  for (const document::Value receipt : list.items()) {
    if (!receipt.is(document::Kind::string)) co_return Error{ErrorKind::invalid, wanted};
    receipts.emplace_back(receipt.as_string());
  }
  co_return receipts;
}

void write_delivery(json::Writer& out, const queue::Delivery& delivery) {
  const queue::Message& message = delivery.message;
  out.begin_object().member("id", message.id).member("receipt", delivery.receipt).key("reply_to");
  message.reply_to.empty() ? out.raw("null") : out.value(message.reply_to);
  out.member_if_set("correlation_id", message.correlation_id);
  if (message.content_type == queue::json_type) {
    out.key("body").raw(message.body);
  } else {
    out.member("body", message.body).member("body_base64", to_base64(message.body));
  }
  out.end_object();
}

Result<http::Response> outcome(std::size_t count, const Result<Stale>& stale) {
  if (!stale) return stale.error();
  if (stale->empty()) return json_object(200, [&](json::Writer& out) { out.member("done", count); });
  std::string extra;
  json::Writer out{extra};
  out.member("done", count - stale->size()).key("stale").begin_array();
  for (const std::string& receipt : *stale) out.value(receipt);
  out.end_array();
  return http::problem(
      409,
      "the receipts in \"stale\" are no longer good: each was used before, or its lease ended and "
      "its message comes again with the same id; the others took effect",
      extra);
}

Answer receive(Call call) {
  const auto body = co_await call.request.whole_body(receipts_max_bytes);
  if (!body) co_return body.error();
  if (document::Arena arena; const auto parsed = json::parse(*body, arena))
    CO_TRY(check_no_settings(*parsed));
  const std::int64_t count_max = CO_TRY(whole_parameter(call.request, "max", 1, 1, batch_max));
  const Duration wait = CO_TRY(seconds_parameter(call.request, "wait", wait_max_seconds));
  const Duration lease = CO_TRY(lease_parameter(call.request));
  const auto deliveries = co_await call.services.applications.receive(
      *call.principal, call.argument,
      {static_cast<std::size_t>(count_max), wait, lease, [&] { return is_still_there(call); }});
  if (!deliveries) co_return deliveries.error();
  std::size_t expected_bytes = 0;
  for (const queue::Delivery& delivery : *deliveries) expected_bytes += delivery.message.body.size() + 200;
  const auto write = [&](json::Writer& out) {
    out.key("messages").begin_array();
    for (const queue::Delivery& delivery : *deliveries) write_delivery(out, delivery);
    out.end_array();
  };
  co_return json_object(200, write, expected_bytes);
}

Answer acknowledge(Call call) {
  const auto receipts = co_await read_receipts(call.request);
  if (!receipts) co_return receipts.error();
  co_return outcome(receipts->size(), co_await call.services.applications.acknowledge(
                                          *call.principal, call.argument, *receipts));
}

Answer renew(Call call) {
  const Duration lease = CO_TRY(lease_parameter(call.request));
  const auto receipts = co_await read_receipts(call.request);
  if (!receipts) co_return receipts.error();
  co_return outcome(receipts->size(),
                    call.services.applications.renew(*call.principal, call.argument, *receipts, lease));
}

Answer release(Call call) {
  const auto receipts = co_await read_receipts(call.request);
  if (!receipts) co_return receipts.error();
  co_return outcome(receipts->size(),
                    call.services.applications.release(*call.principal, call.argument, *receipts));
}

Answer send(Call call) {
  auto body = co_await call.request.whole_body(message_max_bytes);
  if (!body) co_return body.error();
  const auto id = co_await call.services.applications.send(
      *call.principal, call.argument, call.request.parameter("correlation_id").value_or(""),
      *std::move(body));
  if (!id) co_return id.error();
  co_return json_object(201, [&](json::Writer& out) { out.member("id", *id); });
}

Answer list_queues(Call call) {
  const auto queues = CO_TRY(call.services.applications.status(*call.principal));
  co_return json_object(200, [&](json::Writer& out) {
    out.key("queues").begin_array();
    for (const auto& [name, depth] : queues)
      out.begin_object().member("name", name).member("depth", depth).end_object();
    out.end_array();
  });
}

}  // namespace

std::vector<Route> queue_routes() {
  const std::vector apps{access::Role::app};
  return {
      {"POST", "/api/v1/queues/*/receive", apps, {"max", "wait", "lease"}, receive},
      {"POST", "/api/v1/queues/*/ack", apps, {}, acknowledge},
      {"POST", "/api/v1/queues/*/renew", apps, {"lease"}, renew},
      {"POST", "/api/v1/queues/*/release", apps, {}, release},
      {"POST", "/api/v1/queues/*/messages", apps, {"correlation_id"}, send},
      {"GET", "/api/v1/queues", {access::Role::app, access::Role::operator_}, {}, list_queues},
  };
}

}  // namespace waybill::api
