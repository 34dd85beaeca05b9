#include <fmt/core.h>

#include "base/text.hpp"
#include "commands/command_line.hpp"
#include "config/home.hpp"
#include "repository/journal.hpp"
#include "store/rocks_store.hpp"

namespace waybill::commands {
namespace {

Result<Exit> verify(const std::string& home) {
  TRY(config::check_is_home(home));
  if (std::error_code unreadable; !exists(config::store_folder(home), unreadable)) {
    return Error{ErrorKind::not_found,
                 fmt::format("there is no store in {}", config::store_folder(home).native())};
  }
  const auto store = TRY(store::open_rocks_store({config::store_folder(home)}));
  const repository::Audit audit = TRY(repository::verify_journal(
      *store, [](std::string_view fault) { fmt::print("{}\n", printable(fault)); }));
  fmt::print("{} events sealed, {} waiting to be sealed, {} stored documents, {} faults\nroot {}\n",
             audit.sealed, audit.unsealed, audit.documents, audit.faults, audit.root);
  return audit.faults == 0 ? Exit::fine : Exit::input_at_fault;
}

const Registration registration{[](Command& root) {
  static std::string home;
  root.subcommand("audit", "Check the audit trail")
      .subcommand("verify",
                  "With the gateway stopped, check the journal, and every stored document against it")
      .required("--home", home, "The home")
      .action([] { return verify(home); });
}};

}  // namespace
}  // namespace waybill::commands
