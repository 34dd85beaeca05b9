#include "api/answers.hpp"
#include "api/router.hpp"
#include "base/text.hpp"
#include "pipeline/holds.hpp"
#include "repository/events.hpp"

namespace waybill::api {
namespace {

using repository::Document;

constexpr std::size_t usual_page = 100;

void write_events(json::Writer& out, std::string_view name, const std::vector<std::string>& events) {
  out.key(name).begin_array();
  for (const std::string& event : events) out.raw(event);
  out.end_array();
}

Answer search(Call call) {
  store::Store& store = call.services.context.store;
  const auto page = CO_TRY(page_asked(call.request, usual_page));
  const auto key = call.request.parameter("q");
  if (key && trimmed(*key).empty())
    co_return Error{ErrorKind::invalid, "q is empty: give a business key, such as an order number"};
  const auto documents =
      CO_TRY(key ? repository::find_by_key(store, *key, page) : repository::latest(store, page));
  co_return json_page("documents", documents, page, repository::write_summary);
}

Answer get_document(Call call) {
  store::Store& store = call.services.context.store;
  const Document document = CO_TRY(repository::load(store, call.argument));
  const auto events = CO_TRY(repository::timeline(store, document));
  co_return json_object(200, [&](json::Writer& out) {
    write_members(out, document);
    write_events(out, "timeline", events);
  });
}

Answer get_original(Call call) {
  store::Store& store = call.services.context.store;
  const Document document = CO_TRY(repository::load(store, call.argument));
  co_return download(store, document);
}

Answer list_transactions(Call call) {
  store::Store& store = call.services.context.store;
  const auto page = CO_TRY(page_asked(call.request, usual_page));
  const Document payload = CO_TRY(repository::load(store, call.argument));
  const auto documents = CO_TRY(repository::transactions_of(store, payload, page));
  co_return json_page("documents", documents, page, repository::write_summary);
}

Answer list_held(Call call) {
  const auto page = CO_TRY(page_asked(call.request, usual_page));
  const auto documents = CO_TRY(pipeline::holds::listed(call.services.context.store, page));
  co_return json_page("documents", documents, page, repository::write_summary);
}

Answer discard(Call call) {
  const pipeline::Context& context = call.services.context;
  const std::string_view reason = trimmed(call.request.parameter("reason").value_or(""));
  if (reason.empty()) co_return Error{ErrorKind::invalid, "give a reason, for the audit trail: ?reason=..."};
  const Result<> committed = co_await store::commit_with_retries(context.store, [&](store::UnitOfWork& work) {
    return pipeline::holds::discard(work, call.argument, call.principal->actor(), reason,
                                    context.clock.now());
  });
  CO_TRY(committed);
  co_return http::Response{204};
}

Answer list_refusals(Call call) {
  const auto page = CO_TRY(page_asked(call.request, usual_page));
  const auto events =
      CO_TRY(repository::latest_refusals(call.services.context.store, page.after, page.count_max));
  co_return json_object(200, [&](json::Writer& out) { write_events(out, "refusals", events); });
}

}  // namespace

std::vector<Route> audit_routes() {
  const std::vector readers{access::Role::auditor, access::Role::operator_};
  return {
      {"GET", "/api/v1/documents", readers, {"q", "limit", "after"}, search},
      {"GET", "/api/v1/documents/*", readers, {}, get_document},
      {"GET", "/api/v1/documents/*/original", readers, {}, get_original},
      {"GET", "/api/v1/documents/*/transactions", readers, {"limit", "after"}, list_transactions},
      {"GET", "/api/v1/held", readers, {"limit", "after"}, list_held},
      {"DELETE", "/api/v1/held/*", {access::Role::operator_}, {"reason"}, discard},
      {"GET", "/api/v1/refusals", readers, {"limit", "after"}, list_refusals},
  };
}

}  // namespace waybill::api
