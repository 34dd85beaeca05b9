#include "api/router.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/log.hpp"
#include "base/text.hpp"

namespace waybill::api {
namespace {

/// The segment that stands for '*', if `path` fits `pattern`.
std::optional<std::string_view> match(std::string_view pattern, const std::vector<std::string>& path) {
  std::string_view argument;
  for (const std::string& segment : path) {
    if (pattern.empty()) return std::nullopt;
    const std::string_view wanted = pattern.substr(1, pattern.find('/', 1) - 1);
    pattern.remove_prefix(wanted.size() + 1);
    if (wanted == "*") {
      argument = segment;
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
  return pattern.empty() ? std::optional{argument} : std::nullopt;
}

std::string_view bearer_token(const http::Request& request) {
  constexpr std::string_view scheme = "BEARER ";
  const std::string_view value = request.header("authorization");
  if (to_upper(value.substr(0, scheme.size())) != scheme) return {};
  return trimmed(value.substr(scheme.size()));
}

/// A mistyped parameter would otherwise give an answer to another question.
Result<> check_parameters(const Route& route, const http::Request& request) {
  for (const auto& [name, value] : request.head().target.query) {
    if (name.empty() || std::ranges::find(route.parameters, name) != route.parameters.end()) continue;
    return Error{
        ErrorKind::invalid,
        fmt::format("unknown parameter \"{}\"; this route takes {}", name,
                    route.parameters.empty() ? "none" : fmt::to_string(fmt::join(route.parameters, ", ")))};
  }
  return {};
}

Result<> authorise(const Route& route, Call& call) {
  const access::Principal& principal = *call.principal;
  if (std::ranges::find(route.roles, principal.role) == route.roles.end()) {
    return Error{ErrorKind::forbidden, fmt::format("{} {} is not for the role {}", route.method, route.path,
                                                   name_of(principal.role))};
  }
  if (principal.role != access::Role::partner) return {};
  const auto partner = call.services.context.home.partner(principal.name);
  if (!partner) return Error{ErrorKind::forbidden, partner.error().message};
  call.partner = *partner;
  if (std::ranges::find(call.partner->transports, "http") != call.partner->transports.end()) return {};
  return Error{ErrorKind::forbidden,
               fmt::format("the partner {} may not use the transport \"http\"", principal.name)};
}

Answer refuse_stranger(Call call, bool gave_token) {
  const std::string_view reason = gave_token ? "the token is unknown or has been revoked"
                                             : "no token: send the header \"Authorization: Bearer TOKEN\"";
  co_await call.services.refusals.record({"", call.request.remote_address(), "authentication", reason});
  http::Response response = http::problem(401, reason);
  response.headers.push_back({"WWW-Authenticate", "Bearer"});
  co_return response;
}

Answer answer(const Route& route, Call call) {
  if (route.roles.empty()) co_return co_await route.answer(call);
  const std::string_view token = bearer_token(call.request);
  const auto principal = CO_TRY(call.services.tokens.authenticate(token));
  if (!principal) co_return co_await refuse_stranger(call, !token.empty());
  call.principal = principal.get();

  Result<> admitted = authorise(route, call);
  if (admitted) admitted = check_parameters(route, call.request);
  Result<http::Response> response = http::Response{};
  if (admitted) {
    response = co_await route.answer(call);
  } else {
    response = admitted.error();
  }
  const bool forbidden = !response && response.error().kind == ErrorKind::forbidden;
  if (forbidden || (!response && call.partner != nullptr && route.method == "POST")) {
    const std::string actor = principal->actor();
    co_await call.services.refusals.record({actor, call.request.remote_address(),
                                            forbidden ? "authorisation" : "intake",
                                            response.error().message});
  }
  co_return response;
}

/// A failure of ours is told in full to the operator, and not to the caller: it may name our files.
http::Response response_to(const Error& error) {
  if (error.kind != ErrorKind::unavailable) return http::problem(error);
  log::error("a request failed: {}", error.message);
  return http::problem(503, "the gateway cannot do this now, and its log says why; try again later");
}

Task<http::Response> dispatch(Services& services, const std::vector<Route>& routes, http::Request& request) {
  const http::Head& head = request.head();
  const std::string_view method = head.method == "HEAD" ? std::string_view{"GET"} : head.method;
  std::vector<std::string_view> allowed;
  for (const Route& route : routes) {
    const auto argument = match(route.path, head.target.path);
    if (argument && route.method != method) allowed.push_back(route.method);
    if (!argument || route.method != method) continue;
    auto response = co_await answer(route, {services, request, *argument});
    co_return response ? *std::move(response) : response_to(response.error());
  }
  if (allowed.empty()) {
    co_return http::problem(404, fmt::format("this port has no route /{}", fmt::join(head.target.path, "/")));
  }
  const std::string methods = fmt::to_string(fmt::join(allowed, ", "));
  http::Response response = http::problem(405, "this route takes " + methods);
  response.headers.push_back({"Allow", methods});
  co_return response;
}

Answer health(Call call) {
  if (!call.services.context.store.health())
    co_return http::problem(503, "the store has failed; the log says why");
  co_return http::json_response(200, R"({"status":"ready"})");
}

}  // namespace

http::Handler make_router(Services& services, std::vector<Route> routes) {
  return [&services, routes = std::move(routes)](http::Request& request) {
    return dispatch(services, routes, request);
  };
}

bool is_still_there(const Call& call) {
  const auto principal = call.services.tokens.authenticate(bearer_token(call.request));
  return principal && *principal && call.request.connected();
}

Route health_route() { return {"GET", "/healthz", {}, {}, health}; }

}  // namespace waybill::api
