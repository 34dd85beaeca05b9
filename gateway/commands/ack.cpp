#include "commands/reading.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  ReadingOptions reading;
  std::string path;
};

Result<Exit> acknowledge(const Arguments& arguments) {
  const Reader reader = TRY(Reader::prepare(arguments.reading));
  const Reading reading = TRY(reader.read(arguments.path));
  const translator::Verdict& verdict = reading.translation->verdict();
  print_to_error(diagnostic_lines(arguments.path, verdict, stderr));
  std::uint32_t count = 0;
  const auto next_number = [&](const translator::InterchangeId&) { return ++count; };
  for (const auto& answer : TRY(reading.translation->acknowledge(next_number, system_clock().now()))) {
    TRY(print(answer.bytes));
    TRY(print("\n"));
  }
  return exit_for(verdict);
}

const Registration registration{[](Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("ack", "Print the TA1, 997, 999 or CONTRL that the server would send");
  arguments->reading.add_to(command);
  command.required("FILE", arguments->path, "A file, or - for standard input").action([arguments] {
    return acknowledge(*arguments);
  });
}};

}  // namespace
}  // namespace waybill::commands
