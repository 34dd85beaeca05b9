#include "commands/reading.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <thread>

#include "config/home.hpp"

namespace waybill::commands {

void ReadingOptions::add_to(Command& command) {
  command.option("--charset", charset, "The character set of the input, such as ISO-8859-1 or IBM037")
      .option("--threads", threads, 1, 1024, "Use at most this many threads; by default, one per core")
      .option("--home", home, "A home, whose own definitions are then used too")
      .option("--partner", partner, "Check as the gateway would for this partner of the home");
}

Result<Reader> Reader::prepare(const ReadingOptions& options) {
  TRY(translator::check_charset(options.charset));
  Reader reader;
  reader.options_.charset = options.charset;
  reader.threads_max_ =
      options.threads ? *options.threads : std::max(1U, std::thread::hardware_concurrency());
  if (options.home.empty() && !options.partner.empty())
    return Error{ErrorKind::invalid, "--partner needs --home"};
  if (options.home.empty()) return reader;
  reader.home_ = TRY(config::load_home(options.home, options.partner));
  reader.options_.catalog = reader.home_->catalog.get();
  if (options.partner.empty()) return reader;
  const config::Partner& partner = *TRY(reader.home_->partner(options.partner));
  reader.options_.profile = &partner.profile;
  reader.partner_ = partner.tree;
  return reader;
}

Result<Reading> Reader::read(const std::string& path) const {
  Reading reading{.source = TRY(open_file(path))};
  reading.translation = TRY(translator::translate(*reading.source, options_));
  TRY(translator::read_to_end(*reading.translation));
  return reading;
}

Result<Exit> Reader::for_each_accepted(const std::string& path, const Visit& visit) const {
  Reading reading = TRY(read(path));
  const translator::Verdict verdict = reading.translation->verdict();
  print_to_error(diagnostic_lines(path, verdict, stderr));
  if (verdict.accepted == 0) return exit_for(verdict);

  translator::Options again = options_;
  again.trees = true;
  again.accepted_before = verdict.rejected == 0;
  again.seen_before = nullptr;
  reading.translation = TRY(translator::translate(*reading.source, std::move(again)));
  while (const translator::Transaction* const transaction = TRY(reading.translation->next())) {
    if (translator::is_rejected(verdict.rejections, transaction->ordinal)) continue;
    if (!transaction->sound || transaction->ordinal > verdict.accepted + verdict.rejected) {
      return Error{ErrorKind::unavailable, fmt::format("{} changed while it was read", path)};
    }
    TRY(visit(*transaction));
  }
  return exit_for(verdict);
}

std::string diagnostic_lines(const std::string& path, const translator::Verdict& verdict, std::FILE* stream) {
  std::string lines;
  for (const document::Diagnostic& diagnostic : verdict.diagnostics) {
    lines += fmt::format("{}: {}\n", path, describe(diagnostic));
    if (::isatty(::fileno(stream)) != 0) lines += diagnostic.marked;
  }
  if (verdict.diagnostics_omitted != 0) {
    lines += fmt::format("{}: {} more diagnostics are not shown\n", path, verdict.diagnostics_omitted);
  }
  return lines;
}

Result<> print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size()) return {};
  return system_error("standard output");
}

void print_to_error(std::string_view text) {
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace waybill::commands
