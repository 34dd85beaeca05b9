// A stored message is a format byte; then, for each field that is set, its index, its size in eight bytes
// and its bytes.
#include "queue/message.hpp"

#include <array>

#include "base/big_endian.hpp"

namespace waybill::queue {
namespace {

constexpr char format = 1;
/// Part of the stored format: add only at the end.
constexpr std::array fields{&Message::id,       &Message::correlation_id, &Message::reply_to,
                            &Message::document, &Message::content_type,   &Message::body};
constexpr std::size_t field_head_bytes = 9;

}  // namespace

std::string encode(const Message& message) {
  std::string bytes(1, format);
  bytes.reserve(message.body.size() + 200);
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const std::string& text = message.*fields[index];
    if (!text.empty())
      bytes.append(1, static_cast<char>(index)).append(to_big_endian(text.size())).append(text);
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
    if (bytes.size() < field_head_bytes || index >= fields.size() || size > bytes.size() - field_head_bytes) {
      return damaged();
    }
    message.*fields[index] = bytes.substr(field_head_bytes, size);
    bytes.remove_prefix(field_head_bytes + size);
  }
  return message;
}

}  // namespace waybill::queue
