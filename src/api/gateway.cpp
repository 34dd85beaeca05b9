#include "api/gateway.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "base/log.hpp"
#include "integration/declared_queues.hpp"
#include "store/rocks_store.hpp"

namespace waybill::api {
namespace {

/// A flood of connections must never leave the store without a descriptor for its next file.
http::ServerOptions server_options() {
  constexpr rlim_t kept_for_the_store = 768;
  rlimit descriptors{};
  ::getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
  const rlim_t spare = descriptors.rlim_cur - std::min(descriptors.rlim_cur, kept_for_the_store);
  return {.threads = std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U),
          .connections_max = std::clamp<rlim_t>(spare / 2, 16, 4096)};
}

}  // namespace

Result<std::unique_ptr<Gateway>> Gateway::start(const GatewayOptions& options, const Clock& clock) {
  const auto home = TRY(config::load_home(options.home));
  auto store = TRY(store::open_rocks_store({config::store_folder(options.home), &clock}));
  TRY(integration::declare_queues(*store, home->settings));
  auto gateway = std::make_unique<Gateway>(options.home, home, std::move(store), clock);
  gateway->pipeline_ = TRY(pipeline::Pipeline::start(gateway->context_));

  // The API port comes last, since its /healthz says that everything is ready.
  std::vector<Route> api_routes = queue_routes();
  std::ranges::move(audit_routes(), std::back_inserter(api_routes));
  TRY(gateway->listen("partners", home->settings.partner_endpoint, options.partner_port, partner_routes()));
  TRY(gateway->listen("the API", home->settings.api_endpoint, options.api_port, std::move(api_routes)));
  return gateway;
}

Gateway::Gateway(const std::filesystem::path& folder, std::shared_ptr<const config::Home> home,
                 std::unique_ptr<store::Store> store, const Clock& clock)
    : home_{std::move(home)},
      store_{std::move(store)},
      context_{*store_, clock, *home_},
      tokens_{folder},
      server_{server_options()} {}

Gateway::~Gateway() { applications_.stop_waiting(); }

Result<> Gateway::listen(std::string_view audience, http::Endpoint endpoint,
                         std::optional<std::uint16_t> port, std::vector<Route> routes) {
  endpoint.port = port.value_or(endpoint.port);
  routes.push_back(health_route());
  const std::uint16_t bound = TRY(server_.listen(endpoint, make_router(services_, std::move(routes))));
  const bool is_v6 = endpoint.address.find(':') != std::string::npos;
  log::info("serving {} at http://{}:{}", audience, is_v6 ? '[' + endpoint.address + ']' : endpoint.address,
            bound);
  if (!http::is_loopback(endpoint.address)) {
    log::warning("{} is not loopback and has no TLS: keep it behind a proxy that has", endpoint.address);
  }
  return {};
}

}  // namespace waybill::api
