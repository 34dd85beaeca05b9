#include <fmt/core.h>

#include <cstdio>
#include <map>

#include "commands/command_line.hpp"
#include "commands/standards.hpp"
#include "config/home.hpp"
#include "standards/import/import.hpp"

namespace waybill::commands {
namespace {

namespace import = standards::import;

struct Arguments {
  std::string home;
  std::vector<std::string> sources;
  import::Options options;
  bool replace = false;
};

/// Prints `names` under a heading, a release at a time.
void print_types(std::string_view heading, const std::vector<std::string>& names) {
  constexpr std::size_t line_max_bytes = 100;
  if (names.empty()) return;
  fmt::print("{} {} definition{}", heading, names.size(), names.size() == 1 ? "" : "s");
  std::string_view release;
  std::size_t column = 0;
  for (const std::string_view name : names) {
    const std::size_t slash = name.rfind('/');
    if (std::exchange(release, name.substr(0, slash)) != name.substr(0, slash)) {
      fmt::print("\n  {}:", release);
      column = release.size();
    } else if (column > line_max_bytes) {
      fmt::print("\n   ");
      column = 0;
    }
    fmt::print(" {}", name.substr(slash + 1));
    column += name.size() - slash;
  }
  fmt::print("\n");
}

Result<Exit> run(const Arguments& arguments) {
  TRY(config::check_is_home(arguments.home));
  const Result<import::Conversion> conversion = import::convert(arguments.sources, arguments.options);
  if (!conversion) {
    const ErrorKind kind = conversion.error().kind;
    if (kind != ErrorKind::invalid && kind != ErrorKind::too_large) return conversion.error();
    fmt::print(stderr, "waybill: {}\n", conversion.error().message);
    return Exit::input_at_fault;
  }
  const std::filesystem::path folder = standards_folder(arguments.home);
  const import::Installation done = TRY(import::install(
      *conversion, folder, arguments.replace ? import::Existing::replace : import::Existing::keep));
  print_types("Wrote", done.written);
  print_types("Replaced", done.replaced);
  print_types("Already had", done.unchanged);
  print_types("Kept the built-in form of", done.built_in);
  for (const std::string& note : done.notes) fmt::print("{}\n", note);
  if (!done.written.empty() || !done.replaced.empty()) {
    fmt::print("The files are under {}. Their sources' licences apply: do not redistribute them.\n",
               folder.native());
  }
  if (!done.replaced.empty()) fmt::print("Restart a running gateway for it to read the replaced ones.\n");
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  static Arguments arguments;
  standards_command(root)
      .subcommand("import", "Write definitions into a home from a UN/EDIFACT directory, SEF or pyx12's maps")
      .required("--home", arguments.home, "The home")
      .option("--without", arguments.options.without, "Leave out these types, such as GOVCBR")
      .option("--codes", arguments.options.codes,
              "Enforce the source's code lists for these elements, such as 3035,2005, or all")
      .flag("--replace", arguments.replace, "Overwrite definitions of the home's that differ")
      .required("SOURCE", arguments.sources, "A file, a folder or a zip archive")
      .action([] { return run(arguments); });
}};

}  // namespace
}  // namespace waybill::commands
