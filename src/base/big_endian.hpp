#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace waybill {

/// Eight bytes that sort as the number does.
[[nodiscard]] inline std::string to_big_endian(std::uint64_t number) {
  std::string bytes(8, '\0');
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, number >>= 8)
    *byte = static_cast<char>(number);
  return bytes;
}

/// Reads the first eight bytes.
[[nodiscard]] inline std::uint64_t from_big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const unsigned char byte : bytes.substr(0, 8)) number = number << 8 | byte;
  return number;
}

}  // namespace waybill
