#include "base/durable_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "base/descriptor.hpp"

namespace waybill {
namespace {

namespace fs = std::filesystem;

fs::path parent_of(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

Result<> sync_parent(const fs::path& path) {
  const Descriptor folder{::open(parent_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  if (!folder || ::fsync(folder.number()) != 0) return system_error(parent_of(path).native());
  return {};
}

}  // namespace

Result<> make_folder(const fs::path& path, Readers readers) {
  std::error_code missing;
  if (fs::is_directory(path, missing)) return {};
  if (parent_of(path) != path) TRY(make_folder(parent_of(path), Readers::everyone));
  if (::mkdir(path.c_str(), readers == Readers::owner ? 0700 : 0755) != 0) {
    const Error error = system_error(path.native());
    if (!fs::is_directory(path, missing)) return error;
  }
  return sync_parent(path);
}

Result<> write_file(const fs::path& path, std::string_view content, Readers readers) {
  TRY(make_folder(parent_of(path), readers));
  std::string draft = parent_of(path) / ".draft-XXXXXX";
  const Descriptor file{::mkostemp(draft.data(), O_CLOEXEC)};
  if (!file) return system_error(path.native());
  if (::fchmod(file.number(), readers == Readers::owner ? 0600 : 0644) != 0 || !file.write(content) ||
      ::fsync(file.number()) != 0 || ::rename(draft.c_str(), path.c_str()) != 0) {
    const Error error = system_error(path.native());
    ::unlink(draft.c_str());
    return error;
  }
  return sync_parent(path);
}

Result<std::vector<fs::path>> files_in(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}; entry != fs::directory_iterator{};
       entry.increment(error)) {
    const fs::path& file = entry->path();
    if (file.extension() == extension && !file.filename().native().starts_with('.')) files.push_back(file);
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return Error{ErrorKind::unavailable, folder.native() + ": " + error.message()};
  }
  std::ranges::sort(files);
  return files;
}

Result<> remove_file(const fs::path& path) {
  if (::unlink(path.c_str()) != 0) return system_error(path.native());
  return sync_parent(path);
}

}  // namespace waybill
