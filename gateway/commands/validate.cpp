#include <fmt/core.h>

#include <atomic>
#include <future>
#include <thread>

#include "commands/reading.hpp"
#include "syntax/json/json.hpp"

namespace waybill::commands {
namespace {

struct Arguments {
  ReadingOptions reading;
  std::vector<std::string> paths;
  bool json = false;
  bool envelope_only = false;
};

struct Checked {
  std::string text;
  Exit exit;
};

std::string to_json(const std::string& path, const translator::Verdict& verdict) {
  std::string line;
  json::Writer writer{line};
  writer.begin_object().member("file", std::string_view{path});
  writer.member("accepted", verdict.accepted)
      .member("rejected", verdict.rejected)
      .key("diagnostics")
      .begin_array();
  for (const document::Diagnostic& diagnostic : verdict.diagnostics) writer.value(diagnostic);
  writer.end_array().member_if_set("diagnostics_omitted", verdict.diagnostics_omitted).end_object();
  return line + '\n';
}

std::string to_text(const std::string& path, const translator::Verdict& verdict) {
  return fmt::format("{}{}: {} accepted, {} rejected\n", diagnostic_lines(path, verdict, stdout), path,
                     verdict.accepted, verdict.rejected);
}

Result<Checked> check(const Reader& reader, const std::string& path, bool json) {
  const Reading reading = TRY(reader.read(path));
  const translator::Verdict& verdict = reading.translation->verdict();
  return Checked{json ? to_json(path, verdict) : to_text(path, verdict), exit_for(verdict)};
}

/// A file that cannot be read does not keep the others from being checked.
Result<Exit> validate(const Arguments& arguments) {
  Reader reader = TRY(Reader::prepare(arguments.reading));
  reader.options().envelope_only = arguments.envelope_only;
  std::vector<std::promise<Result<Checked>>> results(arguments.paths.size());
  std::atomic<std::size_t> taken = 0;
  const auto check_next = [&] {
    const std::size_t index = taken++;
    if (index < results.size())
      results[index].set_value(check(reader, arguments.paths[index], arguments.json));
    return index < results.size();
  };
  std::vector<std::jthread> helpers(std::min<std::size_t>(reader.threads_max(), results.size()) - 1);
  for (std::jthread& helper : helpers) {
    helper = std::jthread{[&](const std::stop_token& stop) {
      while (!stop.stop_requested() && check_next()) {
      }
    }};
  }

  Exit worst = Exit::fine;
  for (auto& promise : results) {
    auto result = promise.get_future();
    while (result.wait_for(std::chrono::seconds{0}) != std::future_status::ready && check_next()) {
    }
    const Result<Checked> checked = result.get();
    if (checked) {
      TRY(print(checked->text));
    } else {
      print_to_error(fmt::format("waybill: {}\n", checked.error().message));
    }
    worst = std::max(worst, checked ? checked->exit : Exit::failure);
  }
  return worst;
}

const Registration registration{[](Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("validate", "Check X12, EDIFACT or XML files");
  arguments->reading.add_to(command);
  command.flag("--json", arguments->json, "Print a line of JSON for each file")
      .flag("--envelope-only", arguments->envelope_only, "Check only headers, trailers and control numbers")
      .required("FILE", arguments->paths, "A file, or - for standard input")
      .action([arguments] { return validate(*arguments); });
}};

}  // namespace
}  // namespace waybill::commands
