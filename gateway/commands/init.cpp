#include <fmt/core.h>

#include "access/key_pair.hpp"
#include "base/durable_file.hpp"
#include "base/embedded.hpp"
#include "commands/command_line.hpp"
#include "standards/built_in.hpp"

namespace waybill::commands {

/// gateway/*.toml, maps/ and partners/, by their paths in the project.
EmbeddedFiles home_files();

namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::string folder;
  bool samples = false;
};

/// Where each built-in file goes. gateway.toml is last: until it is there, the folder is not a home.
std::vector<std::pair<fs::path, std::string_view>> files_for(bool samples) {
  std::vector<std::pair<fs::path, std::string_view>> files;
  std::string_view settings;
  for (const auto& [path, content] : home_files()) {
    if (path == (samples ? "samples/gateway.toml" : "gateway/gateway.toml")) settings = content;
    if (path.starts_with("maps/") || (samples && path.starts_with("partners/")))
      files.emplace_back(path, content);
  }
  for (const auto& [path, content] : standards::built_in_files()) {
    if (samples && path.starts_with("xml/"))
      files.emplace_back(fs::path{"schemas"} / path.substr(4), content);
  }
  files.emplace_back("gateway.toml", settings);
  return files;
}

Result<Exit> init(const Arguments& arguments) {
  const fs::path home = arguments.folder;
  const fs::path key = home / "keys" / "private-key.pem";
  const auto files = files_for(arguments.samples);
  const auto check_is_new = [&](const fs::path& path) -> Result<> {
    if (std::error_code unreadable; !fs::exists(path, unreadable)) return {};
    return Error{ErrorKind::conflict,
                 fmt::format("{} exists already, and init changes no file", path.native())};
  };
  TRY(check_is_new(home / "gateway.toml"));
  TRY(check_is_new(key));
  for (const auto& [path, content] : files) TRY(check_is_new(home / path));

  TRY(make_folder(home / "partners", Readers::everyone));
  TRY(make_folder(home / "data", Readers::owner));
  const access::KeyPair pair =
      TRY(access::make_key_pair(arguments.samples ? "Northwind" : "Waybill gateway"));
  TRY(write_file(key, pair.private_key_pem, Readers::owner));
  TRY(write_file(home / "keys" / "certificate.pem", pair.certificate_pem, Readers::everyone));
  for (const auto& [path, content] : files) TRY(write_file(home / path, content, Readers::everyone));

  fmt::print(
      "Made the home {0}. {1}\n  waybill token create --home {0} --role partner --name {2}\n"
      "  waybill serve --home {0}\n",
      home.native(), arguments.samples ? "Next:" : "Fill in gateway.toml, add a file to partners/, and then:",
      arguments.samples ? "acme" : "PARTNER");
  return Exit::fine;
}

const Registration registration{[](Command& root) {
  static Arguments arguments;
  root.subcommand("init", "Make a home: the folder with a gateway's settings, maps, keys and data")
      .flag("--samples", arguments.samples, "Set up as the company Northwind, with the partner acme")
      .required("DIR", arguments.folder, "The folder, which is made if need be")
      .action([] { return init(arguments); });
}};

}  // namespace
}  // namespace waybill::commands
