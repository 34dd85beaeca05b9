#include <fmt/core.h>

#include <algorithm>

#include "base/byte_source.hpp"
#include "base/durable_file.hpp"
#include "standards/built_in.hpp"
#include "standards/catalog.hpp"
#include "standards/import/import.hpp"

namespace waybill::standards::import {
namespace {

namespace fs = std::filesystem;

/// A partner's file need not list an acknowledgement, so one under a guide's name would take the place of
/// ours.
bool is_built_in(const std::string& name) {
  const bool acknowledgement = name.starts_with("x12/") && (name.ends_with("/997") || name.ends_with("/999"));
  const std::string in_release =
      name.substr(0, std::string_view{"x12/005010"}.size()) + name.substr(name.rfind('/'));
  return built_in_file(name + ".def") || (acknowledgement && built_in_file(in_release + ".def"));
}

/// Compiles it as the gateway will: beside the home's own files and the built-in ones.
Result<> check_compiles(const Definition& definition, const fs::path& folder) {
  const Catalog catalog{[&](std::string_view path) -> Result<std::optional<std::string>> {
    if (path == definition.name + ".def") return definition.text;
    if (std::error_code unreadable; fs::exists(folder / path, unreadable))
      return TRY(read_file(folder / path));
    return std::optional<std::string>{built_in_file(path)};
  }};
  const Result<const Type*> type = catalog.find(definition.name);
  if (type) return {};
  return Error{ErrorKind::invalid, fmt::format("{}: its definition does not compile: {}", definition.origin,
                                               type.error().message)};
}

/// Files that are written under hidden names, and get their own only once all are written.
class Staging {
 public:
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  ~Staging() {
    std::error_code ignored;
    for (const fs::path& file : files_) fs::remove(hidden(file), ignored);
    for (; !new_folders_.empty(); new_folders_.pop_back()) fs::remove(new_folders_.back(), ignored);
  }

  Result<> add(const fs::path& file, std::string_view text) {
    note_if_new(file.parent_path());
    files_.push_back(file);
    return write_file(hidden(file), text, Readers::everyone);
  }

  Result<> commit() {
    for (; !files_.empty(); files_.pop_back()) {
      if (std::rename(hidden(files_.back()).c_str(), files_.back().c_str()) != 0)
        return system_error(files_.back().native());
    }
    new_folders_.clear();
    return {};
  }

 private:
  static fs::path hidden(const fs::path& file) {
    return file.parent_path() / ('.' + file.filename().native() + ".import");
  }

  void note_if_new(const fs::path& folder) {
    if (std::error_code unreadable; folder.empty() || fs::exists(fs::symlink_status(folder, unreadable)))
      return;
    note_if_new(folder.parent_path());
    new_folders_.push_back(folder);
  }

  std::vector<fs::path> files_;
  std::vector<fs::path> new_folders_;
};

/// One definition of each name that is ours to write.
std::vector<const Definition*> choose(const std::vector<Definition>& all, Installation& done) {
  std::vector<const Definition*> chosen;
  for (auto first = all.begin(); first != all.end();) {
    const auto last =
        std::find_if(first, all.end(), [&](const Definition& next) { return next.name != first->name; });
    const auto rival =
        std::find_if(first, last, [&](const Definition& next) { return next.text != first->text; });
    if (is_built_in(first->name)) {
      done.built_in.push_back(first->name);
    } else if (rival != last) {
      done.notes.push_back(
          fmt::format("Left out {}, on which {} and {} differ. Import the one that you want by itself.",
                      first->name, first->origin, rival->origin));
    } else {
      chosen.push_back(&*first);
    }
    first = last;
  }
  return chosen;
}

}  // namespace

Result<Installation> install(const Conversion& conversion, const fs::path& folder, Existing existing) {
  Installation done{.notes = conversion.notes};
  std::vector<const Definition*> due;
  std::string in_the_way;
  for (const Definition* const definition : choose(conversion.definitions, done)) {
    TRY(check_compiles(*definition, folder));
    const fs::path file = folder / (definition->name + ".def");
    if (std::error_code unreadable; !fs::exists(file, unreadable)) {
      done.written.push_back(definition->name);
    } else if (TRY(read_file(file)) == definition->text) {
      done.unchanged.push_back(definition->name);
      continue;
    } else {
      done.replaced.push_back(definition->name);
      in_the_way += "\n  " + file.native();
    }
    due.push_back(definition);
  }
  if (existing == Existing::keep && !in_the_way.empty()) {
    return Error{
        ErrorKind::conflict,
        "nothing was imported, because it would change these files; --replace allows that:" + in_the_way};
  }
  Staging staging;
  for (const Definition* const definition : due)
    TRY(staging.add(folder / (definition->name + ".def"), definition->text));
  TRY(staging.commit());
  return done;
}

}  // namespace waybill::standards::import
