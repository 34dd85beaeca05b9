#include "commands/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>

namespace waybill::commands {
namespace {

std::vector<void (*)(Command&)>& registrations() {
  static std::vector<void (*)(Command&)> all;
  return all;
}

int fail(std::string_view message) {
  std::fflush(stdout);
  fmt::print(stderr, "waybill: {}\n", message);
  return static_cast<int>(Exit::failure);
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help) {
  app_->require_subcommand(0, 1);
  const auto found = app_->get_subcommands([&](const CLI::App* app) { return app->get_name() == name; });
  return {found.empty() ? *app_->add_subcommand(name, help) : *found.front(), *chosen_};
}

Command& Command::required(const std::string& name, std::string& target, const std::string& help) {
  app_->add_option(name, target, help)->required();
  return *this;
}

Command& Command::required(const std::string& name, std::vector<std::string>& target,
                           const std::string& help) {
  app_->add_option(name, target, help)->required();
  return *this;
}

Command& Command::option(const std::string& name, std::string& target, const std::string& help) {
  app_->add_option(name, target, help);
  return *this;
}

Command& Command::option(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  app_->add_option(name, target, help)->allow_extra_args(!name.starts_with('-'));
  return *this;
}

Command& Command::option(const std::string& name, std::optional<int>& target, int lowest, int highest,
                         const std::string& help) {
  app_->add_option_function<int>(
          name, [&target](int value) { target = value; }, help)
      ->check(CLI::Range(lowest, highest));
  return *this;
}

Command& Command::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
  return *this;
}

void Command::action(Action run) {
  app_->callback([chosen = chosen_, run = std::move(run)] { *chosen = run; });
}

Registration::Registration(void (*add_commands)(Command&)) noexcept {
  registrations().push_back(add_commands);
}

int run_command_line(int argc, char** argv) {
  CLI::App app{"Waybill, an EDI and XML integration gateway", "waybill"};
  app.set_version_flag("--version", "waybill " WAYBILL_VERSION);
  Action chosen;
  Command root{app, chosen};
  for (const auto add_commands : registrations()) add_commands(root);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : static_cast<int>(Exit::failure);
  }
  if (!chosen) return fail(fmt::format("name a command\n\n{}", app.help()));

  const Result<Exit> outcome = chosen();
  if (!outcome) return fail(outcome.error().message);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) return fail("cannot write to standard output");
  return static_cast<int>(*outcome);
}

}  // namespace waybill::commands
