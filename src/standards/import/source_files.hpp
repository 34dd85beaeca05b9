// The files that an import reads, and the plain text in them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace waybill::standards::import {

struct SourceFile {
  /// For messages, as in "d96a.zip/TRMD.ZIP/ORDERS_D.96A". Part of it may be an archive's, so it is no path.
  std::string name;
  std::string bytes;
  /// Where it lies. Empty for a member of an archive.
  std::filesystem::path path;
};

/// Bounds on one source, with all that is unpacked from it. A UN directory takes a tenth of each.
inline constexpr std::size_t source_max_bytes = std::size_t{256} << 20;
inline constexpr std::size_t source_files_max = 10'000;
inline constexpr int archive_depth_max = 4;

/// The file `source`, or those at any depth of that folder, with each zip archive replaced by its members.
Result<std::vector<SourceFile>> read_source(const std::filesystem::path& source);

/// A line of a source file, without the blanks around it.
struct SourceLine {
  std::string_view file;
  std::size_t number = 0;
  std::size_t indent = 0;
  std::string_view text;

  [[nodiscard]] Error error(std::string_view message) const;
};

/// Blank ones too. They are views of `file`.
Result<std::vector<SourceLine>> lines_of(const SourceFile& file);

/// Takes the text up to `separator`, and the separator, from the front of `text`.
std::string_view take_field(std::string_view& text, char separator);
/// Takes a word, and the blanks after it, from the front of `text`.
std::string_view take_word(std::string_view& text);
/// Takes the longest run of `letters` from the front of `text`.
std::string_view take_run(std::string_view& text, std::string_view letters);

inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
inline constexpr std::string_view capitals_and_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Whether `text` has from `size_min` to `size_max` characters, all of them among `letters`.
[[nodiscard]] bool is_run(std::string_view text, std::string_view letters, std::size_t size_min,
                          std::size_t size_max);

/// The start of `text`, in quotes and safe to print.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace waybill::standards::import
