#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace waybill {

/// Bytes that can be read from the start, a piece at a time, more than once.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// The next piece, of any size, valid until the next call. Empty only at the end.
  virtual Result<std::string_view> next() = 0;
  virtual void rewind() = 0;
};

/// Bytes that someone else keeps in memory.
class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes, std::size_t piece_max_bytes = std::string_view::npos)
      : bytes_{bytes}, piece_max_bytes_{piece_max_bytes} {}

  Result<std::string_view> next() override {
    const std::string_view piece = bytes_.substr(offset_, piece_max_bytes_);
    offset_ += piece.size();
    return piece;
  }
  void rewind() override { offset_ = 0; }

 private:
  std::string_view bytes_;
  std::size_t piece_max_bytes_;
  std::size_t offset_ = 0;
};

/// A file, or standard input for "-". A pipe is first copied to an unnamed temporary file.
Result<std::unique_ptr<ByteSource>> open_file(const std::string& path);

/// All that is left in `source`; ErrorKind::too_large if that is over `size_max_bytes`.
Result<std::string> read_all(ByteSource& source, std::size_t size_max_bytes = std::string::npos);

/// A whole file, or standard input for "-".
Result<std::string> read_file(const std::string& path);

}  // namespace waybill
