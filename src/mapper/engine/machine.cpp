#include "mapper/engine/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "mapper/language/syntax.hpp"
#include "syntax/json/json.hpp"

namespace waybill::mapper {
namespace {

// Below the floor there is still room for one expression of the greatest height, or for parsing one.
constexpr std::uintptr_t stack_max_bytes = 2 << 20;
// Leaves levels to spare for the message that carries a result.
constexpr std::size_t result_depth_max = json::depth_max - 16;
// A Value counts its size in 32 bits.
constexpr std::int64_t memory_ceiling_bytes = std::numeric_limits<std::uint32_t>::max();

// What each byte of the input, as JSON, adds to the limits.
constexpr std::int64_t steps_per_input_byte = 16;
constexpr std::int64_t memory_per_input_byte = 32;
constexpr std::int64_t output_per_input_byte = 8;

/// Estimates the size of a value as JSON. Parts of a value can be shared, so that it may be vastly larger
/// than its memory; the walk stops once it is past either bound.
struct Survey {
  std::int64_t size_max_bytes;
  std::int64_t size_bytes = 0;
  bool too_deep = false;
  bool has_function = false;

  [[nodiscard]] bool too_big() const { return size_bytes > size_max_bytes; }

  void add(const Value& value) { size_bytes += value_bytes + content_bytes(value, 0); }

 private:
  static constexpr std::int64_t value_bytes = 8;

  /// Gives the size of a string. That of an array or object goes straight into the total.
  [[gnu::always_inline]] std::int64_t content_bytes(const Value& value, std::size_t depth) {
    if (value.kind() >= Kind::array) add_compound(value, depth + 1);
    return value.is(Kind::string) ? std::ssize(value.as_string()) : 0;
  }

  void add_compound(Value value, std::size_t depth) {
    too_deep |= depth > result_depth_max;
    if (too_deep || too_big()) return;
    std::int64_t own_bytes = 0;
    if (value.is(Kind::array)) {
      for (const Value& item : value.items()) own_bytes += value_bytes + content_bytes(item, depth);
    } else if (value.is(Kind::object)) {
      for (const Member& member : value.members()) {
        own_bytes += value_bytes + std::ssize(member.key.name()) + content_bytes(member.value, depth);
      }
    } else {
      has_function = true;
    }
    size_bytes += own_bytes;
  }
};

/// Also gives back the buckets, which clear() would keep and sweep in every later run.
template <class Table>
void release(Table& table) {
  if (!table.empty()) table = Table{};
}

}  // namespace

void Machine::start(Value input, const Bindings& bindings) {
  release(programs_);
  release(notes_);
  release(indexes_);
  release(spare_bytes_);
  arena_.reset();
  now_.reset();
  input_ = input;
  bindings_ = bindings;
  raised_ = limits_;
  input_allowed_for_ = false;
  steps_left_ = limits_.steps_max;
  memory_left_bytes_ = limits_.memory_max_bytes;
  stack_floor_ = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack_max_bytes;
}

Time Machine::now() {
  if (!now_) now_ = clock_.now();
  return *now_;
}

std::mt19937_64& Machine::random() {
  if (!random_) {
    std::random_device device;
    std::seed_seq seed{device(), device(), device(), device()};
    random_ = std::make_unique<std::mt19937_64>(seed);
  }
  return *random_;
}

Value Machine::number(Decimal decimal) {
  constexpr int surely_in_range_exponent_max = 280;
  const auto parts = decimal.parts();
  if (parts && parts->exponent <= surely_in_range_exponent_max) [[likely]]
    return Value::number(*parts);
  if (!syntax::in_range(decimal)) fail("D1001", "the result is too large a number");
  charge(sizeof decimal);
  return Value::number(decimal, arena_);
}

bool Machine::check_printable(Value value) {
  Survey survey{raised_.output_max_bytes};
  survey.add(value);
  if (survey.too_deep)
    fail(Failure::too_deep, fmt::format("the result nests more than {} deep", result_depth_max));
  if (!survey.too_big()) return survey.has_function;
  if (input_allowed_for_) {
    fail(Failure::too_big,
         fmt::format("the result is larger than its limit of {} bytes", raised_.output_max_bytes));
  }
  allow_for_input();
  return check_printable(value);
}

void Machine::allow_for_input() {
  if (std::exchange(input_allowed_for_, true)) return;
  Survey survey{memory_ceiling_bytes};
  survey.add(input_);
  raised_.steps_max += survey.size_bytes * steps_per_input_byte;
  raised_.output_max_bytes += survey.size_bytes * output_per_input_byte;
  raised_.memory_max_bytes =
      std::min(raised_.memory_max_bytes + survey.size_bytes * memory_per_input_byte, memory_ceiling_bytes);
  steps_left_ += raised_.steps_max - limits_.steps_max;
  memory_left_bytes_ += raised_.memory_max_bytes - limits_.memory_max_bytes;
}

void Machine::out_of_steps() {
  allow_for_input();
  if (steps_left_ >= 0) return;
  fail(Failure::too_slow, fmt::format("the map was stopped at its limit of {} steps", raised_.steps_max));
}

void Machine::out_of_memory() {
  allow_for_input();
  if (memory_left_bytes_ >= 0) return;
  fail(Failure::too_big,
       fmt::format("the map was stopped at its limit of {} bytes of memory", raised_.memory_max_bytes));
}

void Machine::out_of_stack() {
  fail(Failure::too_deep, "calls or values nest too deeply; does a function call itself without end?");
}

char* Machine::extend_bytes(std::string_view head, std::size_t size_bytes) {
  const std::size_t more_bytes = size_bytes - head.size();
  const bool growing = head.size() >= more_bytes;
  if (growing) {
    auto room = spare_bytes_.extract(head.end());
    if (room && room.mapped() >= more_bytes) {
      room.key() += more_bytes;
      room.mapped() -= more_bytes;
      spare_bytes_.insert(std::move(room));
      return const_cast<char*>(head.data());  // Ours, and no value reaches past its old end.
    }
  }
  const std::size_t spare_bytes = growing ? size_bytes / 2 : 0;
  char* const start = allocate<char>(size_bytes + spare_bytes);
  std::ranges::copy(head, start);
  if (growing) spare_bytes_[start + size_bytes] = spare_bytes;
  return start;
}

Value Machine::member_of_large(Value object, const Key& key) {
  constexpr int scans_max = 8;
  constexpr std::size_t entry_bytes = 64;
  const auto members = object.members();
  Index& index = indexes_[members.data()];
  if (index.scans < scans_max) {
    ++index.scans;
    spend(members.size() / scanned_members_max);
    return object[key];
  }
  if (index.values.empty()) {
    charge(members.size() * entry_bytes);
    index.values.reserve(members.size());
    for (const Member& member : members) index.values.emplace(member.key.name(), member.value);
  }
  const auto found = index.values.find(key.name());
  return found == index.values.end() ? Value{} : found->second;
}

}  // namespace waybill::mapper
