#include "repository/content.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include "base/text.hpp"

namespace waybill::repository {
namespace {

/// Part of the stored format: every frame but the last holds this much, so an offset names its frame.
constexpr std::size_t frame_bytes = 256 * 1024;
constexpr std::size_t small_bytes = 8 * 1024;

std::string compress(std::string_view bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx};
  // A negative level builds no Huffman table, which for a small document costs more than all the rest.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, bytes.size() < small_bytes ? -1 : 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) panic(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

/// Whether `frame` is whole and fills `out` exactly.
bool decompress(std::string_view frame, std::string& out) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx};
  return ZSTD_decompressDCtx(context.get(), out.data(), out.size(), frame.data(), frame.size()) == out.size();
}

}  // namespace

void ContentWriter::write(store::UnitOfWork& work, std::string_view bytes) {
  digest_.add(bytes);
  size_bytes_ += bytes.size();
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, frame_bytes - unframed_.size());
    bytes.remove_prefix(part.size());
    unframed_ += part;
    if (unframed_.size() == frame_bytes) put_frame(work);
  }
}

Content ContentWriter::finish(store::UnitOfWork& work) {
  if (!unframed_.empty()) put_frame(work);
  return {size_bytes_, to_hex(digest_.finish())};
}

void ContentWriter::put_frame(store::UnitOfWork& work) {
  work.put_blob_part(document_, frames_++, compress(unframed_));
  unframed_.clear();
}

Content put_content(store::UnitOfWork& work, std::string document, std::string_view bytes) {
  ContentWriter writer{std::move(document)};
  writer.write(work, bytes);
  return writer.finish(work);
}

Result<std::string_view> ContentSource::next() {
  const std::uint64_t offset = next_frame_ * frame_bytes;
  if (offset >= size_bytes_) return std::string_view{};
  if (frame_held_ != next_frame_) {
    frame_held_.reset();
    frame_.resize(std::min<std::uint64_t>(frame_bytes, size_bytes_ - offset));
    const auto stored = store_.blob_part(document_, next_frame_);
    if (!stored || !*stored || !decompress(**stored, frame_)) {
      const std::string fault = !stored   ? stored.error().message
                                : *stored ? "they are damaged"
                                          : "they are missing";
      return Error{
          ErrorKind::unavailable,
          fmt::format("cannot read the bytes of document {} at offset {}: {}", document_, offset, fault)};
    }
    frame_held_ = next_frame_;
  }
  ++next_frame_;
  return std::string_view{frame_};
}

}  // namespace waybill::repository
