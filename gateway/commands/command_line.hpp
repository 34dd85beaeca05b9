// The command line. CLI11 stays behind this header, because it is slow to compile.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace CLI {
class App;
}

namespace waybill::commands {

enum class Exit { fine = 0, input_at_fault = 1, failure = 2 };

/// An error is printed after "waybill: " and ends the program with Exit::failure.
using Action = std::function<Result<Exit>()>;

/// A command or a group of commands. A name without dashes is positional. Targets must outlive the action.
class Command {
 public:
  Command(CLI::App& app, Action& chosen) : app_{&app}, chosen_{&chosen} {}

  /// Finds or makes a subcommand, so that several files can add to one group.
  Command subcommand(const std::string& name, const std::string& help);

  Command& required(const std::string& name, std::string& target, const std::string& help);
  Command& required(const std::string& name, std::vector<std::string>& target, const std::string& help);
  Command& option(const std::string& name, std::string& target, const std::string& help);
  Command& option(const std::string& name, std::vector<std::string>& target, const std::string& help);
  Command& option(const std::string& name, std::optional<int>& target, int lowest, int highest,
                  const std::string& help);
  Command& flag(const std::string& name, bool& target, const std::string& help);
  void action(Action run);

 private:
  CLI::App* app_;
  Action* chosen_;
};

/// Each file of commands defines one of these at namespace scope.
struct Registration {
  explicit Registration(void (*add_commands)(Command& root)) noexcept;
};

int run_command_line(int argc, char** argv);

}  // namespace waybill::commands
