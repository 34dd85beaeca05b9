#include "base/byte_source.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <filesystem>

#include "base/descriptor.hpp"

namespace waybill {
namespace {

constexpr std::size_t piece_bytes = 256 * 1024;

class FileSource final : public ByteSource {
 public:
  FileSource(Descriptor file, std::string path, off_t start)
      : file_{std::move(file)}, path_{std::move(path)}, start_{start}, offset_{start} {}

  Result<std::string_view> next() override {
    const ssize_t count = ::pread(file_.number(), buffer_.get(), piece_bytes, offset_);
    if (count < 0) return system_error(path_);
    offset_ += count;
    return std::string_view{buffer_.get(), static_cast<std::size_t>(count)};
  }
  void rewind() override { offset_ = start_; }

 private:
  Descriptor file_;
  std::string path_;
  off_t start_;
  off_t offset_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(piece_bytes);
};

Result<Descriptor> spool(const Descriptor& pipe, const std::string& path) {
  std::error_code missing;
  std::string name = std::filesystem::temp_directory_path(missing) / "waybill-XXXXXX";
  if (missing) return Error{ErrorKind::unavailable, "no temporary folder: " + missing.message()};
  Descriptor copy{::mkostemp(name.data(), O_CLOEXEC)};
  if (!copy) return system_error(name);
  ::unlink(name.c_str());
  const auto buffer = std::make_unique_for_overwrite<char[]>(piece_bytes);
  while (const ssize_t count = ::read(pipe.number(), buffer.get(), piece_bytes)) {
    if (count < 0) return system_error(path);
    if (!copy.write({buffer.get(), static_cast<std::size_t>(count)})) return system_error(name);
  }
  return copy;
}

}  // namespace

Result<std::unique_ptr<ByteSource>> open_file(const std::string& path) {
  Descriptor file{path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) return system_error(path);
  if (!S_ISREG(status.st_mode)) return std::make_unique<FileSource>(TRY(spool(file, path)), path, 0);
  const off_t start = ::lseek(file.number(), 0, SEEK_CUR);
  return std::make_unique<FileSource>(std::move(file), path, start);
}

Result<std::string> read_all(ByteSource& source, std::size_t size_max_bytes) {
  std::string all;
  for (;;) {
    const std::string_view piece = TRY(source.next());
    if (piece.empty()) return all;
    if (piece.size() > size_max_bytes - all.size()) {
      return Error{ErrorKind::too_large, fmt::format("it is longer than {} bytes", size_max_bytes)};
    }
    all += piece;
  }
}

Result<std::string> read_file(const std::string& path) { return read_all(*TRY(open_file(path))); }

}  // namespace waybill
