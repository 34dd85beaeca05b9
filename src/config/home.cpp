#include "config/home.hpp"

#include <fmt/format.h>

#include "base/durable_file.hpp"
#include "base/text.hpp"
#include "standards/catalog.hpp"

namespace waybill::config {

namespace fs = std::filesystem;

Result<const Partner*> Home::partner(std::string_view name) const {
  if (const auto found = partners.find(name); found != partners.end()) return &found->second;
  return Error{ErrorKind::not_found,
               fmt::format("unknown partner \"{0}\": there was no partners/{0}.toml when the home was read, "
                           "which the gateway does only as it starts",
                           name)};
}

Result<> check_is_home(const fs::path& folder) {
  std::error_code unreadable;
  if (fs::exists(folder / "gateway.toml", unreadable) || unreadable) return {};
  return Error{
      ErrorKind::not_found,
      fmt::format("{} is not a home: it has no gateway.toml; `waybill init` makes one", folder.native())};
}

Result<std::shared_ptr<const Home>> load_home(const fs::path& folder,
                                              std::optional<std::string_view> only_partner) {
  TRY(check_is_home(folder));
  auto home = std::make_shared<Home>();
  home->catalog = standards::Catalog::over(folder / "standards");
  Mistakes mistakes;
  if (const auto file = Table::open(folder / "gateway.toml", mistakes)) home->settings = read_settings(*file);

  // Partners are checked against the settings, so a mistake there would show again in each of them.
  if (mistakes.empty()) {
    PartnerReader reader{folder, home->settings, *home->catalog, home->arena};
    for (const fs::path& path : TRY(files_in(folder / "partners", ".toml"))) {
      const std::string name = path.stem();
      if (only_partner && name != only_partner) continue;
      if (!is_name(name))
        mistakes.push_back(fmt::format("{}: a partner's name is {}", path.native(), name_rule));
      if (const auto file = Table::open(path, mistakes))
        home->partners.emplace(name, reader.read(*file, name));
    }
  }
  if (mistakes.empty()) return home;
  return Error{ErrorKind::invalid, fmt::format("the home has {} mistake{}:\n{}", mistakes.size(),
                                               mistakes.size() == 1 ? "" : "s", fmt::join(mistakes, "\n"))};
}

}  // namespace waybill::config
