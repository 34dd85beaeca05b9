#include "base/id.hpp"

#include <algorithm>
#include <mutex>
#include <string_view>

#include "base/crypto.hpp"

namespace waybill {
namespace {

using Bits = unsigned __int128;
constexpr int random_bits = 80;

Bits next_bits(Time now) {
  static std::mutex mutex;
  static Bits last = 0;
  const auto milliseconds = static_cast<Bits>(std::max<Duration::rep>(now.time_since_epoch().count(), 1));
  const std::scoped_lock lock{mutex};
  if (milliseconds <= last >> random_bits) return ++last;
  last = milliseconds;
  for (const unsigned char byte : random_bytes(random_bits / 8)) last = last << 8 | byte;
  return last;
}

}  // namespace

std::string new_id(Time now) {
  constexpr std::string_view digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  std::string id(26, '0');
  Bits bits = next_bits(now);
  for (auto digit = id.rbegin(); digit != id.rend(); ++digit, bits >>= 5) {
    *digit = digits[static_cast<std::size_t>(bits & 31)];
  }
  return id;
}

}  // namespace waybill
