#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace waybill {

/// Whose fault an error is. Each interface turns this into its own status.
enum class ErrorKind {
  invalid,      // What the caller gave is wrong.
  not_found,    // What the caller named does not exist.
  forbidden,    // The caller has no right to it.
  conflict,     // Someone else got there first.
  too_large,    // Past a stated limit.
  unavailable,  // Something around us failed; the same call may work later.
};

/// `message` is a plain sentence for a person, naming the cause and the place.
struct Error {
  ErrorKind kind = ErrorKind::invalid;
  std::string message;
};

/// "`what`: No such file or directory", from errno.
[[nodiscard]] Error system_error(std::string_view what);

/// Stops the process over a broken invariant of ours. No input from outside may lead here.
[[noreturn]] void panic(std::string_view what);

template <class T = void>
class [[nodiscard]] Result {
 public:
  template <class U = T>
    requires std::is_convertible_v<U&&, T> && (!std::is_same_v<std::remove_cvref_t<U>, Error>) &&
             (!std::is_same_v<std::remove_cvref_t<U>, Result>)
  Result(U&& value) : state_{std::in_place_index<0>, std::forward<U>(value)} {}
  Result(Error error) : state_{std::in_place_index<1>, std::move(error)} {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return *operator->(); }
  const T& operator*() const& { return *operator->(); }
  T&& operator*() && { return std::move(*operator->()); }
  T* operator->() { return const_cast<T*>(std::as_const(*this).operator->()); }
  const T* operator->() const {
    if (!*this) panic(error().message);
    return std::get_if<0>(&state_);
  }
  [[nodiscard]] const Error& error() const {
    if (*this) panic("asked a good result for its error");
    return *std::get_if<1>(&state_);
  }

 private:
  std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_{std::move(error)} {}

  explicit operator bool() const { return !error_; }
  void operator*() const {
    if (error_) panic(error_->message);
  }
  [[nodiscard]] const Error& error() const {
    if (!error_) panic("asked a good result for its error");
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace waybill

// The value of a Result; or else the enclosing function (TRY) or coroutine (CO_TRY) returns its error.
#define WAYBILL_TRY_WITH(leave, ...)                  \
  ({                                                  \
    _Pragma("clang diagnostic push");                 \
    _Pragma("clang diagnostic ignored \"-Wshadow\""); \
    auto waybill_tried = (__VA_ARGS__);               \
    _Pragma("clang diagnostic pop");                  \
    if (!waybill_tried) [[unlikely]]                  \
      leave waybill_tried.error();                    \
    *std::move(waybill_tried);                        \
  })
#define TRY(...) WAYBILL_TRY_WITH(return, __VA_ARGS__)
#define CO_TRY(...) WAYBILL_TRY_WITH(co_return, __VA_ARGS__)
