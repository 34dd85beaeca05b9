#include "document/arena.hpp"

#include <algorithm>

namespace waybill::document {
namespace {

constexpr std::size_t block_min_bytes = 16 * 1024;
constexpr std::size_t block_usual_max_bytes = 1024 * 1024;

}  // namespace

void Arena::grow(std::size_t size) {
  size = std::max(size, std::clamp(reserved_bytes_, block_min_bytes, block_usual_max_bytes));
  next_ = blocks_.emplace_back(std::make_unique_for_overwrite<char[]>(size)).get();
  end_ = next_ + size;
  reserved_bytes_ += size;
}

void Arena::reset() {
  if (blocks_.empty()) return;
  // The newest block is the one to keep: blocks double, so soon it alone holds a usual tree.
  blocks_.erase(blocks_.begin(), blocks_.end() - 1);
  next_ = blocks_.front().get();
  reserved_bytes_ = static_cast<std::size_t>(end_ - next_);
  if (reserved_bytes_ > block_usual_max_bytes) *this = Arena{};
}

}  // namespace waybill::document
