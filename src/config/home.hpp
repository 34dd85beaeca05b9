#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "config/partner.hpp"
#include "config/settings.hpp"

namespace waybill::config {

/// A home's settings and partners, with their maps and schemas loaded. It never changes.
struct Home {
  Settings settings;
  /// The definitions under standards/, and the built-in ones.
  std::shared_ptr<const standards::Catalog> catalog;
  std::map<std::string, Partner, std::less<>> partners;
  document::Arena arena;

  /// ErrorKind::not_found if it has no file.
  Result<const Partner*> partner(std::string_view name) const;
};

/// The error lists every mistake, a line each, with its file and line.
/// With `only_partner`, every other partner is left out, and so are its mistakes.
Result<std::shared_ptr<const Home>> load_home(const std::filesystem::path& folder,
                                              std::optional<std::string_view> only_partner = {});

/// Fails unless `folder` is a home, however many mistakes are in it.
Result<> check_is_home(const std::filesystem::path& folder);

[[nodiscard]] inline std::filesystem::path store_folder(const std::filesystem::path& home) {
  return home / "data" / "store";
}

}  // namespace waybill::config
