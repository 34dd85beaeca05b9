#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "api/router.hpp"
#include "pipeline/pipeline.hpp"
#include "transport/http/server.hpp"

namespace waybill::api {

struct GatewayOptions {
  std::filesystem::path home;
  /// These take the place of the home's.
  std::optional<std::uint16_t> partner_port;
  std::optional<std::uint16_t> api_port;
};

/// The whole running gateway over one home. Dropping it finishes the requests in hand and closes the store.
class Gateway {
 public:
  static Result<std::unique_ptr<Gateway>> start(const GatewayOptions& options, const Clock& clock);

  Gateway(const std::filesystem::path& folder, std::shared_ptr<const config::Home> home,
          std::unique_ptr<store::Store> store, const Clock& clock);
  ~Gateway();

 private:
  Result<> listen(std::string_view audience, http::Endpoint endpoint, std::optional<std::uint16_t> port,
                  std::vector<Route> routes);

  std::shared_ptr<const config::Home> home_;
  std::unique_ptr<store::Store> store_;
  pipeline::Context context_;
  access::Tokens tokens_;
  pipeline::Refusals refusals_{context_};
  integration::Applications applications_{*store_, context_.clock, home_->settings};
  Services services_{context_, tokens_, refusals_, applications_};
  std::unique_ptr<pipeline::Pipeline> pipeline_;
  http::Server server_;
};

}  // namespace waybill::api
