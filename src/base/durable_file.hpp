#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace waybill {

enum class Readers { owner, everyone };

/// Makes the file and its folders, and syncs it. A reader, even after a crash, sees all of it or none.
Result<> write_file(const std::filesystem::path& path, std::string_view content, Readers readers);

/// Makes the folder if it is missing, with those above it, so that it survives a crash.
Result<> make_folder(const std::filesystem::path& path, Readers readers);

/// Sorted, and without hidden files, such as editors leave. A missing folder has none.
Result<std::vector<std::filesystem::path>> files_in(const std::filesystem::path& folder,
                                                    std::string_view extension);

/// Removes the file, so that it stays removed after a crash.
Result<> remove_file(const std::filesystem::path& path);

}  // namespace waybill
