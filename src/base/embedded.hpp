#pragma once

#include <span>
#include <string_view>

namespace waybill {

/// A file that waybill_embed() built into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view content;
};

using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace waybill
