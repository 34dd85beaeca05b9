#include <fmt/core.h>

#include "commands/map_file.hpp"
#include "commands/reading.hpp"
#include "syntax/json/json.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  ReadingOptions reading;
  std::string map_path;
  std::string path;
};

/// Names the transaction as the translator's own diagnostics do.
Result<std::string> failure_line(const std::string& path, const translator::Transaction& transaction,
                                 const Error& error) {
  return fmt::format(
      "{}: {}", path,
      document::describe({.rule = "map-failed",
                          .message = error.message,
                          .offset_bytes = transaction.offset_bytes,
                          .transaction = transaction.ordinal,
                          .subject = TRY(translator::built_in_subject(transaction.type)).value_or("document"),
                          .key = std::string{transaction.key}}));
}

Result<Exit> run(const Arguments& arguments) {
  const Reader reader = TRY(Reader::prepare(arguments.reading));
  const auto map = TRY(load_map(arguments.map_path, arguments.path));
  if (!map) return Exit::input_at_fault;
  if (const auto names = map->check_names(); !names) {
    print_to_error(fmt::format("warning: the server would refuse this map:\n{}\n", names.error().message));
  }

  mapper::Evaluator evaluator;
  std::string line;
  Exit of_mapping = Exit::fine;
  const auto map_one = [&](const translator::Transaction& transaction) -> Result<> {
    const auto result = evaluator.run(*map, transaction.tree, {transaction.envelope, reader.partner()});
    if (!result) {
      of_mapping = report_fault(TRY(failure_line(arguments.path, transaction, result.error())));
      return {};
    }
    line.clear();
    json::Writer{line}.value(*result);
    return print(line += '\n');
  };
  const Exit of_reading = TRY(reader.for_each_accepted(arguments.path, map_one));
  return std::max(of_reading, of_mapping);
}

const Registration registration{[](Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      map_commands(root).subcommand("run", "Print a map's result for each accepted transaction");
  arguments->reading.add_to(command);
  command.required("MAP", arguments->map_path, "A JSONata file")
      .required("FILE", arguments->path, "A file, or - for standard input")
      .action([arguments] { return run(*arguments); });
}};

}  // namespace
}  // namespace waybill::commands
