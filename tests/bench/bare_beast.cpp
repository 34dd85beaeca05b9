// A yardstick: a Beast server that reads each request whole, keeps nothing and answers 202. Prints its port.
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <cstdio>

namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using boost::system::error_code;

struct Session : std::enable_shared_from_this<Session> {
  explicit Session(tcp::socket accepted) : socket{std::move(accepted)} {
    socket.set_option(tcp::no_delay{true});
    response.prepare_payload();
  }

  void serve() {
    request = {};
    http::async_read(socket, buffer, request, [self = shared_from_this()](error_code unread, std::size_t) {
      if (unread) return;
      http::async_write(self->socket, self->response, [self](error_code unwritten, std::size_t) {
        if (!unwritten) self->serve();
      });
    });
  }

  tcp::socket socket;
  boost::beast::flat_buffer buffer{};
  http::request<http::string_body> request;
  http::response<http::string_body> response{http::status::accepted, 11, "{}"};
};

void accept(tcp::acceptor& acceptor) {
  acceptor.async_accept([&](error_code error, tcp::socket socket) {
    if (!error) {
      const auto session = std::make_shared<Session>(std::move(socket));
      session->buffer.reserve(65536);
      session->serve();
    }
    accept(acceptor);
  });
}

}  // namespace

int main() try {
  boost::asio::io_context context{1};
  tcp::acceptor acceptor{context, {boost::asio::ip::address_v4::loopback(), 0}};
  std::printf("%d\n", acceptor.local_endpoint().port());
  std::fflush(stdout);
  accept(acceptor);
  context.run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
