#include "standards/import/source_files.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/byte_source.hpp"
#include "base/text.hpp"
#include "standards/source.hpp"

namespace waybill::standards::import {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t lines_max = 1'000'000;

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using Member = std::unique_ptr<zip_file_t, decltype(&zip_fclose)>;

Error cannot_unpack(std::string_view name, std::string_view cause) {
  return {ErrorKind::invalid, fmt::format("{}: cannot unpack it: {}", name, cause)};
}

Result<Archive> open_archive(const SourceFile& file) {
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* const source = zip_source_buffer_create(file.bytes.data(), file.bytes.size(), 0, &error);
  Archive archive{source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, &error),
                  zip_discard};
  const std::string cause = zip_error_strerror(&error);
  zip_error_fini(&error);
  if (archive) return archive;
  zip_source_free(source);
  return cannot_unpack(file.name, cause);
}

class Gatherer {
 public:
  Result<> add_folder(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{folder, error}; entry != end(entry); entry.increment(error)) {
      TRY(count_file(folder.native()));
      if (entry->path().filename().native().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (std::error_code dangling; entry->is_regular_file(dangling)) {
        paths.push_back(entry->path());
      }
    }
    if (error) return Error{ErrorKind::unavailable, fmt::format("{}: {}", folder.native(), error.message())};
    std::ranges::sort(paths);
    for (const fs::path& path : paths) TRY(add_file(path));
    return {};
  }

  Result<> add_file(const fs::path& path) {
    SourceFile file{.name = printable(path.native()), .path = path};
    const auto source = TRY(open_file(path));
    for (auto piece = TRY(source->next()); !piece.empty(); piece = TRY(source->next()))
      TRY(append(file, piece));
    return add(std::move(file), 0);
  }

  std::vector<SourceFile> finish() { return std::move(files_); }

 private:
  Result<> add(SourceFile file, int depth) {
    if (!file.bytes.starts_with("PK\3\4")) {
      files_.push_back(std::move(file));
      return {};
    }
    if (depth == archive_depth_max) {
      return Error{ErrorKind::too_large,
                   fmt::format("{}: archives are nested more than {} deep", file.name, archive_depth_max)};
    }
    const Archive archive = TRY(open_archive(file));
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
      TRY(count_file(file.name));
      TRY(add(TRY(unpack(*archive, index, file.name)), depth + 1));
    }
    return {};
  }

  /// The size that an archive states is not trusted: bytes are counted as they come.
  Result<SourceFile> unpack(zip_t& archive, zip_uint64_t index, std::string_view archive_name) {
    const char* const stated = zip_get_name(&archive, index, ZIP_FL_ENC_GUESS);
    const std::string_view name = stated == nullptr ? "?" : stated;
    SourceFile file{.name = fmt::format("{}/{}", archive_name, printable(name.substr(0, 200)))};
    const Member member{zip_fopen_index(&archive, index, 0), zip_fclose};
    if (!member) return cannot_unpack(file.name, zip_strerror(&archive));
    std::array<char, 1 << 16> piece;
    while (const zip_int64_t size = zip_fread(member.get(), piece.data(), piece.size())) {
      if (size < 0) return cannot_unpack(file.name, zip_file_strerror(member.get()));
      TRY(append(file, {piece.data(), static_cast<std::size_t>(size)}));
    }
    return file;
  }

  Result<> append(SourceFile& file, std::string_view piece) {
    size_bytes_ += piece.size();
    if (size_bytes_ > source_max_bytes) {
      return Error{ErrorKind::too_large,
                   fmt::format("{}: the source holds more than {} MB", file.name, source_max_bytes >> 20)};
    }
    file.bytes += piece;
    return {};
  }

  Result<> count_file(std::string_view holder) {
    if (++file_count_ <= source_files_max) return {};
    return Error{ErrorKind::too_large,
                 fmt::format("{}: the source holds more than {} files", holder, source_files_max)};
  }

  std::vector<SourceFile> files_;
  std::size_t size_bytes_ = 0;
  std::size_t file_count_ = 0;
};

}  // namespace

Result<std::vector<SourceFile>> read_source(const fs::path& source) {
  Gatherer gatherer;
  std::error_code missing;
  TRY(fs::is_directory(source, missing) ? gatherer.add_folder(source) : gatherer.add_file(source));
  return gatherer.finish();
}

Error SourceLine::error(std::string_view message) const {
  return {ErrorKind::invalid, fmt::format("{}:{}: {}", file, number, message)};
}

Result<std::vector<SourceLine>> lines_of(const SourceFile& file) {
  std::string_view rest = file.bytes;
  take(rest, utf8_bom);
  // DOS ends a text file with Ctrl-Z.
  rest = rest.substr(0, rest.find_last_not_of('\x1A') + 1);
  std::vector<SourceLine> lines;
  while (!rest.empty()) {
    if (lines.size() == lines_max) return lines.back().error("the file has too many lines");
    const std::string_view line = take_field(rest, '\n');
    lines.push_back({file.name, lines.size() + 1, line.find_first_not_of(' '), trimmed(line)});
  }
  return lines;
}

std::string_view take_field(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(word.size());
  take_run(text, " \t");
  return word;
}

std::string_view take_run(std::string_view& text, std::string_view letters) {
  const std::string_view run = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(run.size());
  return run;
}

bool is_run(std::string_view text, std::string_view letters, std::size_t size_min, std::size_t size_max) {
  return text.size() >= size_min && text.size() <= size_max &&
         text.find_first_not_of(letters) == std::string_view::npos;
}

std::string quote(std::string_view text) { return fmt::format("\"{}\"", printable(text.substr(0, 40))); }

}  // namespace waybill::standards::import
