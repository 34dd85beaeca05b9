// Sixteen bytes compared at once. The compiler makes vector instructions of this for any processor.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace waybill::edi {

/// A comparison gives all ones in each byte for which it holds.
using Block = signed char __attribute__((vector_size(16)));

/// How far past the end of a text a reader may load.
inline constexpr std::size_t padding_bytes = 64;

[[nodiscard]] inline Block load_block(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

[[nodiscard]] inline Block fill_block(int byte) { return Block{} + static_cast<signed char>(byte); }

/// A bit for each byte of a comparison, the first lowest.
[[nodiscard]] inline std::uint32_t to_bits(Block holds) {
#ifdef __SSE2__
  return static_cast<std::uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(holds)));
#else
  std::uint32_t bits = 0;
  for (unsigned at = 0; at < sizeof holds; ++at) bits |= (holds[at] != 0 ? 1U : 0U) << at;
  return bits;
#endif
}

}  // namespace waybill::edi
