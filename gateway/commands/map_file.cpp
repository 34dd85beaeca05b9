#include "commands/map_file.hpp"

#include <fmt/core.h>

#include "base/byte_source.hpp"
#include "commands/reading.hpp"

namespace waybill::commands {

Exit report_fault(std::string_view message) {
  print_to_error(fmt::format("{}\n", message));
  return Exit::input_at_fault;
}

Result<std::shared_ptr<const mapper::Map>> load_map(const std::string& path, const std::string& input_path) {
  if (path == "-" && input_path == "-") {
    return Error{ErrorKind::invalid, "the map and its input cannot both come from standard input"};
  }
  auto map = mapper::Map::compile(TRY(read_file(path)), path);
  if (map) return map;
  report_fault(map.error().message);
  return nullptr;
}

}  // namespace waybill::commands
