#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "base/byte_source.hpp"

namespace waybill::testing {

namespace fs = std::filesystem;

fs::path project_path(std::string_view relative) { return fs::path{PROJECT_FOLDER} / relative; }

std::optional<fs::path> shared_path(std::string_view relative) {
  const fs::path path = project_path("../shared") / relative;
  return fs::exists(path) ? std::optional{path} : std::nullopt;
}

std::string read(const fs::path& path) {
  auto content = read_file(path);
  if (!content) throw std::runtime_error{content.error().message};
  return *std::move(content);
}

void write(const fs::path& path, std::string_view content) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream{path, std::ios::binary} << content << std::flush)) {
    throw std::runtime_error{"cannot write " + path.string()};
  }
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::runtime_error{"nothing to replace: " + std::string{from}};
  return text.replace(at, from.size(), to);
}

TemporaryFolder::TemporaryFolder() {
  std::string name = fs::temp_directory_path() / "waybill-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error{system_error(name).message};
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::file(std::string_view name, std::string_view content) const {
  write(path_ / name, content);
  return path_ / name;
}

}  // namespace waybill::testing
