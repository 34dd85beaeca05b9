#include "commands/reading.hpp"
#include "syntax/json/json.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  ReadingOptions reading;
  std::string path;
};

Result<Exit> translate(const Arguments& arguments) {
  const Reader reader = TRY(Reader::prepare(arguments.reading));
  std::string line;
  return reader.for_each_accepted(arguments.path, [&](const translator::Transaction& transaction) {
    line.clear();
    json::Writer{line}.value(transaction.tree);
    line += '\n';
    return print(line);
  });
}

const Registration registration{[](Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("translate", "Print each accepted transaction as a line of JSON");
  arguments->reading.add_to(command);
  command.required("FILE", arguments->path, "A file, or - for standard input").action([arguments] {
    return translate(*arguments);
  });
}};

}  // namespace
}  // namespace waybill::commands
