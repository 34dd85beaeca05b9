#include <csignal>

#include "api/gateway.hpp"
#include "base/log.hpp"
#include "commands/command_line.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  std::string home;
  std::optional<int> partner_port;
  std::optional<int> api_port;
  std::optional<int> amqp_port;
  std::string store;
};

Result<Exit> serve(const Arguments& arguments) {
  if (!arguments.store.empty()) {
    return Error{ErrorKind::invalid,
                 "--store: this release has only the embedded store, in the home's data/"};
  }
  if (arguments.amqp_port)
    log::warning("--amqp-port: this release has no AMQP listener, so nothing listens there");

  // Blocked before any thread starts, so that only the wait below takes them.
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGTERM);
  sigaddset(&endings, SIGINT);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  std::signal(SIGPIPE, SIG_IGN);

  auto gateway =
      TRY(api::Gateway::start({arguments.home, arguments.partner_port, arguments.api_port}, system_clock()));
  int signal = 0;
  sigwait(&endings, &signal);
  log::info("stopping");
  gateway.reset();
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  static Arguments arguments;
  root.subcommand("serve", "Run the gateway until SIGTERM or SIGINT")
      .required("--home", arguments.home, "The home, as `waybill init` made it")
      .option("--partner-port", arguments.partner_port, 0, UINT16_MAX,
              "The port for partners; 0 takes a free one")
      .option("--api-port", arguments.api_port, 0, UINT16_MAX, "The port for applications and auditors")
      .option("--amqp-port", arguments.amqp_port, 0, UINT16_MAX,
              "Reserved: this release has no AMQP listener")
      .option("--store", arguments.store, "Reserved: this release has only the embedded store")
      .action([] { return serve(arguments); });
}};

}  // namespace
}  // namespace waybill::commands
