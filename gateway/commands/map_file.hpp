// What the `map` commands share.
#pragma once

#include <memory>
#include <string>

#include "commands/command_line.hpp"
#include "mapper/map.hpp"

namespace waybill::commands {

inline Command map_commands(Command& root) { return root.subcommand("map", "Try a JSONata map"); }

/// Prints why the user's map or data is at fault.
Exit report_fault(std::string_view message);

/// Null, once the reason has been printed, if there is a mistake in the map.
Result<std::shared_ptr<const mapper::Map>> load_map(const std::string& path, const std::string& input_path);

}  // namespace waybill::commands
