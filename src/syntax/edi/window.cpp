#include "syntax/edi/window.hpp"

#include <algorithm>

namespace waybill::edi {
namespace {

constexpr std::size_t growth_min_bytes = 512;

}  // namespace

bool Window::extend() {
  if (ended_) return false;
  if (transcoder_) transcoder_->source_offset_bytes(consumed_bytes_);  // It can then forget what is read.
  if (view_in_place()) return true;

  // Doubling keeps the work linear for a reader that starts again after each extension.
  const std::size_t before = rest_.size();
  const std::size_t wanted = before + std::max(before, growth_min_bytes);
  seam_.assign(rest_);
  while (seam_.size() < wanted && !ended_) {
    if (taken_bytes_ == piece_.size()) fetch();
    const std::string_view part = piece_.substr(taken_bytes_, wanted - seam_.size());
    seam_ += part;
    taken_bytes_ += part.size();
  }
  const std::size_t size = seam_.size();
  seam_.append(padding_bytes, '\0');
  rest_ = {seam_.data(), size};
  return size > before;
}

std::string_view Window::peek(std::size_t size_bytes) {
  while (rest_.size() < size_bytes && extend()) {
  }
  return rest_.substr(0, size_bytes);
}

bool Window::view_in_place() {
  if (rest_.size() > taken_bytes_ || piece_.size() - taken_bytes_ <= padding_bytes) return false;
  const std::size_t start = taken_bytes_ - rest_.size();
  taken_bytes_ = piece_.size() - padding_bytes;
  rest_ = piece_.substr(start, taken_bytes_ - start);
  return true;
}

void Window::fetch() {
  const Result<std::string_view> piece = source_->next();
  if (!piece) failure_ = piece.error();
  piece_ = piece ? *piece : std::string_view{};
  taken_bytes_ = 0;
  ended_ = piece_.empty();
}

}  // namespace waybill::edi
