#pragma once

#include <string_view>
#include <vector>

#include "access/tokens.hpp"
#include "integration/applications.hpp"
#include "pipeline/context.hpp"
#include "pipeline/refusals.hpp"
#include "transport/http/message.hpp"

namespace waybill::api {

/// What routes work with. All of it outlives the server.
struct Services {
  pipeline::Context context;
  access::Tokens& tokens;
  pipeline::Refusals& refusals;
  integration::Applications& applications;
};

/// One request that has passed its route's check of rights.
struct Call {
  Services& services;
  http::Request& request;
  std::string_view argument;           // The path's segment where the route has '*'.
  const access::Principal* principal;  // Null only on a route that is open to all.
  const config::Partner* partner;      // Set for a partner's token.
};

/// Whether the caller is still connected and its token still good, as after a long wait.
[[nodiscard]] bool is_still_there(const Call& call);

using Answer = Task<Result<http::Response>>;

struct Route {
  std::string_view method;
  std::string_view path;
  std::vector<access::Role> roles;           // Empty means open to all.
  std::vector<std::string_view> parameters;  // Any other in the query is an error.
  Answer (*answer)(Call call);
};

/// Finds the route, authenticates, checks the role, and turns errors into problem documents.
/// Whoever is turned away for want of rights is recorded as a refusal.
[[nodiscard]] http::Handler make_router(Services& services, std::vector<Route> routes);

[[nodiscard]] std::vector<Route> partner_routes();
[[nodiscard]] std::vector<Route> queue_routes();
[[nodiscard]] std::vector<Route> audit_routes();
[[nodiscard]] Route health_route();

}  // namespace waybill::api
