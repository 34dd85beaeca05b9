// The tree that readers build, maps read and make, and writers print.
// A Value owns nothing: it views an Arena, a payload or a definition, and is copied freely.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/decimal.hpp"
#include "document/arena.hpp"

namespace waybill::document {

/// The same as `==`, without the call to memcmp that costs more than comparing a tag or a code.
[[gnu::always_inline]] constexpr bool same_text(std::string_view left, std::string_view right) {
  if (std::is_constant_evaluated()) return left == right;
  const std::size_t size = left.size();
  if (size != right.size()) return false;
  const auto same_at = [&](std::size_t at, std::size_t count) {
    return std::memcmp(left.data() + at, right.data() + at, count) == 0;
  };
  if (size < 4) return size == 0 || (same_at(0, 1) && same_at(size / 2, 1) && same_at(size - 1, 1));
  for (std::size_t at = 4; at + 4 < size; at += 4) {
    if (!same_at(at, 4)) return false;
  }
  return same_at(0, 4) && same_at(size - 4, 4);
}

/// A member's name with its hash, which definitions and compiled maps work out once.
class Key {
 public:
  constexpr Key() = default;
  constexpr explicit Key(std::string_view name)
      : data_{name.data()}, size_{static_cast<std::uint32_t>(name.size())} {
    for (const char letter : name) hash_ = (hash_ ^ static_cast<unsigned char>(letter)) * 16777619U;
  }

  [[nodiscard]] constexpr std::string_view name() const { return {data_, size_}; }
  [[nodiscard]] constexpr std::uint32_t hash() const { return hash_; }
  [[gnu::always_inline]] constexpr bool operator==(const Key& other) const {
    return hash_ == other.hash_ && same_text(name(), other.name());
  }

 private:
  const char* data_ = "";
  std::uint32_t size_ = 0;
  std::uint32_t hash_ = 2166136261U;  // FNV-1a.
};

struct Member;

/// `function` exists only while a map runs.
enum class Kind : std::uint8_t { absent, null, boolean, number, string, array, object, function };

class Value {
 public:
  constexpr Value() = default;

  static Value null() { return {Kind::null, nullptr, 0}; }
  static Value boolean(bool truth) { return {Kind::boolean, nullptr, truth ? 1U : 0U}; }
  static Value number(Decimal::Parts parts) {
    Value value{Kind::number, nullptr, 0};
    value.coefficient_ = parts.coefficient;
    value.exponent_ = parts.exponent;
    return value;
  }
  static Value integer(std::int64_t whole) { return number({whole, 0}); }
  /// Uses `arena` only for more than 18 digits.
  static Value number(Decimal decimal, Arena& arena) {
    if (const auto parts = decimal.parts()) [[likely]]
      return number(*parts);
    return {Kind::number, arena.copy(std::span<const Decimal>{&decimal, 1}).data(), 1};
  }
  /// `text` is UTF-8.
  static Value string(std::string_view text) { return {Kind::string, text.data(), text.size()}; }
  static Value array(std::span<const Value> items) { return {Kind::array, items.data(), items.size()}; }
  /// Names are distinct, and no member is absent.
  static Value object(std::span<const Member> members);
  static Value function(const void* callable) { return {Kind::function, callable, 0}; }

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }
  [[nodiscard]] bool exists() const { return kind_ != Kind::absent; }

  // Each of these is only for a value of its kind.
  [[nodiscard]] bool as_boolean() const { return size_ != 0; }
  [[nodiscard]] Decimal as_number() const {
    return size_ == 0 ? Decimal{{coefficient_, exponent_}} : *static_cast<const Decimal*>(data_);
  }
  /// Whether as_parts() may be used, as it may for every number of up to 18 digits.
  [[nodiscard]] bool has_parts() const { return size_ == 0; }
  [[nodiscard]] Decimal::Parts as_parts() const { return {coefficient_, exponent_}; }
  [[nodiscard]] std::string_view as_string() const { return {static_cast<const char*>(data_), size_}; }
  [[nodiscard]] std::span<const Value> items() const { return {static_cast<const Value*>(data_), size_}; }
  [[nodiscard]] std::span<const Member> members() const;
  [[nodiscard]] const void* as_function() const { return data_; }

  /// Absent unless this is an object with such a member.
  [[nodiscard]] Value operator[](const Key& key) const;
  [[nodiscard]] Value operator[](std::string_view name) const { return (*this)[Key{name}]; }

  /// Whether both view the very same thing. That is quick to tell, and stronger than being equal.
  [[nodiscard]] bool is_copy_of(const Value& other) const {
    using Bits = std::array<std::uint64_t, 2>;
    return std::bit_cast<Bits>(*this) == std::bit_cast<Bits>(other);
  }

  /// Bits for the mapper's own use, such as telling a sequence from an array. Zero in what readers build.
  [[nodiscard]] std::uint8_t marks() const { return marks_; }
  [[nodiscard]] Value with_marks(std::uint8_t marks) const {
    Value marked = *this;
    marked.marks_ = marks;
    return marked;
  }

 private:
  Value(Kind kind, const void* data, std::size_t size)
      : data_{data}, size_{static_cast<std::uint32_t>(size)}, kind_{kind} {}

  union {
    const void* data_ = nullptr;
    std::int64_t coefficient_;
  };
  std::uint32_t size_ = 0;  // For a number: 1 if `data_` points to a Decimal.
  std::int16_t exponent_ = 0;
  Kind kind_ = Kind::absent;
  std::uint8_t marks_ = 0;
};

struct Member {
  Key key;
  Value value;
};

inline Value Value::object(std::span<const Member> members) {
  return {Kind::object, members.data(), members.size()};
}

inline std::span<const Member> Value::members() const { return {static_cast<const Member*>(data_), size_}; }

[[gnu::always_inline]] inline Value Value::operator[](const Key& key) const {
  if (kind_ != Kind::object) return {};
  for (const Member& member : members()) {
    if (member.key == key) return member.value;
  }
  return {};
}

}  // namespace waybill::document
