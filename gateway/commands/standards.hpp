#pragma once

#include <filesystem>

#include "commands/command_line.hpp"

namespace waybill::commands {

inline Command standards_command(Command& root) {
  return root.subcommand("standards", "List, show and import definitions of EDI types");
}

[[nodiscard]] inline std::filesystem::path standards_folder(const std::filesystem::path& home) {
  return home / "standards";
}

}  // namespace waybill::commands
