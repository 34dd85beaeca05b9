#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "commands/standards.hpp"
#include "commands/standards_table.hpp"
#include "config/home.hpp"
#include "standards/catalog.hpp"

namespace waybill::commands {
namespace {

using standards::Catalog;
using standards::Type;

struct Arguments {
  std::string home;
  std::string type;
};

Result<std::shared_ptr<const Catalog>> open_catalog(const std::string& home) {
  if (home.empty())
    return std::shared_ptr<const Catalog>{&standards::built_in_catalog(), [](const Catalog*) {}};
  TRY(config::check_is_home(home));
  return Catalog::over(standards_folder(home));
}

std::string in_capitals(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return text;
}

/// People most often have the id right, and the release wrong or left out.
Error unknown_type(const std::string& typed, const std::vector<std::string>& names) {
  constexpr std::size_t named_max = 6;
  const std::string id = '/' + in_capitals(typed.substr(typed.rfind('/') + 1));
  std::vector<std::string_view> same_id;
  for (const std::string& name : names) {
    if (in_capitals(name).ends_with(id)) same_id.push_back(name);
  }
  std::string hint = suggestion(
      typed, same_id.empty() ? std::vector<std::string_view>{names.begin(), names.end()} : same_id);
  if (hint.empty() && !same_id.empty()) {
    for (std::size_t at = 0; at < std::min(same_id.size(), named_max); ++at) {
      hint += fmt::format("{}\"{}\"", at == 0 ? "; did you mean " : " or ", same_id[at]);
    }
    hint += '?';
  }
  if (hint.empty()) hint = "; \"waybill standards list\" names those that there are";
  return {ErrorKind::not_found, fmt::format("there is no definition of {}{}", printable(typed), hint)};
}

Result<Exit> show(const Arguments& arguments) {
  const auto catalog = TRY(open_catalog(arguments.home));
  const Type* const type = TRY(catalog->find(arguments.type));
  if (type == nullptr) return unknown_type(arguments.type, TRY(catalog->names()));
  fmt::print("{}: {}\n", arguments.type, printable(type->subject()));
  fmt::print("{}", definition_table(*type));
  return Exit::fine;
}

/// A definition with a mistake is listed with it, and does not hide the others.
Result<Exit> list(const Arguments& arguments) {
  const auto catalog = TRY(open_catalog(arguments.home));
  Exit exit = Exit::fine;
  for (const std::string& name : TRY(catalog->names())) {
    const Result<const Type*> type = catalog->find(name);
    if (type && *type == nullptr) continue;
    if (!type) exit = Exit::input_at_fault;
    std::error_code unreadable;
    const bool own =
        !arguments.home.empty() && exists(standards_folder(arguments.home) / (name + ".def"), unreadable);
    fmt::print("{:<20}  {:<8}  {}\n", printable(name), own ? "home" : "built in",
               printable(type ? std::string{(*type)->subject()} : "error: " + type.error().message));
  }
  return exit;
}

const Registration registration{[](Command& root) {
  static Arguments arguments;
  const std::string home_help = "A home, whose own definitions then count too";
  standards_command(root)
      .subcommand("list", "Name the types that have a definition")
      .option("--home", arguments.home, home_help)
      .action([] { return list(arguments); });
  standards_command(root)
      .subcommand("show", "Print a definition, with the paths that maps use")
      .option("--home", arguments.home, home_help)
      .required("TYPE", arguments.type, "Such as x12/004010/850 or edifact/D96A/ORDERS")
      .action([] { return show(arguments); });
}};

}  // namespace
}  // namespace waybill::commands
