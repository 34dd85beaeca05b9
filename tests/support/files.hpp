#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace waybill::testing {

/// A path in the checkout, such as "samples/documents/order.x12".
std::filesystem::path project_path(std::string_view relative);

/// A path in the folder of outside material beside the checkout. Without it, the test skips itself.
std::optional<std::filesystem::path> shared_path(std::string_view relative);

std::string read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, std::string_view content);

/// `text` with the first `from` changed to `to`. Throws if there is none, so a test cannot miss its aim.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// A new folder that is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Writes a file inside the folder, and gives its path.
  std::string file(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace waybill::testing
