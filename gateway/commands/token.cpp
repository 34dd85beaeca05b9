#include <fmt/format.h>

#include "access/tokens.hpp"
#include "base/text.hpp"
#include "commands/command_line.hpp"
#include "config/home.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  std::string home;
  std::string role;
  std::string name;
  std::vector<std::string> queues;
  std::string id;
};

Error wrong(std::string message) { return {ErrorKind::invalid, std::move(message)}; }

Result<access::Principal> principal_of(const Arguments& arguments) {
  const auto role = access::role_named(arguments.role);
  if (!role)
    return wrong(fmt::format("--role is partner, app, auditor or operator, not \"{}\"", arguments.role));
  if (!is_name(arguments.name)) return wrong(fmt::format("--name is {}", name_rule));
  if (!arguments.queues.empty() && role != access::Role::app)
    return wrong("--queue is only for the role app");

  const auto file = std::filesystem::path{arguments.home} / "partners" / (arguments.name + ".toml");
  if (std::error_code unreadable; role == access::Role::partner && !exists(file, unreadable)) {
    return wrong(fmt::format("unknown partner \"{}\": there is no {}", arguments.name, file.native()));
  }
  if (!arguments.queues.empty()) {
    const auto home = TRY(config::load_home(arguments.home, ""));
    for (const std::string& queue : arguments.queues) {
      if (!home->settings.queues.contains(queue))
        return wrong(fmt::format("gateway.toml has no [queues.{}]", queue));
    }
  }
  return access::Principal{*role, arguments.name, arguments.queues};
}

Result<Exit> create(const Arguments& arguments) {
  TRY(config::check_is_home(arguments.home));
  const access::Principal principal = TRY(principal_of(arguments));
  fmt::print("{}\n", TRY(access::Tokens{arguments.home}.create(principal, system_clock().now())));
  return Exit::fine;
}

Result<Exit> list(const Arguments& arguments) {
  TRY(config::check_is_home(arguments.home));
  for (const auto& [id, principal, created] : TRY(access::Tokens{arguments.home}.list())) {
    const std::string line = fmt::format("{}  {}  {:8}  {}  {}", id, created, name_of(principal.role),
                                         principal.name, fmt::join(principal.queues, ","));
    fmt::print("{}\n", trimmed(line));
  }
  return Exit::fine;
}

Result<Exit> revoke(const Arguments& arguments) {
  TRY(config::check_is_home(arguments.home));
  TRY(access::Tokens{arguments.home}.revoke(arguments.id));
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  static Arguments arguments;
  Command token = root.subcommand("token", "Manage bearer tokens; a running gateway sees changes at once");
  token.subcommand("create", "Print a new token; only its hash is kept")
      .required("--home", arguments.home, "The home")
      .required("--role", arguments.role, "partner, app, auditor or operator")
      .required("--name", arguments.name, "Who holds it; for a partner, the stem of its file")
      .option("--queue", arguments.queues, "A queue that the app may use; repeat it for more. All by default")
      .action([] { return create(arguments); });
  token.subcommand("list", "List the tokens: id, time made, role, name and queues")
      .required("--home", arguments.home, "The home")
      .action([] { return list(arguments); });
  token.subcommand("revoke", "Revoke a token")
      .required("--home", arguments.home, "The home")
      .required("ID", arguments.id, "Its id, from `waybill token list`")
      .action([] { return revoke(arguments); });
}};

}  // namespace
}  // namespace waybill::commands
