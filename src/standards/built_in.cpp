#include "standards/built_in.hpp"

#include <algorithm>

namespace waybill::standards {

std::optional<std::string_view> built_in_file(std::string_view path) {
  const EmbeddedFiles files = built_in_files();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  if (found == files.end()) return std::nullopt;
  return found->content;
}

}  // namespace waybill::standards
