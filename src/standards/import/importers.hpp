// A reader for each kind of source. Each picks its own files out of `files` by their content.
#pragma once

#include <span>

#include "standards/import/draft.hpp"

namespace waybill::standards::import {

using SourceFiles = std::span<const SourceFile>;

[[nodiscard]] bool is_un_message(const SourceFile& file);
[[nodiscard]] bool is_un_segment_directory(const SourceFile& file);
[[nodiscard]] bool is_un_code_list(const SourceFile& file);
Result<> import_un_directory(SourceFiles files, Choice& choice, Findings& findings);
/// The segments of `release`, such as "96A", with their composites and elements. `user` is what needs them.
Result<Dictionary> read_un_dictionary(SourceFiles files, std::string_view release, const SourceLine& user,
                                      Choice& choice);

[[nodiscard]] bool is_sef(const SourceFile& file);
Result<> import_sef(SourceFiles files, Choice& choice, Findings& findings);

[[nodiscard]] bool is_pyx12_file(const SourceFile& file);
/// The files that pyx12 keeps beside a map, and that the map needs.
[[nodiscard]] std::vector<std::filesystem::path> pyx12_companions(const SourceFile& file);
Result<> import_pyx12_maps(SourceFiles files, Choice& choice, Findings& findings);

}  // namespace waybill::standards::import
