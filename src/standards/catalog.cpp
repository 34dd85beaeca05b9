#include "standards/catalog.hpp"

#include <algorithm>
#include <filesystem>

#include "base/byte_source.hpp"
#include "standards/built_in.hpp"
#include "standards/compiler.hpp"

namespace waybill::standards {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> read_built_in(std::string_view path) {
  return std::optional<std::string>{built_in_file(path)};
}

std::vector<std::string> list_built_in() {
  std::vector<std::string> paths;
  for (const EmbeddedFile& file : built_in_files()) paths.emplace_back(file.path);
  return paths;
}

Result<std::optional<std::string>> read_under(const fs::path& folder, std::string_view path) {
  if (path.starts_with('/') || path.find("..") != std::string_view::npos) return std::nullopt;
  const fs::path file = folder / path;
  std::error_code error;
  // One that is there but cannot be read must not give way to the built-in one.
  if (fs::status(file, error).type() == fs::file_type::not_found) return read_built_in(path);
  return TRY(read_file(file));
}

Result<std::vector<std::string>> list_under(const fs::path& folder) {
  std::vector<std::string> paths = list_built_in();
  std::error_code error;
  for (fs::recursive_directory_iterator entry{folder, fs::directory_options::follow_directory_symlink, error};
       !error && entry != fs::recursive_directory_iterator{}; entry.increment(error)) {
    paths.push_back(entry->path().lexically_relative(folder));
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return Error{ErrorKind::unavailable, folder.native() + ": " + error.message()};
  }
  return paths;
}

bool is_type_file(std::string_view path) {
  return (path.starts_with("x12/") || path.starts_with("edifact/")) && path.ends_with(".def") &&
         std::ranges::count(path, '/') == 2 && path.find("/.") == std::string_view::npos &&
         !path.ends_with("/elements.def") && !path.ends_with("/segments.def");
}

}  // namespace

std::shared_ptr<const Catalog> Catalog::over(const std::string& folder) {
  return std::make_shared<const Catalog>([folder](std::string_view path) { return read_under(folder, path); },
                                         [folder] { return list_under(folder); });
}

Result<const Type*> Catalog::find(std::string_view name) const { return TRY(share(name)).get(); }

Result<std::shared_ptr<const Type>> Catalog::share(std::string_view name) const {
  const std::scoped_lock lock{mutex_};
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  // A miss is not remembered: partners choose the names, and could fill the table.
  Result<std::shared_ptr<const Type>> type = Compiler::compile(read_, name, nullptr);
  if (!type && type.error().kind == ErrorKind::not_found) return nullptr;
  return types_.emplace(name, TRY(std::move(type))).first->second;
}

Result<std::shared_ptr<const Type>> Catalog::with_guide(std::string_view type_name,
                                                        std::string_view guide_text,
                                                        std::string_view file_name) const {
  const GuideFile guide{file_name, guide_text};
  return Compiler::compile(read_, type_name, &guide);
}

Result<std::vector<std::string>> Catalog::names() const {
  std::vector<std::string> all;
  if (!list_) return all;
  for (const std::string& path : TRY(list_())) {
    if (is_type_file(path)) all.push_back(path.substr(0, path.rfind('.')));
  }
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

const Catalog& built_in_catalog() {
  static const Catalog catalog{read_built_in, list_built_in};
  return catalog;
}

}  // namespace waybill::standards
