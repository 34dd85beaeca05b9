#pragma once

#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace waybill::document {

/// Memory for one tree, handed out by bumping a pointer and taken back all at once. No destructors run.
class Arena {
 public:
  /// Uninitialised room for `count` objects.
  template <class T>
  [[nodiscard]] T* allocate(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    const std::size_t size = (count * sizeof(T) + alignment - 1) & ~(alignment - 1);
    if (size > static_cast<std::size_t>(end_ - next_)) [[unlikely]]
      grow(size);
    char* const start = next_;
    next_ += size;
    return reinterpret_cast<T*>(start);
  }

  template <class T>
  [[nodiscard]] std::span<const T> copy(std::span<const T> items) {
    T* const start = allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), start);
    return {start, items.size()};
  }

  [[nodiscard]] std::string_view copy(std::string_view text) {
    return {copy(std::span<const char>{text}).data(), text.size()};
  }

  /// Forgets everything, and keeps a bounded amount of memory for the next tree.
  void reset();

  /// Memory taken from the system: an upper bound on what was handed out.
  [[nodiscard]] std::size_t reserved_bytes() const { return reserved_bytes_; }

 private:
  static constexpr std::size_t alignment = 8;

  void grow(std::size_t size);

  std::vector<std::unique_ptr<char[]>> blocks_;
  char* next_ = nullptr;
  char* end_ = nullptr;
  std::size_t reserved_bytes_ = 0;
};

}  // namespace waybill::document
