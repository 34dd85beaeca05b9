#include "translator/number_index.hpp"

#include <bit>
#include <random>

namespace waybill::translator {
namespace {

/// Keyed anew in each process, so that no partner can choose numbers that collide.
std::uint64_t hash_of(std::string_view number) {
  static const std::uint64_t key = std::mt19937_64{std::random_device{}()}() | 1U;
  std::uint64_t hash = key;
  for (const char byte : number) hash = std::rotl((hash ^ static_cast<unsigned char>(byte)) * key, 29);
  return hash * key >> 32U;
}

}  // namespace

void NumberIndex::restart() {
  first_ = transactions_.size();
  slots_.clear();
}

bool NumberIndex::add_last() {
  const std::size_t last = transactions_.size() - 1;
  if (last == first_) return true;
  const auto order = [&](std::size_t index) {
    return std::pair{transactions_[index].number_size, transactions_[index].control_number()};
  };
  if (slots_.empty() && order(last - 1) < order(last)) return true;
  if (const std::size_t needed = 2 * (last - first_ + 1); slots_.size() < needed) {
    slots_.assign(std::bit_ceil(needed), 0);
    for (std::size_t index = first_; index < last; ++index) insert(index);
  }
  return insert(last);
}

bool NumberIndex::insert(std::size_t index) {
  const std::string_view number = transactions_[index].control_number();
  for (std::uint64_t probe = hash_of(number);; ++probe) {
    std::uint32_t& slot = slots_[probe & (slots_.size() - 1)];
    if (slot == 0) {
      slot = static_cast<std::uint32_t>(index + 1);
      return true;
    }
    if (transactions_[slot - 1].control_number() == number) return false;
  }
}

}  // namespace waybill::translator
