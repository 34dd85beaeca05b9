#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "document/value.hpp"
#include "mapper/language/failure.hpp"
#include "mapper/map.hpp"

namespace waybill::mapper {

using document::Key;
using document::Kind;
using document::Member;
using document::Value;

class Closure;
struct Scope;

/// Everything that changes while a map runs. All memory and all work are drawn through it, and it throws
/// a Failure when a limit is met.
class Machine {
 public:
  /// A call that a function left for its caller to make.
  struct TailCall {
    const Closure* closure = nullptr;
    std::vector<Value> arguments;
    Value context;
    Position position;
  };
  /// What `$eval` has compiled in this run, by its text and the scope that it was called in.
  using Programs = std::map<std::pair<std::string_view, const Scope*>, std::shared_ptr<const Program>>;

  Machine(Limits limits, const Clock& clock) : limits_{limits}, clock_{clock} {}

  /// Forgets the last run.
  void start(Value input, const Bindings& bindings);

  [[nodiscard]] Value input() const { return input_; }
  [[nodiscard]] Value envelope() const { return bindings_.envelope; }
  [[nodiscard]] Value partner() const { return bindings_.partner; }
  /// The same throughout a run.
  Time now();
  std::mt19937_64& random();
  TailCall& tail_call() { return tail_call_; }
  Programs& programs() { return programs_; }

  /// A step is about the work of looking at one item.
  void spend(std::size_t steps) {
    steps_left_ -= static_cast<std::int64_t>(steps);
    if (steps_left_ < 0) [[unlikely]]
      out_of_steps();
  }
  [[nodiscard]] std::int64_t steps_spent() const { return raised_.steps_max - steps_left_; }
  void spend_on(std::string_view text) { spend(text.size() / text_bytes_per_step); }

  /// Whatever can recurse without bound calls this at each level.
  void descend() {
    if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor_) [[unlikely]]
      out_of_stack();
    spend(1);
  }

  /// Counts memory that is held outside the arena.
  void charge(std::size_t size_bytes) {
    memory_left_bytes_ -= static_cast<std::int64_t>(size_bytes);
    if (memory_left_bytes_ < 0) [[unlikely]]
      out_of_memory();
  }

  template <class T>
  [[nodiscard]] T* allocate(std::size_t count) {
    charge(count * sizeof(T));
    return arena_.allocate<T>(count);
  }

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    return new (allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
  }

  template <class T>
  [[nodiscard]] std::span<T> copy(std::span<const T> items) {
    T* const start = allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), start);
    return {start, items.size()};
  }

  /// Room for `count` objects, of which the first are `head`. Adding to the same array or string again
  /// and again, as `$reduce` does, takes linear time and memory.
  template <class T>
  [[nodiscard]] T* extend(std::span<const T> head, std::size_t count) {
    if (head.size_bytes() < growing_min_bytes) [[likely]] {
      T* const start = allocate<T>(count);
      std::ranges::copy(head, start);
      return start;
    }
    return reinterpret_cast<T*>(
        extend_bytes({reinterpret_cast<const char*>(head.data()), head.size_bytes()}, count * sizeof(T)));
  }

  [[nodiscard]] Value string(std::string_view text) {
    return Value::string({copy(std::span{text}).data(), text.size()});
  }
  /// Fails unless the number is finite and in range.
  [[nodiscard]] Value number(Decimal decimal);

  /// What `owner`, which is shared between threads and so cannot change, has noted in this run; or null.
  template <class T>
  [[nodiscard]] T* find_note(const void* owner) const {
    if (notes_.empty()) return nullptr;
    const auto found = notes_.find(owner);
    return found == notes_.end() ? nullptr : static_cast<T*>(found->second);
  }
  /// The same, made if there is none.
  template <class T>
  T& note(const void* owner) {
    if (T* const found = find_note<T>(owner)) return *found;
    return *static_cast<T*>(notes_[owner] = make<T>());
  }

  /// The same as `object[key]`, but in constant time for a large object that is used as a table.
  [[nodiscard]] Value member(Value object, const Key& key) {
    if (object.members().size() > scanned_members_max) [[unlikely]]
      return member_of_large(object, key);
    return object[key];
  }

  /// Fails unless `value` is shallow and small enough to be written as JSON. Says if it holds a function.
  bool check_printable(Value value);

  static constexpr std::size_t scanned_members_max = 32;

 private:
  static constexpr std::size_t text_bytes_per_step = 8;
  static constexpr std::size_t growing_min_bytes = 256;

  struct Index {
    int scans = 0;
    std::unordered_map<std::string_view, Value> values;
  };

  void out_of_steps();
  void out_of_memory();
  [[noreturn]] static void out_of_stack();
  void allow_for_input();
  char* extend_bytes(std::string_view head, std::size_t size_bytes);
  Value member_of_large(Value object, const Key& key);

  std::int64_t steps_left_ = 0;
  std::int64_t memory_left_bytes_ = 0;
  std::uintptr_t stack_floor_ = 0;
  document::Arena arena_;

  Limits limits_;
  Limits raised_;  // By allow_for_input(), which is put off until a limit is met.
  bool input_allowed_for_ = false;
  const Clock& clock_;
  Value input_;
  Bindings bindings_;
  std::optional<Time> now_;
  std::unique_ptr<std::mt19937_64> random_;
  TailCall tail_call_;
  Programs programs_;
  std::unordered_map<const void*, void*> notes_;
  std::unordered_map<const Member*, Index> indexes_;
  std::unordered_map<const char*, std::size_t> spare_bytes_;  // By the end of what extend() has given.
};

/// A growing array in a machine's arena.
template <class T>
class List {
 public:
  explicit List(Machine& machine, std::size_t capacity = 0)
      : machine_{&machine}, data_{machine.allocate<T>(capacity)}, capacity_{capacity} {}

  void add(T item) {
    if (size_ == capacity_) [[unlikely]]
      grow(1);
    new (data_ + size_++) T{item};
  }
  void add_all(std::span<const T> items) {
    if (items.size() > capacity_ - size_) grow(items.size());
    std::uninitialized_copy(items.begin(), items.end(), data_ + size_);
    size_ += items.size();
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<T> span() const { return {data_, size_}; }

 private:
  [[gnu::noinline]] void grow(std::size_t more) {
    capacity_ = std::max({std::size_t{2}, 2 * capacity_, size_ + more});
    T* const old = std::exchange(data_, machine_->allocate<T>(capacity_));
    std::uninitialized_copy_n(old, size_, data_);
  }

  Machine* machine_;
  T* data_;
  std::size_t size_ = 0;
  std::size_t capacity_;
};

/// Uninitialised room for a while: on the stack for a few objects, and otherwise in the arena.
template <class T>
class Scratch {
 public:
  Scratch(Machine& machine, std::size_t count)
      : span_{count <= few ? few_ : machine.allocate<T>(count), count} {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  T& operator[](std::size_t at) { return span_[at]; }
  [[nodiscard]] std::span<T> span() const { return span_; }

 private:
  static constexpr std::size_t few = 8;

  union {
    T few_[few];
  };
  std::span<T> span_;
};

}  // namespace waybill::mapper
