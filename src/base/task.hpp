// Coroutines that wait for a sync, a socket or a message without holding a thread.
// They know nothing of Asio, whose headers stay in the transports.
#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "base/clock.hpp"

namespace waybill {

/// One thread's event loop. A coroutine always goes on in the executor where it was suspended.
class Executor {
 public:
  /// Dropping it, in the executor's own thread, cancels the call.
  using Timer = std::shared_ptr<void>;

  virtual ~Executor() = default;
  /// From any thread.
  virtual void post(std::function<void()> call) = 0;
  [[nodiscard]] virtual Timer after(Duration delay, std::function<void()> call) = 0;

  /// Set by the loop that runs in this thread.
  static inline thread_local Executor* current = nullptr;
};

struct Nothing {};

/// A coroutine that starts when it is awaited.
template <class T>
class [[nodiscard]] Task {
 public:
  struct promise_type {
    std::optional<T> value;
    std::coroutine_handle<> awaiting;

    Task get_return_object() { return Task{std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    auto final_suspend() noexcept {
      struct Return : std::suspend_always {
        std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> self) noexcept {
          return self.promise().awaiting;
        }
      };
      return Return{};
    }
    void return_value(T result) { value.emplace(std::move(result)); }
    void unhandled_exception() { std::terminate(); }
  };

  Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> awaiting) {
    handle_.promise().awaiting = awaiting;
    return handle_;
  }
  T await_resume() { return std::move(*handle_.promise().value); }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_{handle} {}

  std::coroutine_handle<promise_type> handle_;
};

/// A coroutine that starts at once, that nobody awaits, and that frees itself.
struct Detached {
  struct promise_type {
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() noexcept { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
};

/// Calls `start(done)`, and gives the value that `done` is then called with: once, from any thread.
template <class T, class Start>
auto await_callback(Start start) {
  struct Awaiter : std::suspend_always {
    Start start;
    std::optional<T> value;

    void await_suspend(std::coroutine_handle<> handle) {
      start([this, handle, executor = Executor::current](T result) {
        value.emplace(std::move(result));
        executor->post(handle);
      });
    }
    T await_resume() { return std::move(*value); }
  };
  return Awaiter{{}, std::move(start), {}};
}

}  // namespace waybill
