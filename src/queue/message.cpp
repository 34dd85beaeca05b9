// A stored message is a format byte; then, for each field that is set, its index, its size in eight bytes
// and its bytes. A long body has an index of its own, and is its size followed by an LZ4 block.
#include "queue/message.hpp"

#include <lz4.h>

#include <array>
#include <memory>

#include "base/big_endian.hpp"

namespace waybill::queue {
namespace {

constexpr char format = 1;
/// Part of the stored format: add only at the end.
constexpr std::array fields{&Message::id,       &Message::correlation_id, &Message::reply_to,
                            &Message::document, &Message::content_type,   &Message::body};
constexpr std::size_t packed_body = 255;
constexpr std::size_t field_head_bytes = 9;
/// From here on, packing costs less than the checksums and copies that it saves in the store.
constexpr std::size_t packed_min_bytes = 4096;

void add_field(std::string& bytes, std::size_t index, std::string_view text) {
  bytes.append(1, static_cast<char>(index)).append(to_big_endian(text.size())).append(text);
}

std::string pack(std::string_view body) {
  const int size = static_cast<int>(body.size());
  const int room = LZ4_compressBound(size);
  const auto block = std::make_unique_for_overwrite<char[]>(room);
  return to_big_endian(size).append(block.get(), LZ4_compress_default(body.begin(), block.get(), size, room));
}

bool unpack(std::string_view packed, std::string& body) {
  const std::uint64_t size = from_big_endian(packed);
  if (packed.size() < 8 || size > LZ4_MAX_INPUT_SIZE) return false;
  packed.remove_prefix(8);
  body.resize(size);
  return LZ4_decompress_safe(packed.begin(), body.data(), static_cast<int>(packed.size()),
                             static_cast<int>(size)) == std::ssize(body);
}

}  // namespace

std::string encode(const Message& message) {
  std::string bytes(1, format);
  bytes.reserve(std::min(message.body.size(), packed_min_bytes) + 200);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const std::string& text = message.*fields[index];
    if (fields[index] == &Message::body && text.size() >= packed_min_bytes &&
        text.size() <= LZ4_MAX_INPUT_SIZE) {
      add_field(bytes, packed_body, pack(text));
    } else if (!text.empty()) {
      add_field(bytes, index, text);
    }
  }
  return bytes;
}

Result<Message> decode(std::string_view bytes) {
  const auto damaged = [] {
    return Error{ErrorKind::unavailable, "a message is damaged or from a later release"};
  };
  if (!bytes.starts_with(format)) return damaged();
  bytes.remove_prefix(1);
  Message message;
  while (!bytes.empty()) {
    const auto index = static_cast<unsigned char>(bytes.front());
    const std::uint64_t size = from_big_endian(bytes.substr(1));
    if (bytes.size() < field_head_bytes || size > bytes.size() - field_head_bytes) return damaged();
    const std::string_view text = bytes.substr(field_head_bytes, size);
    if (index < fields.size()) {
      message.*fields[index] = text;
    } else if (index != packed_body || !unpack(text, message.body)) {
      return damaged();
    }
    bytes.remove_prefix(field_head_bytes + size);
  }
  return message;
}

}  // namespace waybill::queue
