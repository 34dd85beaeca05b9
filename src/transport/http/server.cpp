// The sockets, timers and threads under the HTTP server: the only file that compiles Asio's I/O.
#include "transport/http/server.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <list>
#include <thread>

#include "transport/http/connection.hpp"

namespace waybill::http {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using LoopExecutor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, LoopExecutor>;
using Acceptor = asio::basic_socket_acceptor<tcp, LoopExecutor>;

constexpr Duration sweep_interval{250};

struct Port {
  Acceptor acceptor;
  Handler handler;
  std::atomic<std::size_t> connections = 0;
  Executor::Timer retry;
};

/// Awaits one read or write, and gives the count of bytes: zero on failure.
template <class Start>
auto transferred(Start start) {
  struct Awaiter : std::suspend_always {
    Start start;
    std::size_t count = 0;

    void await_suspend(std::coroutine_handle<> handle) {
      start([this, handle](const error_code&, std::size_t bytes) {
        count = bytes;
        handle.resume();
      });
    }
    [[nodiscard]] std::size_t await_resume() const { return count; }
  };
  return Awaiter{{}, std::move(start)};
}

class SocketStream final : public Stream {
 public:
  SocketStream(Socket socket, const Port& accepted_by) : port{accepted_by}, socket_{std::move(socket)} {
    error_code gone;
    remote_address_ = socket_.remote_endpoint(gone).address().to_string();
    std::ignore = socket_.set_option(tcp::no_delay{true}, gone);
  }

  Task<std::size_t> read(std::span<char> room, Duration timeout) override {
    deadline = system_clock().elapsed() + timeout;
    const std::size_t count = co_await transferred(
        [&](auto done) { socket_.async_read_some(asio::buffer(room.data(), room.size()), done); });
    deadline = Duration::max();
    co_return count;
  }

  Task<bool> write(std::string_view bytes, Duration timeout) override {
    for (std::size_t count = 1; !bytes.empty() && count > 0; bytes.remove_prefix(count)) {
      deadline = system_clock().elapsed() + timeout;
      count = co_await transferred([&](auto done) { socket_.async_write_some(asio::buffer(bytes), done); });
    }
    deadline = Duration::max();
    const bool all_written = bytes.empty();
    co_return all_written;
  }

  void end_writing() override { ::shutdown(socket_.native_handle(), SHUT_WR); }

  bool connected() override {
    pollfd hang_up{socket_.native_handle(), POLLRDHUP, 0};
    return socket_.is_open() && ::poll(&hang_up, 1, 0) == 0;
  }

  [[nodiscard]] const std::string& remote_address() const override { return remote_address_; }
  [[nodiscard]] bool is_open() const { return socket_.is_open(); }

  void close() {
    error_code ignored;
    std::ignore = socket_.close(ignored);
  }

  const Port& port;
  Duration deadline = Duration::max();

 private:
  Socket socket_;
  std::string remote_address_;
};

/// One thread, and the connections that it serves. Only post(), context() and the destructor are for others.
class Loop final : public Executor {
 public:
  explicit Loop(const ServerOptions& options) : options_{options} {}

  void post(std::function<void()> call) override { asio::post(context_, std::move(call)); }

  Timer after(Duration delay, std::function<void()> call) override {
    auto timer = std::make_shared<asio::steady_timer>(context_, delay);
    // A timer that has fired but is not yet handled cannot be cancelled, so ask whether it is still wanted.
    timer->async_wait([wanted = std::weak_ptr{timer}, call = std::move(call)](const error_code&) {
      if (!wanted.expired()) call();
    });
    return timer;
  }

  asio::io_context& context() { return context_; }

  Detached serve(Socket socket, Port& port) {
    if (++port.connections <= options_.connections_max || close_longest_idle(port)) {
      const auto stream = streams_.emplace(streams_.end(), std::move(socket), port);
      if (!sweeping_) sweep();
      co_await serve_connection(*stream, port.handler);
      streams_.erase(stream);
    }
    --port.connections;
  }

  void drain() {
    drain_limit_ = system_clock().elapsed() + options_.drain_timeout;
    sweep();
    running_.reset();
  }

  void join() { thread_.join(); }

 private:
  /// One timer serves every connection's timeouts. It also keeps the loop alive while a handler waits.
  void sweep() {
    const Duration now = system_clock().elapsed();
    for (SocketStream& stream : streams_) {
      stream.draining = drain_limit_.has_value();
      if (now > stream.deadline || (drain_limit_ && (stream.idle || now > *drain_limit_))) stream.close();
    }
    const Duration interval = drain_limit_ ? Duration{5} : sweep_interval;
    sweeping_ = streams_.empty() ? nullptr : after(interval, [this] { sweep(); });
  }

  bool close_longest_idle(const Port& port) {
    SocketStream* longest = nullptr;
    for (SocketStream& stream : streams_) {
      if (&stream.port != &port || !stream.idle || !stream.is_open()) continue;
      if (longest == nullptr || stream.deadline < longest->deadline) longest = &stream;
    }
    if (longest != nullptr) longest->close();
    return longest != nullptr;
  }

  ServerOptions options_;
  asio::io_context context_{1};
  asio::executor_work_guard<LoopExecutor> running_{context_.get_executor()};
  std::list<SocketStream> streams_;
  Timer sweeping_;
  std::optional<Duration> drain_limit_;
  std::thread thread_{[this] {
    current = this;
    context_.run();
  }};
};

}  // namespace

class Server::Loops {
 public:
  explicit Loops(const ServerOptions& options) {
    for (unsigned count = 0; count < options.threads; ++count)
      loops_.push_back(std::make_unique<Loop>(options));
  }

  void stop() {
    // The first loop accepts, so once it has closed the ports no loop is given another connection.
    loops_.front()->post([this] {
      for (Port& port : ports_) {
        port.retry.reset();
        error_code ignored;
        std::ignore = port.acceptor.close(ignored);
      }
      for (const auto& loop : loops_) loop->post([&loop] { loop->drain(); });
    });
    for (const auto& loop : loops_) loop->join();
  }

  Result<std::uint16_t> listen(const Endpoint& endpoint, Handler handler) {
    try {
      Acceptor acceptor{loops_.front()->context(), {asio::ip::make_address(endpoint.address), endpoint.port}};
      const std::uint16_t number = acceptor.local_endpoint().port();
      Port& port = ports_.emplace_back(std::move(acceptor), std::move(handler));
      loops_.front()->post([this, &port] { accept(port); });
      return number;
    } catch (const boost::system::system_error& error) {
      return Error{ErrorKind::unavailable, fmt::format("cannot listen on {} port {}: {}", endpoint.address,
                                                       endpoint.port, error.code().message())};
    }
  }

 private:
  void accept(Port& port) {
    Loop& loop = *loops_[next_loop_++ % loops_.size()];
    port.acceptor.async_accept(loop.context(), [this, &port, &loop](const error_code& error, Socket socket) {
      if (!port.acceptor.is_open()) return;
      if (error) {
        port.retry = loops_.front()->after(sweep_interval, [this, &port] { accept(port); });
        return;
      }
      asio::post(loop.context(),
                 [&port, &loop, taken = std::move(socket)]() mutable { loop.serve(std::move(taken), port); });
      accept(port);
    });
  }

  std::vector<std::unique_ptr<Loop>> loops_;
  std::list<Port> ports_;
  std::size_t next_loop_ = 0;
};

bool is_address(const std::string& text) {
  error_code error;
  asio::ip::make_address(text, error);
  return !error;
}

bool is_loopback(const std::string& address) {
  error_code error;
  return asio::ip::make_address(address, error).is_loopback();
}

Server::Server(const ServerOptions& options) : loops_{std::make_unique<Loops>(options)} {}
// NOLINTNEXTLINE(bugprone-exception-escape): a server that cannot be stopped must end the process.
Server::~Server() { loops_->stop(); }

Result<std::uint16_t> Server::listen(const Endpoint& endpoint, Handler handler) {
  return loops_->listen(endpoint, std::move(handler));
}

}  // namespace waybill::http
