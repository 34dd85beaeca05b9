#include <fmt/core.h>

#include "base/byte_source.hpp"
#include "commands/map_file.hpp"
#include "commands/reading.hpp"
#include "syntax/json/json.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  std::string map_path;
  std::string input_path;
};

Result<Exit> evaluate(const Arguments& arguments) {
  const auto map = TRY(load_map(arguments.map_path, arguments.input_path));
  if (!map) return Exit::input_at_fault;

  document::Arena arena;
  const auto input = arguments.input_path.empty() ? document::Value{}
                                                  : json::parse(TRY(read_file(arguments.input_path)), arena);
  if (!input) return report_fault(fmt::format("{}: {}", arguments.input_path, input.error().message));

  mapper::Evaluator evaluator;
  const auto result = evaluator.run(*map, *input, {});
  if (!result) return report_fault(result.error().message);
  if (result->exists()) TRY(print(json::to_string(*result) + '\n'));
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  map_commands(root)
      .subcommand("eval", "Print a map's result on one JSON value, or on none")
      .required("MAP", arguments->map_path, "A JSONata file")
      .option("JSON_FILE", arguments->input_path, "The input; - is standard input")
      .action([arguments] { return evaluate(*arguments); });
}};

}  // namespace
}  // namespace waybill::commands
