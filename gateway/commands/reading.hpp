// What the commands that read documents share: their options, and the reading itself.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "commands/command_line.hpp"
#include "translator/translation.hpp"

namespace waybill::config {
struct Home;
}

namespace waybill::commands {

struct ReadingOptions {
  std::string charset;
  std::optional<int> threads;
  std::string home;
  std::string partner;

  void add_to(Command& command);
};

/// One file, read to its end.
struct Reading {
  std::unique_ptr<ByteSource> source;
  std::unique_ptr<translator::Translation> translation;
};

/// What ReadingOptions ask for, made ready once for any number of files and threads.
class Reader {
 public:
  using Visit = std::function<Result<>(const translator::Transaction&)>;

  static Result<Reader> prepare(const ReadingOptions& options);

  /// For a command to add its own settings to.
  [[nodiscard]] translator::Options& options() { return options_; }
  [[nodiscard]] unsigned threads_max() const { return threads_max_; }

  /// What a map sees as $partner: absent without --partner.
  [[nodiscard]] document::Value partner() const { return partner_; }

  /// `path` may be "-".
  Result<Reading> read(const std::string& path) const;

  /// Prints the file's diagnostics to standard error. Then visits, in order and with its trees, each
  /// transaction that is accepted once all trailers are checked. An error from `visit` ends it.
  Result<Exit> for_each_accepted(const std::string& path, const Visit& visit) const;

 private:
  std::shared_ptr<const config::Home> home_;
  document::Value partner_;
  translator::Options options_;
  unsigned threads_max_ = 1;
};

/// The verdict's diagnostics like a compiler's, a line each. If `stream` is a terminal, each is followed by
/// its segment with the place marked.
[[nodiscard]] std::string diagnostic_lines(const std::string& path, const translator::Verdict& verdict,
                                           std::FILE* stream);

[[nodiscard]] inline Exit exit_for(const translator::Verdict& verdict) {
  return verdict.faulty ? Exit::input_at_fault : Exit::fine;
}

/// Writes to standard output. An error if nobody can read it any more.
Result<> print(std::string_view text);
void print_to_error(std::string_view text);

}  // namespace waybill::commands
