#include <fmt/core.h>

#include "base/byte_source.hpp"
#include "commands/map_file.hpp"
#include "syntax/json/json.hpp"

namespace waybill::commands {
namespace {

struct Options {
  std::string map_path;
  std::string input_path;
};

Result<Exit> evaluate(const Options& options) {
  if (options.map_path == "-" && options.input_path == "-") {
    return Error{ErrorKind::invalid, "the map and its input cannot both come from standard input"};
  }
  const auto map = TRY(load_map(options.map_path));
  if (!map) return Exit::input_at_fault;

  document::Arena arena;
  const auto input =
      options.input_path.empty() ? document::Value{} : json::parse(TRY(read_file(options.input_path)), arena);
  if (!input) return report_fault(fmt::format("{}: {}", options.input_path, input.error().message));

  mapper::Evaluator evaluator;
  const auto result = evaluator.run(*map, *input, {});
  if (!result) return report_fault(result.error().message);
  if (result->exists()) fmt::print("{}\n", json::to_string(*result));
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  static Options options;
  map_commands(root)
      .subcommand("eval", "Print a map's result on one JSON value, or on none")
      .required("MAP", options.map_path, "A JSONata file")
      .option("JSON_FILE", options.input_path, "The input; - is standard input")
      .action([] { return evaluate(options); });
}};

}  // namespace
}  // namespace waybill::commands
