#include "transport/http/message.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/json/json.hpp"

namespace waybill::http {
namespace {

std::optional<std::string_view> find(const std::vector<Field>& fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? std::nullopt : std::optional<std::string_view>{found->value};
}

int status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid:
      return 400;
    case ErrorKind::forbidden:
      return 403;
    case ErrorKind::not_found:
      return 404;
    case ErrorKind::conflict:
      return 409;
    case ErrorKind::too_large:
      return 413;
    case ErrorKind::unavailable:
      break;
  }
  return 503;
}

}  // namespace

std::string_view Request::header(std::string_view name) const {
  return find(head().headers, name).value_or("");
}

std::optional<std::string_view> Request::parameter(std::string_view name) const {
  return find(head().target.query, name);
}

Task<Result<std::string>> Request::whole_body(std::size_t size_max_bytes) {
  std::string body;
  while (std::max<std::uint64_t>(body.size(), head().content_length.value_or(0)) <= size_max_bytes) {
    const auto piece = co_await next_piece();
    if (!piece) co_return piece.error();
    if (piece->empty()) co_return body;
    body += *piece;
  }
  co_return Error{ErrorKind::too_large,
                  fmt::format("the body is over the limit of {} bytes", size_max_bytes)};
}

Response json_response(int status, std::string body) {
  body += '\n';
  return {status, "application/json", std::move(body)};
}

Response problem(int status, std::string_view detail, std::string_view extra) {
  std::string body;
  json::Writer out{body};
  out.begin_object().member("type", "about:blank").member("title", reason_phrase(status));
  out.member("status", status).member("detail", detail);
  if (!extra.empty()) body.append(",").append(extra);
  body += "}\n";
  Response response{status, "application/problem+json", std::move(body)};
  if (status == 503) response.headers.push_back({"Retry-After", "10"});
  return response;
}

Response problem(const Error& error) { return problem(status_of(error.kind), error.message); }

}  // namespace waybill::http
