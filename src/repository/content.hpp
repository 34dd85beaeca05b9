// A document's bytes are stored once, as a blob whose parts are independent zstd frames.
#pragma once

#include <cstdint>
#include <string>

#include "base/byte_source.hpp"
#include "base/crypto.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::repository {

struct Content {
  std::uint64_t size_bytes = 0;
  std::string sha256;  // In hex.
};

/// Takes bytes in pieces of any size. They may be spread over several units, committed in order.
class ContentWriter {
 public:
  explicit ContentWriter(std::string document) : document_{std::move(document)} {}

  void write(store::UnitOfWork& work, std::string_view bytes);
  Content finish(store::UnitOfWork& work);
  [[nodiscard]] std::uint64_t size_bytes() const { return size_bytes_; }

 private:
  void put_frame(store::UnitOfWork& work);

  std::string document_;
  std::string unframed_;
  std::uint64_t frames_ = 0;
  std::uint64_t size_bytes_ = 0;
  Sha256 digest_;
};

Content put_content(store::UnitOfWork& work, std::string document, std::string_view bytes);

/// Gives a frame at a time. A missing or damaged frame is an error, never a short or wrong read.
class ContentSource final : public ByteSource {
 public:
  ContentSource(store::Store& store, std::string document, std::uint64_t size_bytes)
      : store_{store}, document_{std::move(document)}, size_bytes_{size_bytes} {}

  Result<std::string_view> next() override;
  void rewind() override { next_frame_ = 0; }

 private:
  store::Store& store_;
  std::string document_;
  std::uint64_t size_bytes_;
  std::uint64_t next_frame_ = 0;
  std::optional<std::uint64_t> frame_held_;
  std::string frame_;
};

}  // namespace waybill::repository
