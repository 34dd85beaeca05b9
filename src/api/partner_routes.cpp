#include <fmt/core.h>

#include "api/answers.hpp"
#include "api/router.hpp"
#include "base/text.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/mailbox.hpp"

namespace waybill::api {
namespace {

using repository::Document;

Answer post_document(Call call) {
  const pipeline::Context& context = call.services.context;
  CO_TRY(context.store.health());
  if (const std::string coding = to_upper(call.request.header("content-encoding"));
      coding.find("GZIP") != std::string::npos || coding == "DEFLATE") {
    co_return Error{ErrorKind::invalid,
                    "the body is compressed; send the document itself, without Content-Encoding"};
  }
  CO_TRY(pipeline::check_size(context.home.settings, call.request.head().content_length.value_or(0)));
  const auto receipt = co_await pipeline::take_in(
      context,
      {*call.partner, "http", call.request.remote_address(), [&] { return call.request.next_piece(); }});
  if (!receipt) co_return receipt.error();
  http::Response response = json_object(202, [&](json::Writer& out) { out.member("id", receipt->id); });
  response.headers.push_back({"Location", "/documents/" + receipt->id});
  if (receipt->repeated) response.headers.push_back({"Idempotent-Replayed", "true"});
  co_return response;
}

Answer get_verdict(Call call) {
  const auto payload = repository::load(call.services.context.store, call.argument);
  if (!payload && payload.error().kind != ErrorKind::not_found) co_return payload.error();
  // Another partner's document is no different from one that does not exist.
  if (!payload || payload->kind != repository::Kind::payload || payload->partner != call.partner->name) {
    co_return Error{ErrorKind::not_found, fmt::format("you have sent no document {}", call.argument)};
  }
  co_return json_object(200, [&](json::Writer& out) {
    out.member("id", payload->id).member("state", name_of(payload->state)).member("at", payload->at);
    out.member("size_bytes", payload->content.size_bytes).member("sha256", payload->content.sha256);
    write_verdict(out, *payload);
  });
}

Answer list_mailbox(Call call) {
  const auto page = CO_TRY(page_asked(call.request, 1000));
  const auto items = CO_TRY(pipeline::mailbox::list(call.services.context.store, call.partner->name, page));
  co_return json_page("items", items, page, [](json::Writer& out, const Document& item) {
    out.member("id", item.id).member("type", item.type).member("at", item.at).member("answers", item.parent);
    out.member("size_bytes", item.content.size_bytes).member("test", item.test);
  });
}

Answer get_item(Call call) {
  store::UnitOfWork reading{call.services.context.store};
  const Document item = CO_TRY(pipeline::mailbox::find(reading, call.partner->name, call.argument));
  co_return download(reading.store(), item);
}

Answer delete_item(Call call) {
  const pipeline::Context& context = call.services.context;
  const Result<> committed = co_await store::commit_with_retries(context.store, [&](store::UnitOfWork& work) {
    return pipeline::mailbox::collect(work, call.partner->name, call.argument, context.clock.now());
  });
  CO_TRY(committed);
  co_return http::Response{204};
}

}  // namespace

std::vector<Route> partner_routes() {
  const std::vector partners{access::Role::partner};
  return {
      {"POST", "/documents", partners, {}, post_document},
      {"GET", "/documents/*", partners, {}, get_verdict},
      {"GET", "/mailbox", partners, {"limit", "after"}, list_mailbox},
      {"GET", "/mailbox/*", partners, {}, get_item},
      {"DELETE", "/mailbox/*", partners, {}, delete_item},
  };
}

}  // namespace waybill::api
